import { createClock } from "@sinonjs/fake-timers";
import type { Clock, Timer } from "../../../engine/ports/index.ts";

/** Node, and so fake-timers, turns a longer delay into 1 ms. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** fake-timers numbers its timers from here, far above Node's own. */
const FIRST_FAKE_ID = 1e12;

/** One @sinonjs/fake-timers clock that holds both the simulator's timers and the bot's, so that they interleave. */
export class FakeClock implements Clock {
  /** The handles of timers that fell due while their bot was paused. */
  readonly overdue = new Set<number>();
  private readonly timers = createClock(0);
  /** By handle, what is to be cancelled along with a timer. */
  private readonly companions = new Map<number, Timer>();

  constructor(private readonly startMs: number) {}

  monotonicMs(): number {
    return this.timers.now;
  }

  wallMs(): number {
    return this.startMs + this.timers.now;
  }

  after(delayMs: number, callback: () => void): Timer {
    let handle: NodeJS.Timeout;
    const wait = (leftMs: number): void => {
      const next = leftMs > MAX_DELAY_MS ? () => wait(leftMs - MAX_DELAY_MS) : callback;
      handle = this.set("setTimeout", next, Math.min(leftMs, MAX_DELAY_MS));
    };
    wait(delayMs > 0 ? Math.ceil(delayMs) : 0);
    return { cancel: () => this.clear(handle) };
  }

  /** Gives a handle like Node's own, with `ref`, `unref` and `refresh`. */
  set(kind: "setTimeout" | "setInterval", callback: () => void, delayMs: number, companion?: Timer): NodeJS.Timeout {
    const fire = (): void => {
      // Otherwise a timer of 0 ms set from inside another would take 1 ms, unlike under the direct driver.
      this.timers.duringTick = false;
      if (kind === "setTimeout") this.companions.delete(Number(handle));
      callback();
    };
    const handle = this.timers[kind](fire, delayMs) as unknown as NodeJS.Timeout;
    if (companion) this.companions.set(Number(handle), companion);
    return handle;
  }

  owns(handle: unknown): boolean {
    return Number(handle) >= FIRST_FAKE_ID;
  }

  clear(handle: unknown): void {
    this.companions.get(Number(handle))?.cancel();
    this.companions.delete(Number(handle));
    this.overdue.delete(Number(handle));
    this.timers.clearTimeout(Number(handle));
  }

  /** Moves to the next timer and fires it. */
  step(): void {
    this.timers.next();
  }
}
