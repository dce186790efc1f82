import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { searchItems } from "../../../reports/digest/notices.ts";
import { formatCell } from "../../../scenarios/format.ts";
import { bare } from "../../../scenarios/generate/generate.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import * as engine from "../../bots/engine.ts";
import { flaw } from "../../bots/flawed/flaw.ts";
import { ReferenceBot } from "../../bots/reference/bot.ts";
import * as reference from "../../bots/reference.ts";
import { openMql5Driver } from "../../drivers/mql5/driver.ts";
import { mismatchOf } from "../../judge/suitability.ts";
import { cellOf } from "../../judge/testing/play.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { spansOf } from "./batches.ts";
import { readCorpus } from "./corpus.ts";
import { watchBehaviour } from "./guide/behaviour.ts";
import { noveltyOf } from "./guide/learnt.ts";
import { play } from "./play.ts";
import { mergeSearches, searchReport } from "./report.ts";
import { search } from "./search.ts";
import { runnerOf } from "./testing/in-process.ts";

const sizes = { short: 1, long: 60, doublings: 1 };
const MARKET = { default: reference.default, supports: ["market", "close"] };

function folder() {
  const dir = mkdtempSync(join(tmpdir(), "fillproof-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return dir;
}

/** A search, with every cell that it ran. */
async function watched(bot, options, runs, more = {}) {
  const { driver, explore, recipe } = runnerOf(bot, options);
  const { run } = driver;
  const cells = [];
  driver.run = (cell, seed) => {
    if (cell !== cells.at(-1)) cells.push(cell);
    return run(cell, seed);
  };
  return { ...(await explore(runs, { sizes: { ...sizes, long: runs }, ...more })), cells, recipe, driver };
}

function reportOf({ findings, lesson }, out, { corpus, shard } = {}) {
  const searched = { findings, lesson, corpus, kinds: [], crashesEverywhere: false, naming: { seed: "1" } };
  return searchReport({ seed: "1", bot: "bot", driver: "direct", ...(shard && { shard }) }, searched, out);
}

describe("a guided search", () => {
  it("makes only scenarios that load back to themselves, suit the bot and keep the user's broker, and none twice", async () => {
    const bot = { default: reference.default, supports: ["market", "pending", "close", "replace"] };
    const { cells, driver, findings } = await watched(bot, { venue: { account: "netting" } }, 200);
    for (const cell of cells) {
      expect(cellsOf(parse(formatCell(cell)), { vocabulary: VOCABULARY })).toEqual([cell]);
      expect([mismatchOf(cell, driver.profile), cell.world.venue.account]).toEqual([undefined, "netting"]);
    }
    expect(new Set(cells.map((cell) => JSON.stringify([cell.world, cell.signals]))).size).toBe(200);
    expect(findings.counts.inconclusive).toBeLessThan(3);
  });

  it("changes only the faults of a user's scenario", async () => {
    const own = cellOf({ duration: "3s", venue: { settleWithin: "4s" } });
    const { cells } = await watched(MARKET, { from: [bare(own, "1")] }, 150);
    for (const cell of cells) {
      expect([cell.signals, cell.world.venue, cell.durationMs]).toEqual([own.signals, own.world.venue, 3000]);
      expect(cellsOf(parse(formatCell(cell)), { vocabulary: VOCABULARY })).toEqual([cell]);
    }
  });

  it("makes the same run N however long it is", async () => {
    const [short, long] = [await watched(MARKET, {}, 50, { sizes }), await watched(MARKET, {}, 90, { sizes })];
    expect(long.cells.slice(0, 50)).toEqual(short.cells);
  });

  it("gives one report and one corpus, whole or in shards", async () => {
    const { explore } = runnerOf(MARKET);
    const [whole, merged] = [folder(), folder()];
    const report = await reportOf(await explore(150, { sizes }), whole);
    const shards = [];
    for (const index of [2, 1]) {
      const shard = { index, count: 2, plan: "" };
      const found = await explore(150, { sizes, shard });
      shards.push(JSON.parse(JSON.stringify(await reportOf(found, folder(), { shard }))));
    }
    expect(await mergeSearches(shards, merged)).toEqual(report);
    expect(readFileSync(join(merged, "corpus.json"), "utf8")).toBe(readFileSync(join(whole, "corpus.json"), "utf8"));
  });

  it("lengthens its batches up to a limit, and leaves no run out", () => {
    const spans = [...spansOf({ short: 2, long: 10, doublings: 1 }, 500)];
    expect(spans.map(({ count }) => count)).toEqual([
      ...Array(20).fill(2),
      ...Array(8).fill(10),
      ...Array(19).fill(20),
    ]);
    expect(spans.at(-1).first).toBe(481);
  });

  it("does not let a common failure hide a rare one with the same check and cause", async () => {
    class TwoMistakes extends ReferenceBot {
      wasRequoted = false;

      classify(answer) {
        const code = answer.ok ? answer.value.retcode : answer.failure.status;
        this.wasRequoted ||= code === 10004;
        return code === 10012 || (!answer.ok && code >= 500 && this.wasRequoted) ? "retry" : super.classify(answer);
      }
    }
    const timeout = { kind: "timeout", executes: true };
    const cells = [
      [timeout, { kind: "comment-rewrite" }],
      [{ kind: "rate-limit" }, { ...timeout, nth: 2 }],
      [{ kind: "requote" }, { kind: "http-error", executes: true, nth: 2 }],
    ].map((faults) => bare(cellOf({ faults }), "1"));
    const space = { runs: 3, sizes: { ...sizes, short: 3 }, sourceOf: () => cells };
    const { runner } = runnerOf(flaw("", TwoMistakes));
    const found = await search(runner, space, { shrinking: { tries: 200 }, tellsApart: true });
    const { failures } = (await reportOf(found, folder())).search;
    expect(failures.map(({ check, count, needs }) => [check, count, needs])).toEqual([
      ["duplicate-fill", 2, ["timeout"]],
      ["duplicate-fill", 1, ["http-error", "requote"]],
    ]);
  });
});

describe("behaviour", () => {
  async function behaviourOf(faults, bot = reference, isEngine = false) {
    const { judgement, run } = await play(runnerOf(bot, { isEngine }).driver, cellOf({ faults }), { seed: "1" });
    const ids = new Set();
    watchBehaviour(judgement.ledger, run.marks, (id) => ids.add(id));
    return ids;
  }

  it("tells apart the order in which troubles came, but not how long they took", async () => {
    const requote = (nth) => ({ kind: "requote", nth });
    const limit = (nth, retryAfter) => ({ kind: "rate-limit", nth, retryAfter });
    const first = await behaviourOf([requote(1), limit(2, "1s")]);
    expect(await behaviourOf([requote(1), limit(2, "2s")])).toEqual(first);
    expect(await behaviourOf([limit(1, "1s"), requote(2)])).not.toEqual(first);
  });

  it("includes the branches that the engine took", async () => {
    const { driver } = runnerOf(engine, { isEngine: true });
    const branches = async (faults) => (await driver.run(cellOf({ faults }), "1")).marks.map(({ id }) => id);
    expect(await branches([{ kind: "crash" }])).toContain("an unsettled order is resumed");
    expect(await branches([{ kind: "requote" }])).toEqual(["retry"]);
  });

  it("includes the branches that an Expert Advisor took, and not those of the library", async () => {
    const bot = join(folder(), "a.mq5");
    const trade = "if (done) return; done = true; if (!trade.Buy(0.1)) Print(1);";
    writeFileSync(bot, `#include <Trade/Trade.mqh>\nCTrade trade; bool done; void OnTick() { ${trade} }`);
    const driver = await openMql5Driver({ bot, driver: "mql5", expert: { symbol: "EURUSD", timeframe: "M1" } });
    const branches = async (faults) =>
      (await driver.run(cellOf({ signals: [], duration: "10s", settle: "0s", faults }), "1")).marks;
    expect(await branches([])).toHaveLength(1);
    expect(await branches([{ kind: "timeout" }])).toHaveLength(2);
  });

  it.each([
    [
      [7, 3, 8, 95],
      undefined,
      "2 behaviours seen; 1 first showed in the last 10 runs, so a longer search would see more",
    ],
    [[7, 3, 8, 60], undefined, "2 behaviours seen; nothing new since run 60"],
    [[7, 3, 8, 95], [8, 9], "2 behaviours seen, 1 of them new to the corpus; nothing new since run 3"],
  ])("is reported as still turning up or not: %j", (firstRuns, known, text) => {
    const counts = { runs: 100, dishonest: 0, inconclusive: 0, faultsFired: {}, statesReached: {} };
    const behaviours = noveltyOf({ firstRuns, samples: [] }, 100, known);
    expect(searchItems({ ...counts, reruns: { compared: 0, mismatches: [] }, behaviours }).at(-1).text).toBe(text);
  });
});

describe("a corpus", () => {
  async function saved(bot, options = {}, runs = 100) {
    const first = await watched(bot, options, runs);
    const out = folder();
    await reportOf(first, out);
    return { ...first, path: join(out, "corpus.json") };
  }

  it.each([[{}], [{ from: [bare(cellOf({}), "1")] }]])(
    "is gone on from, and loses nothing in a short search",
    async (options) => {
      const { path, recipe, driver } = await saved(MARKET, options);
      const corpus = readCorpus(path, { ...recipe, seed: "2" }, driver.profile);
      expect([corpus.unsuited, corpus.cells.length > 20]).toEqual([0, true]);
      const next = await watched(MARKET, { ...options, seed: "2" }, 16, { corpus });
      expect([next.cells[0], next.cells[8]]).toEqual(corpus.cells.slice(0, 2));
      const out = folder();
      const { behaviours } = (await reportOf(next, out, { corpus })).search;
      expect(behaviours.growth.at(-1).count).toBeLessThan(behaviours.seen);
      const kept = readCorpus(join(out, "corpus.json"), recipe, driver.profile);
      expect(kept.scenarios).toEqual(expect.arrayContaining(corpus.scenarios.slice(2)));
      expect(kept.behaviours).toEqual(expect.arrayContaining(corpus.behaviours));
    },
  );

  it("begins with the last search's failure", async () => {
    class Deaf extends ReferenceBot {
      classify(answer) {
        return answer.ok && answer.value.retcode === 10012 ? "retry" : super.classify(answer);
      }
    }
    const bot = flaw("", Deaf);
    const { path, recipe, driver } = await saved(bot, {}, 60);
    const corpus = readCorpus(path, recipe, driver.profile);
    expect((await watched(bot, { seed: "2" }, 1, { corpus })).findings.counts.failed).toBe(1);
  });

  it("leaves out what this search could not have made, and refuses what is no corpus", async () => {
    const { path, recipe, driver } = await saved(MARKET);
    const read = (changes, profile = driver.profile) => readCorpus(path, { ...recipe, ...changes }, profile);
    const narrow = read(
      { venue: { account: "netting" }, unreachableFaults: ["crash"] },
      { ...driver.profile, supports: ["market"] },
    );
    expect([narrow.unsuited > 0, narrow.cells.length > 0]).toEqual([true, true]);
    for (const { world, signals } of narrow.cells) {
      const words = [
        world.venue.account,
        ...world.faults.map(({ kind }) => kind),
        ...signals.map(({ action }) => action),
      ];
      expect(words.filter((word) => ["hedging", "crash", "close"].includes(word))).toEqual([]);
    }
    expect(read({ from: [bare(cellOf({}), "1")] })).toMatchObject({ cells: [], behaviours: [] });

    const text = readFileSync(path, "utf8");
    writeFileSync(path, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    expect(read({}).unsuited).toBe(0);
    for (const [bad, cause] of [
      [text.slice(0, 300), "cut short"],
      ['{"version":1}', "not a corpus"],
      [text.replace('"kind":"', '"kind":"x'), "mistake in scenario 1"],
    ]) {
      writeFileSync(path, bad);
      expect(() => read({})).toThrow(cause);
    }
  });
});
