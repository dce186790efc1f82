import { onTestFinished } from "vitest";
import { planVenue } from "../../../../scenarios/plan/venue.ts";
import { directDriver } from "../../../drivers/direct/driver.ts";
import { TASKS } from "../../workers/tasks.ts";
import { EFFORT } from "../effort.ts";
import { Runner } from "../runner.ts";
import { search } from "../search.ts";
import { guidedSpace } from "../space.ts";

/** A runner whose one worker is this thread, for a bot that tags its requests. */
export function runnerOf(bot, options = {}) {
  const driver = directDriver(bot, { isBundled: true, isEngine: options.isEngine });
  onTestFinished(() => driver.close());
  const context = { driver, mark() {}, wish: () => "go-on", report() {} };
  const pool = { options: { workers: 1 }, run: (name, input) => TASKS[name](context, input) };
  const runner = new Runner(pool, { seed: "1", ...options });
  const recipe = { seed: "1", dishonest: false, ...driver.profile, ...options };
  const explore = (runs, { tries = 2000, sizes = EFFORT.direct.sizes, corpus, ...rest } = {}) =>
    search(runner, guidedSpace(recipe, { runs, sizes, corpus }), {
      shrinking: { tries, usualVenue: planVenue() },
      tellsApart: true,
      ...rest,
    });
  return { driver, runner, recipe, explore };
}
