/** The search of this checkout and that of the release, behind one face, for a process that measures one of them. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as engine from "../../harness/bots/engine.ts";
import { runBatch } from "../../harness/campaigns/search/batch.ts";
import { spansOf } from "../../harness/campaigns/search/batches.ts";
import { EFFORT } from "../../harness/campaigns/search/effort.ts";
import type { Findings } from "../../harness/campaigns/search/findings.ts";
import { guidedSpace } from "../../harness/campaigns/search/space.ts";
import { directDriver } from "../../harness/drivers/direct/driver.ts";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import type { BotModule } from "../../harness/run/bot.ts";
import type { Driver } from "../../harness/run/driver.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { cellsOf } from "../../scenarios/load.ts";

export interface Build {
  readonly engine: BotModule;
  open(bot: BotModule): Driver;
  load(scenario: unknown): Cell;
  /** Runs and judges the cells as a search does, with every check and `--strict`. */
  judgeAll(driver: Driver, cells: Cell[]): Promise<Findings>;
  /** Searches as `explore` does on one worker, and asks after every few runs whether that is enough. */
  search(driver: Driver, seed: string, isEnough: (found: Findings) => boolean): Promise<void>;
}

const RUNS_BETWEEN_LOOKS = 100;
/** Past the runs that a search makes twice. */
const FIRST = 11;
const STRICT = { seed: "1", strict: true };

function recipeOf({ profile }: Driver, seed: string) {
  return { ...profile, seed, dishonest: false };
}

export const CURRENT: Build = {
  engine,
  open: (bot) => directDriver(bot, { isBundled: true, isEngine: bot === engine }),
  load: (scenario) => cellsOf(scenario, { vocabulary: VOCABULARY })[0] as Cell,

  async judgeAll(driver, cells) {
    const context = { driver, mark() {}, wish: () => "go-on" as const, report() {} };
    const batch = { first: FIRST, count: cells.length, source: cells, tellsApart: false, options: STRICT };
    return (await runBatch(context, batch)).findings;
  },

  async search(driver, seed, isEnough) {
    const space = guidedSpace(recipeOf(driver, seed), { runs: Infinity, sizes: EFFORT.direct.sizes });
    let isOver = false;
    let runs = 0;
    const report = ({ findings }: { findings: Findings }): void => {
      isOver ||= isEnough(findings);
    };
    const wish = () => (isOver ? "stop" : ++runs % RUNS_BETWEEN_LOOKS === 0 ? "report" : "go-on");
    for (const span of spansOf(space.sizes, space.runs)) {
      const batch = { ...span, source: space.sourceOf(span), tellsApart: true, options: { seed } };
      report(await runBatch({ driver, mark() {}, wish, report }, batch));
      if (isOver) return;
    }
  },
};

/** `folder` holds the release, built. Its modules have moved since, and so cannot be typed from here. */
export async function releasedIn(folder: string): Promise<Build & { scenario(run: number): string }> {
  const load = (path: string) => import(pathToFileURL(join(folder, "dist", `${path}.js`)).href);
  const paths = [
    "harness/bots/engine",
    "harness/drivers/direct/driver",
    "harness/search/batch",
    "harness/judge/vocabulary",
  ];
  const [oldEngine, drivers, batches, words] = await Promise.all(paths.map(load));
  const [loader, generate, format] = await Promise.all(
    ["load", "generate/generate", "format"].map((path) => load(`scenarios/${path}`)),
  );
  const run = (driver: Driver, first: number, count: number, source: unknown, options: object): Promise<Findings> =>
    batches.runBatch(
      { driver, mark() {} },
      { runs: Array.from({ length: count }, (_, place) => first + place), source, options },
    );
  const cellOf = generate.generator({
    seed: "1",
    supports: oldEngine.supports,
    isEngine: true,
    unreachableFaults: [],
    dishonest: false,
  });
  return {
    engine: oldEngine,
    open(bot) {
      // It ran one copy of a bot, and had no lock to give.
      const start: BotModule["default"] = (context) => bot.default(Object.assign(context, { lock: async () => {} }));
      const isEngine = bot === oldEngine;
      return drivers.directDriver(isEngine ? bot : { supports: bot.supports, default: start }, {
        isBundled: true,
        isEngine,
      });
    },
    load: (scenario) => loader.cellsOf(scenario, { vocabulary: words.VOCABULARY })[0],
    scenario: (number) => format.formatCell(cellOf(number)),
    judgeAll: (driver, cells) => run(driver, FIRST, cells.length, cells, STRICT),
    async search(driver, seed, isEnough) {
      for (let first = 1; ; first += RUNS_BETWEEN_LOOKS) {
        if (isEnough(await run(driver, first, RUNS_BETWEEN_LOOKS, recipeOf(driver, seed), { seed }))) return;
      }
    },
  };
}
