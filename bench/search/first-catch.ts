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

/** A failure counts only if `reference`, which lacks the mistake, passes the same scenario. */
export async function hunt(build: Build, bot: BotModule, seed: string, mostSeconds: number): Promise<Hunt> {
  const driver = build.open(bot);
  const control = build.open(reference);
  const startedAt = cpuSeconds();
  const groups: Group[] = [];
  let runs = 0;
  await build.search(driver, seed, (found) => {
    runs += found.counts.runs;
    groups.push(...Object.values(found.groups));
    return groups.length > 0 || cpuSeconds() - startedAt >= mostSeconds;
  });
  const seconds = cpuSeconds() - startedAt;
  let first: Group | undefined;
  for (const group of groups.sort((one, other) => one.firstRun - other.firstRun)) {
    if (!first && (await build.judgeAll(control, [group.failure.cell])).counts.failed === 0) first = group;
  }
  await Promise.all([driver.close(), control.close()]);
  if (!first) return { isCaught: false, runs, seconds };
  const needs = first.failure.cell.world.faults.map(({ kind }) => kind).join(" + ");
  return { isCaught: true, runs: first.firstRun, seconds: (seconds * first.firstRun) / runs, needs };
}
