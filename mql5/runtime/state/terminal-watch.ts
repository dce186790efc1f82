import { REASON } from "../constants/plain-constants.ts";
import type { Surroundings } from "../surroundings.ts";
import type { Thread } from "../thread.ts";
import type { Event, EventQueue } from "./event-queue.ts";

/** A closing terminal waits this long for a program to stop, and then ends it where it stands. */
const TIME_TO_STOP_MS = 2500;
const USUAL_TICK_GAP_MS = 500;

const TICK: Event = { kind: "tick" };

/** Turns what happens to the terminal into a program's events: ticks, the order to stop, and the order to start again. */
export class TerminalWatch {
  private readonly restarts: number;
  private reinitializations: number;
  private tickTimer: { cancel(): void } | undefined;
  private terminationTimer: { cancel(): void } | undefined;
  private disconnectedAt: number | undefined;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly thread: Thread,
    private readonly events: EventQueue,
    private readonly chartSymbol: () => string,
  ) {
    const status = surroundings.terminal.status();
    this.restarts = status.restarts;
    this.reinitializations = status.reinitializations;
  }

  start(): void {
    this.awaitTick();
  }

  stop(): void {
    this.tickTimer?.cancel();
    this.terminationTimer?.cancel();
  }

  isClosing(): boolean {
    return this.terminationTimer !== undefined;
  }

  /** Takes note of the terminal's state, and says whether it is connected. */
  look(): boolean {
    const { events, surroundings } = this;
    const status = surroundings.terminal.status();
    if (status.restarts !== this.restarts && !this.isClosing()) {
      events.stopReason ??= REASON.CLOSE;
      this.terminationTimer = surroundings.after(TIME_TO_STOP_MS, () => {
        this.thread.isTerminated = true;
      });
    }
    if (status.reinitializations !== this.reinitializations) events.isReinitializing = true;
    this.reinitializations = status.reinitializations;
    return status.connected;
  }

  private readonly awaitTick = (): void => {
    const { terminal, now, after } = this.surroundings;
    const dueAt = terminal.nextTickAt(this.chartSymbol());
    this.tickTimer = dueAt === undefined ? undefined : after(dueAt - now(), this.onTick);
  };

  private readonly onTick = (): void => {
    const { events, surroundings } = this;
    if (!surroundings.isAlive()) return;
    if (this.look()) {
      surroundings.pace.paused(
        this.disconnectedAt === undefined ? USUAL_TICK_GAP_MS : surroundings.now() - this.disconnectedAt,
      );
      this.disconnectedAt = undefined;
      events.post(TICK);
      for (const symbol of events.books) events.post({ kind: "book", symbol });
    } else {
      this.disconnectedAt ??= surroundings.now();
    }
    // A program that dozes misses ticks, as a busy one does. It wakes for the first tick of a whole second or minute.
    if (surroundings.pace.mayDoze()) this.tickTimer = surroundings.pace.afterDozing(1, this.awaitTick);
    else this.awaitTick();
  };
}
