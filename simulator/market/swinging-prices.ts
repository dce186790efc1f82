/**
 * From one moment on, a price only swings around where it then stood: narrowly at first, and wider each time. What a bot
 * opened at that moment stays open for as long as it can, while every level near it is crossed again and again.
 */
import { MINUTE_MS } from "./calendar.ts";
import { overlaid, STEP_MS } from "./overlay.ts";
import type { PriceSource } from "./price-source.ts";

/** By the last of these it goes over 40 typical moves each way. Later ones are no wider. */
export const WIDENING_SWINGS = 18;
const FIRST_WIDTH = 0.5;
const WIDENING = 1.3;
/** Widths are for a swing of this length. A longer one goes further, as a random walk would. */
export const USUAL_SWING_MS = 6 * MINUTE_MS;
/** So that no bar is flat. */
const RIPPLE = [0, 0.3, -0.2, 0.1, -0.3, 0.2, -0.1];

export interface Swings {
  readonly fromAt: number;
  /** From one turn to the next. */
  readonly swingMs: number;
  /** The typical move of a minute. */
  readonly movePoints: number;
}

function heldFrom(source: PriceSource, fromAt: number): PriceSource {
  const bid = source.bidAt(fromAt);
  return {
    bidAt: (at) => (at < fromAt ? source.bidAt(at) : bid),
    spreadAt: (at) => source.spreadAt(at),
    tickAt: (at) => source.tickAt(at),
    tickAfter: (at) => source.tickAfter(at),
    countTicks: (from, to) => source.countTicks(from, to),
    stretch: (extremes, from, to) => source.stretch(extremes, Math.min(from, fromAt), Math.min(to, fromAt)),
    nextExit: (at, band, minSpread) => (at < fromAt ? source.nextExit(at, band, minSpread) : Infinity),
  };
}

function turn(count: number): number {
  return count === 0 ? 0 : (-1) ** count * FIRST_WIDTH * WIDENING ** (Math.min(count, WIDENING_SWINGS) - 1);
}

export function swinging(source: PriceSource, { fromAt, swingMs, movePoints }: Swings): PriceSource {
  const scale = Math.sqrt(swingMs / USUAL_SWING_MS);
  function shape(step: number): number {
    const swings = (step * STEP_MS - fromAt) / swingMs;
    if (swings <= 0) return 0;
    const done = Math.floor(swings);
    const ripple = RIPPLE[step % RIPPLE.length] as number;
    return ripple + scale * (turn(done) + (turn(done + 1) - turn(done)) * (swings - done));
  }
  return overlaid(heldFrom(source, fromAt), shape, movePoints);
}
