import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";

export const DEFAULT_SETTLE_MS = 120_000;
const QUIET_TAIL_MS = 60_000;

const DEFAULT_WINDOWS_MS = new Map(FAULT_KINDS.map(({ kind, defaultForMs }) => [kind, defaultForMs]));

export function windowMs({ kind, aim }: Fault): number {
  return aim.forMs ?? DEFAULT_WINDOWS_MS.get(kind) ?? 0;
}

/** A minute past the last signal or fault window. A window with no `at` is taken to open with the last signal. */
export function defaultDurationMs(lastSignalMs: number, faults: readonly Fault[]): number {
  const ends = faults.map((fault) => (fault.aim.atMs ?? lastSignalMs) + windowMs(fault));
  return Math.max(lastSignalMs, ...ends) + QUIET_TAIL_MS;
}
