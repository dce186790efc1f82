import { figuresOf, METRIC_PATHS, SPLIT_COLUMNS } from "../../digest/metrics.ts";
import { ambiguityPhrase, histogramOf } from "../../digest/plots.ts";
import { runFiguresOf } from "../../digest/tolerated.ts";
import type { Metrics, Report } from "../../report.ts";
import { figureLines } from "../../terminal/summary.ts";
import { BLANK, hang, type Line, type Span, span, stack, table } from "../../text/line.ts";
import { whole } from "../../text/quantities.ts";

const MAX_BAR_COLUMNS = 80;

/** In eighths of a character, and never empty unless the value is 0. */
export function bar(value: number, most: number, columns: number): Span {
  const room = Math.max(1, Math.min(MAX_BAR_COLUMNS, columns));
  const eighths = value > 0 ? Math.max(1, Math.round((value / Math.max(value, most)) * room * 8)) : 0;
  return span("█".repeat(eighths >> 3) + (eighths % 8 > 0 ? "▏▎▍▌▋▊▉".charAt((eighths % 8) - 1) : ""), "accent");
}

function histogramLines({ ambiguity, metrics }: Report, width: number): Line[] {
  const buckets = histogramOf(ambiguity, metrics.ambiguityMs);
  const most = Math.max(0, ...buckets.map(({ count }) => count));
  const digits = whole(most).length;
  return [
    ...hang([span("Ambiguity  ", "strong")], span(ambiguityPhrase(metrics.ambiguityMs)), width),
    ...buckets.map(({ label, count, marks }) => [
      span(`${label.padStart(8)} `, "faint"),
      span(`${whole(count).padStart(digits)} `),
      bar(count, most, width - digits - 25),
      span(marks.length > 0 ? ` ← ${marks.join(" ")}` : "", "strong"),
    ]),
  ];
}

/** One table, so that the columns line up from one split to the next. */
function splitLines({ splits }: Report, width: number): Line[] {
  const paths = SPLIT_COLUMNS.map(([path]) => path);
  const row = ([name, metrics]: [string, Metrics]): Span[] => [
    span(name),
    ...figuresOf(metrics, paths).map(({ text, harm }) => span(text, harm ? "bad" : "plain")),
  ];
  const rows = (["account", "fault", "operation", "symbol", "venue", "session"] as const).flatMap((dimension) => {
    const body = Object.entries(splits[dimension] ?? {}).map(row);
    const heading = [span(`By ${dimension}`, "strong"), ...SPLIT_COLUMNS.map(([, text]) => span(text, "faint"))];
    return body.length > 0 ? [BLANK, heading, ...body] : [];
  });
  return table(rows.slice(1), width);
}

export function metricsLines(report: Report, width: number): Line[] {
  return stack(histogramLines(report, width), splitLines(report, width), [
    [span("The whole run", "strong")],
    ...figureLines(runFiguresOf(report, METRIC_PATHS), width),
  ]);
}
