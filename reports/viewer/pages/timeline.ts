import type { CellReport } from "../../report.ts";
import { detailOf, type Fact } from "../../story/detail.ts";
import { diagnosisOf, type Story, storyOf } from "../../story/story.ts";
import type { Row } from "../../story/timeline.ts";
import { chapterTitle, laneHeadings, rowLines } from "../../terminal/lanes.ts";
import { cellHeading, conclusionsOf, factLines, findingFacts } from "../../terminal/story.ts";
import { BLANK, hang, type Line, span } from "../../text/line.ts";
import { moment } from "../../text/quantities.ts";
import { type Entry, entriesOf, type Page, type Size } from "../page.ts";
import { showSheet } from "../state.ts";

/** The answer first: on a small screen the end of the timeline is out of sight. */
function gistOf(cell: CellReport, { facts }: Story): Line[] {
  const excess = facts.find(([label]) => label === "Excess")?.[1];
  const gist = [diagnosisOf(cell)?.title, excess && `Excess ${excess}`].filter(Boolean).join(". ");
  return gist ? [[span(gist, "bad")]] : [];
}

function rowEntry(row: Row, story: Story, width: number): Entry {
  const facts = (): readonly Fact[] =>
    row.mark === "violation" ? story.facts.filter(([label]) => label !== "Excess") : detailOf(row);
  let lines: Line[] | undefined;
  return {
    get lines() {
      lines ??= rowLines(row, width);
      return lines;
    },
    preview: () => factLines(facts(), width),
    open: (state) => showSheet(state, { title: `${moment(row.at)}  ${row.text}`, facts: facts() }),
  };
}

/** `absence` says why there is no history, if there is none. */
export function timelinePage(cell: CellReport, absence: string, unfolded: boolean, { width, height }: Size): Page {
  const story = storyOf(cell, unfolded ? "full" : "folded");
  const sticky = laneHeadings(width);
  const rows = story.chapters.flatMap((chapter) =>
    chapter.rows.map((row, index): Entry => {
      const above =
        index === 0 ? [BLANK, ...hang([], span(chapterTitle(chapter), "strong"), width), sticky] : undefined;
      return Object.assign(rowEntry(row, story, width), { above, sticky });
    }),
  );
  const optional = (label: string, text: string | undefined): Fact[] => (text ? [[label, text]] : []);
  const facts: Fact[] = [
    ...optional("History", cell.evidence ? story.leftOut : absence),
    ...conclusionsOf(story),
    ...(cell.evidence ? [] : findingFacts("Warning", cell.warnings)),
    ...cell.caveats.map((caveat): Fact => ["Caveat", caveat]),
    ...optional("Scenario", cell.description),
    ["Replay", story.replay],
  ];
  const closing = facts.map(
    (fact, index): Entry => ({ ...(index === 0 && { above: [BLANK] }), lines: factLines([fact], width) }),
  );
  const violation = story.chapters.flatMap((chapter) => chapter.rows).findIndex((row) => row.mark === "violation");
  return {
    head: [...cellHeading(cell, width).slice(0, 2), ...gistOf(cell, story)],
    ...entriesOf([...rows, ...closing]),
    cursor: true,
    start: Math.max(0, violation),
    pane: rows.length === 0 ? 0 : Math.max(4, Math.floor(height / 5)),
    hints: `Enter detail  a ${unfolded ? "fold" : "all events"}  n/N cell  Esc back`,
  };
}
