import { describe, expect, it } from "vitest";
import { bare, generator } from "../../../scenarios/generate/generate.ts";
import { chooseParameter } from "../../../scenarios/generate/sweep-parameters.ts";
import * as engine from "../../bots/engine.ts";
import { FLAWED_BOTS } from "../../bots/flawed/index.ts";
import * as reference from "../../bots/reference.ts";
import { STATES } from "../../judge/ledger/states.ts";
import { cellOf } from "../../judge/testing/play.ts";
import { runBatch } from "./batch.ts";
import { spansOf } from "./batches.ts";
import { crashSpace } from "./crash-everywhere.ts";
import { EFFORT } from "./effort.ts";
import { findMargin } from "./margin.ts";
import { search } from "./search.ts";
import { shrink } from "./shrink.ts";
import { guidedSpace } from "./space.ts";
import { runnerOf } from "./testing/in-process.ts";

const BLIND = FLAWED_BOTS["blind-retry"];
const BUY = { action: "open", type: "market", symbol: "EURUSD", side: "buy", volume: 1, comment: "s1" };

async function firstFailure({ runner, recipe }, seed, check) {
  const cellOfRun = generator({ ...recipe, seed });
  for (let run = 1; run <= 2000; run++) {
    const { failure } = await runner.tryCell(cellOfRun(run));
    if (failure && (check ?? failure.check) === failure.check) return { failure, firstRun: run };
  }
}

async function isCaught(bot, runs) {
  const { driver, recipe } = runnerOf(bot);
  const space = guidedSpace(recipe, { runs, sizes: EFFORT.direct.sizes });
  let failed = 0;
  const report = ({ findings }) => (failed += findings.counts.failed);
  const context = { driver, mark() {}, wish: () => (failed > 0 ? "stop" : "report"), report };
  for (const span of spansOf(space.sizes, runs)) {
    if (failed === 0)
      report(await runBatch(context, { ...span, source: space.sourceOf(span), options: { seed: "1" } }));
  }
  return failed > 0;
}

describe("a search", { timeout: 600_000 }, () => {
  it.each([
    ["engine", engine],
    ["reference", reference],
  ])("finds nothing wrong with %s, having fired every fault and reached most states", async (name, bot) => {
    const { counts, groups, mismatches, faultsFired, statesReached } = await runnerOf(bot, {
      strict: true,
      isEngine: name === "engine",
    })
      .explore(1000)
      .then(({ findings }) => findings);
    expect(Object.values(groups).map(({ failure }) => failure.report.violations)).toEqual([]);
    expect(mismatches).toEqual([]);
    expect(counts).toMatchObject({ runs: 1000, reruns: 20 });
    expect(counts.dishonest).toBeLessThan(50);
    expect(counts.inconclusive).toBeLessThan(40);
    expect(Object.keys(faultsFired)).toHaveLength(name === "engine" ? 36 : 35);
    expect(Object.keys(statesReached).length).toBeGreaterThanOrEqual(STATES.length - 2);
  });

  it.each(Object.keys(FLAWED_BOTS).filter((name) => name !== "never-trades"))(
    "catches %s within 2,000 runs",
    async (name) => {
      expect(await isCaught(FLAWED_BOTS[name], 2000)).toBe(true);
    },
  );

  it("shrinks a blind retry to one signal and one fault, whatever the seed", async () => {
    const bot = runnerOf(BLIND);
    for (let seed = 1; seed <= 10; seed++) {
      const found = await firstFailure(bot, String(seed), "duplicate-fill");
      const { cell, report } = await shrink(bot.runner, found, { tries: 2000, usualVenue: cellOf({}).world.venue });
      expect(cell.signals).toEqual(cellOf({}).signals);
      expect(cell.world.faults).toHaveLength(1);
      expect(report.lies).toEqual([]);
    }
  });

  it("shrinks a delay to a round number, and leaves a user's venue alone", async () => {
    const { runner } = runnerOf(BLIND);
    const faults = [{ kind: "requote" }, { kind: "early-event", lead: "7351ms", nth: 2 }];
    const { failure } = await runner.tryCell(bare(cellOf({ venue: { account: "netting" }, faults }), "9"));
    const { cell } = await shrink(runner, { failure, firstRun: 1 }, { tries: 500 });
    // The bot gives up after 5 s.
    expect(cell.world.faults).toEqual([{ kind: "early-event", aim: {}, parameters: { leadMs: 5000 } }]);
    expect(cell.world.venue.account).toBe("netting");
  });

  it("holds no failure against a bot whose venue lied, unless asked to", async () => {
    const cell = cellOf({ faults: [{ kind: "retcode", code: 10006, executes: true }] });
    expect((await runnerOf(reference).runner.tryCell(cell)).verdict).toBe("dishonest");
    expect((await runnerOf(reference, { dishonest: true }).runner.tryCell(cell)).verdict).toBe("fail");
  });

  it("shows the first event at which a rerun differs", async () => {
    let sent = 0;
    const bot = { default: ({ venue }) => ({ onSignal: () => void venue.trade({ ...BUY, magic: sent++ }) }) };
    const { mismatches } = (await runnerOf(bot).explore(1, { tries: 0 })).findings;
    expect(mismatches).toEqual([
      { run: 1, text: expect.stringMatching(/^event \d+ was .*"magic":0.* and then .*"magic":[1-9]/) },
    ]);
  });
});

