/** The viewer's screen as SVG, for the README. */
import type { Line, Tone } from "../text/line.ts";
import { escapeMarkup } from "../text/markup.ts";
import { OpenReport } from "../viewer/book.ts";
import { frameOf, pageSizeOf } from "../viewer/frame.ts";
import { press } from "../viewer/keys.ts";
import { initialState } from "../viewer/state.ts";
import { realRun } from "./real-runs.ts";

const SCREEN = { width: 104, height: 26 };
const PIXELS = { column: 8.4, row: 19, margin: 14, baseline: 14 };
const COLOURS = { ground: "#14181f", ink: "#d7dde6" };
const STYLES: Readonly<Record<Tone, string>> = {
  plain: `fill="${COLOURS.ink}"`,
  strong: 'fill="#fff" font-weight="bold"',
  faint: 'fill="#8792a2"',
  good: 'fill="#5fd38d"',
  bad: 'fill="#ff8080"',
  warn: 'fill="#eeb84f"',
  accent: 'fill="#6cc7e0"',
  selected: `fill="${COLOURS.ground}"`,
};

function across(columns: number): number {
  return Math.round(columns * PIXELS.column * 10) / 10;
}

/** Each run of words is stretched to its columns, so that the lanes line up in whatever font the reader has. */
function lineSvg(line: Line, row: number): string {
  const top = row * PIXELS.row;
  let column = 0;
  return line
    .flatMap(({ text, tone }) => {
      const start = column;
      column += text.length;
      const box = `<rect x="${across(start)}" y="${top}" width="${across(text.length)}" height="${PIXELS.row}" ${STYLES.plain}/>`;
      const runs = [...text.matchAll(/\S+( \S+)*/g)].map(
        ({ 0: words, index }) =>
          `<text x="${across(start + index)}" y="${top + PIXELS.baseline}" textLength="${across(words.length)}" ${STYLES[tone]}>${escapeMarkup(words)}</text>`,
      );
      return tone === "selected" ? [box, ...runs] : runs;
    })
    .join("");
}

/** What a reader sees on opening the first failure of `run --bot flawed/blind-retry --filter lost-response`. */
export async function viewerPicture(): Promise<string> {
  const report = await realRun("flawed/blind-retry", ["lost-response"]);
  const book = new OpenReport(report);
  const state = press(initialState(undefined), "enter", book, pageSizeOf(SCREEN));
  const [width, height] = [across(SCREEN.width) + 2 * PIXELS.margin, SCREEN.height * PIXELS.row + 2 * PIXELS.margin];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">`,
    "<title>fillproof view, showing a duplicate fill</title>",
    `<rect width="100%" height="100%" rx="8" fill="${COLOURS.ground}"/>`,
    `<g transform="translate(${PIXELS.margin} ${PIXELS.margin})" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    ...frameOf(report, book, state, SCREEN).map(lineSvg).filter(Boolean),
    "</g></svg>\n",
  ].join("\n");
}
