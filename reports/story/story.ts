/** The story of a cell: the one model behind the terminal, the viewer, JUnit, Markdown and HTML. */
import type { BlamedCall, CellReport, Finding } from "../report.ts";
import { counted, listed, lots, money } from "../text/quantities.ts";
import type { Fact } from "./detail.ts";
import { CAUSES, type Cause, type CauseName } from "./diagnosis/causes.ts";
import { byWeight, diagnose } from "./diagnosis/diagnose.ts";
import { excerpt, fold } from "./fold.ts";
import { withMissingFaults } from "./missing-faults.ts";
import { type Chapter, chaptersOf, type Pin, type Row } from "./timeline.ts";
import { eventsOf, traceOf, traceOfAccount } from "./trace.ts";

/** `short` is the failing intents, folded and cut; `folded` is every intent; `full` is every event. */
export type Length = "short" | "folded" | "full";

const SHORT = { chapters: 2, rows: 24 };
/** Search shrinks a scenario until each of its few signals is needed for the failure, so all of those are told. */
const FEW_INTENTS = 3;

export interface Diagnosis extends Cause {
  readonly name: CauseName;
  /** What in the history points to it. Missing if the report kept no history for the cell. */
  readonly account?: string;
}

export interface Story {
  /** The weightiest first. */
  readonly violations: readonly Finding[];
  readonly chapters: readonly Chapter[];
  /** What the chapters leave out, if anything. */
  readonly leftOut?: string;
  /** The cost, the likely cause and its remedy, and what limits the verdict. */
  readonly facts: readonly Fact[];
  readonly replay: string;
}

export function diagnosisOf({ evidence, violations, lies, cause }: CellReport): Diagnosis | undefined {
  const account = byWeight(violations).find((violation) => violation.account)?.account;
  const own = violations.filter((violation) => (violation.account ?? account) === account);
  const lead = evidence && own.length > 0 ? diagnose(own, traceOfAccount(evidence, account), lies) : undefined;
  if (lead) return { ...lead, ...CAUSES[lead.name] };
  return cause !== undefined && isCause(cause) ? { name: cause, ...CAUSES[cause] } : undefined;
}

function isCause(name: string): name is CauseName {
  return Object.hasOwn(CAUSES, name);
}

export function storyOf(cell: CellReport, length: Length): Story {
  const { evidence } = cell;
  const violations = byWeight(distinct(cell.violations));
  const diagnosis = diagnosisOf(cell);
  const story = { violations, facts: factsOf(cell, diagnosis), replay: cell.replay };
  if (!evidence) return { ...story, chapters: [] };

  // A short timeline points at the weightiest violation alone: the others mostly follow from it.
  const [failures, warnings] =
    length === "short" ? [violations.slice(0, 1), []] : [violations, distinct(cell.warnings)];
  const pins = [
    ...failures.map((finding): Pin => ({ finding, mark: "violation" })),
    ...warnings.map((finding): Pin => ({ finding, mark: "warning" })),
  ];
  // The bot's notes give its reasons, which a short timeline has no room for.
  const telling = [...(diagnosis?.telling ?? []), ...(length === "folded" ? ["note" as const] : [])];
  const trace = traceOf(evidence);
  const all = chaptersOf(evidence, trace, pins);
  // A bot that decides for itself may have traded for hours before the order that its story is about.
  const fromAt = (length === "short" && trace.attempts.get(violations[0]?.calls?.first.request ?? 0)?.sent.at) || 0;
  const chosen = (length === "short" ? failing(all, cell) : all)
    .map((chapter) => {
      const told = chapter.rows.filter((row) => row.at >= fromAt);
      const rows = length === "full" ? told : fold(told, telling);
      return { ...chapter, rows: length === "short" ? excerpt(rows, SHORT.rows) : rows };
    })
    .filter(({ rows, intent }) => rows.some((row) => intent || length === "full" || !isPlainRead(row)));
  const chapters = length === "short" ? withMissingFaults(chosen, all, violations[0]?.at) : chosen;
  const others = length === "short" ? all.filter(isIntent).length - chapters.filter(isIntent).length : 0;
  const left = [
    ...(others > 0 ? [counted(others, "other intent")] : []),
    ...(evidence.omitted > 0 ? [`${counted(evidence.omitted, "event")} of a long history`] : []),
  ];
  return { ...story, chapters, ...(left.length > 0 && { leftOut: `Not shown: ${listed(left)}.` }) };
}

