/** What a reader must know besides the failures. Every output shows the same notices. */
import { groupBy } from "../group-by.ts";
import type { CellReport, Change, Report, SearchReport, ThresholdResult } from "../report.ts";
import { distinct } from "../story/story.ts";
import type { Tone } from "../text/line.ts";
import { counted, listed, lots, whole } from "../text/quantities.ts";
import { checkOf, type FailureGroup, whereOf } from "./failures.ts";
import { FENCE_TEXT } from "./fence.ts";
import { currencyOf, metricPhrase } from "./metrics.ts";
import { outcomeOf } from "./outcome.ts";
import { scoutingFacts } from "./scouting.ts";
import { toleratedCells, toleratedOf } from "./tolerated.ts";

export interface Item {
  readonly mark: string;
  readonly tone: Tone;
  readonly text: string;
  /** The cells that it is about. */
  readonly where?: string;
  /** Nearly every run has it, whatever the bot does, so a summary only counts it. */
  readonly isRoutine?: boolean;
}

export function itemPhrase({ text, where }: Item): string {
  return where === undefined ? text : `${text} (${where})`;
}

export interface Notice {
  readonly title: string;
  readonly items: readonly Item[];
  /** It bears on the verdict, so it is shown before the others and at more length. */
  readonly gates: boolean;
}

export function noticesOf(report: Report): Notice[] {
  const { cells, thresholds, baseline, search } = report;
  const currency = currencyOf(report);
  const when = (outcome: string, say: (cell: CellReport) => string) => (cell: CellReport) =>
    outcomeOf(cell) === outcome ? [say(cell)] : [];
  const reason = (cell: CellReport): string => cell.reason ?? "no reason given";
  const accepted = when("accepted", (cell) => `${checkOf(cell)}, accepted: ${cell.accepted?.reason}`);
  const mended = (cell: CellReport): string[] =>
    cell.accepted && cell.verdict === "pass" ? [cell.accepted.reason] : [];
  const warnings = (cell: CellReport): string[] =>
    cell.verdict === "fail"
      ? []
      : cell.warnings
          .filter((warning) => !toleratedOf(cell).includes(warning))
          .map(({ check, message }) => `${check}: ${message}`);
  const warned = gather(cells, warnings, "!", "warn", (text) => text.slice(0, text.indexOf(":")));
  const excused = cells.some((cell) => outcomeOf(cell) === "accepted" || toleratedOf(cell).length > 0);
  const notices: Notice[] = [
    { title: "Skipped", gates: false, items: gather(cells, when("skipped", reason), "○", "faint") },
    { title: "Caveats", gates: false, items: caveatItems(report) },
    { title: "Warnings", gates: false, items: warned },
    {
      title: "Tolerated: harm that the scenario allows, since its venue lies",
      gates: true,
      items: toleratedCells(cells).map(toleratedItem),
    },
    { title: "Accepted failures", gates: true, items: gather(cells, accepted, "~", "warn") },
    {
      title: "Accepted, but now passing: remove the acceptance",
      gates: true,
      items: gather(cells, mended, "✓", "good"),
    },
    { title: "Inconclusive", gates: true, items: gather(cells, when("inconclusive", reason), "?", "warn") },
    {
      title: "The bot by itself",
      gates: true,
      items: scoutingFacts(cells).map((text): Item => ({ mark: "·", tone: "plain", text })),
    },
    { title: "Search", gates: true, items: search ? searchItems(search) : [] },
    { title: "Shrunk failures", gates: true, items: search ? commonestFirst(search).map(shrunkItem) : [] },
    {
      title: excused ? "Thresholds, leaving out accepted and tolerated cells" : "Thresholds",
      gates: true,
      items: thresholds.map((each) => thresholdItem(each, currency)).sort(badFirst),
    },
    { title: "Against the baseline", gates: true, items: baseline ? changeItems(baseline, currency) : [] },
  ];
  return notices.filter((notice) => notice.items.length > 0);
}

