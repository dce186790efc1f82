/** What the commands print. Each function returns text with no final newline. */
import { alikeOf, complaintOf, type FailureGroup, failureGroupsOf, whereOf } from "./digest/failures.ts";
import { firstItems, noticesOf } from "./digest/notices.ts";
import { OUTCOMES, outcomeOf, scenariosOf } from "./digest/outcome.ts";
import type { CellReport, Report } from "./report.ts";
import type { Fact } from "./story/detail.ts";
import { storyOf } from "./story/story.ts";
import { cellHeading, findingFacts, storyLines } from "./terminal/story.ts";
import { headlineLines, itemLines, noticeLines, scenarioLines, verdictLine } from "./terminal/summary.ts";
import { indent, type Line, span, stack } from "./text/line.ts";
import { paint } from "./text/paint.ts";

export interface Screen {
  readonly color: boolean;
  readonly width: number;
  /** Leave nothing out: every event of a timeline, and every kind of failure and notice of a run. */
  readonly full?: boolean;
}

const BRIEF = { failures: 3, gating: 12, other: 5 };
const FULL = { failures: Number.POSITIVE_INFINITY, gating: Number.POSITIVE_INFINITY, other: Number.POSITIVE_INFINITY };
/** Narrower than this nothing fits; wider, prose is hard to follow. */
const WIDTH = { least: 40, most: 120 };

function columns({ width }: Screen): number {
  return Math.max(WIDTH.least, Math.min(WIDTH.most, width || 80));
}

export function cellLine(cell: CellReport, screen: Screen): string {
  const { mark, tone } = OUTCOMES[outcomeOf(cell)];
  return paint([[span(`${mark} `, tone), span(cell.name), span(`  ${complaintOf(cell)}`, "faint")]], screen.color);
}

function failureLines(cell: CellReport, width: number, more: readonly Fact[] = []): Line[] {
  return [...cellHeading(cell, width), ...indent(storyLines(cell, storyOf(cell, "short"), width - 2, more))];
}

/** The short story: the failing intent, with routine rows folded. */
export function formatFailure(cell: CellReport, screen: Screen): string {
  return paint(failureLines(cell, columns(screen)), screen.color);
}

/** Every intent of a cell, whatever its verdict. With `full`, every read, note and event too. */
export function formatTimeline(cell: CellReport, screen: Screen): string {
  const width = columns(screen);
  const story = storyOf(cell, screen.full ? "full" : "folded");
  const more = [
    ...(story.chapters.length > 0 ? [] : findingFacts("Warning", cell.warnings)),
    ...cell.caveats.map((caveat): Fact => ["Caveat", caveat]),
  ];
  return paint([...cellHeading(cell, width), ...indent(storyLines(cell, story, width - 2, more))], screen.color);
}

function summaryLines(report: Report, screen: Screen): Line[] {
  const [width, most] = [columns(screen), screen.full ? FULL : BRIEF];
  return stack(
    ...noticesOf(report).map((notice) => noticeLines(notice, width, notice.gates ? most.gating : most.other)),
    headlineLines(report.metrics, width),
    [verdictLine(report)],
  );
}

/** Notices, headline metrics, and last the verdict. */
export function formatSummary(report: Report, screen: Screen): string {
  return paint(summaryLines(report, screen), screen.color);
}

function groupLines(groups: readonly FailureGroup[], screen: Screen): Line[] {
  const [width, most] = [columns(screen), screen.full ? FULL : BRIEF];
  const told = groups.slice(0, most.failures).map((group) => {
    const alike = alikeOf(group);
    return failureLines(group.example, width, alike ? [["Fails alike", alike]] : []);
  });
  const items = groups
    .slice(most.failures)
    .map(({ title, cells }) => ({ mark: "✗", tone: "bad", text: `${title} (${whereOf(cells)})` }) as const);
  const heading = [span("Other failures", "strong"), span(" (fillproof view tells each)", "faint")];
  return stack(
    ...told,
    items.length > 0 ? [heading, ...indent(itemLines(firstItems(items, most.gating), width - 2))] : [],
  );
}

/** All of a run's output: a line for each scenario, the first kinds of failure in full, and the summary. */
export function formatRun(report: Report, screen: Screen): string {
  const width = columns(screen);
  const scenarios = report.search ? [] : scenarioLines(scenariosOf(report.cells), width);
  return paint(
    stack(scenarios, groupLines(failureGroupsOf(report), screen), summaryLines(report, screen)),
    screen.color,
  );
}
