/** What a program that decides for itself is doing: whether Node would keep it alive, and how hard it works. */
import type { Simulation } from "../../../../simulator/contract.ts";
import type { Pace } from "../../../run/pace.ts";

/** In units of work. */
const WORK = { start: 150, call: 3, timer: 0.3 };
const WAITS_REMEMBERED = 12;

export class Activity {
  readonly timers = new Set<NodeJS.Timeout>();
  /** How many times it has looked at the broker. */
  looks = 0;
  private readonly holds = new Set<() => boolean>();
  private lookedAt: number | undefined;
  private pollingWaitsMs: number[] = [];

  constructor(
    private readonly pace: Pace,
    private readonly simulation: Simulation,
    readonly isScheduled: boolean,
  ) {
    pace.spend(WORK.start);
  }

  /** Node would end the process. */
  get isOver(): boolean {
    for (const hasEnded of this.holds) if (!hasEnded()) return false;
    for (const timer of this.timers) if (timer.hasRef()) return false;
    return true;
  }

  /** For a request, a server or a connection. The function that it gives lets go. */
  hold(hasEnded: () => boolean): () => void {
    this.holds.add(hasEnded);
    return () => void this.holds.delete(hasEnded);
  }

  onLook(): void {
    if (this.lookedAt !== this.simulation.now()) this.pace.spend(WORK.call);
    this.looks++;
    this.lookedAt = this.simulation.now();
    this.pace.called(0);
  }

  onTimer(): void {
    this.pace.spend(WORK.timer);
  }

  /** While nothing happens, the long wait that follows a look is stretched to the clock's next whole step. */
  dozed(waitMs: number): number {
    if (this.lookedAt !== this.simulation.now()) return waitMs;
    this.pollingWaitsMs = [...this.pollingWaitsMs.slice(1 - WAITS_REMEMBERED), waitMs];
    const stepMs = this.pace.dozeStepMs();
    if (waitMs >= stepMs || 2 * waitMs < Math.max(...this.pollingWaitsMs)) return waitMs;
    return waitMs + ((stepMs - ((this.simulation.botWallMs() + waitMs) % stepMs)) % stepMs);
  }

  /** The same for an interval that polls: it fires only in the first period of each step. */
  dozing(callback: () => void, periodMs: number): () => void {
    let looksBefore: number | undefined;
    return () => {
      const stepMs = this.looks > (looksBefore ?? Infinity) ? this.pace.dozeStepMs() : 0;
      if (stepMs > periodMs && this.simulation.botWallMs() % stepMs >= periodMs) return;
      looksBefore = this.looks;
      callback();
    };
  }
}
