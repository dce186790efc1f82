/** Markdown for a pull request comment or a job summary. */
import { alikeOf, type FailureGroup, failureGroupsOf } from "./digest/failures.ts";
import { gridOf, squarePhrase } from "./digest/grid.ts";
import { nextStepOf } from "./digest/next-step.ts";
import { failureItem, firstItems, type Item, itemPhrase, type Notice, noticesOf } from "./digest/notices.ts";
import { groundsOf } from "./digest/outcome.ts";
import { runFiguresOf } from "./digest/tolerated.ts";
import type { Report } from "./report.ts";
import { formatFailure } from "./terminal.ts";
import { disarm, plain, shorten } from "./text/plain.ts";

/** GitHub refuses a comment of over 65,536 characters. This leaves room for a workflow's own words. */
const MAX_MARKDOWN_BYTES = 60_000;
const FAILURES_TOLD = 5;
const ITEMS = 10;
const MAX_TEXT_LENGTH = 300;
const ICONS = { pass: "✅", fail: "❌", inconclusive: "⚠️" } as const;
const CUT = "_Cut to fit a comment. `report.html` has the rest._";

function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/**
 * Others' text goes in code spans. Backslashes would stop emphasis and tags, but not the links,
 * `@mentions` and `#123` references that GitHub finds in the rendered text.
 */
function code(text: string): string {
  const safe = disarm(plain(shorten(text, MAX_TEXT_LENGTH)));
  const fence = fenceFor(safe, 1);
  return /^[` ]|[` ]$|^$/.test(safe) ? `${fence} ${safe} ${fence}` : fence + safe + fence;
}

function table(rows: readonly (readonly string[])[]): string {
  // A pipe ends a table's cell even inside a code span, and parsers differ on how to escape one after a backslash.
  const lines = rows.map((row) => `| ${row.map((text) => text.replaceAll("|", "¦")).join(" | ")} |`);
  return lines.toSpliced(1, 0, `|${" --- |".repeat(rows[0]?.length ?? 0)}`).join("\n");
}

function list(items: readonly Item[]): string {
  return firstItems(items, ITEMS)
    .map((item) => `- ${/[+~]/.test(item.mark) ? "\\" : ""}${item.mark} ${code(itemPhrase(item))}`)
    .join("\n");
}

function folded(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function failureBlock(group: FailureGroup, index: number): string {
  const story = formatFailure(group.example, { color: false, width: 100 });
  const fence = fenceFor(story, 3);
  const alike = alikeOf(group);
  const body = `${fence}text\n${story}\n${fence}${alike ? `\n\nFails alike: ${code(alike)}` : ""}`;
  return `### ✗ ${code(group.title)} in ${group.extent}\n\n${index === 0 ? body : folded("Timeline", body)}`;
}

function noticeBlock({ title, items, gates }: Notice): string {
  return gates ? `### ${title}\n\n${list(items)}` : folded(title, list(items));
}

function gridBlock({ cells }: Report): string[] {
  const { flows, rows } = gridOf(cells);
  if (rows.length === 0) return [];
  const body = rows.map(({ fault, scores }) => [
    code(fault),
    ...scores.map((score) => (score ? squarePhrase(score) : "")),
  ]);
  return [folded("Faults by flow", table([["Fault", ...flows.map(code)], ...body]))];
}

export function formatMarkdown(report: Report): string {
  const groups = failureGroupsOf(report);
  const notices = noticesOf(report);
  const figures = runFiguresOf(report);
  const half = figures.length / 2;
  const others = groups.slice(FAILURES_TOLD).map(failureItem);
  // In falling order of need, since a block that does not fit is left out.
  const blocks = [
    `## ${ICONS[report.verdict]} fillproof: ${report.verdict.toUpperCase()} for ${code(report.bot)}`,
    `**Next:** ${code(nextStepOf(report))}`,
    `${code(groundsOf(report))} with seed ${code(report.seed)}`,
    ...[figures.slice(0, half), figures.slice(half)].map((row) =>
      table([row.map(({ label }) => label), row.map(({ text, harm }) => (harm ? `**${text}**` : text))]),
    ),
    ...notices
      .filter(({ gates }) => gates)
      .reverse()
      .map(noticeBlock),
    ...groups.slice(0, FAILURES_TOLD).map(failureBlock),
    ...(others.length > 0 ? [`### Other failures\n\n${list(others)}`] : []),
    ...gridBlock(report),
    ...notices
      .filter(({ gates }) => !gates)
      .reverse()
      .map(noticeBlock),
  ];
  let room = MAX_MARKDOWN_BYTES - CUT.length - 1;
  const kept = blocks.filter((block) => {
    const bytes = Buffer.byteLength(block) + 2;
    if (bytes > room) return false;
    room -= bytes;
    return true;
  });
  return `${[...kept, ...(kept.length < blocks.length ? [CUT] : [])].join("\n\n")}\n`;
}
