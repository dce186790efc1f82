/** A fault can strike one intent, or strike long before, and harm another. A short story must still show it. */
import type { Chapter, Row } from "./timeline.ts";

function faultIndex({ event }: Row): number | undefined {
  return event?.type === "fault" ? event.index : undefined;
}

/** The first of the `shown` chapters gains the first stroke of each fault by `untilAt` that none of them shows. */
export function withMissingFaults(shown: readonly Chapter[], all: readonly Chapter[], untilAt = Infinity): Chapter[] {
  const [lead, ...rest] = shown;
  if (!lead) return [];
  const told = new Set(shown.flatMap(({ rows }) => rows.map(faultIndex)));
  const strokes = all
    .flatMap(({ rows, title, intent }) =>
      rows
        .filter((row) => faultIndex(row) !== undefined && row.at <= untilAt)
        .map((row) => (intent && title !== lead.title ? { ...row, text: `${row.text} (in ${title})` } : row)),
    )
    .sort((one, other) => one.at - other.at);
  const rows = [...lead.rows];
  for (const stroke of strokes) {
    if (told.has(faultIndex(stroke))) continue;
    told.add(faultIndex(stroke));
    rows.splice(rows.findLastIndex(({ at }) => at < stroke.at) + 1, 0, { ...stroke, ambiguous: false });
  }
  return [{ ...lead, rows }, ...rest];
}
