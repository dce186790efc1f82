import type { CellReport, Evidence } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { hashText } from "../../../simulator/random.ts";
import { evidenceOf, judge, skipReason } from "../../judge/judge.ts";
import type { Tally } from "../../judge/metrics/tally.ts";
import type { Driver, Run } from "../../run/driver.ts";
import { type CellNaming, describeCell, notRun } from "./cell-report.ts";
import { firstDifference, hashHistory } from "./history-hash.ts";

export interface CellOptions extends CellNaming {
  readonly strict?: boolean;
  readonly dishonest?: boolean;
  /** Keep the evidence even if the cell passes. */
  readonly keepEvidence?: boolean;
}

export interface CellResult {
  readonly report: CellReport;
  /** Left out for a cell that does not count towards the run's metrics. */
  readonly tally?: Tally;
  readonly trialWork?: number;
}

const BUNDLED_CELLS_PER_RERUN = 10;
const MAX_SIGNALS_TO_RERUN = 1_000;

/** The choice rests on the cell alone, so that it is the same in any shard or worker. */
function isRerun(cell: Cell, run: Run): boolean {
  if (run.unrepeatable !== undefined || cell.signals.length > MAX_SIGNALS_TO_RERUN) return false;
  return cell.pack === undefined || hashText(cell.name) % BUNDLED_CELLS_PER_RERUN === 0;
}

/** Runs one cell and judges it. A pass that a rerun does not repeat is inconclusive. */
export async function runCell(driver: Driver, cell: Cell, options: CellOptions): Promise<CellResult> {
  const judging = { profile: driver.profile, strict: options.strict ?? false, dishonest: options.dishonest ?? false };
  const skipped = skipReason(cell, judging);
  if (skipped !== undefined) return { report: notRun(cell, options, { verdict: "skipped", reason: skipped }) };

  const described = describeCell(cell, options);
  const run = await driver.run(cell, described.seed);
  const judgement = judge(cell, run, judging);
  const historyHash = hashHistory(run.history);
  let { verdict, reason } = judgement;
  let replayable = run.unrepeatable === undefined;
  if (verdict === "pass" && isRerun(cell, run)) {
    const { history } = await driver.run(cell, described.seed);
    if (hashHistory(history) !== historyHash) {
      verdict = "inconclusive";
      reason = `a rerun with the same seed differed: ${firstDifference(run.history, history)}`;
      replayable = false;
    }
  }

  const { lies, violations, warnings, caveats, faults, attribution, metrics } = judgement;
  const keep = options.keepEvidence || verdict === "fail" || verdict === "inconclusive";
  const evidence: Evidence | undefined = keep ? evidenceOf(judgement) : undefined;
  const judged = { historyHash, lies, violations, warnings, caveats, faults, attribution, metrics, replayable };
  return {
    report: {
      ...described,
      verdict,
      ...(reason && { reason }),
      ...judged,
      ...(run.scouting && { scouting: run.scouting }),
      ...(evidence && { evidence }),
    },
    tally: verdict === "skipped" ? undefined : judgement.tally,
    trialWork: run.trialWork,
  };
}
