import { posix } from "node:path";
import { checkOf } from "../digest/failures.ts";
import type { Figure } from "../digest/metrics.ts";
import { firstItems, type Item, type Notice } from "../digest/notices.ts";
import { groundsOf, OUTCOMES, scoreOf, scorePhrase } from "../digest/outcome.ts";
import { groupBy } from "../group-by.ts";
import type { CellReport, Report } from "../report.ts";
import { columnsOf, hang, indent, type Line, pad, span } from "../text/line.ts";
import { shorten } from "../text/plain.ts";

const MAX_NAME_COLUMNS = 44;
const MAX_ITEM_LENGTH = 600;
const FIGURE_COLUMNS = 36;

/** A line for each scenario, or where that would fill the screen, for each pack and each folder of scenario files. */
export function scoreLines(all: readonly CellReport[], width: number, mostScenarios: number): Line[] {
  const byScenario = groupBy(all, (cell) => cell.scenario);
  const groups =
    byScenario.size <= mostScenarios
      ? byScenario
      : groupBy(all, ({ pack, source }) => pack ?? `${posix.dirname(source?.file ?? "")}/`);
  const longest = [...groups.keys()].reduce((most, name) => Math.max(most, columnsOf(name)), 0);
  const columns = Math.min(longest, MAX_NAME_COLUMNS, Math.floor(width / 2));
  return [...groups].map(([name, cells]) => {
    const score = scoreOf(cells);
    const { mark, tone } = OUTCOMES[score.worst];
    const checks = [...new Set(cells.flatMap((cell) => checkOf(cell) ?? []))];
    const label = span(`${name} `);
    return [
      span(`${mark} `, tone),
      ...(columnsOf(label.text) > columns ? [label] : pad([label], columns + 1)),
      span(` ${scorePhrase(score)}`, score.worst === "pass" ? "faint" : tone),
      span(checks.length > 0 ? `  ${checks.join(", ")}` : "", "faint"),
    ];
  });
}

export function itemLines(items: readonly Item[], width: number): Line[] {
  return items.flatMap(({ mark, tone, text }) =>
    hang([span(`${mark} `, tone)], span(shorten(text, MAX_ITEM_LENGTH), tone === "bad" ? tone : "plain"), width),
  );
}

export function noticeLines({ title, items }: Notice, width: number, most: number): Line[] {
  return [[span(title, "strong")], ...indent(itemLines(firstItems(items, most), width - 2))];
}

/** Labels and values, in as many columns as fit. */
export function figureLines(figures: readonly Figure[], width: number, columns = FIGURE_COLUMNS): Line[] {
  const across = Math.max(1, Math.min(4, Math.floor((width + 3) / (columns + 3))));
  const lines: Line[] = [];
  for (let start = 0; start < figures.length; start += across) {
    lines.push(
      figures
        .slice(start, start + across)
        .flatMap(({ label, text, harm }, index) => [
          span(index > 0 ? "   " : ""),
          ...pad([span(label, "faint")], columns - text.length),
          span(text, harm ? "bad" : "plain"),
        ]),
    );
  }
  return lines;
}

/** One line however long, so that a script can take the last line of the output. */
export function verdictLine(report: Report): Line {
  return [
    span(report.verdict.toUpperCase(), OUTCOMES[report.verdict].tone),
    span(` ${report.bot}`, "strong"),
    span(`: ${groundsOf(report)}`),
    span(` (seed ${report.seed})`, "faint"),
  ];
}
