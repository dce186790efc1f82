/** The work that a worker can be asked for. Inputs and outputs are plain data. */
import type { Cell } from "../../../scenarios/cell.ts";
import { type CellOptions, type CellResult, runCell } from "../cells/run-cell.ts";
import type { Batch, News } from "../search/batch.ts";
import type { RunOutcome } from "../search/play.ts";
import { Trials } from "../trials/trials.ts";
import type { TaskContext } from "./task-context.ts";

export const TASKS = {
  profile: async ({ driver }: TaskContext, _: undefined) => driver.profile,

  async cells({ driver, mark }: TaskContext, input: { cells: readonly Cell[]; options: CellOptions }) {
    const results: CellResult[] = [];
    for (const cell of input.cells) {
      mark(results.length);
      results.push(await runCell(driver, cell, input.options));
    }
    return results;
  },

  scoutedCell: async ({ driver }: TaskContext, { cell, seed }: { cell: Cell; seed: string }) =>
    driver instanceof Trials && cell.scout ? driver.scoutedCell(cell, seed) : cell,

  // Loaded when asked for, since the generator would slow the start of every `run`.
  batch: async (context: TaskContext<News>, batch: Batch): Promise<News> =>
    (await import("../search/batch.ts")).runBatch(context, batch),

  tryCell: async ({ driver }: TaskContext, input: { cell: Cell; options: CellOptions }): Promise<RunOutcome> =>
    (await import("../search/play.ts")).tryCell(driver, input.cell, input.options),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
