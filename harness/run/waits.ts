import type { Timer } from "../../engine/ports/index.ts";

/** A wait is part of a poll once this many about as long have run out before it. */
const ROUNDS_OF_A_POLL = 3;
/** How much longer than the others one round of a poll may be, as with jitter. */
const POLL_SPREAD = 1.5;
/** Waits are sorted out in batches, since nearly all are timeouts that are cancelled at once. */
const BATCH = 256;

class Wait implements Timer {
  isCancelled = false;

  constructor(
    readonly delayMs: number,
    readonly dueAt: number,
    private readonly now: () => number,
  ) {}

  cancel(): void {
    this.isCancelled ||= this.now() < this.dueAt;
  }
}

/** The one-shot timers and sleeps of one life of a bot, which show whether it still means to do something. */
export class Waits {
  private waits: Wait[] = [];
  private sortAt = BATCH;
  /** The longest that have run out, longest first. */
  private longestMs: number[] = [];

  constructor(private readonly now: () => number) {}

  /** For a driver to call as the bot begins to wait. It cancels the result if the bot gives up waiting. */
  begin(delayMs: number): Timer {
    if (this.waits.length >= this.sortAt) this.sort();
    const wait = new Wait(delayMs, this.now() + delayMs, this.now);
    this.waits.push(wait);
    return wait;
  }

  /** When the last wait ends that is no round of a poll, and is due by `limitAt`. */
  lastDueAt(limitAt: number): number | undefined {
    this.sort();
    const pollMs = POLL_SPREAD * (this.longestMs[ROUNDS_OF_A_POLL - 1] ?? 0);
    let lastAt: number | undefined;
    for (const { delayMs, dueAt } of this.waits) {
      if (delayMs > pollMs && dueAt <= limitAt) lastAt = Math.max(lastAt ?? 0, dueAt);
    }
    return lastAt;
  }

  private sort(): void {
    const now = this.now();
    const live = this.waits.filter(({ isCancelled }) => !isCancelled);
    const ranOutMs = live.filter(({ dueAt }) => dueAt < now).map(({ delayMs }) => delayMs);
    this.longestMs = [...this.longestMs, ...ranOutMs].sort((a, b) => b - a).slice(0, ROUNDS_OF_A_POLL);
    this.waits = live.filter(({ dueAt }) => dueAt >= now);
    this.sortAt = 2 * this.waits.length + BATCH;
  }
}
