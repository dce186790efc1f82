import type { Clock, Timer } from "../../engine/ports/index.ts";
import type { Actor, HistoryEvent, Log } from "../history.ts";

/** A run's time, phase and history, and the timers that must not outlive it. */
export class Timeline {
  readonly history: HistoryEvent[] = [];
  /** Trades and reads so far, on all accounts. */
  requests = 0;
  healed = false;
  ended = false;
  private readonly originMs: number;
  private readonly timers = new Set<Timer>();

  constructor(private readonly clock: Clock) {
    this.originMs = clock.monotonicMs();
  }

  readonly now = (): number => Math.floor(this.clock.monotonicMs() - this.originMs);

  /** The first copy and the first account go unmarked, so a run with only those pays nothing for the others. */
  logOf({ copy = 1, account }: Actor): Log {
    if (copy === 1 && account === undefined) return this.history;
    const actor = { ...(copy > 1 && { copy }), ...(account !== undefined && { account }) };
    return { push: (event) => this.history.push({ ...event, ...actor }) };
  }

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
