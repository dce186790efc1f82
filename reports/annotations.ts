/** GitHub workflow commands, which mark the bot's line, or else its scenario's, in a pull request. */
import { complaintOf, failureGroupsOf, whereOf } from "./digest/failures.ts";
import { currencyOf } from "./digest/metrics.ts";
import { changePhrase, thresholdPhrase } from "./digest/notices.ts";
import { groundsOf, outcomeOf, scenariosOf } from "./digest/outcome.ts";
import type { CellReport, Report } from "./report.ts";
import { storyOf } from "./story/story.ts";
import { disarm, plain, shorten } from "./text/plain.ts";

/** GitHub shows ten annotations of each level for a step, and drops the rest unseen. */
const MAX_OF_A_LEVEL = 10;
const MAX_LINE_LENGTH = 600;

interface Annotation {
  readonly title: string;
  readonly lines: readonly string[];
  readonly source?: CellReport["source"];
}

function data(text: string): string {
  return disarm(plain(shorten(text, MAX_LINE_LENGTH))).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

function commands(level: "error" | "warning" | "notice", annotations: readonly Annotation[]): string[] {
  const rest = annotations.slice(MAX_OF_A_LEVEL - 1);
  const more: Annotation = { title: `${rest.length} more`, lines: rest.slice(0, 20).map(({ title }) => title) };
  const shown = rest.length > 1 ? [...annotations.slice(0, MAX_OF_A_LEVEL - 1), more] : annotations;
  return shown.map(({ title, lines, source }) => {
    const place = source ? `file=${property(source.file)},line=${source.line},` : "";
    return `::${level} ${place}title=${property(`fillproof: ${title}`)}::${lines.map(data).join("%0A")}`;
  });
}

/** The bot's own line, where a finding names one. */
function lineOf({ violations }: CellReport): CellReport["source"] {
  const calls = violations.find((violation) => violation.calls)?.calls;
  const [, file, line] = /^(.+):(\d+)$/.exec((calls?.repeat ?? calls?.first)?.calledFrom?.[0] ?? "") ?? [];
  return file === undefined ? undefined : { file, line: Number(line) };
}

function about(title: string, example: CellReport, cells: readonly CellReport[]): Annotation {
  const { facts, replay } = storyOf(example, "short");
  const lines = [
    complaintOf(example),
    ...facts.filter(([label]) => label !== "Reason").map(([label, text]) => `${label}: ${text}`),
    `In: ${whereOf(cells)}`,
    `Replay: ${replay}`,
  ];
  return { title, lines: lines.filter(Boolean), source: lineOf(example) ?? example.source };
}

function byScenario(cells: readonly CellReport[], what: string): Annotation[] {
  return scenariosOf(cells).map(({ name, cells: own }) => about(`${name} ${what}`, own[0], own));
}

/** One for each kind of failure in each scenario: first one of every kind, so that the limit hides none. */
function failures(report: Report): Annotation[] {
  const ranked = failureGroupsOf(report).flatMap(({ title, cells }) =>
    scenariosOf(cells).map(({ name, cells: own }, rank) => ({
      rank,
      annotation: about(`${name}, ${title}`, own[0], own),
    })),
  );
  return ranked.sort((one, other) => one.rank - other.rank).map(({ annotation }) => annotation);
}

/** A command on each line, with no final newline. Empty for a clean pass. */
export function formatAnnotations(report: Report): string {
  const having = (outcome: string): CellReport[] => report.cells.filter((cell) => outcomeOf(cell) === outcome);
  const broken = report.thresholds
    .filter(({ outcome }) => outcome === "fail")
    .map((each) => thresholdPhrase(each, currencyOf(report)));
  const regressions = (report.baseline ?? [])
    .filter(({ regression }) => regression)
    .map((each) => changePhrase(each, currencyOf(report)));
  const errors = [
    ...(broken.length > 0 ? [{ title: "thresholds broken", lines: broken }] : []),
    ...(regressions.length > 0 ? [{ title: "worse than the baseline", lines: regressions.slice(0, 20) }] : []),
    ...failures(report),
    ...byScenario(having("inconclusive"), "is inconclusive"),
  ];
  if (errors.length === 0 && report.verdict !== "pass") {
    errors.push({ title: report.verdict, lines: [`${report.bot}: ${groundsOf(report)}`] });
  }
  const mended = having("pass").filter((cell) => cell.accepted);
  return [
    ...commands("error", errors),
    ...commands("warning", byScenario(having("accepted"), "is an accepted failure")),
    ...commands("notice", byScenario(mended, "now passes: remove its acceptance")),
  ].join("\n");
}
