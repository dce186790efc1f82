/** A history indexed for telling. A `place` is an index into it, which orders events of one millisecond. */
import type { Answer, Order, TradeResult } from "../../engine/ports/index.ts";
import type { EventOf, History, HistoryEvent, PageShown } from "../../simulator/history.ts";
import type { Signal } from "../../simulator/signal.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import type { Evidence } from "../report.ts";
import { Actors, isOfAnAccount } from "./actors.ts";
import { answerPhrase } from "./phrases.ts";

export interface Attempt {
  readonly sent: EventOf<"request">;
  readonly place: number;
  readonly signal: string | undefined;
  reply?: {
    readonly answer: Answer<TradeResult>;
    readonly phrase: string;
    readonly at: number;
    readonly place: number;
  };
  /** What the broker truly answered. */
  result?: TradeResult;
  /** The order it made, as that stood at the end. */
  order?: Order;
  filled: number;
}

export interface Read {
  readonly asked: EventOf<"read">;
  readonly place: number;
  reply?: EventOf<"read-reply">;
}

export interface Trace {
  readonly history: History;
  /** Set where `history` is one account's: that of all of them. */
  readonly everywhere?: History;
  /** No event was left out of it. */
  readonly whole: boolean;
  readonly venue: VenueProfile | undefined;
  readonly failureSeenAs: Evidence["failureSeenAs"];
  readonly signals: ReadonlyMap<string, Signal>;
  /** By request number. */
  readonly attempts: ReadonlyMap<number, Attempt>;
  readonly reads: ReadonlyMap<number, Read>;
  /** The attempt behind each order's ticket. */
  readonly makers: ReadonlyMap<number, Attempt>;
  /** The tickets of other traders' orders, and when each was made. */
  readonly outsiders: ReadonlyMap<number, number>;
}

export function traceOf({ history, owners, omitted, failureSeenAs }: Evidence): Trace {
  const signals = new Map<string, Signal>();
  const attempts = new Map<number, Attempt>();
  const reads = new Map<number, Read>();
  const makers = new Map<number, Attempt>();
  const outsiders = new Map<number, number>();
  let venue: VenueProfile | undefined;
  for (const [place, event] of history.entries()) {
    const attempt = "request" in event && event.request !== undefined ? attempts.get(event.request) : undefined;
    if (event.type === "start") venue = event.venue;
    else if (event.type === "signal") signals.set(event.signal.id, event.signal);
    else if (event.type === "request") {
      attempts.set(event.request, { sent: event, place, signal: owners[event.request], filled: 0 });
    } else if (event.type === "read") reads.set(event.request, { asked: event, place });
    else if (event.type === "read-reply") {
      const read = reads.get(event.request);
      if (read) read.reply = event;
    } else if (event.type === "deal") {
      const maker = makers.get(event.deal.order);
      if (maker) maker.filled += event.deal.volume;
    } else if (event.type === "order" && event.outside !== undefined) {
      if (!outsiders.has(event.order.ticket)) outsiders.set(event.order.ticket, event.at);
    } else if (attempt && event.type === "reply") {
      attempt.reply ??= {
        answer: event.answer,
        phrase: answerPhrase(event.answer, failureSeenAs),
        at: event.at,
        place,
      };
    } else if (attempt && event.type === "execution") attempt.result = event.result;
    else if (attempt && event.type === "order") {
      attempt.order = event.order;
      makers.set(event.order.ticket, attempt);
    }
  }
  return { history, whole: omitted === 0, venue, failureSeenAs, signals, attempts, reads, makers, outsiders };
}

/** The same, as if the account of that id were the only one. */
export function traceOfAccount(evidence: Evidence, id: string | undefined): Trace {
  const opened = [...new Actors(evidence.history).accounts.values()].find((account) => account.id === id);
  if (!opened) return traceOf(evidence);
  const history = evidence.history.filter((event) => !isOfAnAccount(event) || event.account === opened.account);
  return { ...traceOf({ ...evidence, history }), venue: opened.venue, everywhere: evidence.history };
}

export function eventsOf<Type extends History[number]["type"]>(history: History, type: Type): EventOf<Type>[] {
  return history.filter((event): event is EventOf<Type> => event.type === type);
}

export function rowsOn({ rows, tickets }: PageShown): number {
  return rows ?? tickets.length;
}

/** The `Retry-After` of a reply to a trade or a read. */
export function pauseAskedBy(event: HistoryEvent): number | undefined {
  const failure =
    event.type === "read-reply" ? event.failure : event.type === "reply" && !event.answer.ok && event.answer.failure;
  return failure && failure.kind === "http" ? failure.retryAfterMs : undefined;
}

export function keyOf({ sent }: Attempt): string | undefined {
  return sent.options?.key ?? sent.body.clientId;
}

export function isTerminal({ state }: Order): boolean {
  return state === "filled" || state === "cancelled" || state === "rejected" || state === "expired";
}

export function isListRead({ asked: { view } }: Read): boolean {
  return view === "positions" || view === "orders" || view === "history-orders" || view === "deals";
}

export function volumeOf({ sent: { body } }: Attempt): number {
  return "volume" in body ? (body.volume ?? 0) : 0;
}
