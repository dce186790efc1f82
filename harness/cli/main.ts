#!/usr/bin/env node
/** The `fillproof` command. Each command's code loads only when it is run. */
import { createRequire } from "node:module";
import { Argument, Command, CommanderError, Option } from "commander";
import { EXIT_CODE } from "./exit-code.ts";
import {
  botFlags,
  configFlag,
  durationMs,
  includeFlag,
  outFlag,
  outputFlags,
  scaleFlags,
  scenarioFlags,
  text,
  wholeNumber,
  workersFlag,
} from "./flags.ts";

const MAX_RUNS = 1_000_000_000;
const RUNS_A_BOT = ["run", "explore", "margin", "replay", "view"];

const { version } = createRequire(import.meta.url)("fillproof/package.json") as { version: string };

const program = new Command("fillproof")
  .description("Finds out whether a trading bot doubles a position when its link to an MT5 broker fails.")
  .version(version)
  .exitOverride()
  .showHelpAfterError("Run with --help for usage.")
  .addHelpText("after", "\nExit codes: 0 pass, 1 fail, 2 bad usage or input, 3 inconclusive.");

function command(usage: string, description: string, ...flagSets: ((command: Command) => Command)[]): Command {
  return flagSets.reduce((built, add) => add(built), program.command(usage).description(description));
}

/** A command's module has one default export, which takes commander's arguments and gives the exit code. */
function from<Arguments extends unknown[]>(load: () => Promise<{ default(...given: Arguments): Promise<number> }>) {
  return async (...given: Arguments): Promise<void> => {
    const command = given.at(-1) as Command;
    const fencedCode = RUNS_A_BOT.includes(command.name())
      ? await (await import("./relaunch.ts")).relaunchFenced(command.opts())
      : undefined;
    process.exitCode = fencedCode ?? (await (await load()).default(...given));
  };
}

command(
  "run [targets...]",
  "Run scenario files, folders or packs, and gate on the result",
  botFlags,
  scenarioFlags,
  scaleFlags,
  outputFlags,
)
  .option("--watch", "run again whenever a scenario, the config or the bot is saved")
  .action(from(() => import("./commands/run.ts")));

command(
  "explore",
  "Search generated scenarios for failures, and shrink and save each",
  botFlags,
  scenarioFlags,
  scaleFlags,
  outputFlags,
)
  .option("--runs <count>", "how many scenarios to try (default: by the driver)", wholeNumber(1, MAX_RUNS))
  .addOption(new Option("--for <duration>", "search for this long instead").argParser(durationMs).conflicts("runs"))
  .option("--from <scenario>", "keep this scenario's venue and signals, and vary only the faults", text)
  .option("--corpus <path>", "go on from the corpus.json that an earlier search wrote beside its report", text)
  .addOption(
    new Option("--crash-everywhere", "keep the faults of --from too, and crash the bot at each step in turn").conflicts(
      ["runs", "for", "corpus"],
    ),
  )
  .action(from(() => import("./commands/explore.ts")));

command(
  "margin <scenario>",
  "Find the smallest lag or delay at which the bot fails",
  botFlags,
  scenarioFlags,
  workersFlag,
  outFlag,
)
  .option("--vary <name>", "such as stale-read.lag or venue.latency (default: the faults' one lag or delay)", text)
  .option("--max <duration>", "the largest value to try (default: 30s)", durationMs)
  .option("--step <duration>", "the distance between the values first tried (default: a sixtieth of --max)", durationMs)
  .action(from(() => import("./commands/margin.ts")));

command(
  "replay <file>",
  "Run one saved failure, scenario or cell of a pack, and print its timeline",
  botFlags,
  scenarioFlags,
)
  .option("--full", "show every read, event and printed line")
  .action(from(() => import("./commands/replay.ts")));

command("view [report]", "Browse a report in the terminal", botFlags).action(from(() => import("./commands/view.ts")));

command("serve [scenario]", "Serve the simulated broker on loopback, in real time", configFlag)
  .option("--port <port>", "0 for any free one", wholeNumber(0, 65_535), 8787)
  .option("--token <token>", "what clients send as auth-token (default: $FILLPROOF_TOKEN, or a random one)", text)
  .option("--seed <seed>", "seed for prices, latency and chance (default: 1)", text)
  .option("--filter <text>", "which cell of the scenario to play", text)
  .action(from(() => import("./commands/serve.ts")));

command("init [folder]", "Write a config, an example bot, a scenario and a CI workflow")
  .option("--python", "make the example bot a Python one")
  .addOption(new Option("--mql5", "make the example bot an Expert Advisor").conflicts("python"))
  .action(from(() => import("./commands/init.ts")));

command("list", "List what is bundled")
  .addArgument(new Argument("[what]").choices(["packs", "scenarios", "faults", "checks", "metrics", "bots"]))
  .action(from(() => import("./commands/list.ts")));

command(
  "validate [targets...]",
  "Check the config, scenario files and .mq5 programs without running them",
  configFlag,
  includeFlag,
).action(from(() => import("./commands/validate.ts")));

command("merge <reports...>", "Join the reports of all shards, and gate on the result", configFlag, outputFlags).action(
  from(() => import("./commands/merge.ts")),
);

// A reader that has seen enough, such as `head`, does not change the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT_CODE.pass : EXIT_CODE.badInput;
  else process.exitCode = (await import("./errors.ts")).showError(error);
}
