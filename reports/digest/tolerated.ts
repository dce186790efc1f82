/** Harm in cells that pass because their venue lied. It counts in the metrics, so it is told apart wherever they show. */
import type { CellReport, Finding, Report } from "../report.ts";
import { type Figure, figuresOf, metricAt } from "./metrics.ts";

/** Sums of lots and money differ in the last digits with the order of adding. */
const NOISE = 1e-6;

/** An unsafe resend is a warning on any venue, and is the bot's own doing. */
export function toleratedOf({ verdict, lies, warnings }: CellReport): Finding[] {
  return verdict === "pass" && lies.length > 0 ? warnings.filter(({ check }) => check !== "unsafe-resend") : [];
}

export function toleratedCells(cells: readonly CellReport[]): CellReport[] {
  return cells.filter((cell) => toleratedOf(cell).length > 0);
}

/** Figures of the whole run. One that is wholly tolerated harm says so, and raises no alarm. */
export function runFiguresOf({ metrics, cells }: Report, paths: readonly string[]): Figure[] {
  const tolerated = toleratedCells(cells);
  const isTolerated = (path: string): boolean => {
    const total = path === "duplicateOrderRate" ? "duplicateOrders" : path;
    const sum = tolerated.reduce((all, cell) => all + (metricAt(cell.metrics, total) ?? 0), 0);
    return sum >= (metricAt(metrics, total) ?? 0) * (1 - NOISE);
  };
  return paths.flatMap((path) =>
    figuresOf(metrics, [path]).map((figure) =>
      figure.harm && isTolerated(path) ? { ...figure, text: `${figure.text} (tolerated)`, harm: false } : figure,
    ),
  );
}
