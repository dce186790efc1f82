import { gridOf } from "../digest/grid.ts";
import type { Report } from "../report.ts";
import { formatRun } from "../terminal.ts";
import { span, stack } from "../text/line.ts";
import { paint } from "../text/paint.ts";
import { metricsLines } from "./pages/metrics.ts";
import { gridLines } from "./pages/overview.ts";
import { coverageOf } from "./pages/search.ts";

const WIDTH = 100;

/** The viewer's contents as plain text, with every kind of failure told, and the verdict last. */
export function formatPiped(report: Report): string {
  const coverage = report.search ? coverageOf(report.search, WIDTH) : [];
  const tables = stack(
    report.cells.length > 0 ? gridLines(gridOf(report.cells), WIDTH) : [],
    metricsLines(report, WIDTH),
    ...coverage.map(([title, lines]) => [[span(title)], ...lines]),
  );
  return `${paint(tables)}\n\n${formatRun(report, { color: false, width: WIDTH, full: true })}\n`;
}
