/** Lines of toned text: what the terminal, the viewer and the plain outputs are all laid out in. */
import stringWidth from "string-width";
import { plain } from "./plain.ts";

/** A tone only stresses what the words and marks already say. */
export type Tone = "plain" | "strong" | "faint" | "good" | "bad" | "warn" | "accent" | "selected";

export interface Span {
  readonly text: string;
  readonly tone: Tone;
}

export type Line = readonly Span[];

export const BLANK: Line = [];

/** The only way text enters a line, so no line holds a control character. */
export function span(text: string, tone: Tone = "plain"): Span {
  return { text: plain(text), tone };
}

export function textOf(line: Line): string {
  return line.map((part) => part.text).join("");
}

/** ASCII and our own marks, one column each. Measuring the rest by grapheme is a hundred times slower. */
const NARROW = /^[ -~·×–…←-↓≤─-▟▸▾○✓✗]*$/;

export function columnsOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function widthOf(line: Line): number {
  return columnsOf(textOf(line));
}

/** The longest start of `text` that fits. */
function head(text: string, columns: number): string {
  if (NARROW.test(text.slice(0, columns + 1))) return text.slice(0, Math.max(0, columns));
  let kept = "";
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += columnsOf(segment);
    if (used > columns) break;
    kept += segment;
  }
  return kept;
}

export function clip(line: Line, columns: number): Line {
  if (widthOf(line) <= columns) return line;
  const kept: Span[] = [];
  let room = columns - 1;
  for (const part of line) {
    const text = head(part.text, room);
    if (text !== part.text) return [...kept, { ...part, text: `${text}…` }];
    kept.push(part);
    room -= columnsOf(text);
  }
  return kept;
}

/** Padded or clipped to exactly `columns`. */
export function pad(line: Line, columns: number, align: "left" | "right" = "left"): Line {
  const clipped = clip(line, columns);
  const gap = span(" ".repeat(Math.max(0, columns - widthOf(clipped))));
  return align === "left" ? [...clipped, gap] : [gap, ...clipped];
}

/** Breaks at spaces, else after a comma, else anywhere. */
export function wrap(text: string, columns: number): string[] {
  const lines: string[] = [];
  let rest = plain(text);
  for (;;) {
    const start = head(rest, Math.max(2, columns)) || rest;
    if (start === rest) return [...lines, rest];
    const space = rest.lastIndexOf(" ", start.length);
    const end = space > 0 ? space : start.lastIndexOf(",") + 1 || start.length;
    lines.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
    if (rest === "") return lines;
  }
}

/** Wraps `body` after `lead`. Later lines start with `under`, or with as many spaces. */
export function hang(lead: Line, body: Span, width: number, under?: Line): Line[] {
  const used = widthOf(lead);
  const later = under ?? [span(" ".repeat(used))];
  return wrap(body.text, width - used).map((text, index) => [...(index === 0 ? lead : later), { ...body, text }]);
}

export function indent(lines: readonly Line[], columns = 2): Line[] {
  const margin = span(" ".repeat(columns));
  return lines.map((line) => (line.length === 0 ? line : [margin, ...line]));
}

/** Joins the blocks that have anything in them, with a blank line between. */
export function stack(...blocks: readonly (readonly Line[])[]): Line[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index === 0 ? block : [BLANK, ...block]));
}

/** Columns as wide as their contents. The first is aligned left and gives way when room is short. */
export function table(rows: readonly (readonly Span[])[], width: number): Line[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, part] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, columnsOf(part.text));
  }
  const others = widths.slice(1).reduce((sum, columns) => sum + columns + 2, 0);
  const first = Math.min(widths[0] ?? 0, Math.max(8, width - others));
  return rows.map((row) =>
    row.flatMap((part, column) =>
      column === 0 ? pad([part], first) : pad([part], (widths[column] ?? 0) + 2, "right"),
    ),
  );
}
