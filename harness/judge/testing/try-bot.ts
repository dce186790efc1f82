import type { Cell } from "../../../scenarios/cell.ts";
import { directDriver } from "../../drivers/direct/driver.ts";
import type { BotModule } from "../../run/bot.ts";
import { judge, skipReason } from "../judge.ts";

/** The verdicts of a bundled bot in those of the cells that are run for it. */
export async function tryBot(bot: BotModule, cells: readonly Cell[], strict = false) {
  const driver = directDriver(bot, { isBundled: true });
  const options = { profile: driver.profile, strict, dishonest: false };
  const results = [];
  for (const cell of cells.filter((one) => !skipReason(one, options))) {
    const { verdict, reason, violations, lies } = judge(cell, await driver.run(cell, cell.name), options);
    results.push({ cell, verdict, reason, violations, lies, checks: violations.map(({ check }) => check) });
  }
  await driver.close();
  return results;
}
