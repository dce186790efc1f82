import { setTimeout as sleep } from "node:timers/promises";
import { Tinypool } from "tinypool";
import { InputError } from "../../../scenarios/input-error.ts";
import { packagePath } from "../../../scenarios/package-path.ts";
import type { BotSpec } from "../../run/driver.ts";
import { StateDir } from "../../run/state-dir.ts";
import { Pulse } from "./pulse.ts";
import type { TaskInput, TaskName, TaskOutput } from "./tasks.ts";
import type { Job, JobResult } from "./worker.ts";

export interface PoolOptions {
  readonly workers: number;
  /** Real time for which a bot may hold its thread without yielding. */
  readonly watchdogMs: number;
}

/** A bot took its worker down with it. The pool is of no more use, and is to be closed. */
export class BotStuck extends Error {
  constructor(
    message: string,
    /** What the task last passed to `mark`. */
    readonly position: number,
  ) {
    super(message);
  }
}

const WATCHES = 10;
const TEARDOWN_MS = 2_000;

/** Worker threads that each hold the bot, loaded once. */
export class BotPool {
  private readonly threads: Tinypool;
  /** The workers' temporary folder, so that a terminated worker leaves no files behind. */
  private readonly scratch = new StateDir();
  private readonly watches = new Set<NodeJS.Timeout>();

  constructor(
    private readonly spec: BotSpec,
    readonly options: PoolOptions,
  ) {
    const { path } = this.scratch;
    this.threads = new Tinypool({
      filename: packagePath("dist/harness/campaigns/workers/worker.js"),
      teardown: "teardown",
      minThreads: options.workers,
      maxThreads: options.workers,
      useAtomics: false,
      env: { ...(process.env as Record<string, string>), TMPDIR: path, TEMP: path },
      resourceLimits: { maxYoungGenerationSizeMb: 64 },
    });
  }

  /** Tasks wait their turn for a worker. */
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskOutput<Name>> {
    const pulse = new Pulse();
    const job: Job = { spec: this.spec, name, input, pulse: pulse.buffer };
    return new Promise((resolve, reject) => {
      const watch = this.watch(pulse, reject);
      this.threads
        .run(job)
        .then(
          (result: JobResult) =>
            "output" in result ? resolve(result.output as TaskOutput<Name>) : reject(new InputError(result.inputError)),
          (error: NodeJS.ErrnoException) =>
            reject(
              error.code === "ERR_WORKER_OUT_OF_MEMORY" ? new BotStuck("it ran out of memory", pulse.position) : error,
            ),
        )
        .finally(() => {
          clearInterval(watch);
          this.watches.delete(watch);
        });
    });
  }

  /** Lets each driver end its child processes; a worker that is stuck cannot, and is terminated. */
  async close(): Promise<void> {
    for (const watch of this.watches) clearInterval(watch);
    const { threads } = this.threads;
    const grace = new AbortController();
    await Promise.race([this.threads.destroy().catch(() => {}), sleep(TEARDOWN_MS, undefined, grace)]);
    grace.abort();
    await Promise.all(threads.map((thread) => thread.terminate()));
    this.scratch.remove();
  }

  /** Counts looks and not time, so that a suspended machine is not taken for a spinning bot. */
  private watch(pulse: Pulse, onStuck: (error: BotStuck) => void): NodeJS.Timeout {
    const { watchdogMs } = this.options;
    let beats = 0;
    let still = 0;
    const watch = setInterval(() => {
      still = pulse.beats > 0 && pulse.beats === beats ? still + 1 : 0;
      beats = pulse.beats;
      if (still < WATCHES) return;
      onStuck(new BotStuck(`it spins: it held its thread for ${watchdogMs / 1000} s of real time`, pulse.position));
    }, watchdogMs / WATCHES);
    this.watches.add(watch);
    return watch;
  }
}
