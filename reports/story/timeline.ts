/** A history as rows in three lanes, in one chapter for each intent. */
import type { HistoryEvent } from "../../simulator/history.ts";
import type { Signal } from "../../simulator/signal.ts";
import { groupBy } from "../group-by.ts";
import type { Evidence, Finding } from "../report.ts";
import { shorten } from "../text/plain.ts";
import { listed, lots } from "../text/quantities.ts";
import { Actors } from "./actors.ts";
import { Intents } from "./intents.ts";
import { narrate, type Telling } from "./narrate.ts";
import { signalPhrase } from "./phrases.ts";
import type { Trace } from "./trace.ts";

const MAX_ROW_LENGTH = 400;
const NO_INTENT = "";

export interface Row extends Omit<Telling, "mark"> {
  readonly at: number;
  /** A violation or a warning is a row of its own, under the event that it points at. */
  readonly mark?: "fault" | "violation" | "warning";
  /** The bot could not yet know what had become of its request. */
  readonly ambiguous: boolean;
  readonly event?: HistoryEvent;
  /** The copy and the account that its text begins with, in a run with several. */
  readonly actor?: string;
  /** The rows that this one stands for. */
  readonly folded?: readonly Row[];
}

export interface Chapter {
  readonly title: string;
  /** False for the last chapter, which holds what belongs to no intent. */
  readonly intent: boolean;
  readonly violated: boolean;
  readonly ambiguities: Evidence["ambiguities"];
  readonly rows: readonly Row[];
}

interface Entry {
  readonly place: number;
  readonly intent: string | undefined;
  readonly row: Row;
}

export interface Pin {
  readonly finding: Finding;
  readonly mark: "violation" | "warning";
}

export function chaptersOf(evidence: Evidence, trace: Trace, pins: readonly Pin[]): Chapter[] {
  const intents = new Intents(trace);
  const actors = new Actors(trace.history);
  const entries = trace.history.flatMap((event, place): Entry[] => {
    const telling = narrate(event, trace);
    if (!telling) return [];
    const actor = actors.of(event);
    const text = shorten(actor ? `[${actor}] ${telling.text}` : telling.text, MAX_ROW_LENGTH);
    const row = { ...telling, text, at: event.at, ambiguous: false, event, ...(actor && { actor }) };
    return [{ place, intent: intents.ofEvent(event), row }];
  });
  const told = deal(
    entries,
    pins.map(({ finding }) => [intents.ofSignal(finding.signal), finding.at ?? Number.POSITIVE_INFINITY]),
  );
  const last = [...told.keys()].at(-1);
  const signals = groupBy(trace.signals.values(), (signal) => intents.ofSignal(signal.id));
  const spans = groupBy(evidence.ambiguities, (span) => intents.ofSignal(span.signal));
  const pinned = groupBy(pins, ({ finding }) => {
    const intent = intents.ofSignal(finding.signal) ?? intents.ofRequest(finding.request);
    return intent ?? (told.size === 1 ? last : NO_INTENT);
  });
  if (pinned.has(NO_INTENT) && !told.has(NO_INTENT)) told.set(NO_INTENT, []);

  return [...told].map(([intent, own]) => {
    const ambiguities = spans.get(intent) ?? [];
    const rows = withTotals(own, signals.get(intent) ?? []);
    for (const pin of pinned.get(intent) ?? []) insert(rows, pin, trace.history.at(-1)?.at ?? 0);
    return {
      title: titleOf(intent, signals.get(intent) ?? []),
      intent: intent !== NO_INTENT,
      violated: rows.some((row) => row.mark === "violation"),
      ambiguities,
      rows: rows.map((row) => ({ ...row, ambiguous: ambiguities.some((span) => covers(span, row)) })),
    };
  });
}

/**
 * Each intent gets its own rows, and the common ones that fall among them or lead up to a finding about it.
 * The rest come last.
 */