describe("crashing everywhere", () => {
  async function crashed(bot) {
    const { runner } = runnerOf(bot);
    const space = await crashSpace(runner, [bare(cellOf({}), "1")]);
    return (await search(runner, space, { shrinking: { tries: 100 } })).findings;
  }

  it("crashes at each step, and again at each step of the next life", async () => {
    const bot = { default: ({ venue }) => ({ onSignal: async () => void (await venue.trade(BUY)) }) };
    // A life has four steps: the signal, before the send, after the send and the reply.
    expect((await crashed(bot)).counts).toMatchObject({ runs: 1 + 4 + 16, firstCrashes: 4, secondCrashes: 16 });
  });

  it("catches a journal written after the send, with one crash, and passes one written before", async () => {
    const [{ failure }] = Object.values((await crashed(FLAWED_BOTS["journal-after-send"])).groups);
    expect([failure.check, failure.cell.world.faults.length]).toEqual(["duplicate-fill", 1]);
    expect((await crashed(reference)).counts.failed).toBe(0);
  });
});

describe("a margin", () => {
  /** Sends again if the answer took from 2.13 s to 2.6 s, and at no other time. */
  const bot = {
    default: ({ venue, clock }) => ({
      async onSignal() {
        const sentAt = clock.monotonicMs();
        await venue.trade(BUY);
        const tookMs = clock.monotonicMs() - sentAt;
        if (tookMs >= 2130 && tookMs <= 2600) await venue.trade(BUY);
      },
    }),
  };
  const cell = cellOf({ venue: { latency: "0s" }, faults: [{ kind: "slow-response" }] });
  const { cellAt } = chooseParameter(cell, "it", undefined);

  it("is found in a window that larger values are past", async () => {
    // Clear: 0 to 2 s by half seconds, then 2.1 s, 2.11 s and 2.12 s.
    const margin = await findMargin(runnerOf(bot).runner, { cellAt, maxMs: 30_000, stepMs: 500 });
    expect([margin.first.ms, margin.passed + margin.spared]).toEqual([2130, 8]);
  });

  it("is not found below the window", async () => {
    const margin = await findMargin(runnerOf(bot).runner, { cellAt, maxMs: 2100, stepMs: 500 });
    expect([margin.first, margin.clearMs]).toEqual([undefined, 2100]);
  });

  it("needs to be told which of several durations to vary", () => {
    const two = cellOf({ faults: [{ kind: "slow-response" }, { kind: "stale-read" }, { kind: "disconnect" }] });
    expect(() => chooseParameter(two, "two", undefined)).toThrow(
      /several.*slow-response.delay, stale-read.lag, disconnect.for/,
    );
    expect(() => chooseParameter(two, "two", "stale-read.lags")).toThrow("the nearest is stale-read.lag");
    expect(chooseParameter(two, "two", "venue.lag.deals").cellAt(7).world.venue.lagMs.deals).toBe(7);
  });
});
