/** How long one build's search takes to fail a bot. */
import * as reference from "../../harness/bots/reference.ts";
import type { Group } from "../../harness/campaigns/search/findings.ts";
import type { BotModule } from "../../harness/run/bot.ts";
import type { Build } from "./builds.ts";

export interface Hunt {
  readonly isCaught: boolean;
  /** Until the catch, or until it gave up. */
  readonly runs: number;
  readonly seconds: number;
  readonly needs?: string;
}

/** Of all threads, so that compiling and collecting count. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** It is if `reference`, which lacks the mistake, passes the same scenario. */
async function isOwnFailure(build: Build, { failure }: Group): Promise<boolean> {
  const control = build.open(reference);
  const { counts } = await build.judgeAll(control, [failure.cell]);
  await control.close();
  return counts.failed === 0;
}

/** After a failure that was not the bot's own it begins again, and lets that run pass. */
export async function hunt(build: Build, bot: BotModule, seed: string, mostSeconds: number, after = 0): Promise<Hunt> {
  const driver = build.open(bot);
  const startedAt = cpuSeconds();
  const groups: Group[] = [];
  let runs = 0;
  await build.search(driver, seed, (found) => {
    runs += found.counts.runs;
    groups.push(...Object.values(found.groups).filter(({ firstRun }) => firstRun > after));
    return groups.length > 0 || cpuSeconds() - startedAt >= mostSeconds;
  });
  const seconds = cpuSeconds() - startedAt;
  await driver.close();
  for (const group of groups.sort((one, other) => one.firstRun - other.firstRun)) {
    if (!(await isOwnFailure(build, group))) continue;
    const needs = group.failure.cell.world.faults.map(({ kind }) => kind).join(" + ");
    return { isCaught: true, runs: group.firstRun, seconds: (seconds * group.firstRun) / runs, needs };
  }
  return seconds < mostSeconds ? hunt(build, bot, seed, mostSeconds, runs) : { isCaught: false, runs, seconds };
}
