import { failureGroupsOf } from "../../digest/failures.ts";
import { type Grid, gridOf, squarePhrase } from "../../digest/grid.ts";
import { firstItems, type Notice, noticesOf } from "../../digest/notices.ts";
import { groundsOf, OUTCOMES, type Score } from "../../digest/outcome.ts";
import { runFiguresOf } from "../../digest/tolerated.ts";
import type { Report } from "../../report.ts";
import { figureLines, itemLines } from "../../terminal/summary.ts";
import { BLANK, columnsOf, hang, type Line, pad, span } from "../../text/line.ts";
import { whole } from "../../text/quantities.ts";
import { type Entry, entriesOf, type Page, type Size } from "../page.ts";
import { showCell, showList } from "../state.ts";

const FAULT_COLUMNS = 21;
const MAX_ITEMS = 200;

export function titled(title: string, entries: readonly Entry[]): Entry[] {
  return entries.map((entry, index) => (index === 0 ? { ...entry, above: [BLANK, [span(title, "strong")]] } : entry));
}

/** The heading, then a line for each row. Where "4/6" does not fit it says "4". */
export function gridLines({ flows, rows }: Grid, width: number): Line[] {
  const measure = (phrase: (score: Score) => string): number[] =>
    flows.map((flow, column) =>
      rows.reduce(
        (most, { scores }) => Math.max(most, scores[column] ? phrase(scores[column]).length : 0),
        columnsOf(flow),
      ),
    );
  const spare = (columns: readonly number[]): number =>
    columns.reduce((left, used) => left - used, width - FAULT_COLUMNS);
  const terse = ({ worst, counts }: Score): string => OUTCOMES[worst].mark + whole(counts[worst]);
  const phrase = spare(measure(squarePhrase)) >= flows.length ? squarePhrase : terse;
  const gap = Math.max(1, Math.min(4, Math.floor(spare(measure(phrase)) / flows.length)));
  const columns = measure(phrase).map((used) => used + gap);
  return [
    [
      ...pad([span("Faults by flow", "strong")], FAULT_COLUMNS),
      ...flows.flatMap((flow, column) => pad([span(flow, "faint")], columns[column] ?? 0)),
    ],
    ...rows.map(({ fault, scores }) => [
      ...pad([span(fault)], FAULT_COLUMNS),
      ...scores.flatMap((score, column) =>
        pad([score ? span(phrase(score), OUTCOMES[score.worst].tone) : span("·", "faint")], columns[column] ?? 0),
      ),
    ]),
  ];
}

function gridEntries(report: Report, width: number): Entry[] {
  const grid = gridOf(report.cells);
  const [heading = BLANK, ...lines] = gridLines(grid, width);
  return grid.rows.map(({ fault }, index) => ({
    ...(index === 0 && { above: [BLANK, heading] }),
    sticky: heading,
    lines: lines.slice(index, index + 1),
    open: (state) => showList(state, { query: "", fault }),
  }));
}

function failureEntries(report: Report, { width, height }: Size): Entry[] {
  const groups = failureGroupsOf(report);
  // The grid must show on the first screen too.
  const most = Math.max(2, Math.floor(height / 7));
  const shown = groups.length > most + 1 ? groups.slice(0, most) : groups;
  const entries = shown.map(({ title, example, extent }): Entry => {
    const count = span(`  ${extent}`, "faint");
    const name = pad([span(`✗ ${title}`, "bad")], Math.min(width - count.text.length, columnsOf(title) + 2));
    return { lines: [[...name, count]], open: (state) => showCell(state, example) };
  });
  const rest: Entry = {
    lines: [[span(`… and ${whole(groups.length - shown.length)} more kinds`, "faint")]],
    open: (state) => showList(state, { query: "", outcome: "fail" }),
  };
  return titled("Failures", shown.length < groups.length ? [...entries, rest] : entries);
}

export function overviewPage(report: Report, size: Size): Page {
  const verdict = span(`${report.verdict.toUpperCase()} `, OUTCOMES[report.verdict].tone);
  const notices = noticesOf(report).reverse();
  const noticeEntries = ({ title, items }: Notice): Entry[] =>
    titled(
      title,
      firstItems(items, MAX_ITEMS).map((item) => ({ lines: itemLines([item], size.width) })),
    );
  const entries = [
    ...failureEntries(report, size),
    ...notices.filter(({ gates }) => gates).flatMap(noticeEntries),
    ...gridEntries(report, size.width),
    ...notices.filter(({ gates }) => !gates).flatMap(noticeEntries),
  ];
  const head = [
    ...hang([verdict], span(`${report.bot}: ${groundsOf(report)}`, "strong"), size.width).slice(0, 3),
    BLANK,
    ...figureLines(runFiguresOf(report), size.width),
    BLANK,
  ];
  return { head, cursor: true, hints: "↑↓ move  Enter open  / search", ...entriesOf(entries) };
}
