import type { Clock } from "../../ports/index.ts";
import type { ThrottleSettings } from "../../settings.ts";

/** One request for leave to send. */
export interface ThrottleEntry {
  readonly id: string;
  readonly symbol?: string;
  /** Higher goes first. The default is 0. */
  readonly priority?: number;
  /** How long it may wait, in place of the throttle's own `ttlMs`. */
  readonly ttlMs?: number;
  /** With `refuseSimilar`, an entry is refused while another of the same likeness waits. */
  readonly likeness?: string;
  /** It waits its turn even if the queue is full. */
  readonly essential?: boolean;
  /** Called as its turn comes. Returning false vetoes it, and spends no token. */
  readonly onRelease?: () => boolean;
}

/** Only `granted` is leave to send. `dry-run` is what `granted` becomes in a dry run. */
export type ThrottleOutcome = "granted" | "dry-run" | "queue-full" | "similar" | "expired" | "cancelled" | "vetoed";

export interface ThrottleCounters {
  /** Entries granted. */
  dispatched: number;
  /** Entries granted after a wait in the queue, and how long they waited. */
  waits: number;
  totalWaitMs: number;
  maxWaitMs: number;
  /** Entries that ended any other way. */
  drops: number;
  /** Dispatches reported to `recordFailure`. */
  failures: number;
}

export interface ThrottleStatus extends Readonly<ThrottleCounters> {
  readonly tokens: number;
  readonly capacity: number;
  readonly perSecond: number;
  readonly depth: number;
  readonly nextTokenMs: number;
  /** What is left of a `Retry-After`. */
  readonly pausedMs: number;
  readonly dispatchedLastMinute: number;
}

/** What to store for the tokens and counters to survive a restart. */
export interface ThrottleSnapshot extends Readonly<ThrottleCounters> {
  readonly tokens: number;
  readonly pausedMs: number;
  readonly wallMs: number;
}

export interface ThrottleOptions extends Partial<ThrottleSettings> {
  readonly clock: Clock;
  readonly dryRun?: boolean;
  readonly restore?: ThrottleSnapshot;
}
