import type { Position } from "../source/source-file.ts";

/** From a place in the JavaScript back to the MQL5. It costs a running program nothing. */
export class SourceMap {
  private readonly lines: readonly string[];

  constructor(
    code: string,
    private readonly positions: readonly Position[],
  ) {
    this.lines = code.split("\n");
  }

  /** The position of the last mark before a line and column of the JavaScript, which count from 1. */
  find(line: number, column: number): Position | undefined {
    for (let index = line - 1; index >= 0; index--) {
      const text = this.lines[index] ?? "";
      const before = index === line - 1 ? text.slice(0, column) : text;
      const mark = [...before.matchAll(/\/\*@(\d+)\*\//g)].at(-1);
      if (mark) return this.positions[Number(mark[1])];
    }
    return undefined;
  }
}
