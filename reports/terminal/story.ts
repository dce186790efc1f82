import { OUTCOMES, outcomeOf } from "../digest/outcome.ts";
import { groupBy } from "../group-by.ts";
import type { CellReport, Finding } from "../report.ts";
import type { Fact } from "../story/detail.ts";
import type { Story } from "../story/story.ts";
import { hang, type Line, span, stack, type Tone } from "../text/line.ts";
import { shorten } from "../text/plain.ts";
import { whole } from "../text/quantities.ts";
import { chapterLines, LEGEND } from "./lanes.ts";

const LABEL_COLUMNS = 14;
const MAX_FACT_LENGTH = 1000;

export function cellHeading(cell: CellReport, width: number): Line[] {
  const outcome = outcomeOf(cell);
  const { mark, tone } = OUTCOMES[outcome];
  return hang([span(`${mark} ${outcome.toUpperCase()} `, tone)], span(cell.name, "strong"), width);
}

export function factLines(facts: readonly Fact[], width: number): Line[] {
  return facts.flatMap(([label, text], index) => {
    const heading = label === facts[index - 1]?.[0] ? "" : `${label} `;
    const tone: Tone = label === "Excess" || label === "Violation" ? "bad" : "plain";
    return hang([span(heading.padEnd(LABEL_COLUMNS), "strong")], span(shorten(text, MAX_FACT_LENGTH), tone), width);
  });
}

/** One fact for each check: a burst can break the same one a thousand times. */
export function findingFacts(label: string, findings: readonly Finding[]): Fact[] {
  const kindOf = ({ check, message }: Finding): string =>
    check === "expectation" || check === "threshold" ? message : check;
  return [...groupBy(findings, kindOf).values()].map(([{ check, message }, ...more]) => [
    label,
    `${check}: ${message}${more.length > 0 ? ` (and ${whole(more.length)} more)` : ""}`,
  ]);
}

/** The violations that the timeline does not already point at, then the story's own facts. */
export function conclusionsOf({ violations, chapters, facts }: Story): Fact[] {
  const pinned = chapters.flatMap((chapter) => chapter.rows).filter((row) => row.mark === "violation").length;
  const rest = violations.slice(pinned);
  return [...findingFacts(pinned > 0 ? "Also" : "Violation", rest).slice(0, 6), ...facts];
}

/** Everything under the heading. The replay command is never wrapped, so that it can be copied. */
export function storyLines(cell: CellReport, story: Story, width: number, more: readonly Fact[] = []): Line[] {
  const faint = (text: string | undefined): Line[] => (text ? hang([], span(text, "faint"), width) : []);
  const timeline = stack(...story.chapters.map((chapter) => chapterLines(chapter, width)));
  return stack(
    faint(cell.description && shorten(cell.description, MAX_FACT_LENGTH)),
    timeline.length > 0 ? [...timeline, ...faint(story.leftOut), ...faint(LEGEND)] : [],
    [
      ...factLines([...conclusionsOf(story), ...more], width),
      [span("Replay".padEnd(LABEL_COLUMNS), "strong"), span(story.replay, "accent")],
    ],
  );
}
