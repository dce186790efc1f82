/**
 * Mutation testing of the default run: each mutant of the reference bot is a flawed bot that nobody thought of.
 * A survivor is then given to a search. If that fails it, the default run has a hole.
 */
import { directDriver } from "../../harness/drivers/direct/driver.ts";
import { judge, skipReason } from "../../harness/judge/judge.ts";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import type { BotModule } from "../../harness/run/bot.ts";
import type { Driver } from "../../harness/run/driver.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { formatCell } from "../../scenarios/format.ts";
import { loadCells } from "../../scenarios/load.ts";
import type { Figure } from "../figure.ts";
import { claimsOf, holdingsOf } from "./holdings.ts";
import { instrumentReference, type Mutant, switchboard } from "./mutants.ts";
import { searchMutant } from "./search.ts";

const SEARCHED_RUNS = Number(process.env.FILLPROOF_MUTANT_RUNS ?? 1500);
const HIT_LIMIT = 100_000;
/** Tries every nth mutant. */
const STEP = Number(process.env.FILLPROOF_MUTANT_STEP ?? 1);

/**
 * `reported` and `silent` change what the broker holds and break no check. The first always tells its caller something
 * else too. The second does not, so it is where to look for a check that is missing: that test owes nothing to the judge.
 */
type Fate = "killed" | "same" | "reported" | "silent" | "hole";

/** A cell, and what the bot does in it unmutated. */
interface Baseline {
  readonly cell: Cell;
  readonly holdings: string;
  readonly claims: string;
  readonly reached: ReadonlySet<string>;
}

function optionsFor({ profile }: Driver) {
  return { profile, strict: false, dishonest: false };
}

/** The mutant is switched on for each run, so that its driver and the original's can take turns. */
function driverOf(bot: BotModule, mutant?: Mutant): Driver {
  const driver = directDriver(bot, { isBundled: true });
  return {
    ...driver,
    run(...given) {
      Object.assign(switchboard, { activeMutant: mutant?.id, hitCount: 0, hitLimit: HIT_LIMIT });
      return driver.run(...given);
    },
  };
}

async function play(driver: Driver, cell: Cell) {
  const run = await driver.run(cell, cell.seed ?? "1");
  const { verdict, lies } = judge(cell, run, optionsFor(driver));
  return { verdict, lied: lies.length > 0, holdings: holdingsOf(run.history), claims: claimsOf(run.history) };
}

/** The ids of the mutants whose code has run since the last call. */
function takeReached(): Set<string> {
  const coverage = switchboard.mutantCoverage ?? { static: {} };
  const ids = new Set(Object.keys(coverage.static));
  coverage.static = {};
  return ids;
}

async function baselinesOf(driver: Driver, cells: readonly Cell[]): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const cell of cells.filter((one) => !skipReason(one, optionsFor(driver)))) {
    const { verdict, lied, holdings, claims } = await play(driver, cell);
    if (verdict === "fail" && !lied) throw new Error(`The reference bot fails ${cell.name} with no mutant.`);
    const reached = takeReached();
    if (!lied) baselines.push({ cell, holdings, claims, reached });
  }
  return baselines;
}

/** One cell of each scenario, then a second of each, and so on, which meets a killer far sooner than the packs' order. */
function interleaved(baselines: readonly Baseline[]): Baseline[] {
  const counts = new Map<string, number>();
  const ranked = baselines.map((baseline) => {
    const rank = counts.get(baseline.cell.scenario) ?? 0;
    counts.set(baseline.cell.scenario, rank + 1);
    return { baseline, rank };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ baseline }) => baseline);
}

/** Each mutant that is not killed is listed on standard error. */
export async function mutationFigures(): Promise<Figure[]> {
  const { mutants, load } = await instrumentReference();
  const original = driverOf(load());
  const inConstants = takeReached();
  const baselines = interleaved(await baselinesOf(original, await loadCells([], { vocabulary: VOCABULARY })));

  async function fateOf(mutant: Mutant, driver: Driver): Promise<{ fate: Fate; where?: string }> {
    const changedIn: Record<"reported" | "silent", string[]> = { reported: [], silent: [] };
    for (const [place, baseline] of baselines.entries()) {
      const { cell, reached } = baseline;
      if (!reached.has(mutant.id) && !inConstants.has(mutant.id)) continue;
      const { verdict, lied, holdings, claims } = await play(driver, cell);
      if (lied) continue;
      if (verdict === "fail") {
        // The next mutant is in nearby code, and this cell is the likeliest to kill it too.
        baselines.unshift(...baselines.splice(place, 1));
        return { fate: "killed" };
      }
      if (holdings !== baseline.holdings) changedIn[claims === baseline.claims ? "silent" : "reported"].push(cell.name);
    }
    const missed = await searchMutant(driver, original, SEARCHED_RUNS);
    if (missed) return { fate: "hole", where: `\n${formatCell(missed)}` };
    const fate = (["silent", "reported"] as const).find((one) => changedIn[one].length > 0);
    return fate ? { fate, where: changedIn[fate][0] } : { fate: "same" };
  }

  const counts: Record<Fate, number> = { killed: 0, same: 0, reported: 0, silent: 0, hole: 0 };
  const chosen = mutants.filter((_, index) => index % STEP === 0);
  for (const mutant of chosen) {
    const driver = driverOf(load(mutant), mutant);
    const { fate, where } = await fateOf(mutant, driver).finally(() => driver.close());
    counts[fate]++;
    if (fate !== "killed") console.error(`${fate} ${mutant.id} ${mutant.description}${where ? ` (${where})` : ""}`);
  }
  await original.close();
  const changing = counts.killed + counts.reported + counts.silent + counts.hole;
  const figure = (name: string, value: number): Figure => ({ name, value, unit: "mutants" });
  return [
    figure("Stryker's mutants of `reference`", mutants.length),
    figure("Tried", chosen.length),
    figure("Killed by the default run", counts.killed),
    figure("Survive, and never change what the broker holds", counts.same),
    figure("Survive and change it, and tell the caller so", counts.reported),
    figure("Survive and change it, with the same claims", counts.silent),
    { ...figure("Survive, though a search fails them", counts.hole), goal: { max: 0 } },
    {
      name: "Killed ÷ those killed or changing it",
      value: (100 * counts.killed) / changing,
      unit: "%",
      goal: { min: 100 },
    },
  ];
}