/** Every duplicate fill is a duplicate order too, which need not be said twice. */
export function distinct(findings: readonly Finding[]): Finding[] {
  const subjectOf = ({ signal, account }: Finding): string => JSON.stringify([signal, account]);
  const doubled = new Set(findings.filter(({ check }) => check === "duplicate-fill").map(subjectOf));
  return findings.filter((finding) => finding.check !== "duplicate-order" || !doubled.has(subjectOf(finding)));
}

function isPlainRead({ event }: Row): boolean {
  return event?.type === "read-reply" && !event.failure && !event.page?.hidden?.length;
}

function isIntent(chapter: Chapter): boolean {
  return chapter.intent;
}

function failing(chapters: readonly Chapter[], { pack, flow, violations }: CellReport): Chapter[] {
  const intents = chapters.filter(isIntent);
  const isSmall = pack === undefined && flow !== "script" && intents.length > 0 && intents.length <= FEW_INTENTS;
  if (isSmall) return chapters.filter(({ intent, violated }) => intent || violated);
  const violated = chapters.filter((chapter) => chapter.violated);
  const [{ request, account } = {}] = byWeight(violations);
  // One signal's request can undo what another asked for.
  const isBlamed = ({ event }: Row): boolean =>
    event?.type === "request" && event.request === request && account === undefined;
  if (violated.some(isIntent)) return chapters.filter((chapter) => chapter.violated || chapter.rows.some(isBlamed));
  // Nothing points at one intent, so those that met a fault are the likeliest to matter.
  const faulted = intents.filter((chapter) => chapter.rows.some((row) => row.mark === "fault"));
  const shown = [...(faulted.length > 0 ? faulted : intents).slice(0, SHORT.chapters), ...violated];
  return shown.length > 0 ? shown : [...chapters];
}

function factsOf(cell: CellReport, diagnosis: Diagnosis | undefined): Fact[] {
  const calls = cell.violations.find((violation) => violation.calls)?.calls;
  const facts: (readonly [string, string | undefined])[] = [
    ["Reason", cell.reason],
    ["Excess", excessOf(cell)],
    [calls?.repeat ? "First order" : "Opened by", placeOf(calls?.first)],
    ["Second order", placeOf(calls?.repeat)],
    ["Misled by", calls?.read?.calledFrom && `the read at ${calls.read.calledFrom.join(" < ")}`],
    ["Likely cause", diagnosis && `${diagnosis.title}. ${diagnosis.account ?? ""}`.trimEnd()],
    ["Remedy", diagnosis?.remedy],
    ["Accepted", cell.accepted?.reason],
    ...cell.lies.slice(0, 2).map((lie): Fact => ["Venue lied", lie]),
  ];
  return facts.filter((fact): fact is Fact => fact[1] !== undefined);
}

function placeOf(call: BlamedCall | undefined): string | undefined {
  return call?.calledFrom && `#${call.request} at ${call.calledFrom.join(" < ")}`;
}

function excessOf({ metrics, violations, evidence }: CellReport): string | undefined {
  // The metrics count excess fills. A duplicate that still rests, or a close gone too far, is only in its finding.
  const { excessVolume = 0, excessExposure = 0 } =
    metrics.excessVolume > 0 ? metrics : (byWeight(violations).find((finding) => finding.excessVolume) ?? {});
  if (excessVolume <= 0) return undefined;
  const currency = evidence && eventsOf(evidence.history, "start")[0]?.venue.currency;
  return `${lots(excessVolume)} lots${excessExposure > 0 ? `, worth ${money(excessExposure, currency)}` : ""}`;
}
