import type { CellReport } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { notRun } from "../cells/cell-report.ts";
import type { CellOptions, CellResult } from "../cells/run-cell.ts";
import { type BotPool, BotStuck } from "../workers/pool.ts";
import { countCell, emptyCounts, type RunCounts } from "./counts.ts";
import { ENOUGH } from "./enough.ts";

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
  /** Is given each result in the order of the cells. True leaves the later ones out. */
  readonly isEnough?: (result: CellResult) => boolean;
  readonly onProgress?: (done: number, failed: number) => void;
  readonly onFirstFailure?: (cell: CellReport) => void;
}

/** Runs cells on all workers. It stops at an interrupt, or at a stuck bot, which would hold up every later cell too. */
export async function runCells(
  pool: BotPool,
  cells: readonly Cell[],
  options: CellOptions,
  { batch, interrupt, isEnough, onProgress, onFirstFailure }: Supervision,
): Promise<CellsRun> {
  const results = new Map<Cell, CellResult>();
  let inOrder = 0;
  let hasEnough = false;
  let stopped: string | undefined;
  let next = 0;
  let failed = 0;

  function takeInOrder(): void {
    for (; !hasEnough && results.has(cells[inOrder] as Cell); inOrder++) {
      hasEnough = isEnough?.(results.get(cells[inOrder] as Cell) as CellResult) ?? false;
    }
  }

  async function work(onEnough: () => void): Promise<void> {
    while (next < cells.length && stopped === undefined && !hasEnough) {
      const taken = cells.slice(next, next + batch);
      next += batch;
      try {
        const made = await pool.run("cells", { cells: taken, options });
        if (interrupt?.aborted || hasEnough) return;
        for (const [place, result] of made.entries()) {
          results.set(taken[place] as Cell, result);
          if (result.report.verdict === "fail" && failed++ === 0) onFirstFailure?.(result.report);
        }
        onProgress?.(results.size, failed);
        takeInOrder();
        if (hasEnough) onEnough();
      } catch (error) {
        if (!(error instanceof BotStuck)) throw error;
        const cell = taken[error.position] as Cell;
        const violations = [{ check: "no-progress", message: `The bot was stopped: ${error.message}` }];
        results.set(cell, { report: notRun(cell, options, { verdict: "fail", violations }) });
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
    Promise.all(Array.from({ length: pool.options.workers }, () => work(() => resolve(undefined))))
      .then(resolve, reject)
      .finally(() => interrupt?.removeEventListener("abort", stop));
  });

  const counts = emptyCounts();
  const missed = { verdict: "skipped", reason: hasEnough ? ENOUGH : `not run: ${stopped}` } as const;
  const reports = cells.map((cell, place) => {
    const result = hasEnough && place >= inOrder ? undefined : results.get(cell);
    if (result?.tally) countCell(counts, result.report, result.tally);
    return result?.report ?? notRun(cell, options, missed);
  });
  return { cells: reports, counts, stopped };
}
