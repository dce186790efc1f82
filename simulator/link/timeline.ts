import type { Clock, Timer } from "../../engine/ports/index.ts";
import type { HistoryEvent } from "../history.ts";

/** A run's time, phase and history, and the timers that must not outlive it. */
export class Timeline {
  readonly history: HistoryEvent[] = [];
  healed = false;
  ended = false;
  private readonly originMs: number;
  private readonly timers = new Set<Timer>();

  constructor(private readonly clock: Clock) {
    this.originMs = clock.monotonicMs();
  }

  readonly now = (): number => Math.floor(this.clock.monotonicMs() - this.originMs);

  after(delayMs: number, callback: () => void): void {
    if (this.ended) return;
    const timer = this.clock.after(Math.max(0, delayMs), () => {
      this.timers.delete(timer);
      callback();
    });
    this.timers.add(timer);
  }

  end(): void {
    this.ended = true;
    for (const timer of this.timers) timer.cancel();
    this.timers.clear();
  }
}
