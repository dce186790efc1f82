import type { Clock, Timer } from "./ports/index.ts";

const NEVER: Timer = { cancel() {} };

/** A clock whose timers can all be cancelled at once, so that a stopped engine lets its process exit. */
export class StoppableClock implements Clock {
  private readonly timers = new Set<Timer>();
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
    const timer = this.clock.after(delayMs, () => {
      this.timers.delete(timer);
      callback();
    });
    this.timers.add(timer);
    return {
      cancel: () => {
        if (this.timers.delete(timer)) timer.cancel();
      },
    };
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers) timer.cancel();
    this.timers.clear();
  }
}
