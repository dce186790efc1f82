import { onTestFinished } from "vitest";
import { planVenue } from "../../../../scenarios/plan/venue.ts";
import { directDriver } from "../../../drivers/direct/driver.ts";
import { TASKS } from "../../workers/tasks.ts";
import { Runner } from "../runner.ts";
import { generatedSpace, search } from "../search.ts";

/** A runner whose one worker is this thread, for a bot that tags its requests. */
export function runnerOf(bot, options = {}) {
  const driver = directDriver(bot, { isBundled: true, isEngine: options.isEngine });
  onTestFinished(() => driver.close());
  const pool = { options: { workers: 1 }, run: (name, input) => TASKS[name]({ driver, mark() {} }, input) };
  const runner = new Runner(pool, { seed: "1", ...options });
  const recipe = { seed: "1", dishonest: false, ...driver.profile, ...options };
  const explore = (runs, tries = 2000) =>
    search(runner, generatedSpace(recipe, runs), { shrinking: { tries, usualVenue: planVenue() } });
  return { driver, runner, recipe, explore };
}
