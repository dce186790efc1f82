/** What got better or worse since an earlier report. */
import { METRIC_PATHS, measureOf, metricAt, metricPhrase } from "./digest/metrics.ts";
import { outcomeOf } from "./digest/outcome.ts";
import type { CellReport, Change, Report } from "./report.ts";

/** Sums of lots differ in the last bits with the order of adding. */
const NOISE = 1e-9;

/**
 * `tolerance` is the share of its baseline value by which a metric may worsen: 0.1 is 10%. A cell that
 * stops passing, even by being skipped, is a regression whatever the tolerance, unless its failure is accepted.
 */
export function compareReports(before: Report, after: Report, tolerance: number): Change[] {
  const changes = [...metricChanges(before, after, tolerance), ...cellChanges(before, after)];
  if (!isSafer(changes)) return changes;
  return changes.map((change) =>
    isPriceOfCare(change) && change.direction === "worse"
      ? { ...change, direction: "changed", regression: false }
      : change,
  );
}

function isHarm({ subject, name }: Change): boolean {
  return subject === "cell" || /^(duplicate|excess)/.test(name);
}

/** A bot that stops guessing escalates, waits and goes without a fill where it used to be lucky. It has no need to send more. */
function isPriceOfCare(change: Change): boolean {
  return !isHarm(change) && change.name !== "retryAmplification";
}

/** It does less harm, or passes more cells, and is nowhere more harmful. */
function isSafer(changes: readonly Change[]): boolean {
  const harms = changes.filter(isHarm);
  return harms.some(({ direction }) => direction === "better") && !harms.some(({ regression }) => regression);
}

function ranCells({ cells }: Report): Map<string, CellReport> {
  return new Map(cells.filter((cell) => cell.verdict !== "skipped").map((cell) => [cell.name, cell]));
}

/**
 * Adding a hard scenario raises the totals though the bot is no worse. So where the two reports ran
 * different cells, each metric is worked out again over the cells that both ran.
 */
function metricChanges(before: Report, after: Report, tolerance: number): Change[] {
  const [old, now] = [ranCells(before), ranCells(after)];
  const shared = [...now.keys()].filter((name) => old.has(name));
  const changes = changesOver(shared, before, after, tolerance);
  // A blind retry is quick and never escalates. The bot that mends it must not be held to its figures.
  const unmended = shared.filter((name) => old.get(name)?.verdict !== "fail" || now.get(name)?.verdict !== "pass");
  if (unmended.length === shared.length) return changes;
  const others = changesOver(unmended, before, after, tolerance);
  return changes.flatMap((change) => (change.regression ? others.filter(({ name }) => name === change.name) : change));
}

function changesOver(shared: readonly string[], before: Report, after: Report, tolerance: number): Change[] {
  const [old, now] = [ranCells(before), ranCells(after)];
  const whole = (before.search && after.search) || (shared.length === old.size && shared.length === now.size);
  const value = (report: Report, cells: Map<string, CellReport>, path: string): number | null =>
    whole
      ? metricAt(report.metrics, path)
      : combine(
          shared.flatMap((name) => cells.get(name) ?? []),
          path,
        );
  // A longer search meets more of everything, so only its rates and times compare.
  const scaled = before.search?.runs !== after.search?.runs;

  return METRIC_PATHS.flatMap((name): Change[] => {
    const { better, unit } = measureOf(name);
    const [was, is] = [value(before, old, name), value(after, now, name)];
    if (!better || (scaled && isTotal(unit)) || was === is) return [];
    const change = { subject: "metric", name, before: was, after: is } as const;
    if (was === null || is === null) return [{ ...change, direction: "changed", regression: false }];
    const loss = better === "lower" ? is - was : was - is;
    // A change too small to be written is not one to stop a release for.
    if (metricPhrase(name, was) === metricPhrase(name, is)) return [];
    return [{ ...change, direction: loss > 0 ? "worse" : "better", regression: loss > was * tolerance + NOISE }];
  });
}

function isTotal(unit: string): boolean {
  return unit === "count" || unit === "lots" || unit === "money";
}

/** Totals add up. A rate is the mean of the cells' rates, and a percentile is taken over the cells' own. */
function combine(cells: readonly CellReport[], path: string): number | null {
  const values = cells.flatMap((cell) => metricAt(cell.metrics, path) ?? []);
  if (values.length === 0) return null;
  const { unit } = measureOf(path);
  const sum = values.reduce((total, value) => total + value, 0);
  if (unit !== "ms") return isTotal(unit) ? sum : sum / values.length;
  const percentile = Number(/\.p(\d+)$/.exec(path)?.[1] ?? 100);
  return values.sort((one, other) => one - other)[Math.ceil((percentile * values.length) / 100) - 1] ?? null;
}

function cellChanges(before: Report, after: Report): Change[] {
  const old = new Map(before.cells.map((cell) => [cell.name, cell.verdict]));
  const changes = after.cells.flatMap((cell): Change[] => {
    const was = old.get(cell.name) ?? null;
    old.delete(cell.name);
    if (was === cell.verdict) return [];
    const red = cell.verdict === "fail" || (cell.verdict === "inconclusive" && was !== "fail");
    const mended = cell.verdict === "pass" && (was === "fail" || was === "inconclusive");
    const direction = red || was === "pass" ? "worse" : mended ? "better" : "changed";
    const regression = direction === "worse" && outcomeOf(cell) !== "accepted";
    return [{ subject: "cell", name: cell.name, before: was, after: cell.verdict, direction, regression }];
  });
  const gone = [...old].map(
    ([name, was]): Change => ({
      subject: "cell",
      name,
      before: was,
      after: null,
      direction: "changed",
      regression: false,
    }),
  );
  return [...changes, ...gone];
}
