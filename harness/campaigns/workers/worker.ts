/** The entry of a worker thread. Bots run here, where globals may be patched and a spinning loop can be stopped. */

import type { MessagePort } from "node:worker_threads";
import { InputError } from "../../../scenarios/input-error.ts";
import { openDriver } from "../../drivers/open.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { heartbeat } from "../../run/heartbeat.ts";
import { withTrials } from "../trials/trials.ts";
import { Pulse } from "./pulse.ts";
import type { TaskContext } from "./task-context.ts";
import { TASKS, type TaskName } from "./tasks.ts";

export interface Job {
  readonly spec: BotSpec;
  readonly name: TaskName;
  readonly input: unknown;
  readonly pulse: SharedArrayBuffer;
  /** Where a long task reports. */
  readonly port?: MessagePort;
}

/** An error's class does not survive the trip between threads. */
export type JobResult = { readonly output: unknown } | { readonly inputError: string };

const BEAT_MS = 200;
let opened: Promise<Driver> | undefined;
let pulse: Pulse | undefined;

// Set before any driver fakes the timers.
heartbeat.beat = () => pulse?.beat();
setInterval(heartbeat.beat, BEAT_MS).unref();

export default async function work(job: Job): Promise<JobResult> {
  const mine = new Pulse(job.pulse);
  pulse = mine;
  mine.beat();
  try {
    opened ??= openDriver(job.spec).then(withTrials);
    const task = TASKS[job.name] as (context: TaskContext<unknown>, input: unknown) => Promise<unknown>;
    const context: TaskContext<unknown> = {
      driver: await opened,
      mark: (position, note) => mine.mark(position, note),
      wish: () => mine.takeWish(),
      report: (part) => job.port?.postMessage(part),
    };
    return { output: await task(context, job.input) };
  } catch (error) {
    if (error instanceof InputError) return { inputError: error.message };
    throw error;
  }
}

export async function teardown(): Promise<void> {
  // A driver that failed to open has been reported, and has nothing to close.
  await (await opened?.catch(() => undefined))?.close();
}
