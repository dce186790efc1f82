import type { Position } from "./source-file.ts";

/** How much of a long line is shown on each side of the error. */
const EXCERPT_REACH = 100;

/** A source that cannot be compiled. The message has the file, line and column, then the line with a mark under it. */
export class CompileError extends Error {
  constructor(
    readonly at: Position,
    readonly reason: string,
  ) {
    super(`${at.file.path}:${at.line}:${at.column}: ${reason}\n${excerpt(at)}`);
    this.name = "CompileError";
  }
}

function excerpt({ file, line, column }: Position): string {
  const text = file.text.split("\n", line)[line - 1] ?? "";
  const start = Math.max(0, column - 1 - EXCERPT_REACH);
  const shown = text.slice(start, column + EXCERPT_REACH).replace(/\p{Cc}/gu, " ");
  return `  ${shown.trimEnd()}\n  ${" ".repeat(column - 1 - start)}^`;
}
