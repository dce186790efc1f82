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
  /** Each copy of the bot has its own. */
  readonly interpreterOf: (copy: number) => Interpreter;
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

interface Life {
  readonly python: PythonIncarnation;
  readonly number: number;
  readonly interpreter: Interpreter;
}

const CUT_OFF = {
  check: "no-progress",
  message: "the terminal restarted and the bot never called initialize() again, so all its calls failed",
};

/** One run in lockstep: the clock stands still during Python's turn, and Python waits while the clock moves. */
export async function play(setting: Setting, options: PlayOptions): Promise<Played> {
  const { interpreterOf, workspace, allowPorts, imports } = setting;
  const { cell, seed, isScheduled = false } = options;
  const { world } = cell;
  const { relativize } = workspace;
  const clock = new VirtualClock(world.startMs);
  const sender = setting.webhook && new Sender(setting.webhook, clock);
  const seen: Observations = {};
  const unstarted: Life[] = [];
  const running: Life[] = [];
  const hasCopies = cell.copies !== undefined || world.faults.some(({ kind }) => kind === "deploy");
  const session = new Session({
    ...options,
    clock,
    host: {
      runsCopies: true,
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
        unstarted.push({ python, number: incarnation.number, interpreter: interpreterOf(incarnation.copy) });
        return python.bot;
      },
    },
  });
  const guard = overrunGuard(session);

  workspace.reset();
  const peersOf = (life: Life): number[] =>
    running.flatMap((other) => (other === life ? [] : (other.interpreter.pid ?? [])));
  try {
    while (!session.done) {
      const over = running.findIndex(({ python }) => python.isOver);
      const due = running.find(({ python }) => python.isDue);
      const next = over < 0 ? unstarted.shift() : undefined;
      if (over >= 0) await running.splice(over, 1)[0]?.interpreter.kill();
      else if (next) {
        running.push(next);
        const start = {
          ...workspace.folders,
          ...next.python.moment,
          // A real process does not draw the same numbers again after a restart, and an id made from them changes.
          seed: `${seed}/bot/${next.number}`,
          promises: { settleWithinMs: world.venue.settleWithinMs },
          isService: sender !== undefined,
          isProbe: options.isProbe ?? false,
          outputCharacters: RUN_LIMITS.outputCharacters,
          allowPorts,
          hasCopies,
          peers: peersOf(next),
        };
        await next.python.absorb(await next.interpreter.start(start));
      } else if (due) {
        await due.python.absorb(await due.interpreter.exchange(due.python.takeNews(peersOf(due))));
      } else {
        clock.step();
        guard();
      }
    }
  } finally {
    for (const { interpreter } of running) await interpreter.kill();
  }
  const unrepeatable = seen.unrepeatable === undefined ? {} : { unrepeatable: seen.unrepeatable };
  return { run: { ...session.run, ...unrepeatable, warnings: seen.isCutOff ? [CUT_OFF] : [] }, seen };
}
