import { statSync } from "node:fs";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import { closest } from "fastest-levenshtein";
import type { Fence } from "../../reports/report.ts";
import type { DriverName } from "../../scenarios/bot-terms.ts";
import { type Config, DEFAULT_FILES } from "../../scenarios/config.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { loadCells } from "../../scenarios/load.ts";
import type { World } from "../../simulator/world.ts";
import { listBundledBots } from "../bots/bundled.ts";
import { shellWord } from "../campaigns/cells/shell-word.ts";
import { readSupports } from "../drivers/bot-module.ts";
import { fenceFor } from "../drivers/surroundings/kernel-fence.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import type { BotSpec } from "../run/driver.ts";
import { expertOptions } from "./expert-options.ts";
import type { Flags } from "./flags.ts";
import { refuseMisplaced } from "./misplaced-file.ts";

/** The drivers that can run a kind of file, the default first. */
const JAVASCRIPT: readonly DriverName[] = ["fake-timers", "direct"];
const DRIVERS_BY_EXTENSION: Readonly<Record<string, readonly DriverName[]>> = {
  ".ts": JAVASCRIPT,
  ".mts": JAVASCRIPT,
  ".cts": JAVASCRIPT,
  ".js": JAVASCRIPT,
  ".mjs": JAVASCRIPT,
  ".cjs": JAVASCRIPT,
  ".py": ["python"],
  ".mq5": ["mql5"],
  // The driver says why it cannot run these.
  ".mq4": ["mql5"],
  ".ex4": ["mql5"],
  ".ex5": ["mql5"],
};

export interface ChosenBot {
  readonly spec: BotSpec;
  /** Its name in reports: the same on every machine. */
  readonly label: string;
  /** Set if the bot is a file. */
  readonly file?: string;
}

/** A bundled bot needs none, and nor does a program that our own compiler runs. */
export function fenceOf({ spec, file }: ChosenBot): Fence | undefined {
  const isOwnCode = file !== undefined && [...JAVASCRIPT, "python"].includes(spec.driver);
  return isOwnCode || spec.driver === "process" ? fenceFor(spec) : undefined;
}

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

async function locate(bot: string): Promise<{ file?: string; drivers: readonly DriverName[] }> {
  const drivers = DRIVERS_BY_EXTENSION[extname(bot).toLowerCase()];
  if (drivers) {
    if (!isFile(bot)) throw new InputError(`The bot ${bot} is not there: looked for the file ${resolve(bot)}.`);
    return { file: resolve(bot), drivers };
  }
  if (bot === "engine-http") return { drivers: ["fake-timers"] };
  const names = bot === "engine" ? [bot] : (await listBundledBots()).map(({ name }) => name);
  if (names.includes(bot)) return { drivers: ["direct", "fake-timers"] };
  refuseMisplaced(bot, "a bot");
  throw new InputError(
    isFile(bot)
      ? `${bot} is not a .ts, .js, .mjs, .py or .mq5 file. Run a bot in another language with --exec "COMMAND".`
      : `There is no bundled bot "${bot}". The nearest is ${closest(bot, names)}; "fillproof list bots" shows all.`,
  );
}

function configAbove(folder: string): string | undefined {
  const parent = dirname(folder);
  if (parent === folder) return undefined;
  return DEFAULT_FILES.map((name) => join(parent, name)).find(isFile) ?? configAbove(parent);
}

/** In a project, or a subfolder of one, the engine's pass would be taken for that of the user's bot. */
function defaultBot(config: Config): string {
  if (config.file !== undefined) {
    throw new InputError(
      `${relative(".", config.file)} names no bot. Add "bot: ./FILE" to it, or "bot: engine" to test the bundled engine.`,
    );
  }
  const missed = configAbove(process.cwd());
  if (missed === undefined) return "engine";
  throw new InputError(
    "No bot is named, and this folder has no config. " +
      `Give --config ${shellWord(relative(".", missed))}, or --bot engine to test the bundled engine.`,
  );
}

async function plainWorld(config: Config): Promise<World | undefined> {
  const [cell] = await loadCells(["core/no-fault"], { vocabulary: VOCABULARY, venue: config.venue, common: config });
  return cell?.world;
}

/** Flags override the config. A bot named by a flag does not take the driver that the config gave another. */
export async function chooseBot(flags: Flags, config: Config): Promise<ChosenBot> {
  const source = flags.bot === undefined && flags.exec === undefined ? config : flags;
  const bot = source.exec ?? source.bot ?? defaultBot(config);
  const { file, drivers } = source.exec === undefined ? await locate(bot) : { drivers: ["process"] as const };
  const label = file ? relative(".", file).split(sep).join("/") : bot;
  const driver = flags.driver ?? source.driver ?? (drivers[0] as DriverName);
  if (!(drivers as readonly DriverName[]).includes(driver)) {
    const hint = driver === "process" ? `, or give --exec "COMMAND"` : "";
    throw new InputError(`The ${driver} driver cannot run ${label}: use ${drivers.join(" or ")}${hint}.`);
  }

  const baseUrl = flags.baseUrl ?? config.baseUrl;
  if (baseUrl !== undefined && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new InputError(`The base URL "${baseUrl}" must be a URL that starts with http:// or https://.`);
  }
  const handlers = flags.handlers ?? config.handlers;
  if (handlers !== undefined && !isFile(handlers)) throw new InputError(`The handlers file ${handlers} is not there.`);
  const supports = flags.supports ?? source.supports;
  // A bundled bot is often named beside a config, to compare with, and has no use for its webhook.
  const webhook = file !== undefined || driver === "process" ? config.webhook : undefined;
  if (webhook && (driver === "direct" || driver === "mql5")) {
    throw new InputError(`The ${driver} driver cannot send ${label} a webhook. Remove "webhook" from the config.`);
  }
  const spec: BotSpec = {
    bot: file ?? bot,
    driver,
    webhook,
    plainWorld: webhook && (await plainWorld(config)),
    reset: config.reset,
    baseUrl,
    env: { ...config.env, ...flags.env },
    answers: flags.answer ?? config.answers,
    unfenced: flags.unfenced ?? config.unfenced,
    allowPorts: flags.allowPort ?? config.allowPorts,
    handlers: handlers && resolve(handlers),
    idleMs: flags.idle ?? config.idle,
    watchdogMs: flags.watchdog ?? config.watchdog,
    python: flags.python ?? config.python,
    expert: expertOptions(flags, config, driver),
    supports: supports && readSupports(supports, label),
  };
  return { spec, label, file };
}
