/** From findings to the report of a search, whether they come from one process or from shards. */
import { weakestFence } from "../../../reports/digest/fence.ts";
import { REPORT_VERSION, type Report, type SearchReport } from "../../../reports/report.ts";
import { counted, whole } from "../../../reports/text/quantities.ts";
import { STATES } from "../../judge/ledger/states.ts";
import { summarize } from "../../judge/metrics/tally.ts";
import type { CellNaming } from "../cells/cell-report.ts";
import type { ReportHeading } from "../gate/gate.ts";
import { whyUnfinished } from "../gate/shards.ts";
import { type Corpus, nextCorpus, writeCorpus } from "./corpus.ts";
import { addFindings, addGroup, type Findings, type Group, noFindings, STUCK } from "./findings.ts";
import { Learnt, type Lesson, noveltyOf } from "./guide/learnt.ts";
import { kindsOf } from "./needs.ts";
import type { Failure } from "./play.ts";
import { save } from "./save.ts";
import { inheritedBy } from "./space.ts";

/** All that a search leaves behind, and what a shard hands to `merge`. */
export interface Searched {
  readonly findings: Findings;
  /** The kinds of fault that it could use. */
  readonly kinds: readonly string[];
  readonly crashesEverywhere: boolean;
  readonly naming: CellNaming;
  readonly stopped?: string;
  /** For a guided search. Its samples are as a corpus holds them. */
  readonly lesson?: Lesson;
  /** The corpus that it was given. */
  readonly corpus?: Corpus;
}

/** A pass needs this share of the runs to have tested the bot. */
const LEAST_TESTED = 0.25;

function shapeOf({ check, cell }: Failure): string {
  const actions = cell.signals.map(({ action, target }) => (target === undefined ? "open" : action));
  return JSON.stringify([check, actions, kindsOf(cell.world.faults)]);
}

/** Failures that looked different and shrank to one shape are one. */
function distinct(groups: Findings["groups"]): Group[] {
  const byShape: Findings["groups"] = {};
  for (const [key, group] of Object.entries(groups))
    addGroup(byShape, key === STUCK ? key : shapeOf(group.failure), group);
  return Object.values(byShape).sort((a, b) => a.firstRun - b.firstRun);
}

function verdictOf({ findings: { counts, mismatches, doubt }, stopped }: Searched): Pick<Report, "verdict" | "reason"> {
  if (counts.failed > 0) return { verdict: "fail", ...(stopped !== undefined && { reason: stopped }) };
  if (stopped !== undefined) return { verdict: "inconclusive", reason: stopped };
  if (mismatches.length > 0) return { verdict: "inconclusive", reason: "a rerun with the same seed differed" };
  if (counts.runs === 0) return { verdict: "inconclusive", reason: "no run was left for this shard" };
  const tested = counts.runs - counts.dishonest - counts.inconclusive;
  if (tested > 0 && tested >= counts.runs * LEAST_TESTED) return { verdict: "pass" };
  const why =
    counts.dishonest > counts.inconclusive
      ? "in most, the venue broke a promise"
      : doubt && `in run ${whole(doubt.run)}, ${doubt.text}`;
  return {
    verdict: "inconclusive",
    reason: `${tested > 0 ? `only ${counted(tested, "run")}` : "no run"} tested the bot${why ? `: ${why}` : ""}`,
  };
}

function countsOf(names: readonly string[], counts: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(names.map((name) => [name, counts[name] ?? 0]));
}

/** Saves each distinct failure under `out`, and the corpus for the next search. */
export async function searchReport(heading: ReportHeading, searched: Searched, out: string): Promise<Report> {
  const { findings, naming, stopped, lesson, corpus } = searched;
  const { counts, lastRun = 0 } = findings;
  const failures: SearchReport["failures"][number][] = [];
  const cells: Report["cells"][number][] = [];
  for (const { count, firstRun, failure } of distinct(findings.groups)) {
    const { report, check, file } = await save(failure, { out, bot: heading.bot, naming });
    failures.push({ check, count, firstRun, cell: report.name, file, needs: kindsOf(failure.cell.world.faults) });
    cells.push(report);
  }
  // A search that was cut short may have gaps among its runs, so all that it was given waits for the next.
  if (lesson) writeCorpus(nextCorpus(lesson, corpus, stopped === undefined ? inheritedBy(lastRun) : 0), out);
  const search: SearchReport = {
    runs: counts.runs,
    dishonest: counts.dishonest,
    inconclusive: counts.inconclusive,
    failed: counts.failed,
    faultsFired: countsOf(searched.kinds, findings.faultsFired),
    statesReached: countsOf(
      STATES.map(({ name }) => name),
      findings.statesReached,
    ),
    reruns: {
      compared: counts.reruns,
      mismatches: findings.mismatches.map(({ run, text }) => `in run ${run}, ${text}`),
    },
    ...(searched.crashesEverywhere && { crashPoints: { first: counts.firstCrashes, second: counts.secondCrashes } }),
    ...(lesson && { behaviours: noveltyOf(lesson, lastRun, corpus?.behaviours) }),
    failures,
  };
  return {
    version: REPORT_VERSION,
    command: "explore",
    ...verdictOf(searched),
    ...heading,
    ...(stopped !== undefined && { incomplete: true }),
    ...summarize(findings.tally),
    passRates: {},
    thresholds: [],
    cells,
    search,
    ...(heading.shard && { partial: searched }),
  };
}

/** The report that one unsharded `explore` would have written. */
export function mergeSearches(shards: readonly Report[], out: string): Promise<Report> {
  const { seed, bot, driver, partial } = shards[0] as Report;
  const findings = noFindings();
  const learnt = new Learnt();
  for (const shard of shards) {
    const { findings: found, lesson } = shard.partial as Searched;
    addFindings(findings, found);
    if (lesson) learnt.add(lesson);
  }
  const first = partial as Searched;
  const searched = { ...first, findings, lesson: first.lesson && learnt.lesson(), stopped: whyUnfinished(shards) };
  return searchReport({ seed, bot, driver, fence: weakestFence(shards) }, searched, out);
}