/** One item for each thing said, the commonest first. Sayings that differ only in their numbers are one. */
function gather(
  cells: readonly CellReport[],
  say: (cell: CellReport) => readonly string[],
  mark: string,
  tone: Tone,
  kindOf: (text: string) => string = (text) => text.replace(/\d+(\.\d+)?/g, "0"),
): Item[] {
  const sayings = cells.flatMap((cell) => say(cell).map((text) => ({ cell, text })));
  return [...groupBy(sayings, ({ text }) => kindOf(text)).values()]
    .map((group) => ({ group, where: [...new Set(group.map(({ cell }) => cell))] }))
    .sort((one, other) => other.where.length - one.where.length)
    .map(({ group: [first, ...rest], where }) => {
      const varies = where.length > 1 && rest.some(({ text }) => text !== first.text);
      return { mark, tone, text: first.text, where: `${varies ? "and the like, in " : ""}${whereOf(where, 2)}` };
    });
}

/** The bundled scenarios serve bots of every kind, so each bot is passed by some of their faults, signals and checks. */
function isRoutineCaveat(cell: CellReport, text: string): boolean {
  const passesBy = /did not fire$|cannot reach a bot|^nothing was sent/.test(text);
  return /could not apply/.test(text) || (passesBy && cell.pack !== undefined);
}

function caveatItems({ cells, fence }: Report): Item[] {
  const itemsOf = (isRoutine: boolean): Item[] =>
    gather(
      cells.filter(({ verdict }) => verdict !== "skipped"),
      (cell) => cell.caveats.filter((text) => isRoutineCaveat(cell, text) === isRoutine),
      "·",
      "faint",
      // What follows these words names signals, which differ from one scenario to the next.
      (text) => text.replace(/ (for|apply to) .*/, ""),
    ).map((item) => ({ ...item, isRoutine }));
  const fenced: Item[] = fence
    ? [{ mark: "·", tone: "faint", text: FENCE_TEXT[fence], isRoutine: fence === "kernel" }]
    : [];
  return [...itemsOf(false), ...fenced, ...itemsOf(true)];
}

export function failureItem({ title, extent }: FailureGroup): Item {
  return { mark: "✗", tone: "bad", text: `${title} (${extent})` };
}

function toleratedItem(cell: CellReport): Item {
  const { name, lies, metrics, pack } = cell;
  const checks = listed([...new Set(distinct(toleratedOf(cell)).map(({ check }) => check))]);
  const excess = metrics.excessVolume > 0 ? `, ${lots(metrics.excessVolume)} lots too many` : "";
  const [mark, tone] = lies.length > 0 ? (["·", "faint"] as const) : (["!", "warn"] as const);
  const text = `${name}: ${checks}${excess}. ${lies[0] ?? "Yet the venue broke no promise."}`;
  return { mark, tone, text, isRoutine: pack !== undefined && lies.length > 0 };
}

function badFirst(one: Item, other: Item): number {
  return Number(other.tone === "bad") - Number(one.tone === "bad");
}

export function thresholdPhrase(
  { metric, limit: { min, max }, value, outcome }: ThresholdResult,
  currency?: string,
): string {
  const bounds = [
    ...(min === undefined ? [] : [`at least ${metricPhrase(metric, min, currency)}`]),
    ...(max === undefined ? [] : [`at most ${metricPhrase(metric, max, currency)}`]),
  ];
  if (outcome === "not-applicable") return `${metric} is not applicable: nothing to measure (limit: ${listed(bounds)})`;
  const written = metricPhrase(metric, value, currency);
  // Rounding must not make a broken limit look met.
  const blurred = outcome === "fail" && bounds.some((bound) => bound.endsWith(` ${written}`));
  return `${metric} is ${blurred ? value : written}, ${outcome === "fail" ? "but must be" : "and must be"} ${listed(bounds)}`;
}

function thresholdItem(threshold: ThresholdResult, currency: string | undefined): Item {
  const text = thresholdPhrase(threshold, currency);
  if (threshold.outcome === "fail") return { mark: "✗", tone: "bad", text };
  return threshold.outcome === "pass" ? { mark: "✓", tone: "good", text } : { mark: "○", tone: "faint", text };
}

export function changePhrase(
  { subject, name, before, after, direction, regression }: Change,
  currency?: string,
): string {
  const write = (value: Change["before"]): string => {
    if (typeof value === "string") return value;
    return subject === "metric" ? metricPhrase(name, value, currency) : "absent";
  };
  return `${name}: ${write(before)} → ${write(after)} (${regression ? "regression" : direction})`;
}

