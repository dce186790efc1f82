/** What a command works with: the flags, over the config file, over the defaults. */
import { availableParallelism } from "node:os";
import { readReport } from "../../reports/files.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { type Config, loadConfig } from "../../scenarios/config.ts";
import { loadCells } from "../../scenarios/load.ts";
import { DEFAULT_SEED } from "../campaigns/cells/cell-report.ts";
import type { CellOptions } from "../campaigns/cells/run-cell.ts";
import { shellWord } from "../campaigns/cells/shell-word.ts";
import type { GateRules } from "../campaigns/gate/gate.ts";
import { BotPool } from "../campaigns/workers/pool.ts";
import { forecast } from "../drivers/process/forecast.ts";
import { pipedAnswers } from "../drivers/python/piped-answers.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { type ChosenBot, chooseBot } from "./bot-spec.ts";
import { expertFlags } from "./expert-options.ts";
import type { Flags } from "./flags.ts";
import { refuseMisplaced } from "./misplaced-file.ts";

const DEFAULT_OUT = "fillproof-out";
const DEFAULT_WATCHDOG_MS = 20_000;
const DEFAULT_TOLERANCE = 0.1;

export interface Settings {
  readonly flags: Flags;
  readonly config: Config;
  readonly bot: ChosenBot;
  readonly cellOptions: CellOptions;
  readonly workers: number;
}

export async function readConfig(flags: Flags): Promise<Config> {
  if (flags.config !== undefined) refuseMisplaced(flags.config, "a config");
  return loadConfig(flags.config, { vocabulary: VOCABULARY });
}

/** What came from the config is left to the config. Answers and values of variables may be secrets, and stay out of reports. */
function replayFlags(flags: Flags): string {
  const { config, bot, exec, driver, python, baseUrl, handlers } = flags;
  const valued = { config, bot, exec, driver, python, "base-url": baseUrl, handlers, supports: flags.supports?.join() };
  return [
    ...Object.entries(valued).flatMap(([name, value]) => (value === undefined ? [] : `--${name} ${shellWord(value)}`)),
    ...expertFlags(flags),
    ...(flags.idle === undefined ? [] : [`--idle ${flags.idle}ms`]),
    ...(flags.allowPort ?? []).map((port) => `--allow-port ${port}`),
    ...Object.keys(flags.env ?? {}).map((name) => `--env ${name}="$${name}"`),
    ...(flags.answer ?? []).map((_, index) => `--answer "$ANSWER_${index + 1}"`),
    ...(["strict", "dishonest", "unfenced"] as const).filter((name) => flags[name]).map((name) => `--${name}`),
  ].join(" ");
}

function takesTurns({ reset, driver, unfenced, webhook }: ChosenBot["spec"]): boolean {
  return reset !== undefined || (driver === "process" && unfenced === true && webhook?.port !== undefined);
}

/** Under a test runner the standard input is not ours to read. */
export async function readSettings(flags: Flags, mayReadInput = true): Promise<Settings> {
  const config = await readConfig(flags);
  const bot = await chooseBot(flags, config);
  const wantsAnswers = mayReadInput && bot.spec.driver === "python" && !bot.spec.answers;
  const piped = wantsAnswers ? await pipedAnswers(bot.spec.bot) : [];
  if (piped.length > 0) return readSettings({ ...flags, answer: piped });
  const seed = flags.seed ?? config.seed ?? DEFAULT_SEED;
  // A replay must name the default seed where the config has another.
  const seedFlag = seed === DEFAULT_SEED && (config.seed ?? seed) !== seed ? ` --seed ${seed}` : "";
  return {
    flags,
    config,
    bot,
    cellOptions: {
      seed,
      strict: flags.strict ?? config.strict ?? false,
      dishonest: flags.dishonest ?? config.dishonest ?? false,
      replayFlags: (replayFlags(flags) + seedFlag).trim(),
    },
    // Runs that share a database or a real port must take turns.
    workers: takesTurns(bot.spec) ? 1 : (flags.workers ?? config.workers ?? availableParallelism()),
  };
}

/** A run in real time can take hours, which the user should hear before it begins. */
export function warnOfRealTime({ bot: { spec }, workers }: Settings, cells: readonly Cell[]): void {
  if (spec.driver === "process" && cells.length > 0) console.error(forecast(cells, workers, spec.idleMs));
}

export function outFolder(flags: Flags, config: Config): string {
  return flags.out ?? config.out ?? DEFAULT_OUT;
}

/** Read before a run, whose own report may replace the baseline's file. */
export async function readGateRules(flags: Flags, config: Config): Promise<GateRules> {
  const path = flags.baseline ?? config.baseline;
  const tolerance = flags.tolerance ?? config.tolerance ?? DEFAULT_TOLERANCE;
  return {
    accept: config.accept ?? [],
    thresholds: config.thresholds ?? {},
    baseline: path === undefined ? undefined : { report: await readReport(path), tolerance },
  };
}

export function readCells(targets: readonly string[], config: Config): Promise<Cell[]> {
  for (const target of targets) refuseMisplaced(target, "a scenario");
  return loadCells([...targets], { vocabulary: VOCABULARY, venue: config.venue, common: config });
}

/** No worker outlives `use`. */
export async function withPool<T>(settings: Settings, use: (pool: BotPool) => Promise<T>): Promise<T> {
  const watchdogMs = settings.bot.spec.watchdogMs ?? DEFAULT_WATCHDOG_MS;
  const pool = new BotPool(settings.bot.spec, { workers: settings.workers, watchdogMs });
  try {
    return await use(pool);
  } finally {
    await pool.close();
  }
}
