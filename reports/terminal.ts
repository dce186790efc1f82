/** What the commands print. Each function returns text with no final newline. */
import { alikeOf, complaintOf, type FailureGroup, failureGroupsOf } from "./digest/failures.ts";
import { failureItem, type Notice, noticesOf } from "./digest/notices.ts";
import type { CellReport, Report } from "./report.ts";
import type { Fact } from "./story/detail.ts";
import { storyOf } from "./story/story.ts";
import { cellHeading, findingFacts, storyLines } from "./terminal/story.ts";
import {
  nextStepLines,
  noticeLines,
  passedLines,
  routineLines,
  scoreLines,
  totalsLines,
  verdictLine,
} from "./terminal/summary.ts";
import { indent, type Line, stack } from "./text/line.ts";
import { paint } from "./text/paint.ts";
import { plain } from "./text/plain.ts";

export interface Screen {
  readonly color: boolean;
  readonly width: number;
  /** Leave nothing out: every event of a timeline, and every kind of failure and notice of a run. */
  readonly full?: boolean;
}

const BRIEF = { failures: 3, gating: 12, other: 4 };
const ALL = Number.POSITIVE_INFINITY;
/** The smallest terminal, less the prompt. */
const SCREEN_ROWS = 23;
/** Narrower than this nothing fits; wider, prose is hard to follow. */
const WIDTH = { least: 40, most: 120 };

function columns({ width }: Screen): number {
  return Math.max(WIDTH.least, Math.min(WIDTH.most, width || 80));
}

function failureLines(cell: CellReport, width: number, more: readonly Fact[] = []): Line[] {
  return [...cellHeading(cell, width), ...indent(storyLines(cell, storyOf(cell, "short"), width - 2, more))];
}

/** The short story: the failing intent, with routine rows folded. */
export function formatFailure(cell: CellReport, screen: Screen): string {
  return paint(failureLines(cell, columns(screen)), screen.color);
}

/** A failure in a few plain lines, for a reader who waits while the run goes on. */
export function formatEarlyFailure(cell: CellReport): string {
  const { facts } = storyOf(cell, "short");
  return [`✗ ${cell.name}: ${complaintOf(cell)}`, ...facts.map(([label, text]) => `  ${label}: ${text}`)]
    .map(plain)
    .join("\n");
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

function storiesOf(groups: readonly FailureGroup[], width: number): Line[][] {
  return groups.map((group) => {
    const alike = alikeOf(group);
    return failureLines(group.example, width, alike ? [["Fails alike", alike]] : []);
  });
}

/** Every kind of failure in a line, for a reader who sees only the end of the log. */
function recapOf(groups: readonly FailureGroup[], told: number): Notice {
  const title = groups.length > told ? `Failures (${told} are told above; fillproof view tells each)` : "Failures";
  return { title, items: groups.map(failureItem), gates: true };
}

function withoutRoutine(notices: readonly Notice[]): Notice[] {
  return notices
    .map((notice) => ({ ...notice, items: notice.items.filter(({ isRoutine }) => !isRoutine) }))
    .filter(({ items }) => items.length > 0);
}

function closingLines(report: Report, notices: readonly Notice[], width: number): Line[] {
  const routine = notices.flatMap(({ items }) => items.filter(({ isRoutine }) => isRoutine));
  return [...routineLines(report, routine, width), ...totalsLines(report, width), verdictLine(report)];
}

/** Notices lose the names of their cells, and then their rarer items, until it fits one screen. */
function passLines(report: Report, width: number): Line[] {
  const notices = noticesOf(report);
  const layout = (most: number, saysWhere: boolean): Line[] =>
    stack(
      nextStepLines(report, width),
      [
        ...(report.search ? [] : passedLines(report.cells, width)),
        ...withoutRoutine(notices).flatMap(({ items, ...notice }) => {
          const told = saysWhere || notice.gates ? items : items.map((item) => ({ ...item, where: undefined }));
          return noticeLines({ ...notice, items: told }, width, notice.gates ? BRIEF.gating : most);
        }),
      ],
      closingLines(report, notices, width),
    );
  const layouts = [layout(BRIEF.other, true), layout(BRIEF.other, false), layout(2, false)];
  return layouts.find(({ length }) => length <= SCREEN_ROWS) ?? layout(1, false);
}

/** All of a run's output. It opens with what to do next, and ends with the verdict for those who read a log from its end. */
export function formatRun(report: Report, screen: Screen): string {
  const width = columns(screen);
  if (report.verdict === "pass" && !screen.full) return paint(passLines(report, width), screen.color);
  const most = screen.full ? { failures: ALL, gating: ALL, other: ALL } : BRIEF;
  const groups = failureGroupsOf(report);
  const all = [...noticesOf(report), ...(groups.length > 1 ? [recapOf(groups, most.failures)] : [])];
  const notices = screen.full ? all : withoutRoutine(all);
  const lines = stack(
    nextStepLines(report, width),
    report.search ? [] : scoreLines(report.cells, width, screen.full ? ALL : undefined),
    ...notices.filter(({ gates }) => !gates).map((notice) => noticeLines(notice, width, most.other)),
    ...storiesOf(groups.slice(0, most.failures), width),
    ...notices.filter(({ gates }) => gates).map((notice) => noticeLines(notice, width, most.gating)),
    closingLines(report, screen.full ? [] : all, width),
  );
  return paint(lines, screen.color);
}
