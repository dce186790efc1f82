import { statSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Report } from "../../../reports/report.ts";
import { counted, whole } from "../../../reports/text/quantities.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { bare, type Recipe } from "../../../scenarios/generate/generate.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { planVenue } from "../../../scenarios/plan/venue.ts";
import { applyGate } from "../../campaigns/gate/gate.ts";
import { filterCells, shardOf } from "../../campaigns/gate/select.ts";
import { planOf } from "../../campaigns/gate/shards.ts";
import { CORPUS_FILE, type OpenedCorpus, readCorpus } from "../../campaigns/search/corpus.ts";
import { crashSpace } from "../../campaigns/search/crash-everywhere.ts";
import { EFFORT } from "../../campaigns/search/effort.ts";
import { searchReport } from "../../campaigns/search/report.ts";
import { Runner } from "../../campaigns/search/runner.ts";
import { type SearchProgress, search } from "../../campaigns/search/search.ts";
import { guidedSpace, type Space } from "../../campaigns/search/space.ts";
import type { BotPool } from "../../campaigns/workers/pool.ts";
import type { BotProfile } from "../../run/driver.ts";
import { fenceOf } from "../bot-spec.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { publish } from "../publish.ts";
import { readProfile, readSearchRules, suitableCells } from "../search-settings.ts";
import { outFolder, readCells, readSettings, type Settings, warnOfRealTime, withPool } from "../settings.ts";
import { Progress } from "../terminal.ts";

interface ExploreFlags extends Flags {
  readonly runs?: number;
  readonly for?: number;
  readonly from?: string;
  readonly corpus?: string;
  readonly crashEverywhere?: boolean;
}

const MAX_RUNS_FORECAST = 10_000;

/** Where a script, which takes no signals, finds prices lively enough to trade on. */
const SCRIPT_SCENARIO = "scripts/script-no-fault";

/** The cells to vary, if the search is not to invent its own. */
async function readBases(
  flags: ExploreFlags,
  { config, bot }: Settings,
  profile: BotProfile,
): Promise<Cell[] | undefined> {
  const from = flags.from ?? (profile.isScript ? SCRIPT_SCENARIO : undefined);
  if (from === undefined) {
    if (profile.supports.includes("market") || profile.supports.includes("pending")) return undefined;
    throw new InputError(
      `${bot.label} supports neither market nor pending orders, so no signal can be generated for it.`,
    );
  }
  return suitableCells(filterCells(await readCells([from], config), flags.filter), profile, bot.label);
}

/** A corpus that is not there yet is no mistake: the first of the nightly searches has none. */
function openCorpus(given: string, recipe: Recipe, profile: BotProfile, progress: Progress): OpenedCorpus | undefined {
  const kindOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  const path = kindOf(given)?.isDirectory() ? join(given, CORPUS_FILE) : given;
  if (!kindOf(path)) {
    progress.say(`There is no corpus at ${path}, so the search starts afresh.`);
    return undefined;
  }
  const corpus = readCorpus(path, recipe, profile);
  if (corpus.unsuited > 0) {
    const all = counted(corpus.unsuited + corpus.cells.length, "scenario");
    progress.say(`Left out of ${path}: ${whole(corpus.unsuited)} of ${all}, made for another bot, venue or scenario.`);
  }
  return corpus;
}

function progressText(
  { findings: { counts, groups }, behaviours, planned }: SearchProgress,
  startedAt: number,
): string {
  const perSecond = Math.round((counts.runs * 1000) / (performance.now() - startedAt));
  const done = Number.isFinite(planned)
    ? `${whole(counts.runs)} of ${counted(planned, "run")}`
    : counted(counts.runs, "run");
  const failed =
    counts.failed > 0
      ? `${whole(counts.failed)} failed in ${counted(Object.keys(groups).length, "way")}`
      : "none failed";
  return `${done}, ${whole(perSecond)} a second, ${behaviours > 0 ? `${counted(behaviours, "behaviour")}, ` : ""}${failed}`;
}

