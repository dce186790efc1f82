import type { CellReport } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { notRun } from "../cells/cell-report.ts";
import type { CellOptions } from "../cells/run-cell.ts";
import { type BotPool, BotStuck } from "../workers/pool.ts";
import { countCell, emptyCounts, type RunCounts } from "./counts.ts";

export interface CellsRun {
  /** One for each cell asked for, in order. */
  readonly cells: readonly CellReport[];
  readonly counts: RunCounts;
  /** Why some cells were not run. */
  readonly stopped?: string;
}

export interface Supervision {
  /** How many cells go to a worker at once. */
  readonly batch: number;
  readonly interrupt?: AbortSignal;
  readonly onProgress?: (done: number, failed: number) => void;
  readonly onFirstFailure?: (cell: CellReport) => void;
}

/** Runs cells on all workers. It stops at an interrupt, or at a stuck bot, which would hold up every later cell too. */
export async function runCells(
  pool: BotPool,
  cells: readonly Cell[],
  options: CellOptions,
  { batch, interrupt, onProgress, onFirstFailure }: Supervision,
): Promise<CellsRun> {
  const reports = new Map<Cell, CellReport>();
  const counts = emptyCounts();
  let stopped: string | undefined;
  let next = 0;
  let failed = 0;

  async function work(): Promise<void> {
    while (next < cells.length && stopped === undefined) {
      const taken = cells.slice(next, next + batch);
      next += batch;
      try {
        const results = await pool.run("cells", { cells: taken, options });
        if (interrupt?.aborted) return;
        for (const [place, result] of results.entries()) {
          reports.set(taken[place] as Cell, result.report);
          if (result.tally) countCell(counts, result.report, result.tally);
          if (result.report.verdict === "fail" && failed++ === 0) onFirstFailure?.(result.report);
        }
        onProgress?.(reports.size, failed);
      } catch (error) {
        if (!(error instanceof BotStuck)) throw error;
        const cell = taken[error.position] as Cell;
        const violations = [{ check: "no-progress", message: `The bot was stopped: ${error.message}` }];
        reports.set(cell, notRun(cell, options, { verdict: "fail", violations }));
        stopped ??= `the bot got stuck in ${cell.name}`;
      }
    }
  }

  await new Promise<unknown>((resolve, reject) => {
    const stop = (): void => {
      stopped ??= "the run was interrupted";
      resolve(undefined);
    };
    if (interrupt?.aborted) stop();
    interrupt?.addEventListener("abort", stop, { once: true });
    Promise.all(Array.from({ length: pool.options.workers }, work))
      .then(resolve, reject)
      .finally(() => interrupt?.removeEventListener("abort", stop));
  });

  const missed = { verdict: "skipped", reason: `not run: ${stopped}` } as const;
  return { cells: cells.map((cell) => reports.get(cell) ?? notRun(cell, options, missed)), counts, stopped };
}
