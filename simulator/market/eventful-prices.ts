/** Lays trends, sharp pullbacks, ranges and gaps over a price. A random walk seldom has them, and many bots wait for them. */
import { MINUTE_MS } from "./calendar.ts";
import type { Band, Extremes, PriceSource } from "./price-source.ts";

const STEP_MS = 20_000;
const STEPS_PER_MINUTE = MINUTE_MS / STEP_MS;

/** How many minutes each lasts, and how far it moves in all, in typical moves of a minute. Each starts where the last ended. */
type Episode = readonly [minutes: number, move: number];

const GAP_MINUTES = 1 / STEPS_PER_MINUTE;
const TREND_WITH_PULLBACKS: readonly Episode[] = [
  [70, 70],
  [5, -14],
  [30, 35],
  [2, -12],
  [3, 16],
  [25, 20],
  [14, -22],
  [20, 25],
];
const RANGE: readonly Episode[] = [
  [9, -8],
  [9, 8],
  [9, -8],
  [9, 8],
  [9, -8],
  [9, 8],
  [40, 0],
];
const SPIKES_AND_GAPS: readonly Episode[] = [
  [1, 9],
  [2, -16],
  [18, 0],
  [GAP_MINUTES, 14],
  [21 - GAP_MINUTES, -8],
  [6, 22],
  [12, -18],
];
const RISE = [...TREND_WITH_PULLBACKS, ...RANGE, ...SPIKES_AND_GAPS];
const FALL = RISE.map(([minutes, move]): Episode => [minutes, -move]);

/** Several rises outweigh the falls between them, so that daily bars trend too. It ends where it began. */
const CYCLE = [RISE, RISE, FALL, RISE, RISE, FALL, RISE, FALL, FALL, RISE, FALL, FALL].flat();

function offsetsOf(episodes: readonly Episode[]): number[] {
  const offsets = [0];
  for (const [minutes, move] of episodes) {
    const steps = Math.round(minutes * STEPS_PER_MINUTE);
    for (let step = 0; step < steps; step++) offsets.push((offsets.at(-1) as number) + move / steps);
  }
  return offsets.slice(0, -1);
}

const OFFSETS = offsetsOf(CYCLE);

/** A bar's tick volume grows with the pace of its move, as a real one's does. Many bots wait for it to rise. */
function busynessAt(at: number): number {
  if (at < 0) return 1;
  const offsetOf = (step: number) => OFFSETS[step % OFFSETS.length] as number;
  const step = Math.floor(at / STEP_MS);
  return 1 + Math.round(STEPS_PER_MINUTE * Math.abs(offsetOf(step + 1) - offsetOf(step)));
}

/** The history before the run stays as it was. `volatilityPoints` is the price's typical move in a minute. */
export function eventful(source: PriceSource, volatilityPoints: number): PriceSource {
  const offsetAt = (at: number): number =>
    at < 0 ? 0 : Math.round(volatilityPoints * (OFFSETS[Math.floor(at / STEP_MS) % OFFSETS.length] as number));
  const stepAfter = (at: number): number => Math.max(0, (Math.floor(at / STEP_MS) + 1) * STEP_MS);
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
      for (let start = from; start <= to; start = stepAfter(start)) {
        const offset = offsetAt(start);
        const plain = { low: extremes.low - offset, high: extremes.high - offset };
        source.stretch(plain, start, Math.min(to, stepAfter(start) - 1));
        extremes.low = plain.low + offset;
        extremes.high = plain.high + offset;
      }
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
