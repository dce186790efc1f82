import type { Counts, Distribution } from "../../../reports/report.ts";

/** Durations up to this are kept to the millisecond; longer ones to four digits, rounded up, which bounds memory. */
const EXACT_UP_TO_MS = 10_000;

export interface Histogram {
  /** How many times each duration was seen. */
  readonly counts: Record<number, number>;
  max: number;
}

export function emptyHistogram(): Histogram {
  return { counts: {}, max: 0 };
}

export function addDuration(histogram: Histogram, durationMs: number): void {
  let step = 1;
  while (durationMs > EXACT_UP_TO_MS * step) step *= 10;
  const bucket = Math.ceil(durationMs / step) * step;
  histogram.counts[bucket] = (histogram.counts[bucket] ?? 0) + 1;
  if (durationMs > histogram.max) histogram.max = durationMs;
}

export function addHistogram(into: Histogram, other: Histogram): void {
  for (const key in other.counts) {
    const bucket = Number(key);
    into.counts[bucket] = (into.counts[bucket] ?? 0) + (other.counts[bucket] ?? 0);
  }
  into.max = Math.max(into.max, other.max);
}

export function countsOf({ counts, max }: Histogram): Counts {
  return Object.entries(counts)
    .map(([bucket, count]) => [Math.min(Number(bucket), max), count] as const)
    .sort(([a], [b]) => a - b);
}

export function distributionOf(histogram: Histogram): Distribution {
  const counts = countsOf(histogram);
  const count = counts.reduce((sum, [, times]) => sum + times, 0);
  const nearestRank = (percent: number): number | null => {
    let rank = Math.ceil((percent * count) / 100);
    for (const [value, times] of counts) {
      rank -= times;
      if (rank <= 0) return value;
    }
    return null;
  };
  return { count, p50: nearestRank(50), p95: nearestRank(95), p99: nearestRank(99), max: nearestRank(100) };
}
