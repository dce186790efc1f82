import { formatEarlyFailure } from "../../../reports/terminal.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { checkAcceptances } from "../../campaigns/gate/accept.ts";
import { enoughTrials } from "../../campaigns/gate/enough.ts";
import { runReport } from "../../campaigns/gate/gate.ts";
import { runCells } from "../../campaigns/gate/run-cells.ts";
import { filterCells, shardOf } from "../../campaigns/gate/select.ts";
import { planOf } from "../../campaigns/gate/shards.ts";
import type { BotPool } from "../../campaigns/workers/pool.ts";
import { fenceOf } from "../bot-spec.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { publish } from "../publish.ts";
import {
  outFolder,
  readCells,
  readGateRules,
  readSettings,
  type Settings,
  warnOfRealTime,
  withPool,
} from "../settings.ts";
import { Progress } from "../terminal.ts";

/** Runs of the direct driver are so quick that sending cells one by one would cost as much as running them. */
const DIRECT_BATCH = 8;
const STATUS_EVERY_MS = 200;

async function cellsToRun(targets: readonly string[], { config, bot, flags }: Settings, pool: BotPool) {
  let cells: readonly Cell[];
  if (targets.length > 0) cells = await readCells(targets, config);
  else {
    const isScript =
      bot.file !== undefined && bot.spec.driver !== "direct" && (await pool.run("profile", undefined)).isScript;
    cells = await readCells(config.packs ?? (isScript ? ["scripts"] : []), config);
    checkAcceptances(config.accept ?? [], cells);
  }
  return filterCells(cells, flags.filter ?? config.filter);
}

async function runOnce(targets: readonly string[], flags: Flags, interrupt: AbortSignal): Promise<number> {
  const settings = await readSettings(flags);
  const { config, bot, cellOptions } = settings;
  const { seed, strict, dishonest } = cellOptions;
  const rules = await readGateRules(flags, config);
  const heading = { seed, bot: bot.label, driver: bot.spec.driver };
  const report = await withPool(settings, async (pool) => {
    const all = await cellsToRun(targets, settings, pool);
    const cells = shardOf(all, flags.shard);
    const shard = flags.shard && {
      ...flags.shard,
      plan: planOf([heading, strict, dishonest, ...all.map(({ source: _, ...cell }) => cell)]),
    };
    warnOfRealTime(settings, cells);
    const progress = new Progress();
    const showing = setInterval(() => progress.show(status), STATUS_EVERY_MS);
    let status = cells.some(({ scout }) => scout) ? "Running the bot with no fault, until it trades" : "Starting";
    const isQuick = bot.spec.driver === "direct";
    const outcome = await runCells(pool, cells, cellOptions, {
      batch: isQuick ? DIRECT_BATCH : 1,
      interrupt,
      isEnough: flags.filter === undefined && !shard ? enoughTrials(rules.accept) : undefined,
      onProgress: (done, failed) => {
        status = `${done} of ${cells.length} cells, ${failed} failed`;
      },
      onFirstFailure: isQuick || cells.length === 1 ? undefined : (cell) => progress.say(formatEarlyFailure(cell)),
    }).finally(() => {
      clearInterval(showing);
      progress.clear();
    });
    return runReport({ ...heading, fence: fenceOf(bot), ...(shard && { shard }) }, outcome, rules);
  });
  return publish(report, outFolder(flags, config));
}

export default function run(targets: string[], flags: Flags & { watch?: boolean }): Promise<number> {
  if (flags.watch && flags.shard) throw new InputError("--watch and --shard cannot be used together.");
  return interruptible(async (interrupt) => {
    if (!flags.watch) return runOnce(targets, flags, interrupt);
    const { watchAndRun } = await import("../watch.ts");
    return watchAndRun(targets, flags, () => runOnce(targets, flags, interrupt), interrupt);
  });
}
