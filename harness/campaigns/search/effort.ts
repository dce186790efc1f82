import type { DriverName } from "../../../scenarios/bot-terms.ts";
import type { BatchSizes } from "./batches.ts";

export interface Effort {
  /** The default number of runs. */
  readonly runs: number;
  /** The most runs spent on shrinking one failure. */
  readonly tries: number;
  readonly sizes: BatchSizes;
}

const OF_SCRIPTS: Effort = { runs: 100, tries: 40, sizes: { short: 1, long: 40, doublings: 5 } };

/** By what a run costs. */
export const EFFORT: Readonly<Record<DriverName | "script", Effort>> = {
  direct: { runs: 10_000, tries: 2000, sizes: { short: 5, long: 2475, doublings: 2 } },
  "fake-timers": { runs: 1000, tries: 500, sizes: { short: 2, long: 480, doublings: 4 } },
  python: { runs: 500, tries: 300, sizes: { short: 2, long: 230, doublings: 4 } },
  mql5: OF_SCRIPTS,
  script: OF_SCRIPTS,
  process: { runs: 10, tries: 15, sizes: { short: 1, long: 20, doublings: 4 } },
};
