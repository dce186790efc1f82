import { groupBy } from "../group-by.ts";
import type { CellReport, CellVerdict, Report } from "../report.ts";
import type { Tone } from "../text/line.ts";
import { counted, whole } from "../text/quantities.ts";

/** A verdict as it bears on the run: a known failure is neither a failure nor a pass. */
export type Outcome = CellVerdict | "accepted";

interface Appearance {
  /** Tells outcomes apart without colour. */
  readonly mark: string;
  readonly word: string;
  readonly tone: Tone;
}

export const OUTCOMES: Readonly<Record<Outcome, Appearance>> = {
  fail: { mark: "✗", word: "failed", tone: "bad" },
  inconclusive: { mark: "?", word: "inconclusive", tone: "warn" },
  accepted: { mark: "~", word: "accepted", tone: "warn" },
  pass: { mark: "✓", word: "passed", tone: "good" },
  skipped: { mark: "○", word: "skipped", tone: "faint" },
};

export const WORST_FIRST: readonly Outcome[] = ["fail", "inconclusive", "accepted", "pass", "skipped"];

export function outcomeOf({ verdict, accepted }: CellReport): Outcome {
  return verdict === "fail" && accepted ? "accepted" : verdict;
}

export interface Score {
  readonly worst: Outcome;
  readonly counts: Readonly<Record<Outcome, number>>;
  /** Cells that were not skipped. */
  readonly ran: number;
}

export function scoreOf(cells: readonly CellReport[]): Score {
  const counts = { fail: 0, inconclusive: 0, accepted: 0, pass: 0, skipped: 0 };
  for (const cell of cells) counts[outcomeOf(cell)]++;
  const worst = WORST_FIRST.find((outcome) => counts[outcome] > 0) ?? "skipped";
  return { worst, counts, ran: cells.length - counts.skipped };
}

/** "3 failed, 9 passed". */
export function scorePhrase({ counts }: Score): string {
  return WORST_FIRST.filter((outcome) => counts[outcome] > 0)
    .map((outcome) => `${whole(counts[outcome])} ${OUTCOMES[outcome].word}`)
    .join(", ");
}

export interface ScenarioResult {
  readonly name: string;
  readonly cells: readonly [CellReport, ...CellReport[]];
  readonly score: Score;
}

export function scenariosOf(cells: readonly CellReport[]): ScenarioResult[] {
  return [...groupBy(cells, (cell) => cell.scenario)].map(([name, own]) => ({ name, cells: own, score: scoreOf(own) }));
}

export function worstFirst<Item>(items: readonly Item[], outcome: (item: Item) => Outcome): Item[] {
  const groups = groupBy(items, outcome);
  return WORST_FIRST.flatMap((name) => groups.get(name) ?? []);
}

/** Everything that the run's verdict rests on, in a line. */
export function groundsOf(report: Report): string {
  const { search, cells, thresholds, baseline = [] } = report;
  const broken = thresholds.filter((threshold) => threshold.outcome === "fail").length;
  const regressions = baseline.filter((change) => change.regression).length;
  return [
    search
      ? `${whole(search.failed)} of ${counted(search.runs, "run")} failed`
      : cells.length > 0 && `${scorePhrase(scoreOf(cells))} of ${counted(cells.length, "cell")}`,
    broken > 0 && `${counted(broken, "threshold")} broken`,
    regressions > 0 && counted(regressions, "regression"),
    report.reason,
    report.incomplete && "incomplete",
    report.shard && `shard ${report.shard.index} of ${report.shard.count}`,
  ]
    .filter(Boolean)
    .join("; ");
}
