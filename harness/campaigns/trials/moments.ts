/** The points in a run with no fault at which a fault is worth trying. */
import type { Position } from "../../../engine/ports/index.ts";
import { claimsSuccess, isWorking } from "../../../simulator/certainty.ts";
import type { Aim } from "../../../simulator/faults/fault.ts";
import type { Actor, CallSite, EventOf, History } from "../../../simulator/history.ts";

export interface Moment {
  /** `read` is one made while the bot holds something. */
  readonly kind: "open" | "add" | "pending" | "modify" | "close" | "cancel" | "read";
  readonly at: number;
  readonly calledFrom: CallSite | undefined;
  /** Picks it out again in another run. */
  readonly aim: Aim;
  /** The request, or for a read the list. */
  readonly call: EventOf<"request"> | EventOf<"read">;
}

type Held = Pick<Position, "symbol" | "side"> & Actor;

function lineOf({ calledFrom }: Moment["call"]): string | undefined {
  return calledFrom?.length ? calledFrom.join(" < ") : undefined;
}

function kindOf({ op, body, account }: EventOf<"request">, positions: readonly Held[]): Moment["kind"] {
  if (body.action !== "open") return op;
  if (body.type !== "market") return "pending";
  const isAdded = (held: Held): boolean =>
    held.symbol === body.symbol && held.side === body.side && held.account === account;
  return positions.some(isAdded) ? "add" : "open";
}

/** An aim at a line also matches the calls that have further callers. */
function ordinalOf(sent: readonly EventOf<"request">[], request: EventOf<"request">): number {
  const isAlike = ({ op, calledFrom, request: number }: EventOf<"request">): boolean =>
    number <= request.request &&
    op === request.op &&
    (request.calledFrom ?? []).every((line, depth) => line === calledFrom?.[depth]);
  return sent.filter(isAlike).length;
}

/** The first request of each kind that the broker took from each line, and each line's first read of something held. */
export function momentsOf(history: History, fromAt = 0): Moment[] {
  const moments = new Map<string, Moment>();
  const sent: EventOf<"request">[] = [];
  const kinds = new Map<number, Moment["kind"]>();
  const positions = new Map<number, Held>();
  const orders = new Map<number, Held>();
  const note = (kind: Moment["kind"], call: Moment["call"], aim: () => Aim): void => {
    const key = [kind, lineOf(call), call.type === "read" && call.view].join();
    if (call.at >= fromAt && !moments.has(key))
      moments.set(key, { kind, at: call.at, calledFrom: call.calledFrom, aim: aim(), call });
  };
  for (const event of history) {
    if (event.type === "position") {
      if (event.position.volume > 0)
        positions.set(event.position.identifier, { ...event.position, account: event.account });
      else positions.delete(event.position.identifier);
    } else if (event.type === "order") {
      if (isWorking(event.order)) orders.set(event.order.ticket, { ...event.order, account: event.account });
      else orders.delete(event.order.ticket);
    } else if (event.type === "request") {
      sent.push(event);
      kinds.set(event.request, kindOf(event, [...positions.values()]));
    } else if (event.type === "execution" && claimsSuccess(event.result.retcode)) {
      const call = sent.findLast(({ request }) => request === event.request) as EventOf<"request">;
      note(kinds.get(call.request) ?? "open", call, () => ({
        op: call.op,
        line: lineOf(call),
        nth: ordinalOf(sent, call),
      }));
    } else if (event.type === "read") {
      const held =
        event.view === "positions" ? positions : event.view === "orders" ? orders : new Map([...positions, ...orders]);
      const isShown = ({ symbol, account }: Held): boolean =>
        (event.symbol ?? symbol) === symbol && account === event.account;
      if (![...held.values()].some(isShown)) continue;
      note("read", event, () => ({ op: "read", line: lineOf(event), atMs: event.at }));
    }
  }
  return [...moments.values()].sort((one, other) => one.at - other.at);
}

export function momentPhrase({ kind, calledFrom, call }: Moment): string {
  const what = call.type === "read" ? `read of ${call.view}` : kind;
  return calledFrom?.length ? `${what} at ${calledFrom[0]}` : what;
}
