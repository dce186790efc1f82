/** Runs unmodified JavaScript and TypeScript bots, with virtual time and no way out to the network. */
import { EXPERT_FAULTS } from "../../../simulator/faults/catalogue.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { clearOfLiveState } from "../surroundings/live-state.ts";
import type { BotProcess } from "./bot-process.ts";
import { botEnvironment, readBaseUrl } from "./environment.ts";
import { firstLoad } from "./first-load.ts";
import { type Runner, type RunSetup, runInSandbox } from "./run.ts";
import { holdSandbox } from "./sandbox/install.ts";
import { prepareSource } from "./source/bot-source.ts";
import { withStackFormat } from "./source/stack.ts";

let queue: Promise<unknown> = Promise.resolve();

/** A thread has one set of globals, so its runs take turns, even those of different drivers. */
function inTurn<T>(task: () => Promise<T>): Promise<T> {
  const result = queue.then(task);
  queue = result.catch(() => undefined);
  return result;
}

/** Compiles the bot. The result can open any number of drivers, and touches no globals until it does. */
export async function prepareFakeTimersDriver(spec: BotSpec): Promise<() => Promise<Driver>> {
  const baseUrl = spec.baseUrl === undefined ? undefined : readBaseUrl(spec.baseUrl);
  const { bundles, ...loaders } = await inTurn(() => prepareSource(spec));
  const run: Runner = (setup, cell, seed) =>
    inTurn(() => withStackFormat(bundles, () => runInSandbox(setup, cell, seed)));
  return async () => {
    const setup: RunSetup = {
      ...loaders,
      baseUrl,
      allowPorts: spec.allowPorts ?? [],
      environment: botEnvironment(spec.env),
    };
    const release = holdSandbox();
    const { module, blocked } = await firstLoad(setup, run, spec.bot).catch((error: unknown) => {
      release();
      throw error;
    });
    const loadBot = (bot: BotProcess): ReturnType<RunSetup["loadBot"]> => {
      for (const { target, outcome } of blocked) bot.block(target, outcome);
      return setup.loadBot(bot);
    };
    return clearOfLiveState({
      profile: {
        supports: spec.supports ?? module.supports ?? ["market"],
        isEngine: spec.bot === "engine" || spec.bot === "engine-http",
        isScript: false,
        unreachableFaults: EXPERT_FAULTS,
      },
      run: (cell, seed) => run({ ...setup, loadBot }, cell, seed),
      close: () => inTurn(async () => release()),
    });
  };
}

export async function openFakeTimersDriver(spec: BotSpec): Promise<Driver> {
  return (await prepareFakeTimersDriver(spec))();
}
