import type { CellResult } from "../cells/run-cell.ts";
import { type Acceptance, markAccepted } from "./accept.ts";

/** About half a minute of one core. */
const ENOUGH_WORK = 120_000;

export const ENOUGH = "not run, since the bot has already failed and is slow to test; --filter runs it";

/**
 * Once a slow bot has failed, more trials cannot change its verdict and only keep it from the user. Give the function
 * that this returns each cell's result in the order of the cells, so that where it stops depends on no worker's speed.
 */
export function enoughTrials(acceptances: readonly Acceptance[]): (result: CellResult) => boolean {
  let work = 0;
  let hasFailed = false;
  return ({ report, trialWork = 0 }) => {
    work += trialWork;
    hasFailed ||= report.verdict === "fail" && !markAccepted([report], acceptances)[0]?.accepted;
    return hasFailed && work > ENOUGH_WORK;
  };
}
