/** A guided search on one mutant, for a failure that the default run has missed. */
import { EFFORT } from "../../harness/campaigns/search/effort.ts";
import type { Group } from "../../harness/campaigns/search/findings.ts";
import { type RunOutcome, tryCell } from "../../harness/campaigns/search/play.ts";
import { shrink } from "../../harness/campaigns/search/shrink.ts";
import type { Driver } from "../../harness/run/driver.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { planVenue } from "../../scenarios/plan/venue.ts";
import { CURRENT } from "../search/builds.ts";

const OPTIONS = { seed: "1" };

/** The simplest scenario that the mutant fails and `original` passes, if so many runs find one. */
export async function searchMutant(mutant: Driver, original: Driver, runs: number): Promise<Cell | undefined> {
  const groups: Group[] = [];
  let made = 0;
  await CURRENT.search(mutant, OPTIONS.seed, (found) => {
    made += found.counts.runs;
    groups.push(...Object.values(found.groups));
    return groups.length > 0 || made >= runs;
  });
  const runner = {
    async tryCell(cell: Cell): Promise<RunOutcome> {
      const outcome = await tryCell(mutant, cell, OPTIONS);
      const control = outcome.failure && (await tryCell(original, cell, OPTIONS));
      return control && control.verdict !== "pass" ? { ...control, failure: undefined } : outcome;
    },
  };
  for (const group of groups) {
    if (!(await runner.tryCell(group.failure.cell)).failure) continue;
    return (await shrink(runner, group, { tries: EFFORT.direct.tries, usualVenue: planVenue() })).cell;
  }
  return undefined;
}
