import type { BucketSettings } from "../../settings.ts";

/** Ten refills of 0.1 add up to a hair under 1. */
const EPSILON = 1e-9;

/** A token bucket that refills in fractions. It starts full. Times are monotonic milliseconds. */
export class TokenBucket {
  private level: number;

  constructor(
    private settings: BucketSettings,
    private asOfMs: number,
    start: { readonly tokens: number } = { tokens: settings.capacity },
  ) {
    this.level = Math.min(start.tokens, settings.capacity);
  }

  tokens(nowMs: number): number {
    const { capacity, perSecond } = this.settings;
    return Math.min(capacity, this.level + (Math.max(0, nowMs - this.asOfMs) * perSecond) / 1000);
  }

  /** Whole milliseconds until a token can be taken; 0 if one can be now. */
  waitMs(nowMs: number): number {
    const missing = 1 - EPSILON - this.tokens(nowMs);
    return missing <= 0 ? 0 : Math.ceil((missing * 1000) / this.settings.perSecond);
  }

  /** False, and nothing is taken, if there is less than a whole token. */
  take(nowMs: number): boolean {
    if (this.waitMs(nowMs) > 0) return false;
    this.level = Math.max(0, this.tokens(nowMs) - 1);
    this.asOfMs = nowMs;
    return true;
  }

  /** Keeps the tokens there are, up to the new capacity: a larger bucket is no fresh burst. */
  reconfigure(settings: BucketSettings, nowMs: number): void {
    this.level = Math.min(this.tokens(nowMs), settings.capacity);
    this.asOfMs = nowMs;
    this.settings = settings;
  }
}
