/** A report as it is kept on disk. */
import { checkOf } from "./digest/failures.ts";
import type { CellReport, Report } from "./report.ts";
import { diagnosisOf } from "./story/story.ts";

/** Histories kept for each kind of failure in each scenario. */
const HISTORIES_OF_A_KIND = 2;

/**
 * A history outweighs the rest of its cell several times, and one mistake can fail thousands of cells. So
 * only the first of each kind keep theirs, unless they cannot be replayed. Each shard's first ones include
 * the whole's first ones, so a merged report comes out the same as an unsharded one.
 */
export function slim(report: Report): Report {
  const seen = new Map<string, number>();
  const cells = report.cells.map((cell): CellReport => {
    const cause = diagnosisOf(cell)?.name;
    const { evidence, ...rest } = cell;
    if (!evidence) return cell;
    const kind = JSON.stringify([cell.scenario, cell.verdict, checkOf(cell), cause]);
    const rank = (seen.get(kind) ?? 0) + 1;
    seen.set(kind, rank);
    return { ...rest, ...(cause && { cause }), ...((rank <= HISTORIES_OF_A_KIND || !cell.replayable) && { evidence }) };
  });
  return { ...report, cells };
}

/** A line for each field and each cell: half the size of indented JSON, and it still greps and diffs. */
export function formatJson({ cells, ...fields }: Report): string {
  const lines = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${JSON.stringify(name)}: ${json(value)},`);
  return `{\n${lines.join("\n")}\n"cells": [\n${cells.map(json).join(",\n")}\n]\n}\n`;
}

/** JSON leaves 8-bit escapes, bidi controls and runner commands as they are, and people `cat` this file in CI. */
function json(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufffe\uffff]|#(?=#\w*\[)/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
