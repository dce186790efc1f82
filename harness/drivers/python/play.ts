import type { Cell } from "../../../scenarios/cell.ts";
import type { Webhook } from "../../../scenarios/webhook.ts";
import { VirtualClock } from "../../../simulator/virtual-clock.ts";
import type { Run, RunOptions } from "../../run/driver.ts";
import { RUN_LIMITS } from "../../run/limits.ts";
import { overrunGuard } from "../../run/overrun.ts";
import { Session } from "../../run/session.ts";
import { Sender } from "../service/sender.ts";
import type { Interpreter } from "./interpreter.ts";
import { type Observations, PythonIncarnation } from "./python-incarnation.ts";
import type { Workspace } from "./workspace.ts";

/** What all runs of one bot share. */
export interface Setting {
  readonly interpreter: Interpreter;
  readonly workspace: Workspace;
  readonly allowPorts: readonly number[];
  readonly webhook: Webhook | undefined;
  /** How many modules it imports as it starts. Counted once, since later lives find some of them loaded. */
  readonly imports: number;
}

export interface PlayOptions extends RunOptions {
  readonly cell: Cell;
  readonly seed: string;
  readonly isProbe?: boolean;
}

export interface Played {
  readonly run: Run;
  readonly seen: Observations;
}

const CUT_OFF = {
  check: "no-progress",
  message: "the terminal restarted and the bot never called initialize() again, so all its calls failed",
};

/** One run in lockstep: the clock stands still during Python's turn, and Python waits while the clock moves. */
export async function play(setting: Setting, options: PlayOptions): Promise<Played> {
  const { interpreter, workspace, allowPorts, imports } = setting;
  const { cell, seed, isScheduled = false } = options;
  const { world } = cell;
  const { relativize } = workspace;
  const clock = new VirtualClock(world.startMs);
  const sender = setting.webhook && new Sender(setting.webhook, clock);
  const seen: Observations = {};
  const unstarted: { python: PythonIncarnation; number: number }[] = [];
  const session = new Session({
    ...options,
    clock,
    host: {
      start(incarnation, simulation, pace) {
        if (workspace.leftOut && incarnation.number === 1) {
          incarnation.note(
            `The bot's folder is too large to copy whole: ${workspace.leftOut} and perhaps more are left out`,
          );
        }
        const python = new PythonIncarnation({
          incarnation,
          simulation,
          clock,
          pace,
          isScheduled,
          imports,
          seen,
          sender,
          relativize,
        });
        unstarted.push({ python, number: incarnation.number });
        return python.bot;
      },
    },
  });
  const guard = overrunGuard(session);

  workspace.reset();
  let running: PythonIncarnation | undefined;
  try {
    while (!session.done) {
      if (running?.isOver) {
        running = undefined;
        await interpreter.kill();
      }
      const next = unstarted.shift();
      if (next) {
        running = next.python;
        const start = {
          ...workspace.folders,
          ...running.moment,
          // A real process does not draw the same numbers again after a restart, and an id made from them changes.
          seed: `${seed}/bot/${next.number}`,
          promises: { settleWithinMs: world.venue.settleWithinMs },
          isService: sender !== undefined,
          isProbe: options.isProbe ?? false,
          outputCharacters: RUN_LIMITS.outputCharacters,
          allowPorts,
        };
        await running.absorb(await interpreter.start(start));
      } else if (running?.isDue) {
        await running.absorb(await interpreter.exchange(running.takeNews()));
      } else {
        clock.step();
        guard();
      }
    }
  } finally {
    await interpreter.kill();
  }
  const unrepeatable = seen.unrepeatable === undefined ? {} : { unrepeatable: seen.unrepeatable };
  return { run: { ...session.run, ...unrepeatable, warnings: seen.isCutOff ? [CUT_OFF] : [] }, seen };
}
