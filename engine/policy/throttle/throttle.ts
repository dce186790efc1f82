import type { Clock, Timer } from "../../ports/index.ts";
import { resolveSettings, type ThrottleSettings } from "../../settings.ts";
import { TokenBucket } from "./bucket.ts";
import type {
  ThrottleCounters,
  ThrottleEntry,
  ThrottleOptions,
  ThrottleOutcome,
  ThrottleSnapshot,
  ThrottleStatus,
} from "./contract.ts";
import { PriorityQueue } from "./queue.ts";

interface Waiting {
  readonly entry: ThrottleEntry;
  readonly sinceMs: number;
  readonly settle: (outcome: ThrottleOutcome) => void;
  expiry?: Timer;
}

const MINUTE_MS = 60_000;
const UNUSED: ThrottleSnapshot = {
  tokens: Infinity,
  pausedMs: 0,
  wallMs: 0,
  dispatched: 0,
  waits: 0,
  totalWaitMs: 0,
  maxWaitMs: 0,
  drops: 0,
  failures: 0,
};

/** A token bucket with a priority queue in front of it. It holds timers only while something waits. */
export class Throttle {
  private readonly clock: Clock;
  private readonly dryRun: boolean;
  private readonly bucket: TokenBucket;
  private readonly symbolBuckets = new Map<string, TokenBucket>();
  private readonly queue = new PriorityQueue<Waiting>();
  private readonly counters: ThrottleCounters;
  private dispatchTimesMs: number[] = [];
  private settings: ThrottleSettings;
  private pausedUntilMs: number;
  private timer: Timer | undefined;
  private asking = false;

  constructor({ clock, dryRun = false, restore, ...throttle }: ThrottleOptions) {
    this.clock = clock;
    this.dryRun = dryRun;
    this.settings = resolveSettings({ throttle }).throttle;
    const nowMs = clock.monotonicMs();
    const { tokens, pausedMs, wallMs, ...counters } = restore ?? UNUSED;
    const downMs = restore ? Math.max(0, clock.wallMs() - wallMs) : 0;
    this.bucket = new TokenBucket(this.settings, nowMs - downMs, { tokens });
    this.counters = counters;
    // The wall clock may have jumped, and a pause cut short can end in a ban: serve it all again.
    this.pausedUntilMs = nowMs + pausedMs;
  }

  /** Waits for leave to send. The outcome comes at once, not as a promise, if there is no need to queue. */
  acquire(entry: ThrottleEntry): ThrottleOutcome | Promise<ThrottleOutcome> {
    const nowMs = this.clock.monotonicMs();
    if (this.queue.size > 0) this.drain();
    // Whatever still waits lacks a token, so a newcomer that has one takes it from nobody.
    if (this.sharedWaitMs(nowMs) === 0 && this.symbolWaitMs(entry, nowMs) === 0) return this.release(entry, nowMs);
    const { queueSize, refuseSimilar } = this.settings;
    const { likeness } = entry;
    if (refuseSimilar && likeness !== undefined && this.queue.find((other) => other.entry.likeness === likeness)) {
      return this.drop("similar");
    }
    if (!entry.essential && this.queue.size >= queueSize) return this.drop("queue-full");
    return new Promise((settle) => {
      const waiting: Waiting = { entry, sinceMs: nowMs, settle };
      this.queue.add(entry.id, waiting, entry.priority ?? 0);
      const ttlMs = entry.ttlMs ?? this.settings.ttlMs ?? Infinity;
      if (ttlMs < Infinity) waiting.expiry = this.clock.after(ttlMs, () => this.evict(entry.id, "expired"));
      this.drain();
    });
  }

  /** Takes an entry out of the queue. False if it was already released or is not known. */
  cancel(id: string): boolean {
    return this.evict(id, "cancelled");
  }

  /** Releases nothing for this long, as a `Retry-After` asks. It never shortens a pause. */
  pause(delayMs: number): void {
    this.pausedUntilMs = Math.max(this.pausedUntilMs, this.clock.monotonicMs() + delayMs);
  }

  /** Counts a dispatch that did not succeed. */
  recordFailure(): void {
    this.counters.failures++;
  }

  /** Changes settings in flight. Tokens are clamped, none are granted, and nothing queued is dropped. */
  reconfigure(changes: Partial<ThrottleSettings>): void {
    this.settings = resolveSettings({ throttle: { ...this.settings, ...changes } }).throttle;
    const nowMs = this.clock.monotonicMs();
    this.bucket.reconfigure(this.settings, nowMs);
    for (const bucket of this.symbolBuckets.values()) {
      bucket.reconfigure({ ...this.settings, ...this.settings.perSymbol }, nowMs);
    }
    this.drain();
  }

