import type { Timer } from "../../../engine/ports/index.ts";
import type { Pacing } from "../../../mql5/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { Period } from "../../../simulator/terminal/constants.ts";
import type { VirtualClock } from "../../../simulator/virtual-clock.ts";
import { heartbeat } from "../../run/heartbeat.ts";
import type { Pace } from "../../run/pace.ts";

/** An Expert Advisor's tick costs far less than a script's poll, so it dozes less and sees every bar. */
function longestDozeMs({ dozeMs = 0 }: Cell): number {
  if (dozeMs <= MINUTE_MS) return 10_000;
  // A doze of whole minutes shows it only a bar's first tick. An odd one must stay odd, and show it the rest.
  return dozeMs % MINUTE_MS === 0 ? MINUTE_MS : 53_000;
}

/** An EA that goes through years of bars in `OnInit` would use up a run's whole budget before its first tick. */
const START_UP_SHARE = 0.05;

interface Doze {
  /** When it would have been due with no dozing, by the wall clock. */
  readonly dueMs: number;
  readonly wake: () => void;
  timer: Timer;
}

export class ExpertPacing implements Pacing {
  private readonly longestMs: number;
  private readonly dozes = new Set<Doze>();
  private stirredAt = 0;
  /** Of its work, what counts against the run's budget. */
  private share = 1;

  constructor(
    private readonly pace: Pace,
    private readonly clock: VirtualClock,
    cell: Cell,
  ) {
    this.longestMs = longestDozeMs(cell);
  }

  spend(work: number): void {
    // A handler that computes for long is no spin. One that never ends is stopped by its count of statements.
    heartbeat.beat();
    this.pace.spend(work * this.share);
  }

  startUp<Result>(onInit: () => Result): Result {
    this.share = START_UP_SHARE;
    try {
      return onInit();
    } finally {
      this.share = 1;
    }
  }

  paused(durationMs: number): void {
    this.pace.paused(durationMs);
  }

  readBars(period: Period): void {
    this.pace.readBars(period);
  }

  mayDoze(): boolean {
    return this.pace.dozeStepMs() > 0;
  }

  afterDozing(waitMs: number, callback: () => void): Timer {
    const { clock, dozes } = this;
    const stepMs = Math.min(this.pace.dozeStepMs(), this.longestMs);
    if (stepMs <= waitMs) return clock.after(waitMs, callback);
    const dueMs = clock.wallMs() + waitMs;
    const wake = () => {
      dozes.delete(doze);
      callback();
    };
    // It wakes just before the step, in time for the tick that opens it.
    const doze: Doze = {
      dueMs,
      wake,
      timer: clock.after(Math.ceil((dueMs + 1) / stepMs) * stepMs - 1 - clock.wallMs(), wake),
    };
    dozes.add(doze);
    return {
      cancel() {
        dozes.delete(doze);
        doze.timer.cancel();
      },
    };
  }

  /**
   * To be called after each timer. A tick on which the EA trades has already begun the next doze, and the ticks that it
   * would sleep through are the very ones on which a lagging list makes it trade again.
   */
  wakeIfStirred(): void {
    if (this.dozes.size === 0 || this.pace.lastStirredAt() === this.stirredAt) return;
    this.stirredAt = this.pace.lastStirredAt();
    for (const doze of this.dozes) {
      doze.timer.cancel();
      doze.timer = this.clock.after(doze.dueMs - this.clock.wallMs(), doze.wake);
    }
  }
}
