import type { Log } from "../history.ts";
import type { Timeline } from "./timeline.ts";

/** One life of one copy of a bot, which its connections to all accounts share. */
export class BotLife {
  readonly log: Log;
  readonly subscriptions = new Set<() => void>();
  isPaused = false;
  hasPaused = false;
  private isClosed = false;
  private wakeAt = 0;
  /** What it is to do on waking, in order. */
  private readonly held: (() => void)[] = [];

  constructor(
    private readonly timeline: Timeline,
    private readonly lives: Set<BotLife>,
    readonly copy: number,
    readonly onCrash: ((downtimeMs: number) => void) | undefined,
  ) {
    this.log = timeline.logOf({ copy });
    lives.add(this);
  }

  get open(): boolean {
    return !this.isClosed && !this.timeline.ended;
  }

  /** A signal or event that comes in the very instant of waking waits behind those that came during the pause. */
  whenAwake(act: () => void): void {
    if (!this.isPaused && this.held.length === 0) act();
    else {
      this.held.push(act);
      if (!this.isPaused) this.takeUpSoon();
    }
  }

  pause(durationMs: number): void {
    const { timeline } = this;
    if (!this.isPaused) this.log.push({ at: timeline.now(), type: "copy", state: "paused" });
    this.isPaused = true;
    this.hasPaused = true;
    this.wakeAt = Math.max(this.wakeAt, timeline.now() + durationMs);
    timeline.after(durationMs, () => timeline.now() >= this.wakeAt && this.wake());
  }

  wake(): void {
    const { held, timeline } = this;
    if (!this.isPaused || !this.open) return;
    this.isPaused = false;
    this.wakeAt = 0;
    this.log.push({ at: timeline.now(), type: "copy", state: "woken" });
    for (const _ of held) this.takeUpSoon();
  }

  crash(downtimeMs: number): void {
    this.log.push({ at: this.timeline.now(), type: "crash", downtimeMs });
    this.close();
    this.onCrash?.(downtimeMs);
  }

  close(): void {
    this.isClosed = true;
    this.lives.delete(this);
    for (const leave of this.subscriptions) leave();
    this.subscriptions.clear();
  }

  /** One a timer, so that the bot has dealt with each before the next. */
  private takeUpSoon(): void {
    this.timeline.after(0, () => this.open && !this.isPaused && this.held.shift()?.());
  }
}
