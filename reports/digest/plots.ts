/** The numbers behind the plots, which the viewer draws in characters and the HTML in SVG. */
import type { History } from "../../simulator/history.ts";
import type { Counts, Distribution } from "../report.ts";
import { counted, duration } from "../text/quantities.ts";

/** Upper ends, inclusive. Ambiguity runs from one round trip to the whole run, so the steps grow. */
const BUCKET_ENDS_MS = [
  50,
  100,
  200,
  500,
  1e3,
  2e3,
  5e3,
  1e4,
  2e4,
  6e4,
  12e4,
  3e5,
  6e5,
  36e5,
  Number.POSITIVE_INFINITY,
];

export interface Bucket {
  readonly label: string;
  readonly count: number;
  /** The percentiles that fall in it. */
  readonly marks: readonly string[];
}

/** From the first bucket with anything in it to the last. */
export function histogramOf(counts: Counts, distribution: Distribution): Bucket[] {
  const buckets = BUCKET_ENDS_MS.map((end, index) => {
    const start = BUCKET_ENDS_MS[index - 1] ?? -1;
    const holds = (ms: number | null): boolean => ms !== null && ms > start && ms <= end;
    return {
      label: Number.isFinite(end) ? `≤ ${duration(end)}` : `> ${duration(start)}`,
      count: counts.reduce((sum, [ms, count]) => sum + (holds(ms) ? count : 0), 0),
      marks: (["p50", "p95", "p99"] as const).filter((name) => holds(distribution[name])),
    };
  });
  const used = ({ count }: Bucket): boolean => count > 0;
  return buckets.slice(buckets.findIndex(used), buckets.findLastIndex(used) + 1);
}

export function ambiguityPhrase({ count, p50, p95, p99, max }: Distribution): string {
  if (max === null) return "No intent was ever uncertain.";
  const parts = Object.entries({ p50, p95, p99, max }).map(([name, ms]) => `${name} ${duration(ms ?? 0)}`);
  return `${counted(count, "intent")} stayed unknown for: ${parts.join(", ")}`;
}

export const BREAKER_LEVELS = ["closed", "half-open", "open"] as const;

export interface Gauge {
  readonly name: "Breaker" | "Tokens" | "Queue depth";
  /** Each reading holds until the next. The breaker's are indexes into `BREAKER_LEVELS`. */
  readonly readings: readonly (readonly [atMs: number, value: number])[];
  readonly top: number;
}

/** The plots end a little after the last reading, not with the minutes of quiet that end a run. */
export function gaugesOf(history: History): { readonly gauges: readonly Gauge[]; readonly endMs: number } {
  const notes = history.flatMap((event) =>
    event.type === "note" && event.note.gauges ? [{ at: event.at, ...event.note.gauges }] : [],
  );
  const gauge = (
    name: Gauge["name"],
    read: (note: (typeof notes)[number]) => number | undefined,
    least: number,
  ): Gauge => {
    const readings = notes.flatMap((note) => {
      const value = read(note);
      return value !== undefined && Number.isFinite(value) && value >= 0 ? [[note.at, value] as const] : [];
    });
    return { name, readings, top: readings.reduce((top, [, value]) => Math.max(top, Math.ceil(value)), least) };
  };
  const gauges = [
    gauge("Breaker", ({ breaker }) => breaker && BREAKER_LEVELS.indexOf(breaker), BREAKER_LEVELS.length - 1),
    gauge("Tokens", ({ tokens }) => tokens, 1),
    gauge("Queue depth", ({ queueDepth }) => queueDepth, 1),
  ];
  const endMs = Math.max(100, Math.ceil((notes.at(-1)?.at ?? 0) * 1.05));
  return { gauges: gauges.filter(({ readings }) => readings.length > 0), endMs };
}
