import type { Clock, Timer } from "../../../engine/ports/index.ts";
import { VirtualClock } from "../../../simulator/virtual-clock.ts";

const MAX_TIMEOUT_MS = 2 ** 31 - 1;

/**
 * A virtual clock held to the pace of the real one. Node's own timers fire late and out of order on a busy machine,
 * and a simulator that ran on them would break its venue's promises with no fault to blame.
 */
export class PacedClock implements Clock {
  private readonly queue: VirtualClock;
  /** The real reading at which this clock read zero. */
  private originMs = performance.now();
  private alarm: NodeJS.Timeout | undefined;
  private isFiring = false;
  private isStopped = false;

  constructor(startMs: number) {
    this.queue = new VirtualClock(startMs);
  }

  /** As of the last timer or `catchUp`. */
  monotonicMs(): number {
    return this.queue.monotonicMs();
  }

  wallMs(): number {
    return this.queue.wallMs();
  }

  after(delayMs: number, callback: () => void): Timer {
    const timer = this.queue.after(delayMs, callback);
    if (!this.isFiring) this.setAlarm();
    return timer;
  }

  /** Call as anything comes in from outside, so that it is dated rightly and follows all that was due before it. */
  catchUp(): void {
    this.runTo(Math.floor(performance.now() - this.originMs), () => false);
  }

  /** Runs ahead of real time, as far as `untilMs` or the first timer after which `halts` holds. */
  skipTo(untilMs: number, halts: () => boolean): void {
    this.runTo(untilMs, halts);
    this.originMs = performance.now() - this.monotonicMs();
    this.setAlarm();
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.alarm);
  }

  private runTo(untilMs: number, halts: () => boolean): void {
    if (this.isFiring) return;
    const { queue } = this;
    const arrival = queue.after(untilMs - queue.monotonicMs(), () => {});
    this.isFiring = true;
    try {
      while (!this.isStopped && (queue.nextAt() ?? Infinity) <= untilMs && !halts()) queue.step();
    } finally {
      this.isFiring = false;
      arrival.cancel();
      this.setAlarm();
    }
  }

  private setAlarm(): void {
    clearTimeout(this.alarm);
    const nextAt = this.queue.nextAt();
    if (nextAt === undefined || this.isStopped) return;
    const waitMs = Math.ceil(this.originMs + nextAt - performance.now());
    this.alarm = setTimeout(() => this.catchUp(), Math.min(Math.max(waitMs, 0), MAX_TIMEOUT_MS));
  }
}
