import { setTimeout as sleep } from "node:timers/promises";
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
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
    readonly note: string | undefined,
  ) {
    super(message);
  }
}

/** How the thread that asked keeps up with a long task. */
export interface Following<Output> {
  readonly onReport: (part: Output) => void;
  /** Asks the task to end after the run that it is in. */
  readonly stop: AbortSignal;
}

/** Long enough that handing back counts costs little, and short enough that Ctrl-C loses little. */
const REPORT_EVERY_MS = 1000;
const NOTE_BYTES = 2 ** 17;
const WATCHES = 10;
const TEARDOWN_MS = 2_000;

function follow<Output>(pulse: Pulse, { onReport, stop }: Following<Output>): { port: MessagePort; end(): void } {
  const { port1: mine, port2: port } = new MessageChannel();
  const onStop = (): void => pulse.ask("stop");
  if (stop.aborted) onStop();
  stop.addEventListener("abort", onStop);
  mine.on("message", onReport).unref();
  const asking = setInterval(() => pulse.ask("report"), REPORT_EVERY_MS).unref();
  return {
    port,
    end() {
      clearInterval(asking);
      stop.removeEventListener("abort", onStop);
      // The task's result comes by another channel, and can overtake its last report.
      for (let last = receiveMessageOnPort(mine); last; last = receiveMessageOnPort(mine)) onReport(last.message);
      mine.close();
    },
  };
}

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
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    following?: Following<TaskOutput<Name>>,
  ): Promise<TaskOutput<Name>> {
    const pulse = Pulse.withRoomFor(following ? NOTE_BYTES : 0);
    const followed = following && follow(pulse, following);
    const job: Job = { spec: this.spec, name, input, pulse: pulse.buffer, port: followed?.port };
    let watch: NodeJS.Timeout | undefined;
    try {
      const result = await new Promise<JobResult>((resolve, reject) => {
        watch = this.watch(pulse, reject);
        this.threads.run(job, { transferList: followed && [followed.port] }).then(resolve, reject);
      });
      if ("inputError" in result) throw new InputError(result.inputError);
      return result.output as TaskOutput<Name>;
    } catch (error) {
      const isFull = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      throw isFull ? new BotStuck("it ran out of memory", pulse.position, pulse.note) : error;
    } finally {
      clearInterval(watch);
      if (watch) this.watches.delete(watch);
      followed?.end();
    }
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
      const message = `it spins: it held its thread for ${watchdogMs / 1000} s of real time`;
      onStuck(new BotStuck(message, pulse.position, pulse.note));
    }, watchdogMs / WATCHES);
    this.watches.add(watch);
    return watch;
  }
}
