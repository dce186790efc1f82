/** Shortens a timeline to what a reader needs. Every folded row keeps the rows that it stands for. */
import { groupBy } from "../group-by.ts";
import { counted, listed, moment } from "../text/quantities.ts";
import type { Row } from "./timeline.ts";

/** Rows kept from the start of a chapter that is too long, and after its first violation. */
const OPENING_ROWS = 6;
const AFTERMATH_ROWS = 4;
const FEW_READS = 4;

/** `telling` names kinds of routine row that are the point of this story, and stay. */
export function fold(rows: readonly Row[], telling: readonly string[] = []): Row[] {
  const kept: Row[] = [];
  let quiet: Row[] = [];
  const flush = (): void => {
    kept.push(...foldQuiet(quiet));
    quiet = [];
  };
  for (const row of rows) {
    const routine = row.routine !== undefined && !telling.includes(row.routine);
    if (routine || isLooking(row)) quiet.push(routine ? row : { ...row, routine: undefined });
    else {
      flush();
      kept.push({ ...row, routine: undefined });
    }
  }
  flush();
  return kept;
}

/** A read that went wrong, or a fault: worth a row, but a bot that polls meets the same one over and over. */
function isLooking({ event }: Row): boolean {
  return event?.type === "read-reply" || event?.type === "read" || event?.type === "fault";
}

function foldQuiet(rows: readonly Row[]): Row[] {
  const notable = rows.filter((row) => row.routine === undefined);
  const kept = [...groupBy(notable, (row) => row.text.replace(/\d+/g, "")).values()].map(([first, ...again]): Row => {
    const last = again.at(-1);
    if (!last) return first;
    const text = `${first.text} (×${again.length + 1}, to ${moment(last.at)})`;
    return { ...first, text, folded: [first, ...again] };
  });
  // Notes and events say nothing that the other rows do not. What the bot looked at, and printed, does.
  const routine = rows.filter((row) => row.routine);
  const mentioned = routine.filter((row) => row.routine === "print" || viewOf(row) !== undefined);
  const [first] = mentioned;
  if (!first) return kept;
  const summary = mentioned.length === 1 ? first : { ...first, text: summarize(mentioned), folded: routine };
  return [...kept, summary].sort((one, other) => one.at - other.at);
}

function viewOf({ event, text }: Row): string | undefined {
  return event?.type === "read-reply" && event.page ? /^reads ([\w-]+)/.exec(text)?.[1] : undefined;
}

function summarize(rows: readonly Row[]): string {
  const views = rows.flatMap((row) => viewOf(row) ?? []);
  const prints = rows.filter((row) => row.routine === "print");
  const reads = `reads ${listed([...new Set(views)])}${views.length > FEW_READS ? ` (${views.length} reads)` : ""}`;
  const more = prints.length > 1 ? ` (and ${counted(prints.length - 1, "more line")})` : "";
  return [views.length > 0 && reads, prints[0] && prints[0].text + more].filter(Boolean).join("; ");
}

/** At most about `most` rows: how it began, what led to the first violation, and a little after. */
export function excerpt(rows: readonly Row[], most: number): Row[] {
  if (rows.length <= most) return [...rows];
  const violation = rows.findIndex((row) => row.mark === "violation");
  const end = violation < 0 ? rows.length : Math.min(rows.length, Math.max(most, violation + 1 + AFTERMATH_ROWS));
  const start = Math.max(OPENING_ROWS, end - most + OPENING_ROWS);
  return [
    ...rows.slice(0, OPENING_ROWS),
    ...gap(rows.slice(OPENING_ROWS, start)),
    ...rows.slice(start, end),
    ...gap(rows.slice(end)),
  ];
}

function gap(rows: readonly Row[]): readonly Row[] {
  const [first] = rows;
  if (!first || rows.length === 1) return rows;
  return [
    { at: first.at, lane: "bot", text: `… ${rows.length} more rows`, routine: "gap", ambiguous: first.ambiguous },
  ];
}
