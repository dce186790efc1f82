/** Harm that a passing cell's scenario tolerates. It counts in the metrics, so it is told apart wherever they show. */
import type { CellReport, Finding, Report } from "../report.ts";
import { currencyOf, type Figure, figuresOf, headlinePathsOf, metricAt } from "./metrics.ts";

/** Sums of lots and money differ in the last digits with the order of adding. */
const NOISE = 1e-6;

export function toleratedOf({ verdict, warnings }: CellReport): Finding[] {
  return verdict === "pass" ? warnings.filter(({ tolerated }) => tolerated) : [];
}

export function toleratedCells(cells: readonly CellReport[]): CellReport[] {
  return cells.filter((cell) => toleratedOf(cell).length > 0);
}

/** Figures of the whole run. One that is wholly tolerated harm says so, and raises no alarm. */
export function runFiguresOf(report: Report, paths = headlinePathsOf(report)): Figure[] {
  const { metrics, cells } = report;
  const tolerated = toleratedCells(cells);
  const isTolerated = (path: string): boolean => {
    const total = path === "duplicateOrderRate" ? "duplicateOrders" : path;
    const sum = tolerated.reduce((all, cell) => all + (metricAt(cell.metrics, total) ?? 0), 0);
    return sum >= (metricAt(metrics, total) ?? 0) * (1 - NOISE);
  };
  return paths.flatMap((path) =>
    figuresOf(metrics, [path], currencyOf(report)).map((figure) =>
      figure.harm && isTolerated(path) ? { ...figure, text: `${figure.text} (tolerated)`, harm: false } : figure,
    ),
  );
}
