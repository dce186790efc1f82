/** Lays trends, sharp pullbacks, ranges and gaps over a price. A random walk seldom has them, and many bots wait for them. */
import { overlaid, STEPS_PER_MINUTE } from "./overlay.ts";
import type { PriceSource } from "./price-source.ts";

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

/** `volatilityPoints` is the price's typical move in a minute. */
export function eventful(source: PriceSource, volatilityPoints: number): PriceSource {
  return overlaid(source, (step) => OFFSETS[step % OFFSETS.length] as number, volatilityPoints);
}
