/** One run of a bot in the sandbox. */
import type { RequestHandler } from "msw";
import { MemoryJournal } from "../../../engine/adapters/memory-journal.ts";
import type { Clock } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import type { Webhook } from "../../../scenarios/webhook.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import { randomStream } from "../../../simulator/random.ts";
import type { Bot, BotContext, BotModule } from "../../run/bot.ts";
import { IncarnationContext } from "../../run/context.ts";
import type { Run, RunOptions } from "../../run/driver.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import type { Pace } from "../../run/pace.ts";
import { type RunningBot, Session } from "../../run/session.ts";
import { StateDir } from "../../run/state-dir.ts";
import { Sender } from "../service/sender.ts";
import { BotProcess, scopes } from "./bot-process.ts";
import { drive } from "./drive.ts";
import { DEFAULT_BASE_URL, TOKEN } from "./environment.ts";
import { FakeClock } from "./fake-clock.ts";
import { Activity } from "./program/activity.ts";
import { doorTo } from "./program/door.ts";
import { RealWork } from "./real-work.ts";
import { resetGlobals } from "./sandbox/install.ts";
import { botScope, currentSignal, outsideBot, setRunningBot } from "./scope.ts";
import { ShadowFiles } from "./shadow-files.ts";

export interface RunSetup {
  readonly baseUrl: string | undefined;
  readonly allowPorts: readonly number[];
  readonly environment: (context: BotContext) => NodeJS.ProcessEnv;
  /** The file, if it is started as `node FILE` starts it. With no webhook it then decides for itself. */
  readonly program?: string;
  readonly webhook?: Webhook;
  /** Called for each life, in its scope. A program gives no module. */
  readonly loadBot: (bot: BotProcess) => Promise<BotModule | undefined>;
  /** Called once in a run: stubs stand for other people's servers, which the bot's crash does not touch. */
  readonly loadStubs: (bot: BotProcess) => Promise<RequestHandler[]>;
}

export type Runner = (setup: RunSetup, cell: Cell, seed: string, options?: RunOptions) => Promise<Run>;

/** The bot may be the first to ask for the folder, which must not be made by the calls that are redirected for it. */
class RealStateDir extends StateDir {
  override get path(): string {
    return outsideBot(() => super.path);
  }
}

/** A process that listens for it ends when it calls `process.exit`, or is killed. */
function sigterm(bot: BotProcess, started?: Bot): unknown {
  return scopes.run({ bot }, () => (bot.events.emit("SIGTERM", "SIGTERM") ? new Promise(() => {}) : started?.stop?.()));
}

/** Makes each of the bot's calls in its scope. */
function scoped(started: Bot, bot: BotProcess): RunningBot {
  if (typeof started?.onSignal !== "function") return started;
  return {
    stop: () => sigterm(bot, started),
    async onSignal(signal) {
      const call: { signal: string | undefined } = { signal: signal.id };
      try {
        return await scopes.run({ bot, call }, () => started.onSignal(signal));
      } finally {
        // A queue's worker, started by this call, goes on to send the orders of later signals.
        call.signal = undefined;
      }
    },
    positions: started.positions && (() => scopes.run({ bot }, () => started.positions?.())),
  };
}

function scopedClock(clock: Clock): Clock {
  return {
    monotonicMs: () => clock.monotonicMs(),
    wallMs: () => clock.wallMs(),
    after(delayMs, callback) {
      const scope = botScope();
      return clock.after(delayMs, scope ? () => scopes.run(scope, callback) : callback);
    },
  };
}

export async function runInSandbox(setup: RunSetup, cell: Cell, seed: string, options: RunOptions = {}): Promise<Run> {
  const clock = new FakeClock(cell.world.startMs);
  const work = new RealWork();
  const disk = new MemoryJournal();
  const stateDir = new RealStateDir();
  const files = new ShadowFiles(stateDir, clock);
  const http = { baseUrl: setup.baseUrl ?? DEFAULT_BASE_URL, accountId: cell.world.venue.accountId, token: TOKEN };
  const { exitCode } = process;
  const { program, webhook } = setup;
  const sender = webhook && new Sender(webhook, clock);
  let stubs: RequestHandler[] | undefined;
  let latest: BotProcess | undefined;
  const processes = new Map<Incarnation, BotProcess>();

  function start(incarnation: Incarnation, simulation: Simulation, pace: Pace): Promise<RunningBot> {
    if (latest && processes.size === 0) resetGlobals();
    const origin = currentSignal;
    const source = { cell, seed, incarnation, simulation, clock: scopedClock(clock), disk, stateDir, http, origin };
    const context = new IncarnationContext({ ...source, enter: (call) => scopes.run({ bot }, call) });
    const bot: BotProcess = new BotProcess({
      processes,
      incarnation,
      simulation,
      clock,
      work,
      files,
      http,
      random: randomStream(seed, `globals/${incarnation.number}`),
      allowPorts: setup.allowPorts,
      anyCredentials: setup.baseUrl !== undefined || program !== undefined,
      program,
      activity: program && !webhook ? new Activity(pace, simulation, options.isScheduled ?? false) : undefined,
      origin,
      stubs: () => stubs ?? [],
      makeEnv: () => setup.environment(context),
    });
    latest = bot;
    processes.set(incarnation, bot);
    setRunningBot(bot);
    return scopes.run({ bot }, async () => {
      stubs ??= await setup.loadStubs(bot);
      const loading = setup.loadBot(bot);
      if (!program) return scoped(await ((await loading) as BotModule).default(context), bot);
      loading.catch((error: unknown) => bot.uncaught("uncaughtException", error));
      if (!sender) return { onSignal: () => undefined, stop: () => sigterm(bot) };
      const door = doorTo(await bot.ports.opened(webhook?.port), bot);
      return { ...sender.botBehind(door, incarnation, simulation), stop: () => sigterm(bot) };
    });
  }

  function stop(incarnation: Incarnation): void {
    processes.get(incarnation)?.end();
    processes.delete(incarnation);
    latest = [...processes.values()].at(-1) ?? latest;
    setRunningBot(latest);
  }

  const session = new Session({ ...options, cell, seed, clock, host: { start, stop, runsCopies: true } });
  const step = (): void => {
    const over = program ? [...processes.values()].find(({ activity }) => activity?.isOver) : undefined;
    if (over) over.incarnation.exit(Number(process.exitCode ?? 0));
    // The simulator's timers call the bot's listeners, so they too fire in its scope.
    else if (latest) scopes.run({ bot: latest }, () => clock.step());
    else clock.step();
  };
  try {
    await drive(session, work, step);
    return {
      ...session.run,
      filesRead: files.filesRead,
      ...(work.unrepeatable && { unrepeatable: work.unrepeatable }),
    };
  } finally {
    setRunningBot(undefined);
    resetGlobals();
    process.exitCode = exitCode;
    stateDir.remove();
    files.remove();
  }
}
