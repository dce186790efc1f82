/** Many runs of a search, as a worker makes them. Only counts and the first failure of each group leave it. */
import { diagnosisOf } from "../../../reports/story/story.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { generator, type Recipe } from "../../../scenarios/generate/generate.ts";
import { statesReached } from "../../judge/ledger/states.ts";
import { addRun } from "../../judge/metrics/tally.ts";
import { firstDifference } from "../cells/history-hash.ts";
import type { CellOptions } from "../cells/run-cell.ts";
import type { TaskContext } from "../workers/task-context.ts";
import { addCount, addGroup, FIRST_CRASH, type Findings, noFindings, SECOND_CRASH } from "./findings.ts";
import { type Failure, type Played, play } from "./play.ts";

export interface Batch {
  /** In rising order. */
  readonly runs: readonly number[];
  /** How to generate their cells, or a cell for each. */
  readonly source: Recipe | Cell[];
  readonly options: CellOptions;
}

/** The first runs are all made twice, so that a short search is checked too, and then one in so many. */
const RERUN = { first: 10, every: 100 };

/** Failures are alike if they fail one check, for one likely cause, over one kind of signal. */
function likenessOf({ cell, report, check }: Failure): string {
  const id = report.violations.find((violation) => violation.check === check)?.signal;
  const signal = cell.signals.find((each) => each.id === id);
  return [check, diagnosisOf(report)?.name, signal?.target && signal.action].join("/");
}

function count(findings: Findings, number: number, cell: Cell, { verdict, reason, failure, judgement }: Played): void {
  const { counts } = findings;
  const { ledger } = judgement;
  addRun(findings.tally, ledger);
  for (const kind of new Set(ledger.faults.map(({ kind }) => kind))) addCount(findings.faultsFired, kind);
  for (const state of statesReached(ledger)) addCount(findings.statesReached, state);
  const last = cell.world.faults.length - 1;
  if (ledger.faults.some(({ index }) => index === last)) {
    if (cell.world.faults[last]?.id === FIRST_CRASH) counts.firstCrashes++;
    if (cell.world.faults[last]?.id === SECOND_CRASH) counts.secondCrashes++;
  }
  if (verdict === "inconclusive") {
    counts.inconclusive++;
    findings.doubt ??= { run: number, text: reason ?? "" };
  }
  if (failure) {
    counts.failed++;
    addGroup(findings.groups, likenessOf(failure), { count: 1, firstRun: number, failure });
  }
}

export async function runBatch({ driver, mark }: TaskContext, { runs, source, options }: Batch): Promise<Findings> {
  const cellOf = Array.isArray(source) ? (_: number, place: number) => source[place] as Cell : generator(source);
  const findings = noFindings();
  for (const [place, number] of runs.entries()) {
    mark(place);
    const cell = cellOf(number, place);
    const played = await play(driver, cell, options);
    findings.counts.runs++;
    if (played.verdict === "dishonest") findings.counts.dishonest++;
    else count(findings, number, cell, played);

    if ((number <= RERUN.first || number % RERUN.every === 0) && played.run.unrepeatable === undefined) {
      const rerun = await driver.run(cell, cell.seed ?? options.seed);
      const difference = firstDifference(played.run.history, rerun.history);
      findings.counts.reruns++;
      if (difference !== undefined) findings.mismatches.push({ run: number, text: difference });
    }
  }
  return findings;
}
