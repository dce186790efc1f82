import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Cell } from "../cell.ts";

export const DEFAULT_SETTLE_MS = 120_000;
const QUIET_TAIL_MS = 60_000;

export function windowMs({ kind, aim }: Fault): number {
  return aim.forMs ?? KIND_BY_NAME.get(kind)?.defaultForMs ?? 0;
}

/** A minute past the last signal or fault window. A window with no `at` is taken to open with the last signal. */
export function defaultDurationMs(lastSignalMs: number, faults: readonly Fault[]): number {
  const ends = faults.map((fault) => (fault.aim.atMs ?? lastSignalMs) + windowMs(fault));
  return Math.max(lastSignalMs, ...ends) + QUIET_TAIL_MS;
}

/** When the last signal or outside trade is due. */
export function lastTradeMs({ signals, world }: Pick<Cell, "signals" | "world">): number {
  return Math.max(signals.at(-1)?.atMs ?? 0, world.outside?.at(-1)?.atMs ?? 0);
}
