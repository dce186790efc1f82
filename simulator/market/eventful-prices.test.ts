import { expect, test } from "vitest";
import { eventful } from "./eventful-prices.ts";
import { SeededWalk, TICK_MS } from "./seeded-walk.ts";

const walk = () => new SeededWalk({ key: 1, startPoints: 110_000, spreadPoints: 10, volatilityPoints: 10 });
const prices = eventful(walk(), 10);
const bidsOf = (from, to) =>
  Array.from({ length: (to - from) / TICK_MS + 1 }, (_, tick) => prices.bidAt(from + tick * TICK_MS));

test("the history before the run is the plain walk's, and the first 70 minutes gain 70 typical moves on it", () => {
  expect(prices.bidAt(-500)).toBe(walk().bidAt(-500));
  expect(prices.bidAt(70 * 60_000) - walk().bidAt(70 * 60_000)).toBe(700);
});

test.each([
  [-60_000, 60_000],
  [4_100_500, 4_700_000],
])("the extremes from %i to %i are those of the ticks", (from, to) => {
  const extremes = { low: Infinity, high: -Infinity };
  prices.stretch(extremes, from, to);
  expect(extremes).toEqual({ low: Math.min(...bidsOf(from, to)), high: Math.max(...bidsOf(from, to)) });
});

test("no tick leaves a band before the time that nextExit gives", () => {
  const band = { bidLow: -Infinity, bidHigh: prices.bidAt(0) + 100, askLow: -Infinity, askHigh: Infinity };
  let at = 0;
  while (prices.bidAt(at) < band.bidHigh) at = prices.nextExit(at, band, 0);
  expect(bidsOf(0, at).findIndex((bid) => bid >= band.bidHigh)).toBe(at / TICK_MS);
});

test("a minute's volume is the plain 120 ticks, and as many again for each typical move that is laid over it", () => {
  const volumeOf = (minute) => prices.countTicks(minute * 60_000, (minute + 1) * 60_000 - 1);
  expect([-1, 0, 70].map(volumeOf)).toEqual([120, 240, 480]);
});