/** A search in real time can take hours, which the user should hear before it begins. */
function warnOfLength(settings: Settings, space: Space): void {
  if (settings.bot.spec.driver !== "process" || space.runs > MAX_RUNS_FORECAST) return;
  const cells = Array.from({ length: space.runs }, (_, place) => space.cellOf(place + 1));
  warnOfRealTime(settings, shardOf(cells, settings.flags.shard));
}

/** A scenario that scouts is searched from shortly before the bot trades. */
async function scouted(pool: BotPool, cell: Cell, { bot, cellOptions }: Settings): Promise<Cell> {
  const found = await pool.run("scoutedCell", { cell, seed: cell.seed ?? cellOptions.seed });
  if (found) return found;
  throw new InputError(`${bot.label} never traded, so there is nothing to search. "fillproof run" says why.`);
}

async function searchOn(
  pool: BotPool,
  flags: ExploreFlags,
  settings: Settings,
  interrupt: AbortSignal,
): Promise<Report> {
  const { config, bot, cellOptions: naming } = settings;
  const { seed, strict, dishonest = false } = naming;
  const profile = await readProfile(pool, bot.label);
  const { supports, isEngine, unreachableFaults } = profile;
  const effort = EFFORT[profile.isScript ? "script" : bot.spec.driver];
  const bases = await readBases(flags, settings, profile);
  const from = bases && (await Promise.all(bases.map(async (cell) => bare(await scouted(pool, cell, settings), seed))));
  const crashed = flags.crashEverywhere ? from : undefined;
  const recipe: Recipe = { seed, supports, isEngine, unreachableFaults, dishonest, venue: config.venue, from };
  const runs = flags.for === undefined ? (flags.runs ?? effort.runs) : Number.POSITIVE_INFINITY;
  const heading = { seed, bot: bot.label, driver: bot.spec.driver };
  const progress = new Progress();
  const opened = flags.corpus === undefined ? undefined : openCorpus(flags.corpus, recipe, profile, progress);
  const corpus = opened && { scenarios: opened.scenarios, behaviours: opened.behaviours };
  const plan = flags.shard && planOf([heading, strict, recipe, runs, flags.for, !!crashed, corpus]);
  const shard = flags.shard && { ...flags.shard, plan: plan ?? "" };

  const runner = new Runner(pool, naming, interrupt);
  const startedAt = performance.now();
  progress.show(crashed ? "Counting the steps" : "Searching");
  try {
    const space = crashed
      ? await crashSpace(runner, crashed)
      : guidedSpace(recipe, { runs, sizes: effort.sizes, corpus: opened });
    warnOfLength(settings, space);
    const found = await search(runner, space, {
      shard,
      // In real time each further run costs minutes. Each crash point is run anyway.
      tellsApart: !crashed && bot.spec.driver !== "process",
      forMs: flags.for,
      shrinking: { tries: effort.tries, usualVenue: from ? undefined : planVenue(config.venue) },
      onProgress: (soFar) => progress.show(progressText(soFar, startedAt)),
    });
    const searched = {
      ...found,
      corpus,
      kinds: space.kinds,
      crashesEverywhere: !!crashed,
      naming,
      stopped: runner.stopped,
    };
    return await searchReport(
      { ...heading, fence: fenceOf(bot), ...(shard && { shard }) },
      searched,
      outFolder(flags, config),
    );
  } finally {
    progress.clear();
  }
}

export default async function explore(flags: ExploreFlags): Promise<number> {
  // A search keeps little, but V8 would let each thread's heap grow to four times that between collections.
  setFlagsFromString("--heap-growing-percent=50");
  if (flags.from === undefined && (flags.crashEverywhere || flags.filter !== undefined)) {
    throw new InputError(
      `${flags.crashEverywhere ? "--crash-everywhere" : "--filter"} needs a scenario: add --from SCENARIO.`,
    );
  }
  const settings = await readSettings(flags);
  const rules = await readSearchRules(flags, settings.config);
  // The report is written before the pool closes, which can take seconds with a bot that is stuck.
  return interruptible((interrupt) =>
    withPool(settings, async (pool) => {
      const report = await searchOn(pool, flags, settings, interrupt);
      return publish(applyGate(report, rules), outFolder(flags, settings.config));
    }),
  );
}
