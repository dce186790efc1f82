/** Lays a shape over a price, in steps of 20 s. The history before the run stays as it was. */
import { MINUTE_MS } from "./calendar.ts";
import type { Band, Extremes, PriceSource } from "./price-source.ts";

export const STEP_MS = 20_000;
export const STEPS_PER_MINUTE = MINUTE_MS / STEP_MS;

/** How far the price is moved at each step from 0 on, in typical moves of a minute. */
export type Shape = (step: number) => number;

function stepAfter(at: number): number {
  return Math.max(0, (Math.floor(at / STEP_MS) + 1) * STEP_MS);
}

/** `movePoints` is the typical move of a minute. */
export function overlaid(source: PriceSource, shape: Shape, movePoints: number): PriceSource {
  const offsetAt = (at: number): number => (at < 0 ? 0 : Math.round(movePoints * shape(Math.floor(at / STEP_MS))));

  /** A bar's tick volume grows with the pace of its move, as a real one's does. Many bots wait for it to rise. */
  function busynessAt(at: number): number {
    const step = Math.floor(at / STEP_MS);
    return at < 0 ? 1 : 1 + Math.round(STEPS_PER_MINUTE * Math.abs(shape(step + 1) - shape(step)));
  }

  function stretchStep(extremes: Extremes, start: number, to: number): void {
    const offset = offsetAt(start);
    const plain = { low: extremes.low - offset, high: extremes.high - offset };
    source.stretch(plain, start, Math.min(to, stepAfter(start) - 1));
    extremes.low = plain.low + offset;
    extremes.high = plain.high + offset;
  }

  /** A day has thousands of steps, and few of them are moved far enough to hold its high or its low. */
  function stretchMany(extremes: Extremes, from: number, to: number): void {
    const plain = { low: Infinity, high: -Infinity };
    source.stretch(plain, from, to);
    const [lowest, highest] = [
      { start: from, offset: Infinity },
      { start: from, offset: -Infinity },
    ];
    for (let start = from; start <= to; start = stepAfter(start)) {
      const offset = offsetAt(start);
      if (offset < lowest.offset) [lowest.start, lowest.offset] = [start, offset];
      if (offset > highest.offset) [highest.start, highest.offset] = [start, offset];
    }
    stretchStep(extremes, lowest.start, to);
    stretchStep(extremes, highest.start, to);
    for (let start = from; start <= to; start = stepAfter(start)) {
      const offset = offsetAt(start);
      if (plain.low + offset < extremes.low || plain.high + offset > extremes.high) stretchStep(extremes, start, to);
    }
  }

  return {
    bidAt: (at) => source.bidAt(at) + offsetAt(at),
    spreadAt: (at) => source.spreadAt(at),
    tickAt: (at) => source.tickAt(at),
    tickAfter: (at) => source.tickAfter(at),
    countTicks(from: number, to: number) {
      let count = 0;
      for (let start = from; start <= to; start = stepAfter(start)) {
        count += busynessAt(start) * source.countTicks(start, Math.min(to, stepAfter(start) - 1));
      }
      return count;
    },
    stretch(extremes: Extremes, from: number, to: number) {
      if (to < 0) source.stretch(extremes, from, to);
      else if (to - from > 10 * MINUTE_MS) stretchMany(extremes, from, to);
      else for (let start = from; start <= to; start = stepAfter(start)) stretchStep(extremes, start, to);
    },
    nextExit(at: number, { bidLow, bidHigh, askLow, askHigh }: Band, minSpread: number) {
      const offset = offsetAt(at);
      const band = {
        bidLow: bidLow - offset,
        bidHigh: bidHigh - offset,
        askLow: askLow - offset,
        askHigh: askHigh - offset,
      };
      return Math.min(source.nextExit(at, band, minSpread), stepAfter(at));
    },
  };
}
