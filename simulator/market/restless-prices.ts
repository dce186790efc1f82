/**
 * Lays lulls, trends and shocks of every length and size over a price, in no fixed order. A random walk keeps one pace,
 * so a signal such as "oversold, yet above its average" may not come in years of it.
 */
import { randomStream } from "../random.ts";
import { overlaid, STEPS_PER_MINUTE } from "./overlay.ts";
import type { PriceSource } from "./price-source.ts";

/** Two months. */
const STEPS = 2 ** 18;
/** At this distance from where it began, in typical moves of a minute, the next episode surely leads back. */
const REACH = 60;
/** The same episodes are also played this many times slower, for bots on longer bars. */
const [SLOW, SLOWEST] = [7, 41];
/** Of the episodes that last one step. */
const SHOCKS = { share: 0.1, times: 16 };

let episodes: Float64Array | undefined;

/** Each lasts from 20 s to 85 minutes, at an eighth of the usual pace up to eight times it. The last ends at 0. */
function drawEpisodes(): Float64Array {
  const random = randomStream("restless", "episodes");
  const offsets = new Float64Array(STEPS + 1);
  for (let step = 0; step < STEPS; ) {
    const steps = Math.min(Math.floor(2 ** (8 * random() ** 2)), STEPS - step);
    const from = offsets[step] as number;
    const direction = (2 * random() - 1) * REACH > from ? 1 : -1;
    const pace = 2 ** (6 * random() - 3) * (steps === 1 && random() < SHOCKS.share ? SHOCKS.times : 1);
    const size = Math.min(REACH, Math.sqrt(steps / STEPS_PER_MINUTE) * pace);
    const move = step + steps < STEPS ? direction * size : -from;
    for (let done = 1; done <= steps; done++) offsets[++step] = from + (move * done) / steps;
  }
  return offsets;
}

/** `movePoints` is the typical move of a minute. */
export function restless(source: PriceSource, movePoints: number): PriceSource {
  episodes ??= drawEpisodes();
  const offsets = episodes;
  function slowed(step: number, times: number): number {
    const place = Math.floor(step / times) % STEPS;
    const [from, to] = [offsets[place] as number, offsets[place + 1] as number];
    return Math.sqrt(times) * (from + ((to - from) * (step % times)) / times);
  }
  const shape = (step: number) => (offsets[step % STEPS] as number) + slowed(step, SLOW) + slowed(step, SLOWEST);
  return overlaid(source, shape, movePoints);
}
