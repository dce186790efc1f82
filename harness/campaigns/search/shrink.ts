import { isDeepStrictEqual } from "node:util";
import type { Cell } from "../../../scenarios/cell.ts";
import { simplerCells } from "../../../scenarios/generate/simpler.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../../simulator/world.ts";
import type { Group } from "./findings.ts";
import type { Failure } from "./play.ts";
import type { Runner } from "./runner.ts";

export interface ShrinkRules {
  /** The most runs to spend on one failure. A count and not a time, so that the result is the same on any machine. */
  readonly tries: number;
  /** The venue to move towards; left out for a user's own scenario. */
  readonly usualVenue?: VenueProfile;
  /**
   * Drops no fault once the venue or a fault's parameters have been changed. Such a change can let a commoner mistake
   * fail the same check with fewer faults, and the rare failure would end up as one more example of that.
   */
  readonly keepsCause?: boolean;
}

function skip(cells: Iterator<Cell>, count: number): void {
  for (let skipped = 0; skipped < count; skipped++) cells.next();
}

function hasTermsOf(found: Cell, { world, engine }: Cell): boolean {
  const isKept = ({ kind, parameters }: Fault): boolean =>
    found.world.faults.some((fault) => fault.kind === kind && isDeepStrictEqual(fault.parameters, parameters));
  return isDeepStrictEqual([found.world.venue, found.engine], [world.venue, engine]) && world.faults.every(isKept);
}

/** The simplest honest run to be found that fails the same check. If the runner stops, the simplest so far. */
export async function shrink(
  runner: Pick<Runner, "tryCell">,
  { failure, firstRun }: Group,
  { tries, usualVenue, keepsCause }: ShrinkRules,
): Promise<Failure> {
  let best = failure;
  let left = tries;
  // After a success, go on from the same place: the steps before it have just failed. A last round tries them all.
  for (let from = 0; ; ) {
    const cells = simplerCells(best.cell, usualVenue);
    skip(cells, from);
    const start = best;
    let place = from;
    for (const cell of cells) {
      if (keepsCause && cell.world.faults.length < best.cell.world.faults.length && !hasTermsOf(failure.cell, cell)) {
        place++;
        continue;
      }
      const outcome = left-- > 0 ? await runner.tryCell(cell, firstRun) : undefined;
      if (!outcome) return best;
      if (outcome.failure?.check === failure.check) {
        best = outcome.failure;
        break;
      }
      place++;
    }
    if (best === start && from === 0) return best;
    from = best === start ? 0 : place;
  }
}
