/** Shortens a timeline to what a reader needs. Every folded row keeps the rows that it stands for. */
import { groupBy } from "../group-by.ts";
import { counted, listed, moment } from "../text/quantities.ts";
import type { Routine } from "./narrate.ts";
import type { Row } from "./timeline.ts";

/** Rows kept from the start of a chapter that is too long, and after its first violation. */
const OPENING_ROWS = 6;
const AFTERMATH_ROWS = 4;
const FEW_READS = 4;

/** `telling` names kinds of routine row that are the point of this story, and stay. */
export function fold(rows: readonly Row[], telling: readonly Routine[]): Row[] {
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
  const kept = [...groupBy(notable, (row) => row.actor + row.text.replace(/\d+/g, "")).values()].map(
    ([first, ...again]): Row => {
      const last = again.at(-1);
      if (!last) return first;
      const text = `${first.text} (×${again.length + 1}, to ${moment(last.at)})`;
      return { ...first, text, folded: [first, ...again] };
    },
  );
  // What the bot looked at, and what it printed, is worth a row. The other routine rows add nothing to the story.
  const mentioned = rows.filter(({ routine }) => routine === "read" || routine === "print");
  const summaries = [
    ...groupBy(mentioned, (row) => `${row.routine} ${row.routine === "read" && row.actor}`).values(),
  ].map(summarize);
  return [...kept, ...summaries].sort((one, other) => one.at - other.at);
}

function summarize(rows: readonly [Row, ...Row[]]): Row {
  const [first, ...rest] = rows;
  const last = rest.at(-1);
  if (!last) return first;
  if (first.routine === "print")
    return { ...first, text: `${first.text} (and ${counted(rest.length, "more line")})`, folded: rows };
  const views = new Set(rows.flatMap(({ view }) => view ?? []));
  const many = rows.length > FEW_READS ? ` (×${rows.length}, to ${moment(last.at)})` : "";
  return {
    ...first,
    text: `${first.actor ? `[${first.actor}] ` : ""}reads ${listed([...views])}${many}`,
    folded: rows,
  };
}

/** At most about `most` rows: how it began, what led to the first violation, and a little after. */
export function excerpt(all: readonly Row[], most: number): Row[] {
  // A run ends with the bot asked for its positions, which is no part of the story.
  const rows = all.slice(0, all.findLastIndex((row) => row.event?.type !== "read-reply") + 1);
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
