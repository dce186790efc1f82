import { posix } from "node:path";
import { checkOf } from "../digest/failures.ts";
import { currencyOf, type Figure } from "../digest/metrics.ts";
import { nextStepOf } from "../digest/next-step.ts";
import { firstItems, type Item, itemPhrase, type Notice } from "../digest/notices.ts";
import { groundsOf, OUTCOMES, scoreOf, scorePhrase } from "../digest/outcome.ts";
import { toleratedCells } from "../digest/tolerated.ts";
import { groupBy } from "../group-by.ts";
import type { CellReport, Report } from "../report.ts";
import { columnsOf, hang, indent, type Line, pad, span } from "../text/line.ts";
import { shorten } from "../text/plain.ts";
import { counted, decimal, duration, listed, lots, money, whole } from "../text/quantities.ts";

const MAX_NAME_COLUMNS = 44;
const MAX_ITEM_LENGTH = 600;
const FIGURE_COLUMNS = 36;
const MOST_SCENARIOS = 20;
const FEW_SCENARIOS = 3;

export function nextStepLines(report: Report, width: number): Line[] {
  return hang([span("Next: ", "strong")], span(shorten(nextStepOf(report), MAX_ITEM_LENGTH), "accent"), width);
}

/** By scenario, or where those would fill the screen, by pack and by folder of scenario files. */
function scoredGroups(all: readonly CellReport[], mostScenarios: number) {
  const byScenario = groupBy(all, (cell) => cell.scenario);
  return byScenario.size <= mostScenarios
    ? byScenario
    : groupBy(all, ({ pack, source }) => pack ?? `${posix.dirname(source?.file ?? "")}/`);
}

/** What passed, run together. */
export function passedLines(all: readonly CellReport[], width: number): Line[] {
  const passed = all.filter(({ verdict }) => verdict === "pass");
  const parts = [...scoredGroups(passed, FEW_SCENARIOS)].map(([name, cells]) => `${name} (${whole(cells.length)})`);
  return parts.length === 0 ? [] : hang([span("✓ ", "good")], span(listed(parts, MOST_SCENARIOS)), width);
}

export function scoreLines(all: readonly CellReport[], width: number, mostScenarios = MOST_SCENARIOS): Line[] {
  const groups = scoredGroups(all, mostScenarios);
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
  return items.flatMap((item) => {
    const { mark, tone } = item;
    const text = shorten(itemPhrase(item), MAX_ITEM_LENGTH);
    return hang([span(`${mark} `, tone)], span(text, tone === "bad" ? tone : "plain"), width);
  });
}

export function noticeLines({ title, items }: Notice, width: number, most: number): Line[] {
  return [[span(title, "strong")], ...indent(itemLines(firstItems(items, most), width - 2))];
}

/** All that nearly every run has to say, in a line. */
export function routineLines({ fence }: Report, routine: readonly Item[], width: number): Line[] {
  const others = routine.length - Number(fence === "kernel");
  const parts = [
    fence === "kernel" && "Fenced by Linux namespaces.",
    others > 0 && `"fillproof view" has ${counted(others, "routine caveat")}.`,
  ];
  return routine.length === 0 ? [] : hang([], span(parts.filter(Boolean).join(" "), "faint"), width);
}

type Harm = "duplicateFills" | "excessVolume" | "excessExposure";

/** The headline metrics, in words. Harm that a scenario tolerates is counted apart, since no bot could avoid it. */
export function totalsLines(report: Report, width: number): Line[] {
  const { metrics, cells } = report;
  if (metrics.intents === 0) return [];
  const tolerated = toleratedCells(cells);
  const toleratedSum = (name: Harm): number => tolerated.reduce((sum, cell) => sum + cell.metrics[name], 0);
  const blamed = (name: Harm): number => metrics[name] - toleratedSum(name);
  const duplicates = blamed("duplicateFills");
  const exposure = blamed("excessExposure");
  const worth = exposure > 0 ? `, worth ${money(exposure, currencyOf(report))}` : "";
  const excess = duplicates > 0 ? ` (${lots(blamed("excessVolume"))} lots${worth})` : "";
  const spared = toleratedSum("duplicateFills");
  const lied = spared > 0 ? `, apart from ${whole(spared)} tolerated from a broker that lies` : "";
  // Where a bot leaves most doubts to a person, the median is only the length of a run.
  const p50 = 2 * metrics.unresolved < metrics.uncertain ? metrics.ambiguityMs.p50 : null;
  const sentences = [
    `${counted(duplicates, "duplicate fill")}${excess} in ${counted(metrics.intents, "trade")}${lied}.`,
    metrics.retryAmplification !== null && `Requests for each: ${decimal(metrics.retryAmplification, 2)}.`,
    p50 !== null && `Median time in doubt: ${duration(p50)}.`,
  ];
  return hang([], span(sentences.filter(Boolean).join(" "), duplicates > 0 ? "bad" : "plain"), width);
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
