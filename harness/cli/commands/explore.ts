import { counted, whole } from "../../../reports/text/quantities.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { kindsFor } from "../../../scenarios/generate/faults.ts";
import { bare, type Recipe } from "../../../scenarios/generate/generate.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { planVenue } from "../../../scenarios/plan/venue.ts";
import type { BotProfile, DriverName } from "../../drivers/driver.ts";
import { applyGate } from "../../gate/gate.ts";
import { filterCells } from "../../gate/select.ts";
import { planOf } from "../../gate/shards.ts";
import { crashSpace } from "../../search/crash-everywhere.ts";
import type { Findings } from "../../search/findings.ts";
import { searchReport } from "../../search/report.ts";
import { Runner } from "../../search/runner.ts";
import { confirm } from "../../search/save.ts";
import { generatedSpace, search } from "../../search/search.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { publish } from "../publish.ts";
import { readSearchRules, suitableCells } from "../search-settings.ts";
import { outFolder, readCells, readSettings, type Settings, warnOfRealTime, withPool } from "../settings.ts";
import { Progress } from "../terminal.ts";

interface ExploreFlags extends Flags {
  readonly runs?: number;
  readonly for?: number;
  readonly from?: string;
  readonly crashEverywhere?: boolean;
}

/** The default number of runs, and the most spent on shrinking one failure, by what a run costs. */
const EFFORT: Readonly<Record<DriverName | "script", { readonly runs: number; readonly tries: number }>> = {
  direct: { runs: 10_000, tries: 2000 },
  "fake-timers": { runs: 1000, tries: 500 },
  python: { runs: 500, tries: 300 },
  script: { runs: 50, tries: 40 },
  process: { runs: 10, tries: 15 },
};

/** Where a script, which takes no signals, finds prices lively enough to trade on. */
const SCRIPT_SCENARIO = "scripts/script-lost-replies";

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

function progressText({ counts, groups }: Findings, planned: number, startedAt: number): string {
  const perSecond = Math.round((counts.runs * 1000) / (performance.now() - startedAt));
  const done = Number.isFinite(planned)
    ? `${whole(counts.runs)} of ${counted(planned, "run")}`
    : counted(counts.runs, "run");
  const failed =
    counts.failed > 0
      ? `${whole(counts.failed)} failed in ${counted(Object.keys(groups).length, "way")}`
      : "none failed";
  return `${done}, ${whole(perSecond)} a second, ${failed}`;
}

export default async function explore(flags: ExploreFlags): Promise<number> {
  for (const [flag, value] of [
    ["--crash-everywhere", flags.crashEverywhere],
    ["--filter", flags.filter],
  ]) {
    if (value && flags.from === undefined) throw new InputError(`${flag} needs a scenario: add --from SCENARIO.`);
  }
  const settings = await readSettings(flags);
  const { config, bot, cellOptions } = settings;
  const { seed, strict, dishonest = false } = cellOptions;
  const { crashEverywhere = false, for: forMs } = flags;
  const rules = await readSearchRules(flags, config);
  const out = outFolder(flags, config);
  const heading = { seed, bot: bot.label, driver: bot.spec.driver };

  const report = await interruptible((interrupt) =>
    withPool(settings, async (pool) => {
      const profile = await pool.run("profile", undefined);
      const { supports, isEngine, unreachableFaults } = profile;
      const effort = EFFORT[profile.isScript ? "script" : bot.spec.driver];
      const from = (await readBases(flags, settings, profile))?.map((cell) => bare(cell, seed));
      const recipe: Recipe = { seed, supports, isEngine, unreachableFaults, dishonest, venue: config.venue, from };
      const runs = forMs === undefined ? (flags.runs ?? effort.runs) : Number.POSITIVE_INFINITY;
      const shard = flags.shard && {
        ...flags.shard,
        plan: planOf([heading, strict, recipe, runs, forMs, crashEverywhere]),
      };

      const runner = new Runner(pool, cellOptions, interrupt);
      const progress = new Progress();
      const startedAt = performance.now();
      try {
        if (crashEverywhere) progress.show("Counting the steps");
        const space = from && crashEverywhere ? await crashSpace(runner, from) : generatedSpace(recipe, runs);
        if (bot.spec.driver === "process" && forMs === undefined) {
          const length = Math.ceil(Math.min(space.runs, 10_000) / (shard?.count ?? 1));
          warnOfRealTime(
            settings,
            Array.from({ length }, (_, place) => space.cellOf(place + 1)),
          );
        }
        const findings = await search(runner, space, {
          shard,
          forMs,
          shrinking: { tries: effort.tries, usualVenue: from ? undefined : planVenue(config.venue) },
          onProgress: (soFar, planned) => progress.show(progressText(soFar, planned, startedAt)),
        });
        const used =
          from && crashEverywhere
            ? [...from.flatMap(({ world }) => world.faults), { kind: "crash" }]
            : kindsFor(recipe);
        const kinds = [...new Set(used.map(({ kind }) => kind))];
        const searched = {
          findings,
          kinds,
          crashesEverywhere: crashEverywhere,
          naming: cellOptions,
          stopped: runner.stopped,
        };
        return await searchReport({ ...heading, ...(shard && { shard }) }, searched, {
          out,
          confirm: (saved) => confirm(runner, saved),
        });
      } finally {
        progress.clear();
      }
    }),
  );
  return publish(applyGate(report, rules), out);
}