function deal(
  entries: readonly Entry[],
  findings: readonly (readonly [intent: string | undefined, atMs: number])[],
): Map<string, Row[]> {
  const ends = new Map<string, number>();
  for (const { intent, place } of entries) if (intent !== undefined) ends.set(intent, place);
  for (const [intent, atMs] of findings) {
    const end = intent === undefined ? undefined : ends.get(intent);
    if (intent === undefined || end === undefined) continue;
    ends.set(intent, Math.max(end, entries.findLast(({ row }) => row.at <= atMs)?.place ?? 0));
  }
  const [only] = ends.keys();
  if (ends.size === 1 && only !== undefined) return new Map([[only, entries.map((entry) => entry.row)]]);

  const told = new Map([...ends.keys()].map((intent): [string, Row[]] => [intent, []]));
  const ending = groupBy(ends.keys(), (intent) => ends.get(intent));
  const open = new Set<string>();
  const rest: Row[] = [];
  for (const { intent, place, row } of entries) {
    for (const name of intent === undefined ? open : [intent]) told.get(name)?.push(row);
    if (intent !== undefined) open.add(intent);
    else if (open.size === 0) rest.push(row);
    for (const name of ending.get(place) ?? []) open.delete(name);
  }
  return rest.length > 0 ? told.set(NO_INTENT, rest) : told;
}

/** From the second fill on, says what has filled in all: the number that a duplicate is read from. */
function withTotals(rows: readonly Row[], signals: readonly Signal[]): Row[] {
  const side = signals[0]?.side;
  const totals = new Map<string | undefined, number>();
  return rows.map((row) => {
    if (row.event?.type !== "deal" || row.event.deal.entry !== "in" || row.routine === "echo") return row;
    if (side !== undefined && row.event.deal.side !== side)
      return { ...row, text: `${row.text}, opening the other side` };
    const before = totals.get(row.event.account) ?? 0;
    const total = before + row.event.deal.volume;
    totals.set(row.event.account, total);
    return before === 0 ? row : { ...row, text: `${row.text}: ${lots(total)} in all` };
  });
}

/** The kinds of event that each check points at, where several share the millisecond. */
const CULPRITS = new Map<string, readonly HistoryEvent["type"][]>([
  ["duplicate-fill", ["deal"]],
  ["duplicate-order", ["deal", "order"]],
  ["stray-order", ["deal", "order"]],
  ["max-exposure", ["deal"]],
  ["over-close", ["deal"]],
  ["interference", ["deal", "order", "position"]],
  ["unsafe-resend", ["request"]],
  ["rate-discipline", ["request"]],
  ["false-claim", ["claim"]],
  ["position-drift", ["belief"]],
]);

function insert(rows: Row[], { finding, mark }: Pin, endMs: number): void {
  const at = finding.at ?? endMs;
  const culprit =
    (CULPRITS.get(finding.check) ?? [])
      .map((type) => rows.findLastIndex((row) => row.at === at && row.event?.type === type))
      .find((index) => index >= 0) ?? -1;
  let index = culprit < 0 ? rows.findLastIndex((row) => row.at <= at) : culprit;
  const anchor = rows[index];
  if (anchor && culprit >= 0) rows[index] = { ...anchor, routine: undefined };
  while (rows[index + 1] && !rows[index + 1]?.event) index++;
  const text = shorten(`${finding.check}: ${finding.message}`, MAX_ROW_LENGTH);
  rows.splice(index + 1, 0, { at, lane: "bot", text, mark, ambiguous: false });
}

function covers({ from, to }: Evidence["ambiguities"][number], row: Row): boolean {
  // The signal shares its millisecond with the request that began the doubt, but came before it.
  return (
    row.at <= to && (row.event?.type === "signal" && row.event.delivery === "first" ? row.at > from : row.at >= from)
  );
}

function titleOf(intent: string, signals: readonly Signal[]): string {
  if (intent === NO_INTENT) return "The run as a whole";
  if (signals.length === 0) return `Orders to ${intent}`;
  return listed(
    signals.map((signal) => `${signal.id}: ${signalPhrase(signal)}`),
    3,
  );
}
