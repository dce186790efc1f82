/** From judged cells to the verdict of a whole run. */
import { compareReports } from "../../../reports/baseline.ts";
import { type CellReport, REPORT_VERSION, type Report } from "../../../reports/report.ts";
import type { Range } from "../../../scenarios/cell.ts";
import { summarize } from "../../judge/metrics/tally.ts";
import { applyThresholds } from "../../judge/metrics/thresholds.ts";
import { type Acceptance, markAccepted } from "./accept.ts";
import { unexcusedMetrics } from "./counts.ts";
import type { CellsRun } from "./run-cells.ts";

export interface GateRules {
  readonly accept: readonly Acceptance[];
  readonly thresholds: Readonly<Record<string, Range>>;
  readonly baseline?: { readonly report: Report; readonly tolerance: number };
}

export type ReportHeading = Pick<Report, "seed" | "bot" | "driver" | "fence" | "shard">;

function passRates(cells: readonly CellReport[]): Report["passRates"] {
  const counts = new Map<string, { passed: number; judged: number }>();
  for (const { scenario, verdict } of cells) {
    const count = counts.get(scenario) ?? { passed: 0, judged: 0 };
    if (verdict === "pass") count.passed++;
    if (verdict !== "skipped") count.judged++;
    counts.set(scenario, count);
  }
  return Object.fromEntries([...counts].map(([name, { passed, judged }]) => [name, judged ? passed / judged : null]));
}

function cellsVerdict(cells: readonly CellReport[], stopped: string | undefined): Pick<Report, "verdict" | "reason"> {
  const failed = cells.some((cell) => cell.verdict === "fail" && !cell.accepted);
  if (stopped !== undefined) return { verdict: failed ? "fail" : "inconclusive", reason: stopped };
  if (failed) return { verdict: "fail" };
  if (cells.some((cell) => cell.verdict === "inconclusive")) return { verdict: "inconclusive" };
  if (cells.every((cell) => cell.verdict === "skipped")) {
    return {
      verdict: "inconclusive",
      reason: cells.length > 0 ? "every cell was skipped" : "there was no cell to run",
    };
  }
  return { verdict: "pass" };
}

/** Holds a report to the whole run's thresholds and baseline. A part of a run is held to neither. */
export function applyGate(report: Report, rules: GateRules, metrics = report.metrics): Report {
  if (report.shard || report.incomplete) return report;
  const thresholds = applyThresholds(metrics, rules.thresholds);
  const baseline = rules.baseline && compareReports(rules.baseline.report, report, rules.baseline.tolerance);
  const failed = thresholds.some(({ outcome }) => outcome === "fail") || baseline?.some(({ regression }) => regression);
  return { ...report, verdict: failed ? "fail" : report.verdict, thresholds, ...(baseline && { baseline }) };
}

export function runReport(heading: ReportHeading, { cells, counts, stopped }: CellsRun, rules: GateRules): Report {
  const marked = markAccepted(cells, rules.accept);
  const report: Report = {
    version: REPORT_VERSION,
    command: "run",
    ...cellsVerdict(marked, stopped),
    ...heading,
    ...(stopped !== undefined && { incomplete: true }),
    ...summarize(counts.tally),
    passRates: passRates(marked),
    thresholds: [],
    cells: marked,
    ...(heading.shard && { partial: counts }),
  };
  return applyGate(report, rules, unexcusedMetrics(counts, marked));
}
