import { randomStream } from "../random.ts";
import type { VenueProfile } from "../world.ts";

/**
 * Draws one-way latencies. Trades, reads and events each have a stream, and each draws the same number of
 * times whatever befalls it, so that the nth of each takes as long with a fault as without.
 */
export function latencies(seed: string, traffic: string, { minMs, maxMs }: VenueProfile["latency"]): () => number {
  if (minMs === maxMs) return () => minMs;
  const random = randomStream(seed, traffic);
  return () => minMs + Math.floor(random() * (maxMs - minMs + 1));
}
