/** Runs unmodified JavaScript and TypeScript bots, with virtual time and no way out to the network. */

import { shownPath } from "../../../scenarios/files/read-bytes.ts";
import { EXPERT_FAULTS } from "../../../simulator/faults/catalogue.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { webhookAdvice } from "../service/first-signal.ts";
import { asService } from "../service/service.ts";
import { clearOfLiveState } from "../surroundings/live-state.ts";
import { reset, resettingBeforeRuns } from "../surroundings/reset.ts";
import type { BotProcess } from "./bot-process.ts";
import { botEnvironment, readBaseUrl } from "./environment.ts";
import { firstLoad } from "./first-load.ts";
import { inspectProgram } from "./program/inspect.ts";
import { type Runner, type RunSetup, runInSandbox } from "./run.ts";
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

const NOT_A_BOT =
  "If it has a dry-run switch, turn that off; give it its settings with --env NAME=VALUE. If fillproof is to tell it when " +
  "to trade, it must export a default function: export default (ctx) => ({ onSignal(signal) { ... } })";

/** A file is a program unless it exports a function that starts a bot. */
async function identify(plain: RunSetup, run: Runner, spec: BotSpec, source: BotSource) {
  const loaded = source.mayBeModule && !spec.webhook ? await firstLoad(plain, run, spec.bot) : undefined;
  if (loaded?.module) return { ...loaded, setup: plain, listening: undefined };
  const setup = { ...plain, program: spec.bot, webhook: spec.webhook };
  const listening = await inspectProgram(setup, run, shownPath(spec.bot), source.bundles[0]?.code ?? "");
  return { listening, setup, module: undefined, blocked: loaded?.blocked ?? [] };
}

/** Compiles the bot. The result can open any number of drivers, and touches no globals until it does. */
export async function prepareFakeTimersDriver(spec: BotSpec): Promise<() => Promise<Driver>> {
  const baseUrl = spec.baseUrl === undefined ? undefined : readBaseUrl(spec.baseUrl);
  const source = await inTurn(() => prepareSource(spec));
  const { bundles, loadStubs } = source;
  const run: Runner = (...args) => inTurn(() => withStackFormat(bundles, () => runInSandbox(...args)));
  return async () => {
    const plain: RunSetup = {
      loadBot: source.loadBot,
      loadStubs,
      baseUrl,
      allowPorts: spec.allowPorts ?? [],
      environment: botEnvironment(spec.env),
    };
    reset(spec);
    const release = holdSandbox();
    const { setup, module, blocked, listening } = await identify(plain, run, spec, source).catch((error: unknown) => {
      release();
      throw error;
    });
    const loadBot = (bot: BotProcess): ReturnType<RunSetup["loadBot"]> => {
      for (const { target, outcome } of blocked) bot.block(target, outcome);
      return setup.loadBot(bot);
    };
    const driver: Driver = {
      profile: {
        supports: spec.supports ?? module?.supports ?? ["market"],
        isEngine: spec.bot === "engine" || spec.bot === "engine-http",
        isScript: !module,
        unreachableFaults: EXPERT_FAULTS,
        ...(!module && { adviceOnSilence: listening ? webhookAdvice(listening) : NOT_A_BOT }),
      },
      run: (cell, seed, options) => run({ ...setup, loadBot }, cell, seed, options),
      close: () => inTurn(async () => release()),
    };
    return asService(clearOfLiveState(resettingBeforeRuns(driver, spec)), spec, { listening });
  };
}

export async function openFakeTimersDriver(spec: BotSpec): Promise<Driver> {
  return (await prepareFakeTimersDriver(spec))();
}
