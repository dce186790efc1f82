import type { Cell } from "../../../scenarios/cell.ts";
import { notRun } from "../cells/cell-report.ts";
import type { CellOptions } from "../cells/run-cell.ts";
import { type BotPool, BotStuck, type Following } from "../workers/pool.ts";
import type { TaskInput, TaskName, TaskOutput } from "../workers/tasks.ts";
import type { Batch, News } from "./batch.ts";
import type { Failure, RunOutcome } from "./play.ts";

/** Hands runs to the workers until an interrupt or a stuck bot. From then on, every call gives undefined at once. */
export class Runner {
  /** Why no more is run. */
  stopped: string | undefined;
  /** The run in which the bot got stuck. */
  stuck: { readonly failure: Failure; readonly run: number } | undefined;
  private readonly stopping = new AbortController();
  private readonly waiting = new Set<(nothing: undefined) => void>();

  constructor(
    private readonly pool: Pick<BotPool, "run" | "options">,
    readonly options: CellOptions,
    interrupt?: AbortSignal,
  ) {
    const onAbort = (): void => this.stop("the search was interrupted");
    if (interrupt?.aborted) onAbort();
    interrupt?.addEventListener("abort", onAbort, { once: true });
  }

  get workers(): number {
    return this.pool.options.workers;
  }

  /** `run` is the run of the search from which the cell derives. */
  tryCell(cell: Cell, run = 1): Promise<RunOutcome | undefined> {
    return this.ask("tryCell", { cell, options: this.options }, () => [cell, run]);
  }

  /** Resolves when the batch has ended, or been told by `stop` to end. `cellOf` names the run in which a bot got stuck. */
  async batch(
    batch: Omit<Batch, "options">,
    cellOf: (run: number, variant: string | undefined) => Cell,
    { onReport, stop }: Following<News>,
  ): Promise<void> {
    const following = {
      stop: AbortSignal.any([stop, this.stopping.signal]),
      onReport: (news: News) => this.stopped === undefined && onReport(news),
    };
    const runAt = ({ position, note }: BotStuck) =>
      [cellOf(batch.first + position, note), batch.first + position] as const;
    const last = await this.ask("batch", { ...batch, options: this.options }, runAt, following);
    if (last) onReport(last);
  }

  /** One run for each cell, on all workers. */
  async tryCells(cells: readonly Cell[], run?: number): Promise<(RunOutcome | undefined)[]> {
    const outcomes: (RunOutcome | undefined)[] = [];
    let next = 0;
    await this.onEachWorker(async () => {
      for (let place = next++; place < cells.length; place = next++)
        outcomes[place] = await this.tryCell(cells[place] as Cell, run);
    });
    return outcomes;
  }

  async onEachWorker(work: () => Promise<void>): Promise<void> {
    try {
      await Promise.all(Array.from({ length: this.workers }, work));
    } catch (error) {
      this.stop("a worker failed");
      throw error;
    }
  }

  private stop(reason: string): void {
    this.stopped ??= reason;
    this.stopping.abort();
    for (const release of this.waiting) release(undefined);
  }

  private async ask<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    runAt: (stuck: BotStuck) => readonly [Cell, number],
    following?: Following<TaskOutput<Name>>,
  ): Promise<TaskOutput<Name> | undefined> {
    if (this.stopped !== undefined) return undefined;
    let release: (nothing: undefined) => void = () => {};
    try {
      return await new Promise((resolve, reject) => {
        release = resolve;
        this.waiting.add(release);
        this.pool.run(name, input, following).then(resolve, reject);
      });
    } catch (error) {
      if (!(error instanceof BotStuck)) throw error;
      const [cell, run] = runAt(error);
      const check = "no-progress";
      const violations = [{ check, message: `The bot was stopped: ${error.message}` }];
      this.stuck ??= {
        run,
        failure: { cell, check, report: notRun(cell, this.options, { verdict: "fail", violations }) },
      };
      this.stop("the bot got stuck");
      return undefined;
    } finally {
      this.waiting.delete(release);
    }
  }
}
