import type { Surroundings } from "./surroundings.ts";
import { CriticalError } from "./values/stops.ts";

/** A step is about a statement. This many make one unit of the pace's work. */
const STEPS_PER_WORK = 1200;
/** A loop that takes this many steps with no wait and no look at the world will never end. */
const MAX_STEPS = 1_000_000_000;
/** More looks at the clock, a price or a list than this, in one instant, is a loop that waits for them to change. */
const POLLS_BEFORE_IDLING = 5000;
const POLLS_WHILE_IDLING = 50;
const LONGEST_IDLE_MS = 512;
const WORK_PER_WAIT = 0.2;

/** Unwinds a program whose terminal has crashed, or whose run is over. No code of the program's runs on the way. */
export class Killed extends Error {}

/** Unwinds a program that went on for too long after its terminal told it to stop. */
export class Terminated extends Error {}

/** A program's one thread. Virtual time stands still while it runs, and moves when it waits. */
export class Thread {
  /** Counts up whenever the world may have changed. What was read in an earlier instant must be read again. */
  instant = 0;
  isTerminated = false;
  private steps = 0;
  private polls = 0;
  private idleMs = 0;

  constructor(private readonly surroundings: Surroundings) {}

  assertAlive(): void {
    if (!this.surroundings.isAlive()) throw new Killed();
    if (this.isTerminated) throw new Terminated();
  }

  waitUntil(isOver: () => boolean): void {
    this.surroundings.pace.spend(WORK_PER_WAIT);
    this.assertAlive();
    while (!isOver()) {
      this.surroundings.step();
      this.assertAlive();
    }
    this.instant++;
    this.steps = 0;
    this.polls = 0;
    this.idleMs = 0;
  }

  sleep(durationMs: number): void {
    this.awaitTimer((wake) => this.surroundings.after(durationMs, wake));
  }

  /** A sleep that the program asked for. While nothing happens it may last longer. */
  doze(durationMs: number, isInterrupted?: () => boolean): void {
    const { pace } = this.surroundings;
    this.awaitTimer((wake) => pace.afterDozing(durationMs, wake), isInterrupted);
    pace.paused(durationMs);
  }

  private awaitTimer(setTimer: (wake: () => void) => { cancel(): void }, isInterrupted = () => false): void {
    let isDue = false;
    const timer = setTimer(() => {
      isDue = true;
    });
    this.waitUntil(() => isDue || isInterrupted());
    timer.cancel();
  }

  /** Notes a look at something that changes with time. A loop that only looks skips ahead, further each time. */
  poll(): void {
    if (++this.polls < (this.idleMs > 0 ? POLLS_WHILE_IDLING : POLLS_BEFORE_IDLING)) return;
    const idleMs = Math.min(2 * this.idleMs || 1, LONGEST_IDLE_MS);
    if (idleMs < LONGEST_IDLE_MS) this.sleep(idleMs);
    else this.doze(idleMs);
    this.idleMs = idleMs;
  }

  /** For a built-in function whose cost grows with what it is given. */
  charge(steps: number): void {
    if (steps > STEPS_PER_WORK / 100) this.surroundings.pace.spend(steps / STEPS_PER_WORK);
  }

  refuel(): number {
    this.surroundings.pace.spend(1);
    this.steps += STEPS_PER_WORK;
    if (this.steps > MAX_STEPS)
      throw new CriticalError("endless loop: a billion steps with no return, wait or look at the market");
    return STEPS_PER_WORK;
  }
}
