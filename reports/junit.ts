/** JUnit XML: a suite for each scenario, a case for each cell, and a suite for what gates the whole run. */
import { checkOf, complaintOf } from "./digest/failures.ts";
import { currencyOf } from "./digest/metrics.ts";
import { changePhrase, thresholdPhrase } from "./digest/notices.ts";
import { groundsOf, outcomeOf, scenariosOf } from "./digest/outcome.ts";
import type { CellReport, Report } from "./report.ts";
import { formatFailure } from "./terminal.ts";
import { escapeMarkup } from "./text/markup.ts";
import { disarm, shorten } from "./text/plain.ts";

const MAX_MESSAGE_LENGTH = 500;

interface Case {
  readonly name: string;
  readonly source?: CellReport["source"];
  readonly result?: { readonly tag: "failure" | "error" | "skipped"; readonly type?: string; readonly message: string };
  /** Lines. */
  readonly text?: readonly string[];
}

function caseOf(cell: CellReport): Case {
  const { name, source } = cell;
  const story = (): string[] => formatFailure(cell, { color: false, width: 100 }).split("\n");
  const message = complaintOf(cell);
  switch (outcomeOf(cell)) {
    case "fail":
      return { name, source, result: { tag: "failure", type: checkOf(cell), message }, text: story() };
    // As `skipped` it would leave most dashboards green.
    case "inconclusive":
      return { name, source, result: { tag: "error", type: "inconclusive", message }, text: story() };
    case "accepted": {
      const result = { tag: "skipped", message: `Accepted failure (${cell.accepted?.reason}): ${message}` } as const;
      return { name, source, result, text: story() };
    }
    case "skipped":
      return { name, source, result: { tag: "skipped", message } };
    case "pass": {
      const mended = cell.accepted ? ["Accepted as a known failure, but it now passes."] : [];
      const warnings = cell.warnings.map(({ check, message }) => `${check}: ${message}`);
      return { name, source, text: [...mended, ...warnings, ...cell.lies.map((lie) => `The venue lied: ${lie}`)] };
    }
  }
}

/** The last case is the verdict itself, so that no red run can give a green file. */
function runCases(report: Report): Case[] {
  const thresholds = report.thresholds.map((threshold): Case => {
    const name = `threshold ${threshold.metric}`;
    const message = thresholdPhrase(threshold, currencyOf(report));
    if (threshold.outcome === "pass") return { name, text: [message] };
    return {
      name,
      result:
        threshold.outcome === "fail" ? { tag: "failure", type: "threshold", message } : { tag: "skipped", message },
    };
  });
  const regressions = (report.baseline ?? [])
    .filter((change) => change.regression)
    .map(
      (change): Case => ({
        name: `baseline ${change.name}`,
        result: { tag: "failure", type: "regression", message: changePhrase(change, currencyOf(report)) },
      }),
    );
  const tag = report.verdict === "fail" ? "failure" : "error";
  const result = { tag, type: report.verdict, message: `${report.bot}: ${groundsOf(report)}` } as const;
  return [...thresholds, ...regressions, { name: "verdict", ...(report.verdict !== "pass" && { result }) }];
}

/** Reporters print these texts into logs, and Jenkins and GitLab attach any file named in `[[ATTACHMENT|...]]`. */
function inert(text: string): string {
  return escapeMarkup(disarm(text).replace(/\[\[(?=\w+\|)/g, "[\\["));
}

function attributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${inert(String(value))}"`))
    .join("");
}

function totals(cases: readonly Case[]): Record<string, number> {
  const count = (tag: string): number => cases.filter(({ result }) => result?.tag === tag).length;
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") };
}

function caseXml({ name, source, result, text = [] }: Case, classname: string): string {
  const body = text.map(inert).join("\n");
  const head =
    result && `${result.tag}${attributes({ type: result.type, message: shorten(result.message, MAX_MESSAGE_LENGTH) })}`;
  const output = body && `<system-out>${body}</system-out>`;
  const inside = !result
    ? output
    : result.tag === "skipped"
      ? `<${head}/>${output}`
      : `<${head}>${body}</${result.tag}>`;
  // Time in a run is virtual, and the file must be the same on every rerun.
  const open = `    <testcase${attributes({ name, classname, file: source?.file, line: source?.line, time: 0 })}`;
  return inside ? `${open}>${inside}</testcase>` : `${open}/>`;
}

export function formatJUnit(report: Report): string {
  const suites = [
    ...scenariosOf(report.cells).map(({ name, cells }) => ({ name, cases: cells.map(caseOf) })),
    { name: "whole run", cases: runCases(report) },
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: `fillproof ${report.bot}`, ...totals(suites.flatMap(({ cases }) => cases)) })}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite${attributes({ name, ...totals(cases), time: 0 })}>`,
      ...cases.map((each) => caseXml(each, name)),
      "  </testsuite>",
    ]),
    "</testsuites>\n",
  ].join("\n");
}
