/** Many runs of a search, as a worker makes them. Only counts, behaviours and the first failure of each group leave it. */
import type { Cell } from "../../../scenarios/cell.ts";
import { statesReached } from "../../judge/ledger/states.ts";
import { addRun } from "../../judge/metrics/tally.ts";
import { firstDifference } from "../cells/history-hash.ts";
import type { CellOptions } from "../cells/run-cell.ts";
import type { TaskContext } from "../workers/task-context.ts";
import type { Span } from "./batches.ts";
import { addCount, addGroup, coarsen, FIRST_CRASH, type Findings, noFindings, SECOND_CRASH } from "./findings.ts";
import { type Guidance, Guide } from "./guide/guide.ts";
import type { Lesson } from "./guide/learnt.ts";
import { variantOf } from "./guide/variant.ts";
import { likenessOf, Needs } from "./needs.ts";
import { firedIn, type Played, play } from "./play.ts";

export interface Batch extends Pick<Span, "first" | "count"> {
  /** How to choose its cells, or a cell for each run. */
  readonly source: Guidance | Cell[];
  /** Whether to spend runs on finding which faults each failure needs. */
  readonly tellsApart: boolean;
  readonly options: CellOptions;
}

/** What a batch has shown since it last reported. */
export interface News {
  readonly findings: Findings;
  readonly lesson?: Lesson;
}

/** The first runs are all made twice, so that a short search is checked too, and then one in so many. */
const RERUN = { first: 10, every: 100 };

function count(findings: Findings, number: number, cell: Cell, { verdict, reason, judgement }: Played): void {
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
  if (verdict === "fail") counts.failed++;
}

export async function runBatch(context: TaskContext<News>, batch: Batch): Promise<News> {
  const { driver, mark, wish, report } = context;
  const { first, source, options } = batch;
  const guide = Array.isArray(source) ? undefined : new Guide(source, first);
  let findings = noFindings();
  let announce: (cell: Cell) => void = () => {};
  const needs = new Needs(async (cell) => {
    announce(cell);
    return (await play(driver, cell, options)).failure;
  });
  const news = (): News => {
    const found = findings;
    findings = noFindings();
    coarsen(found.tally);
    return { findings: found, lesson: guide?.lesson() };
  };

  for (let number = first; number < first + batch.count; number++) {
    const choice = guide?.choose(number);
    const cell = choice?.cell ?? ((source as Cell[])[number - first] as Cell);
    announce = (other) => mark(number - first, choice && variantOf(other, choice.origin));
    mark(number - first, choice?.variant);
    const played = await play(driver, cell, options);
    findings.counts.runs++;
    findings.lastRun = number;
    if (played.verdict === "dishonest") findings.counts.dishonest++;
    else count(findings, number, cell, played);
    if (choice) guide?.learn(number, choice, played);

    if ((number <= RERUN.first || number % RERUN.every === 0) && played.run.unrepeatable === undefined) {
      const rerun = await driver.run(cell, cell.seed ?? options.seed);
      const difference = firstDifference(played.run.history, rerun.history);
      findings.counts.reruns++;
      if (difference !== undefined) findings.mismatches.push({ run: number, text: difference });
    }

    if (played.failure) {
      const { key, failure } = batch.tellsApart
        ? await needs.reduce(played.failure, firedIn(cell, played.judgement.ledger))
        : { key: likenessOf(played.failure), failure: played.failure };
      addGroup(findings.groups, key, { count: 1, firstRun: number, failure });
      if (choice) guide?.keepFailure(key, number, variantOf(failure.cell, choice.origin));
    }

    const wanted = wish();
    if (wanted === "stop") break;
    if (wanted === "report") report(news());
  }
  return news();
}
