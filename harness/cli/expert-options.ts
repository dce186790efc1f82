/** The flags and config keys that only an Expert Advisor has. */
import { resolve } from "node:path";
import type { DriverName } from "../../scenarios/bot-terms.ts";
import type { Config } from "../../scenarios/config.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { shellWord } from "../campaigns/cells/shell-word.ts";
import type { ExpertOptions } from "../run/driver.ts";
import type { Flags } from "./flags.ts";

const EXPERT_FLAGS = ["symbol", "timeframe", "set", "input", "include"] as const;

export function includeFolders(flags: Flags, config: Config): string[] {
  return [...(flags.include ?? []).map((folder) => resolve(folder)), ...(config.include ?? [])];
}

export function expertOptions(flags: Flags, config: Config, driver: DriverName): ExpertOptions | undefined {
  if (driver !== "mql5") {
    const stray = EXPERT_FLAGS.find((name) => flags[name] !== undefined);
    if (stray) throw new InputError(`--${stray} is for an Expert Advisor. Give one with --bot FILE.mq5.`);
    return undefined;
  }
  return {
    symbol: flags.symbol ?? config.symbol,
    timeframe: flags.timeframe ?? config.timeframe,
    set: flags.set === undefined ? config.set : resolve(flags.set),
    inputs: { ...config.inputs, ...flags.input },
    include: includeFolders(flags, config),
  };
}

/** For the command that replays a run. Text given to an input may be a token or a licence key, so it stays out. */
export function expertFlags({ symbol, timeframe, set, input = {}, include = [] }: Flags): string[] {
  const isPlain = (value: string) => /^(-?\d{0,8}\.?\d{0,8}|true|false|[A-Z]+(_[A-Z]+\d{0,2})+)$/.test(value);
  return [
    ...Object.entries({ symbol, timeframe, set }).flatMap(([name, value]) =>
      value ? `--${name} ${shellWord(value)}` : [],
    ),
    ...Object.entries(input).map(([name, value]) => `--input ${name}=${isPlain(value) ? value : `"$${name}"`}`),
    ...include.map((folder) => `--include ${shellWord(folder)}`),
  ];
}
