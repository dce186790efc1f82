import type { Clock, Timer } from "./ports/index.ts";

const NEVER: Timer = { cancel() {} };

/** A timer that knows its place among those pending, so that it leaves without a search. Every read sets one. */
class Pending implements Timer {
  inner = NEVER;
  private place: number;

  constructor(private readonly all: Pending[]) {
    this.place = all.push(this) - 1;
  }

  /** False if it had left already. */
  leave(): boolean {
    const { all, place } = this;
    if (all[place] !== this) return false;
    const last = all.pop() as Pending;
    if (last !== this) all[place] = last;
    last.place = place;
    return true;
  }

  cancel(): void {
    if (this.leave()) this.inner.cancel();
  }
}

/** A clock whose timers can all be cancelled at once, so that a stopped engine lets its process exit. */
export class StoppableClock implements Clock {
  private readonly timers: Pending[] = [];
  stopped = false;

  constructor(private readonly clock: Clock) {}

  monotonicMs(): number {
    return this.clock.monotonicMs();
  }

  wallMs(): number {
    return this.clock.wallMs();
  }

  after(delayMs: number, callback: () => void): Timer {
    if (this.stopped) return NEVER;
    const timer = new Pending(this.timers);
    timer.inner = this.clock.after(delayMs, () => {
      timer.leave();
      callback();
    });
    return timer;
  }

  stop(): void {
    this.stopped = true;
    for (const timer of [...this.timers]) timer.cancel();
  }
}
