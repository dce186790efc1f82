/**
 * "One entry a bar, and none while a position shows" holds against a late fill only if the bar lasts until the fill. So a
 * fault that delays a fill is also put on the entries that came nearest the end of a bar.
 */
import type { Cell } from "../../../scenarios/cell.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { CalmRun } from "./aim.ts";
import { type Moment, momentsOf } from "./moments.ts";

/** The signal must also last into the next bar, which it does not each time. */
const MOST_ENTRIES = 3;

/** Only those whose fill would come in the next bar. */
export function entriesAtBarEnd(fault: Fault, { world }: Cell, { history, effort: { barMs } }: CalmRun): Moment[] {
  const { delayMs } = fault.parameters;
  if (barMs === undefined || typeof delayMs !== "number") return [];
  const leftMs = (at: number): number => barMs - ((world.startMs + world.venue.timeZoneMs + at) % barMs);
  return history
    .filter((event) => event.type === "request" && event.op === "open" && leftMs(event.at) < delayMs)
    .sort((one, other) => leftMs(one.at) - leftMs(other.at))
    .slice(0, MOST_ENTRIES)
    .flatMap((entry) => momentsOf(history, entry.at).filter(({ kind, call }) => kind === "open" && call === entry));
}
