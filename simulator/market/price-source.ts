/** Levels, in points, at or beyond which someone wants to be woken. A side that nobody watches is infinite. */
export interface Band {
  bidLow: number;
  bidHigh: number;
  askLow: number;
  askHigh: number;
}

export interface Extremes {
  low: number;
  high: number;
}

/**
 * A price as a function of run time, in whole points, the same whoever asks and in whatever order.
 * Negative times are the history before the run. Spans include both ends.
 */
export interface PriceSource {
  bidAt(at: number): number;
  spreadAt(at: number): number;
  /** The time of the last tick at or before `at`. */
  tickAt(at: number): number;
  tickAfter(at: number): number;
  countTicks(from: number, to: number): number;
  /** Widens `extremes` to hold every bid of the span. */
  stretch(extremes: Extremes, from: number, to: number): void;
  /** A time after `at` that is no later than the first tick outside the band; infinite if there is none. */
  nextExit(at: number, band: Band, minSpread: number): number;
}
