import { expect, it } from "vitest";
import * as reference from "../../harness/bots/reference.ts";
import { runnerOf } from "../../harness/campaigns/search/testing/in-process.ts";
import { cellOf } from "../../harness/judge/testing/play.ts";
import { EARLY_BOTS } from "./early-bots.ts";
import { LATE_BOTS } from "./late-bots.ts";

it.each(Object.entries({ ...EARLY_BOTS, ...LATE_BOTS }))(
  "%s fails its witness, and only with every fault of it",
  async (_, bot) => {
    const verdictOf = async (module, faults) =>
      (await runnerOf(module).runner.tryCell(cellOf({ ...bot.witness, faults }))).verdict;
    const { faults } = bot.witness;
    expect(await verdictOf(bot, faults)).toBe("fail");
    expect(await verdictOf(reference, faults)).toBe("pass");
    for (const place of faults.keys()) expect(await verdictOf(bot, faults.toSpliced(place, 1))).not.toBe("fail");
  },
);
