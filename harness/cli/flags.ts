/** The flags that commands share. This file loads for `--help`, so it imports nothing heavy. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { DRIVER_NAMES, type DriverName } from "../../scenarios/bot-terms.ts";
import { readDuration } from "../../scenarios/schema/duration.ts";
import { Refusal } from "../../scenarios/schema/scalars.ts";
import type { Shard } from "../campaigns/gate/select.ts";
import { CAPABILITIES } from "../run/bot.ts";

export interface Flags {
  readonly config?: string;
  readonly bot?: string;
  readonly driver?: DriverName;
  readonly exec?: string;
  readonly idle?: number;
  readonly python?: string;
  readonly symbol?: string;
  readonly timeframe?: string;
  readonly set?: string;
  readonly input?: Readonly<Record<string, string>>;
  readonly include?: readonly string[];
  readonly baseUrl?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly answer?: readonly string[];
  readonly allowPort?: readonly number[];
  readonly unfenced?: boolean;
  readonly handlers?: string;
  readonly supports?: readonly string[];
  readonly watchdog?: number;
  readonly seed?: string;
  readonly filter?: string;
  readonly strict?: boolean;
  readonly dishonest?: boolean;
  readonly workers?: number;
  readonly shard?: Shard;
  readonly out?: string;
  readonly baseline?: string;
  readonly tolerance?: number;
}

const MAX_WORKERS = 256;
const MAX_SHARDS = 1_000;

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function durationMs(value: string): number {
  const ms = readDuration(value);
  if (ms instanceof Refusal) throw new InvalidArgumentError(ms.message);
  if (ms <= 0) throw new InvalidArgumentError("Give a duration above zero, such as 500ms, 60s or 2m.");
  return ms;
}

/** An unset shell variable gives an empty flag, which must not quietly mean the default. */
export function text(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It cannot be empty.");
  return value;
}

function shard(value: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give i/n, such as 2/4, with i from 1 to n and n up to ${MAX_SHARDS}.`);
}

function fraction(value: string): number {
  const [, amount, percent] = /^(\d+(?:\.\d+)?) ?(%?)$/.exec(value) ?? [];
  if (amount !== undefined && (percent || Number(amount) < 1)) return Number(amount) / (percent ? 100 : 1);
  throw new InvalidArgumentError("Give a percentage, such as 10%, or a fraction below 1.");
}

function variable(value: string, earlier: Flags["env"]): Flags["env"] {
  const [, name, content] = /^([A-Za-z_]\w*)=(.*)$/s.exec(value) ?? [];
  if (name === undefined || content === undefined) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...earlier, [name]: content };
}

export function configFlag(command: Command): Command {
  return command.option("--config <file>", "settings file (default: fillproof.config.yaml, if present)", text);
}

function input(value: string, earlier: Flags["input"]): Flags["input"] {
  const [, name, content] = /^([^=]+)=(.*)$/s.exec(value) ?? [];
  if (name === undefined || content === undefined) throw new InvalidArgumentError("Give NAME=VALUE.");
  return { ...earlier, [name.trim()]: content };
}

export function includeFlag(command: Command): Command {
  const add = (value: string, earlier: string[] = []) => [...earlier, text(value)];
  return command.option("--include <dir>", "a folder of headers for a .mq5 bot (repeatable)", add);
}

export function botFlags(command: Command): Command {
  const port = wholeNumber(1, 65_535);
  return includeFlag(configFlag(command))
    .option(
      "--bot <bot>",
      "engine (default), engine-http, reference, flawed/NAME, or a .ts, .js, .mjs, .py or .mq5 file",
      text,
    )
    .addOption(new Option("--driver <name>", "how to run the bot (default: by the bot)").choices(DRIVER_NAMES))
    .addOption(
      new Option("--exec <command>", "start the bot as a process, in real time").argParser(text).conflicts("bot"),
    )
    .option(
      "--idle <duration>",
      "with --exec, skip to the end once the bot is done and idle this long (default: 10s)",
      durationMs,
    )
    .option("--python <path>", "interpreter or virtual environment for a .py bot", text)
    .option("--symbol <name>", "the chart's symbol for a .mq5 bot (default: one that it names or trades on)", text)
    .option("--timeframe <name>", "the chart's timeframe for a .mq5 bot (default: one that it demands, or M1)", text)
    .option("--set <file>", "a .set file of inputs for a .mq5 bot", text)
    .option("--input <name=value>", "set an input of a .mq5 bot (repeatable)", input)
    .option("--base-url <url>", "where the bot expects its broker, if it has that hard-coded", text)
    .option("--env <name=value>", "set a variable for the bot (repeatable)", variable)
    .option("--answer <text>", "answer a .py bot's next prompt (repeatable)", (value, earlier: string[] = []) => [
      ...earlier,
      value,
    ])
    .option("--allow-port <port>", "let the bot reach this loopback port (repeatable)", (value, earlier?: number[]) => [
      ...(earlier ?? []),
      port(value),
    ])
    .option("--unfenced", "do without Linux namespaces; an --exec bot can then reach your files and the network")
    .option("--handlers <file>", "module whose default export is msw handlers for the bot's other hosts", text)
    .option("--supports <list>", `what the bot can take, of ${CAPABILITIES.join(",")}`, (value) => value.split(/ *, */))
    .option("--watchdog <duration>", "stop a bot that holds its thread this long (default: 20s)", durationMs);
}

export function scenarioFlags(command: Command): Command {
  return command
    .option("--seed <seed>", "seed for scenarios without their own (default: 1)", text)
    .option("--filter <text>", "only cells whose pack/name holds the text; * stands for anything", text)
    .option("--strict", "fail on an unsafe resend even if it did no harm")
    .option("--dishonest", "also judge the bot where the venue breaks its promises");
}

export function workersFlag(command: Command): Command {
  return command.option(
    "--workers <count>",
    "worker threads (default: one for each core)",
    wholeNumber(1, MAX_WORKERS),
  );
}

export function outFlag(command: Command): Command {
  return command.option("--out <dir>", "folder for reports and saved failures (default: fillproof-out)", text);
}

export function scaleFlags(command: Command): Command {
  return workersFlag(command).option(
    "--shard <i/n>",
    "do only this part of the work; join the parts with merge",
    shard,
  );
}

export function outputFlags(command: Command): Command {
  return outFlag(command)
    .option("--baseline <report>", "an earlier report.json; a regression from it fails the run", text)
    .option("--tolerance <percent>", "how much worse than the baseline a metric may get", fraction);
}
