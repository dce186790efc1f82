import { commonestFirst, searchItems } from "../../digest/notices.ts";
import type { Report, SearchReport } from "../../report.ts";
import { diagnosisOf } from "../../story/story.ts";
import { itemLines } from "../../terminal/summary.ts";
import { columnsOf, hang, type Line, pad, span } from "../../text/line.ts";
import { counted, percent, whole } from "../../text/quantities.ts";
import { type Entry, entriesOf, type Page, type Size, textPage } from "../page.ts";
import { showCell } from "../state.ts";
import { bar } from "./metrics.ts";
import { titled } from "./overview.ts";

/** The rarest first, since what the search hardly reached is what it says least about. */
export function coverageOf(
  { runs, faultsFired, statesReached }: SearchReport,
  width: number,
): [title: string, Line[]][] {
  const longest = Object.keys({ ...faultsFired, ...statesReached }).reduce(
    (most, name) => Math.max(most, columnsOf(name)),
    0,
  );
  const names = Math.min(longest, Math.floor(width / 2));
  const digits = whole(runs).length + 2;
  const lines = (counts: Readonly<Record<string, number>>): Line[] => {
    const sorted = Object.entries(counts).sort(([, one], [, other]) => one - other);
    return sorted.map(([name, count]) => [
      ...pad([span(name, count === 0 ? "warn" : "plain")], names),
      span(whole(count).padStart(digits)),
      span(`${(count === 0 ? "never" : percent(count / runs)).padStart(7)} `, count === 0 ? "warn" : "faint"),
      bar(count, sorted.at(-1)?.[1] ?? 0, width - names - digits - 9),
    ]);
  };
  return [
    ["Runs that reached each state", lines(statesReached)],
    ["Runs in which each fault fired", lines(faultsFired)],
  ];
}

export function searchPage({ search, cells }: Report, { width }: Size): Page {
  if (!search)
    return textPage(
      hang([], span("This report is of scripted scenarios. fillproof explore makes one of a search."), width),
      "",
    );
  const failures = commonestFirst(search).map(({ check, count, cell: name, file }): Entry => {
    const cell = cells.find((each) => each.name === name);
    const cause = cell && diagnosisOf(cell)?.title;
    return {
      lines: [
        [span(`✗ ${check}${cause ? `: ${cause}` : ""}`, "bad"), span(`  ${counted(count, "run")}`, "faint")],
        [span(`  ${file}`, "faint")],
      ],
      open: (state) => (cell ? showCell(state, cell) : state),
    };
  });
  const facts = searchItems(search).map((item) => ({ lines: itemLines([item], width) }));
  const coverage = coverageOf(search, width).flatMap(([title, lines]) =>
    titled(
      title,
      lines.map((line) => ({ lines: [line] })),
    ),
  );
  const entries = [...titled("Shrunk failures", failures), ...titled("Coverage", facts), ...coverage];
  return { head: [], cursor: true, hints: "↑↓ move  Enter open a failure", ...entriesOf(entries) };
}
