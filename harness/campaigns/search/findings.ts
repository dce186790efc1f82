/** What runs have shown. Plain JSON, which adds up to the same however the runs are divided and ordered. */
import { DURATIONS } from "../../judge/metrics/counters.ts";
import type { Histogram } from "../../judge/metrics/histogram.ts";
import { addTally, emptyTally, type Tally } from "../../judge/metrics/tally.ts";
import type { Failure } from "./play.ts";

/** Like failures, and the earliest of them. */
export interface Group {
  readonly count: number;
  readonly firstRun: number;
  readonly failure: Failure;
}

interface Remark {
  readonly run: number;
  readonly text: string;
}

/** The key of the group whose one failure is a bot that held its thread. It cannot be run again, or shrunk. */
export const STUCK = "stuck";

/** The ids of the crashes that `--crash-everywhere` adds, by which they are counted. */
export const FIRST_CRASH = "first-crash";
export const SECOND_CRASH = "second-crash";

const COUNTS = ["runs", "dishonest", "inconclusive", "failed", "reruns", "firstCrashes", "secondCrashes"] as const;
const MISMATCHES_KEPT = 5;

export interface Findings {
  readonly counts: Record<(typeof COUNTS)[number], number>;
  readonly tally: Tally;
  readonly faultsFired: Record<string, number>;
  readonly statesReached: Record<string, number>;
  readonly groups: Record<string, Group>;
  /** The highest number among its runs. */
  lastRun?: number;
  /** The earliest reruns that differed. */
  mismatches: Remark[];
  /** Why the earliest inconclusive run was so. */
  doubt?: Remark;
}

export function noFindings(): Findings {
  const counts = Object.fromEntries(COUNTS.map((name) => [name, 0])) as Findings["counts"];
  return { counts, tally: emptyTally(), faultsFired: {}, statesReached: {}, groups: {}, mismatches: [] };
}

export function addCount(counts: Record<string, number>, name: string, count = 1): void {
  counts[name] = (counts[name] ?? 0) + count;
}

export function addGroup(groups: Record<string, Group>, key: string, group: Group): void {
  const known = groups[key];
  const earliest = known && known.firstRun < group.firstRun ? known : group;
  groups[key] = { ...earliest, count: group.count + (known?.count ?? 0) };
}

/**
 * Rounds the durations of each split up to two digits. There are some 300 such histograms, and to the millisecond they
 * would go on growing for millions of runs, in every message from a worker and in the thread that adds them up.
 */
export function coarsen({ splits }: Tally): void {
  for (const counters of Object.values(splits).flatMap((split) => Object.values(split))) {
    for (const name of DURATIONS) {
      const counts: Histogram["counts"] = {};
      for (const [bucket, count] of Object.entries(counters[name].counts)) {
        const step = 10 ** Math.max(0, bucket.length - 2);
        const rounded = Math.ceil(Number(bucket) / step) * step;
        counts[rounded] = (counts[rounded] ?? 0) + count;
      }
      Object.assign(counters[name], { counts });
    }
  }
}

export function addFindings(into: Findings, other: Findings): void {
  for (const field of ["counts", "faultsFired", "statesReached"] as const) {
    for (const [name, count] of Object.entries(other[field])) addCount(into[field], name, count);
  }
  addTally(into.tally, other.tally);
  for (const [key, group] of Object.entries(other.groups)) addGroup(into.groups, key, group);
  into.mismatches = [...into.mismatches, ...other.mismatches].sort((a, b) => a.run - b.run).slice(0, MISMATCHES_KEPT);
  if (other.lastRun) into.lastRun = Math.max(into.lastRun ?? 0, other.lastRun);
  if (other.doubt && !(into.doubt && into.doubt.run < other.doubt.run)) into.doubt = other.doubt;
}
