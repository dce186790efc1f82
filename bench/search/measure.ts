/** `measure.js PART [RELEASED_FOLDER]`: measures one build in a process of its own, and prints JSON. */
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { FLAWED_BOTS } from "../../harness/bots/flawed/index.ts";
import * as reference from "../../harness/bots/reference.ts";
import type { BotModule } from "../../harness/run/bot.ts";
import { type Build, CURRENT, releasedIn } from "./builds.ts";
import { EARLY_BOTS } from "./early-bots.ts";
import { cpuSeconds, type Hunt, hunt } from "./first-catch.ts";
import { LATE_BOTS } from "./late-bots.ts";

export type Hunts = Record<string, Hunt[]>;

/** In runs for each CPU second. */
export interface Rates {
  readonly cold: number;
  readonly warm: number;
}

const SEEDS = Array.from({ length: 10 }, (_, place) => String(place + 1));
const WARMING_RUNS = 4000;
const ROUNDS = { cold: 10, warm: 5 };
/** Blind search is the dear one, and since it has no memory its median can be had from seeds that were cut short. */
const MOST_SECONDS = { guided: 10, blind: Number(process.env.FILLPROOF_BLIND_SECONDS ?? 4) };

async function hunts(build: Build, bots: Readonly<Record<string, BotModule>>): Promise<Hunts> {
  const found: Hunts = {};
  const side = build === CURRENT ? "guided" : "blind";
  for (const [name, bot] of Object.entries(bots)) {
    const all: Hunt[] = [];
    for (const seed of SEEDS) all.push(await hunt(build, bot, seed, MOST_SECONDS[side]));
    found[name] = all;
    console.error(`${name}, ${side}: ${all.map(({ isCaught, runs }) => `${isCaught ? "" : ">"}${runs}`).join(" ")}`);
  }
  return found;
}

const PARTS: Record<string, (build: Build) => Promise<Hunts | Rates>> = {
  /** Each side is compiled first, or the first bot would pay for all. */
  async deep(build) {
    let runs = 0;
    await build.search(build.open(reference), "warm", ({ counts }) => {
      runs += counts.runs;
      return runs >= WARMING_RUNS;
    });
    return hunts(build, { ...EARLY_BOTS, ...LATE_BOTS });
  },

  shallow(build) {
    // The one breaks no check, and the other none that the release had.
    const { "never-trades": _, "no-magic-filter": __, ...bots } = FLAWED_BOTS;
    return hunts(build, bots);
  },

  /** The scenarios come on standard input. */
  async cost(build) {
    const cells = (JSON.parse(readFileSync(0, "utf8")) as string[]).map((text) => build.load(parse(text)));
    const driver = build.open(build.engine);
    const rateOver = async (rounds: number): Promise<number> => {
      const startedAt = cpuSeconds();
      for (let round = 0; round < rounds; round++) await build.judgeAll(driver, cells);
      return (rounds * cells.length) / (cpuSeconds() - startedAt);
    };
    return { cold: await rateOver(ROUNDS.cold), warm: await rateOver(ROUNDS.warm) };
  },
};

const [part = "", folder] = process.argv.slice(2);
console.log(JSON.stringify(await PARTS[part]?.(folder ? await releasedIn(folder) : CURRENT)));
