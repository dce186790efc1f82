import { expect, test } from "vitest";
import { DEFAULT_START_MS } from "../../defaults.ts";
import { BUY, bench, fault } from "../../testing/bench.ts";

const HOUR_MS = 3_600_000;

test("comment-rewrite overwrites one order's tags but for the magic number", () => {
  const run = bench([fault("comment-rewrite", { comment: "x" })]);
  for (const comment of ["one", "two"]) run.trade({ ...BUY, comment, clientId: comment, magic: 7 });
  const deals = run.read("deals").value?.map(({ comment, clientId, magic }) => [comment, clientId, magic]);
  expect(deals).toEqual([
    ["x", undefined, 7],
    ["two", "two", 7],
  ]);
  expect(run.fired()).toEqual(["comment-rewrite"]);
});

test("key-expiry makes a repeat a second order, and fires only then", () => {
  const run = bench([fault("key-expiry", { delayMs: 150 })], { idempotency: "keyed" });
  run.trade(BUY, "k");
  expect(run.trade(BUY, "k").value?.replayed).toBe(true);
  expect(run.fired()).toEqual([]);
  run.trade(BUY, "k");
  expect([run.dealt(), run.fired()]).toEqual([[1, 1], ["key-expiry"]]);
});

test("clock-skew puts the broker's clock off from the start", () => {
  const run = bench([fault("clock-skew", { byMs: HOUR_MS })], { timeZoneMs: 0 });
  expect(run.read("health", undefined).value?.serverTimeMs).toBe(DEFAULT_START_MS + HOUR_MS + 10);
  expect(run.simulation.botWallMs()).toBe(DEFAULT_START_MS + 100);
  expect(run.fired()).toEqual(["clock-skew"]);
});

test("clock-skew makes the bot's wall clock jump", () => {
  const run = bench([fault("clock-skew", { byMs: -HOUR_MS, clock: "bot" }, { atMs: 50 })]);
  expect(run.simulation.botWallMs()).toBe(DEFAULT_START_MS);
  run.pass(100);
  expect(run.simulation.botWallMs()).toBe(DEFAULT_START_MS + 100 - HOUR_MS);
  expect(run.fired()).toEqual(["clock-skew"]);
});

test("duplicate-signal counts signals", () => {
  const run = bench([
    fault("duplicate-signal", { delayMs: 7 }, { nth: 2 }),
    fault("duplicate-signal", { delayMs: 0 }, { signal: "s3" }),
  ]);
  expect(["s1", "s2", "s3", "s4"].map((id) => run.announce(id))).toEqual([[], [7], [0], []]);
});
