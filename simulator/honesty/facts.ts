import { type Order, RETCODE } from "../../engine/ports/index.ts";
import { claimsSuccess, isWorking } from "../certainty.ts";
import type { EventOf, History, PageShown } from "../history.ts";
import { keyOf } from "../link/keys.ts";

export interface Sent {
  readonly event: EventOf<"request">;
  readonly key: string | undefined;
  execution?: EventOf<"execution">;
  executions: number;
  /** Whether the position it names was still open once the broker had dealt with it. */
  leftPositionOpen?: boolean;
}

export interface OrderLife {
  /** As it last stood. */
  order: Order;
  readonly request: number | undefined;
  readonly createdAt: number;
  /** Infinite while it works. */
  endedAt: number;
}

/** A history, indexed for comparing what was said with what was so. */
export interface Facts {
  readonly sent: Map<number, Sent>;
  readonly orders: Map<number, OrderLife>;
  /** The true codes of the requests that reached the broker under each key. */
  readonly codesByKey: Map<string | undefined, Set<number>>;
  /** Keys whose request was refused as naming a closed position, when that position was open. */
  readonly falselyClosedKeys: Set<string | undefined>;
  readonly replies: EventOf<"reply">[];
  readonly news: EventOf<"news">[];
  /** Pages that reached the bot. */
  readonly pages: Record<"orders" | "history-orders", PageShown[]>;
}

export function changedAnything(trueCode: number | undefined): boolean {
  return trueCode !== undefined && trueCode !== RETCODE.NO_CHANGES && claimsSuccess(trueCode);
}

export function gatherFacts(history: History): Facts {
  const facts: Facts = {
    sent: new Map(),
    orders: new Map(),
    codesByKey: new Map(),
    falselyClosedKeys: new Set(),
    replies: [],
    news: [],
    pages: { orders: [], "history-orders": [] },
  };
  const pagesByRead = new Map<number, PageShown[]>();
  // A netting reversal gives a position a new ticket without ever closing the old one.
  const ticketByIdentifier = new Map<number, number>();
  const openTickets = new Set<number | undefined>();
  for (const event of history) {
    switch (event.type) {
      case "request":
        facts.sent.set(event.request, {
          // A bot can time a promise only from its own call, so a freeze after that counts as time on the way.
          event: event.calledAt === undefined ? event : { ...event, at: event.calledAt },
          key: keyOf(event.body, event.options),
          executions: 0,
        });
        break;
      case "execution":
        noteExecution(facts, event, openTickets);
        break;
      case "order":
        noteOrder(facts, event);
        break;
      case "position":
        openTickets.delete(ticketByIdentifier.get(event.position.identifier));
        ticketByIdentifier.set(event.position.identifier, event.position.ticket);
        if (event.position.volume > 0) openTickets.add(event.position.ticket);
        break;
      case "reply":
        facts.replies.push(event);
        break;
      case "news":
        facts.news.push(event);
        break;
      case "read":
        if (event.view === "orders" || event.view === "history-orders") {
          pagesByRead.set(event.request, facts.pages[event.view]);
        }
        break;
      case "read-reply":
        if (event.page) pagesByRead.get(event.request)?.push(event.page);
        break;
    }
  }
  return facts;
}

function noteExecution(facts: Facts, event: EventOf<"execution">, openTickets: ReadonlySet<number | undefined>): void {
  const sent = facts.sent.get(event.request);
  if (!sent) return;
  const { body } = sent.event;
  sent.execution = event;
  sent.executions++;
  sent.leftPositionOpen =
    "position" in body && openTickets.has(body.position) && (body.action !== "close-by" || openTickets.has(body.by));
  if (sent.key === undefined) return;
  if (sent.leftPositionOpen && event.result.retcode === RETCODE.POSITION_CLOSED) facts.falselyClosedKeys.add(sent.key);
  facts.codesByKey.set(sent.key, (facts.codesByKey.get(sent.key) ?? new Set<number>()).add(event.result.retcode));
}

function noteOrder({ orders }: Facts, { at, order, request }: EventOf<"order">): void {
  const life = orders.get(order.ticket) ?? { order, request, createdAt: at, endedAt: Number.POSITIVE_INFINITY };
  orders.set(order.ticket, life);
  life.order = order;
  if (!isWorking(order)) life.endedAt = Math.min(life.endedAt, at);
}
