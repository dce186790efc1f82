import { type Order, type Position, type TradeRequest, toLots, toUnits } from "../../../engine/ports/index.ts";
import type { Claim, Signal } from "../../../simulator/signal.ts";

/** All that the bot has done for one signal, as kept in the journal. */
export interface Job {
  readonly signal: Signal;
  /** The orders that may have reached the broker. One that certainly did not is struck off. */
  sends: Send[];
  /** How many keys it has used. */
  keys: number;
  /** How many requests it has sent, in this life and those before. */
  requests: number;
  /** Its cancels and modifies that have had no clear answer, and so may yet arrive. */
  doubts?: number;
  claim?: Claim;
}

export interface Send {
  /** Its magic number is unique, and is what the order is known by: a broker may rewrite the comment. */
  readonly request: TradeRequest;
  readonly wallMs: number;
  /** The broker said that it has the order, so it can never be absent. */
  taken?: boolean;
  result?: Result;
}

export interface Result {
  readonly filled: number;
  readonly ended: boolean;
}

/** The broker's own closes carry the magic number of the position that they close. */
export function isOrderOf({ request }: Send, { magic, reason }: Order): boolean {
  return magic === request.magic && reason === "expert";
}

export function hasEnded({ state }: Order): boolean {
  return state === "filled" || state === "cancelled" || state === "rejected" || state === "expired";
}

export function resultOf(order: Order): Result {
  return { filled: minus(order.volume, order.remaining), ended: hasEnded(order) };
}

export function minus(lots: number, less: number): number {
  return toLots(toUnits(lots) - toUnits(less));
}

export function filledBy(...jobs: readonly Job[]): number {
  const sends = jobs.flatMap((job) => job.sends);
  return toLots(sends.reduce((units, { result }) => units + toUnits(result?.filled ?? 0), 0));
}

/** What these jobs have closed of one position. */
export function closedOf({ ticket }: Position, jobs: readonly Job[]): number {
  const names = ({ request }: Send): boolean => request.action === "close" && request.position === ticket;
  return filledBy(...jobs.map((job) => ({ ...job, sends: job.sends.filter(names) })));
}

/** Net lots by symbol. */
export function netOf(rows: Iterable<Pick<Order, "symbol" | "side" | "volume">>): Record<string, number> {
  const net: Record<string, number> = {};
  for (const { symbol, side, volume } of rows) net[symbol] = minus(net[symbol] ?? 0, side === "buy" ? -volume : volume);
  return net;
}
