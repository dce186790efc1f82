import { AsyncLocalStorage } from "node:async_hooks";
import { MemoryJournal } from "../../../engine/adapters/memory-journal.ts";
import { onReached } from "../../../engine/coverage.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { EXPERT_FAULTS } from "../../../simulator/faults/catalogue.ts";
import { VirtualClock } from "../../../simulator/virtual-clock.ts";
import type { Bot, BotModule } from "../../run/bot.ts";
import { IncarnationContext } from "../../run/context.ts";
import type { Driver, Mark, Run } from "../../run/driver.ts";
import { type RunningBot, Session } from "../../run/session.ts";
import { StateDir } from "../../run/state-dir.ts";
import { drive } from "./drive.ts";

export interface DirectOptions {
  readonly isEngine?: boolean;
  /** A bundled bot tags every request with its signal, so calls need no tracing, which slows all promises. */
  readonly isBundled?: boolean;
}

/** A long scenario would pass the same few again and again. */
const MOST_MARKS = 200;

function traced(bot: Bot, calls: AsyncLocalStorage<string>): RunningBot {
  if (typeof bot?.onSignal !== "function") return bot;
  return {
    onSignal: (signal) => calls.run(signal.id, () => bot.onSignal(signal)),
    positions: bot.positions?.bind(bot),
    stop: bot.stop?.bind(bot),
  };
}

/** Runs a bot that uses only the ports of its context, on the simulator's own event queue. */
export function directDriver(module: BotModule, options: DirectOptions = {}): Driver {
  const { isBundled } = options;
  const calls = isBundled ? undefined : new AsyncLocalStorage<string>();
  const origin = calls && (() => calls.getStore());
  let session: Session | undefined;
  const onRejection = (error: unknown): void => {
    if (!session) throw error;
    session.currentIncarnation?.fail(error);
  };
  process.on("unhandledRejection", onRejection);

  async function run(cell: Cell, seed: string): Promise<Run> {
    const clock = new VirtualClock(cell.world.startMs);
    const disk = new MemoryJournal();
    const stateDir = new StateDir();
    session = new Session({
      cell,
      seed,
      clock,
      host: {
        runsCopies: true,
        start(incarnation, simulation) {
          const source = { cell, seed, incarnation, simulation, clock, disk, stateDir, origin, isBundled };
          const bot = module.default(new IncarnationContext(source));
          return calls ? Promise.resolve(bot).then((started) => traced(started, calls)) : bot;
        },
      },
    });
    const marks: Mark[] = [];
    if (options.isEngine) onReached((id) => marks.length < MOST_MARKS && marks.push({ at: clock.monotonicMs(), id }));
    try {
      await drive(clock, session);
      return Object.assign(session.run, { marks });
    } finally {
      onReached(undefined);
      session = undefined;
      stateDir.remove();
    }
  }

  return {
    profile: {
      supports: module.supports ?? ["market"],
      isEngine: options.isEngine ?? false,
      isScript: false,
      unreachableFaults: EXPERT_FAULTS,
    },
    run,
    async close() {
      process.off("unhandledRejection", onRejection);
      calls?.disable();
    },
  };
}
