/** Runs unmodified JavaScript and TypeScript bots, with virtual time and no way out to the network. */
import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { History } from "../../../simulator/history.ts";
import type { BotModule } from "../../bot.ts";
import type { BotSpec, Driver, Run } from "../driver.ts";
import { botEnvironment, readBaseUrl } from "./environment.ts";
import { type RunSetup, runInSandbox } from "./run.ts";
import { holdSandbox } from "./sandbox/install.ts";
import { type BotSource, prepareSource } from "./source/bot-source.ts";
import { withStackFormat } from "./source/stack.ts";

let queue: Promise<unknown> = Promise.resolve();

/** A thread has one set of globals, so its runs take turns, even those of different drivers. */
function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

/** A quiet broker to load the bot against, since its modules may call the gateway or sleep as they load. */
const LOADING_CELL: Cell = {
  name: "loading",
  scenario: "loading",
  axes: {},
  world: { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols: SHIPPED_SYMBOLS, faults: [] },
  signals: [],
  durationMs: 0,
  settleMs: 600_000,
  engine: {},
  expect: {},
  expectEngine: {},
  thresholds: {},
  tolerate: [],
};

function whyNotLoaded(history: History): string {
  const lines = history.flatMap((event) => {
    if (event.type === "exception") return event.stack ?? event.message;
    if (event.type === "output") return event.text;
    if (event.type === "died") return event.reason.startsWith("uncaught") ? [] : event.reason;
    if (event.type !== "blocked") return [];
    return `${event.target} was refused. Give it as --base-url if it is the broker, or stub it with --handlers.`;
  });
  return lines.slice(-10).join("\n");
}

/** Loads the bot once without starting it, to learn what it supports and to report a broken file at once. */
async function inspect(setup: RunSetup, run: (setup: RunSetup) => Promise<Run>, name: string): Promise<BotModule> {
  let module: BotModule | undefined;
  let mistake: InputError | undefined;
  const keepMistake = (error: unknown): never => {
    if (error instanceof InputError) mistake = error;
    throw error;
  };
  const { history } = await run({
    ...setup,
    loadStubs: (bot) => setup.loadStubs(bot).catch(keepMistake),
    async loadBot(bot) {
      module = await setup.loadBot(bot).catch(keepMistake);
      bot.life.die("loaded");
      return new Promise(() => {});
    },
  });
  if (module) return module;
  throw mistake ?? new InputError(`${name} could not be loaded:\n${whyNotLoaded(history)}`);
}

/** Compiles the bot. The result can open any number of drivers, and touches no globals until it does. */
export async function prepareFakeTimersDriver(spec: BotSpec): Promise<() => Promise<Driver>> {
  const baseUrl = spec.baseUrl === undefined ? undefined : readBaseUrl(spec.baseUrl);
  const source: BotSource = await inTurn(() => prepareSource(spec));
  return async () => {
    const { loadBot, loadStubs, bundles } = source;
    const setup = {
      baseUrl,
      allowPorts: spec.allowPorts ?? [],
      environment: botEnvironment(spec.env),
      loadBot,
      loadStubs,
    };
    const run = (chosen: RunSetup, cell = LOADING_CELL, seed = "loading"): Promise<Run> =>
      inTurn(() => withStackFormat(bundles, () => runInSandbox(chosen, cell, seed)));
    const release = holdSandbox();
    const module = await inspect(setup, run, spec.bot).catch((error: unknown) => {
      release();
      throw error;
    });
    return {
      profile: {
        supports: spec.supports ?? module.supports ?? ["market"],
        isEngine: spec.bot === "engine" || spec.bot === "engine-http",
        isScript: false,
        unreachableFaults: [],
      },
      run: (cell, seed) => run(setup, cell, seed),
      close: () => inTurn(async () => release()),
    };
  };
}

export async function openFakeTimersDriver(spec: BotSpec): Promise<Driver> {
  return (await prepareFakeTimersDriver(spec))();
}
