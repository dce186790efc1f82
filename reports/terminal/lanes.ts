/**
 * Draws a timeline. A row is in one lane only, so its text starts under that lane's heading and may run
 * to the right edge: three real columns would wrap every row at 80 characters.
 */
import type { Lane } from "../story/narrate.ts";
import type { Chapter, Row } from "../story/timeline.ts";
import { clip, hang, type Line, pad, span, type Tone } from "../text/line.ts";
import { duration, moment } from "../text/quantities.ts";

const LANES: readonly Lane[] = ["bot", "link", "broker"];
const TIME_COLUMNS = 9;
const MARKS = { fault: "! ", violation: "✗ ", warning: "? " } as const;

export const LEGEND = "░ outcome unknown to the bot   ! fault   ✗ violation";

function laneColumns(width: number): number {
  return Math.max(7, Math.min(34, Math.floor((width - TIME_COLUMNS - 3) / 4.5)));
}

export function laneHeadings(width: number): Line {
  const lanes = LANES.map((lane) => lane.toUpperCase().padEnd(laneColumns(width))).join("");
  return clip([span(`${"time".padStart(TIME_COLUMNS)}   ${lanes.trimEnd()}`, "faint")], width);
}

export function chapterTitle({ title, ambiguities }: Chapter): string {
  const spans = ambiguities.map(
    ({ from, to, resolved }) => `${duration(to - from)}${resolved ? "" : ", never resolved"}`,
  );
  const doubt = spans.length > 0 ? ` · unknown for ${spans.slice(0, 3).join(" and ")}` : "";
  return title + doubt;
}

function toneOf({ mark, routine }: Row): Tone {
  if (mark) return mark === "violation" ? "bad" : "warn";
  return routine === undefined ? "plain" : "faint";
}

export function rowLines(row: Row, width: number): Line[] {
  const finding = row.mark === "violation" || row.mark === "warning";
  const time = finding || row.routine === "gap" ? "" : moment(row.at);
  const gutter = span(row.ambiguous ? " ░ " : "   ", "accent");
  const guides = span("│".padEnd(laneColumns(width)).repeat(LANES.indexOf(row.lane)), "faint");
  const mark = row.mark ? MARKS[row.mark] : "";
  const lead = (text: string): Line => [span(text.padStart(TIME_COLUMNS), "faint"), gutter, guides];
  const under = [...lead(" ".repeat(time.length)), ...pad([], mark.length)];
  return hang([...lead(time), span(mark, toneOf(row))], span(row.text, toneOf(row)), width, under);
}

export function chapterLines(chapter: Chapter, width: number): Line[] {
  return [
    ...hang([], span(chapterTitle(chapter), "strong"), width),
    laneHeadings(width),
    ...chapter.rows.flatMap((row) => rowLines(row, width)),
  ];
}
