/** What a tab shows, and how much of it is on screen. */
import { BLANK, clip, type Line, pad, span, textOf } from "../text/line.ts";
import type { Place, State } from "./state.ts";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The cursor's own columns, at the left of every line. */
export const MARGIN = 2;

export interface Entry {
  /** Headings that scroll with it, and that the cursor passes over. */
  readonly above?: readonly Line[];
  /** Column headings, shown when this is the first entry on screen. */
  readonly sticky?: Line;
  readonly lines: readonly Line[];
  /** For the pane at the foot, while the cursor is here. */
  readonly preview?: () => readonly Line[];
  readonly open?: (state: State) => State;
}

export interface Page {
  readonly head: readonly Line[];
  readonly count: number;
  /** Only entries near the screen are asked for, so a list's length costs nothing. */
  entryAt(index: number): Entry | undefined;
  /** Without a cursor, the keys scroll. */
  readonly cursor: boolean;
  readonly start?: number;
  /** Lines of the preview pane. */
  readonly pane?: number;
  readonly hints: string;
}

export function entriesOf(entries: readonly Entry[]): Pick<Page, "count" | "entryAt"> {
  return { count: entries.length, entryAt: (index) => entries[index] };
}

export function textPage(lines: readonly Line[], hints: string, head: readonly Line[] = []): Page {
  return { head, hints, cursor: false, ...entriesOf(lines.map((line) => ({ lines: [line] }))) };
}

/** A small window keeps this many lines of entries, and loses its pane and then its head. */
const LEAST_BODY = 5;

export function layoutOf(page: Page, height: number): { head: number; body: number; pane: number } {
  const head = Math.max(0, Math.min(page.head.length, height - LEAST_BODY));
  const pane = page.pane && height - head - page.pane - 1 >= LEAST_BODY ? page.pane + 1 : 0;
  return { head, pane, body: height - head - pane };
}

function aboveOf(entry: Entry | undefined, first: boolean): readonly Line[] {
  if (!first) return entry?.above ?? [];
  return entry?.above?.filter((line) => line.length > 0) ?? (entry?.sticky ? [entry.sticky] : []);
}

/** The earliest entry from which everything up to `last` fits. */
function topFor(page: Page, last: number, body: number): number {
  let used = page.entryAt(last)?.lines.length ?? 0;
  for (let top = last; top > 0; top--) {
    const previous = page.entryAt(top - 1);
    used += aboveOf(page.entryAt(top), false).length + (previous?.lines.length ?? 0);
    if (used + aboveOf(previous, true).length > body) return top;
  }
  return 0;
}

/** Brings a place within the page, with its cursor on screen and no room wasted below the last entry. */
export function settle(page: Page, place: Place | undefined, height: number): Place {
  const { body } = layoutOf(page, height);
  const last = Math.max(0, page.count - 1);
  const lowest = topFor(page, last, body);
  const cursor = Math.max(0, Math.min(place?.cursor ?? page.start ?? 0, page.cursor ? last : lowest));
  if (!page.cursor) return { cursor, top: cursor };
  return { cursor, top: Math.max(topFor(page, cursor, body), Math.min(place?.top ?? 0, cursor, lowest)) };
}

/** Exactly `height` lines, none wider than `width`. `more` says whether entries go on below them. */
export function draw(page: Page, place: Place, { width, height }: Size): { lines: Line[]; more: boolean } {
  const { head, body, pane } = layoutOf(page, height);
  const inset = (line: Line): Line => [span(" ".repeat(MARGIN)), ...line];
  const exactly = (lines: readonly Line[], count: number): Line[] =>
    Array.from({ length: count }, (_, index) => clip(lines[index] ?? BLANK, width));
  const shown: Line[] = [];
  let index = place.top;
  for (; index < page.count && shown.length < body; index++) {
    const entry = page.entryAt(index);
    const chosen = page.cursor && index === place.cursor;
    const mark = (line: Line, nth: number): Line =>
      pad([span(`${nth === 0 ? ">" : " "} ${textOf(line)}`.padEnd(width), "selected")], width);
    shown.push(...aboveOf(entry, index === place.top).map(inset), ...(entry?.lines ?? []).map(chosen ? mark : inset));
  }
  const preview = pane > 0 ? (page.entryAt(place.cursor)?.preview?.() ?? []) : [];
  const rule = span((preview.length >= pane ? "── Enter for all of it " : "").padEnd(width, "─"), "faint");
  const lines = [
    ...exactly(page.head.map(inset), head),
    ...exactly(shown, body),
    ...exactly([[rule], ...preview.map(inset)], pane),
  ];
  return { lines, more: index < page.count || shown.length > body };
}
