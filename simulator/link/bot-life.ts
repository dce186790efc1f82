import type { Log } from "../history.ts";
import type { Timeline } from "./timeline.ts";

/** One life of one copy of a bot, which its connections to all accounts share. */
export class BotLife {
  readonly log: Log;
  readonly subscriptions = new Set<() => void>();
  hasPaused = false;
  private isClosed = false;
  private wakeAt = 0;
  /** While it is paused, what it is to do on waking, in order. */
  private held: (() => void)[] | undefined;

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

  get isPaused(): boolean {
    return this.held !== undefined;
  }

  whenAwake(act: () => void): void {
    if (this.held) this.held.push(act);
    else act();
  }

  pause(durationMs: number): void {
    const { timeline } = this;
    if (!this.held) this.log.push({ at: timeline.now(), type: "copy", state: "paused" });
    this.held ??= [];
    this.hasPaused = true;
    this.wakeAt = Math.max(this.wakeAt, timeline.now() + durationMs);
    timeline.after(durationMs, () => timeline.now() >= this.wakeAt && this.wake());
  }

  wake(): void {
    const { held, timeline } = this;
    if (!held || !this.open) return;
    this.held = undefined;
    this.wakeAt = 0;
    this.log.push({ at: timeline.now(), type: "copy", state: "woken" });
    // One a timer, so that the bot has dealt with each before the next.
    for (const act of held) timeline.after(0, () => this.open && this.whenAwake(act));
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
}