  get tokens(): number {
    return this.bucket.tokens(this.clock.monotonicMs());
  }

  get depth(): number {
    return this.queue.size;
  }

  get pausedMs(): number {
    return Math.max(0, this.pausedUntilMs - this.clock.monotonicMs());
  }

  status(): ThrottleStatus {
    const nowMs = this.clock.monotonicMs();
    const { tokens, depth, pausedMs } = this;
    const { capacity, perSecond } = this.settings;
    const dispatchedLastMinute = this.lastMinute(nowMs).length;
    const nextTokenMs = this.bucket.waitMs(nowMs);
    return { ...this.counters, tokens, capacity, perSecond, depth, nextTokenMs, pausedMs, dispatchedLastMinute };
  }

  snapshot(): ThrottleSnapshot {
    return { tokens: this.tokens, pausedMs: this.pausedMs, wallMs: this.clock.wallMs(), ...this.counters };
  }

  private drain(): void {
    if (this.asking) return;
    const nowMs = this.clock.monotonicMs();
    let waitMs = 0;
    while (this.queue.size > 0 && waitMs === 0) {
      waitMs = this.sharedWaitMs(nowMs);
      if (waitMs > 0) break;
      waitMs = Infinity;
      const next = this.queue.find(({ entry }) => {
        waitMs = Math.min(waitMs, this.symbolWaitMs(entry, nowMs));
        return waitMs === 0;
      });
      if (next) this.releaseWaiting(next, nowMs);
    }
    this.timer?.cancel();
    this.timer = this.queue.size > 0 ? this.clock.after(waitMs, () => this.drain()) : undefined;
  }

  private releaseWaiting({ entry, sinceMs, settle, expiry }: Waiting, nowMs: number): void {
    this.queue.remove(entry.id);
    expiry?.cancel();
    const outcome = this.release(entry, nowMs);
    if (outcome !== "vetoed") {
      this.counters.waits++;
      this.counters.totalWaitMs += nowMs - sinceMs;
      this.counters.maxWaitMs = Math.max(this.counters.maxWaitMs, nowMs - sinceMs);
    }
    settle(outcome);
  }

  private release(entry: ThrottleEntry, nowMs: number): ThrottleOutcome {
    if (!this.isWanted(entry)) return this.drop("vetoed");
    this.bucket.take(nowMs);
    this.bucketOf(entry, nowMs)?.take(nowMs);
    this.counters.dispatched++;
    if (nowMs - (this.dispatchTimesMs[0] ?? nowMs) > 2 * MINUTE_MS) this.dispatchTimesMs = this.lastMinute(nowMs);
    this.dispatchTimesMs.push(nowMs);
    return this.dryRun ? "dry-run" : "granted";
  }

  /** A hook that cancels another entry must not start a drain, which would hand out this entry's token again. */
  private isWanted({ onRelease }: ThrottleEntry): boolean {
    this.asking = true;
    try {
      return onRelease?.() !== false;
    } finally {
      this.asking = false;
    }
  }

  private evict(id: string, outcome: ThrottleOutcome): boolean {
    const waiting = this.queue.remove(id);
    if (!waiting) return false;
    waiting.expiry?.cancel();
    waiting.settle(this.drop(outcome));
    this.drain();
    return true;
  }

  private drop(outcome: ThrottleOutcome): ThrottleOutcome {
    this.counters.drops++;
    return outcome;
  }

  private lastMinute(nowMs: number): number[] {
    return this.dispatchTimesMs.filter((timeMs) => nowMs - timeMs < MINUTE_MS);
  }

  private sharedWaitMs(nowMs: number): number {
    return Math.max(this.bucket.waitMs(nowMs), this.pausedUntilMs - nowMs);
  }

  private symbolWaitMs(entry: ThrottleEntry, nowMs: number): number {
    return this.bucketOf(entry, nowMs)?.waitMs(nowMs) ?? 0;
  }

  private bucketOf({ symbol }: ThrottleEntry, nowMs: number): TokenBucket | undefined {
    const { perSymbol } = this.settings;
    if (!perSymbol || symbol === undefined) return undefined;
    const bucket = this.symbolBuckets.get(symbol) ?? new TokenBucket({ ...this.settings, ...perSymbol }, nowMs);
    this.symbolBuckets.set(symbol, bucket);
    return bucket;
  }
}
