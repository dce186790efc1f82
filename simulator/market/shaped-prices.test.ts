import { describe, expect, test } from "vitest";
import { restless } from "./restless-prices.ts";
import { SeededWalk, TICK_MS } from "./seeded-walk.ts";
import { swinging } from "./swinging-prices.ts";

const MINUTE_MS = 60_000;
const walk = () => new SeededWalk({ key: 1, startPoints: 110_000, spreadPoints: 10, volatilityPoints: 10 });
const swings = swinging(walk(), { fromAt: 10 * MINUTE_MS, swingMs: 6 * MINUTE_MS, movePoints: 1000 });

describe.each([
  ["restless", restless(walk(), 10)],
  ["swinging", swings],
])("%s prices", (_, prices) => {
  test.each([
    [-MINUTE_MS, MINUTE_MS],
    [9 * MINUTE_MS + 500, 12 * MINUTE_MS],
    [-30 * MINUTE_MS, 300 * MINUTE_MS],
  ])("have the extremes of their ticks from %i to %i", (from, to) => {
    const bids = Array.from({ length: (to - from) / TICK_MS + 1 }, (_, tick) => prices.bidAt(from + tick * TICK_MS));
    const extremes = { low: Infinity, high: -Infinity };
    prices.stretch(extremes, from, to);
    expect(extremes).toEqual({ low: Math.min(...bids), high: Math.max(...bids) });
  });
});

test("swings leave the price alone until they begin, and then turn on each side of it, 1.3 times as far each time", () => {
  const away = (minute) => swings.bidAt(minute * MINUTE_MS) - walk().bidAt(Math.min(minute, 10) * MINUTE_MS);
  expect([away(5), away(10)]).toEqual([0, 0]);
  // The ripple is at most 0.3 moves.
  for (const turn of [1, 2, 9, 18]) {
    expect(Math.abs(away(10 + 6 * turn) - (-1) ** turn * 500 * 1.3 ** (turn - 1))).toBeLessThanOrEqual(301);
  }
});