function changeItems(changes: readonly Change[], currency: string | undefined): Item[] {
  if (changes.length === 0) return [{ mark: "✓", tone: "good", text: "Nothing changed" }];
  const looks = { worse: ["!", "warn"], better: ["+", "good"], changed: ["·", "faint"] } as const;
  const rank = ({ regression, direction, subject }: Change): number =>
    (regression ? 0 : { worse: 2, better: 4, changed: 6 }[direction]) + Number(subject === "cell");
  const scenarioOf = ({ name }: Change): string => name.replace(/\[.*/s, "");
  const kindOf = (change: Change): string => changePhrase({ ...change, name: scenarioOf(change) });
  const ranked = changes.toSorted((one, other) => rank(one) - rank(other));
  return [...groupBy(ranked, kindOf).values()].map(([change, ...alike]) => {
    const [mark, tone] = change.regression ? (["✗", "bad"] as const) : looks[change.direction];
    const name = alike.length > 0 ? `${counted(alike.length + 1, "cell")} of ${scenarioOf(change)}` : change.name;
    return { mark, tone, text: changePhrase({ ...change, name }, currency) };
  });
}

function shrunkItem({ check, count, firstRun, file, needs }: SearchReport["failures"][number]): Item {
  const faults = needs ? ` with ${needs.length > 0 ? needs.join(" + ") : "no fault"},` : "";
  const text = `${check}${faults} in ${counted(count, "run")}, first in run ${whole(firstRun)}; shrunk to ${file}`;
  return { mark: "✗", tone: "bad", text };
}

export function commonestFirst({ failures }: SearchReport): SearchReport["failures"] {
  return failures.toSorted((one, other) => other.count - one.count);
}

/** Whether a longer search would be likely to see more. */
function noveltyText({ seen, known, lastNewRun, growth }: NonNullable<SearchReport["behaviours"]>): string {
  const [before = { run: 0, count: 0 }, end = before] = growth.length > 1 ? growth.slice(-2) : [undefined, growth[0]];
  const all = `${counted(seen, "behaviour")} seen${known === undefined ? "" : `, ${whole(end.count)} of them new to the corpus`}`;
  const lately = end.count - before.count;
  if (lately > 0) {
    return `${all}; ${whole(lately)} first showed in the last ${counted(end.run - before.run, "run")}, so a longer search would see more`;
  }
  return lastNewRun > 0 ? `${all}; nothing new since run ${whole(lastNewRun)}` : all;
}

export function searchItems(search: SearchReport): Item[] {
  const fact = (text: string): Item => ({ mark: "·", tone: "faint", text });
  const coverage = (counts: Readonly<Record<string, number>>, what: string): Item => {
    const names = Object.keys(counts);
    const never = names.filter((name) => counts[name] === 0);
    const text = `${names.length - never.length} of ${names.length} ${what}`;
    return never.length === 0 ? fact(text) : { mark: "!", tone: "warn", text: `${text}; never: ${listed(never)}` };
  };
  const { runs, dishonest, inconclusive, reruns, crashPoints } = search;
  return [
    ...reruns.mismatches.map((mismatch): Item => ({ mark: "?", tone: "warn", text: `A rerun differed: ${mismatch}` })),
    fact(
      `${counted(runs, "run")}; ${whole(dishonest)} discarded as dishonest; ${whole(inconclusive)} tested nothing; ${whole(reruns.compared)} rerun and compared`,
    ),
    ...(crashPoints
      ? [
          fact(
            `Crashed at ${counted(crashPoints.first, "point")}, and at ${whole(crashPoints.second)} more during recovery`,
          ),
        ]
      : []),
    coverage(search.faultsFired, "kinds of fault fired"),
    coverage(search.statesReached, "states reached"),
    ...(search.behaviours ? [fact(noveltyText(search.behaviours))] : []),
  ];
}

/** The first items, and a last that counts the rest. */
export function firstItems(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most + 1) return items;
  return [...items.slice(0, most), { mark: "…", tone: "faint", text: `and ${whole(items.length - most)} more` }];
}
