import type { LiveGeneration } from "../intents/intent.ts";
import { isUnsettled } from "../intents/transition.ts";
import { DoublingDelay } from "../policy/retry/doubling.ts";
import type { Clock, Timer } from "../ports/index.ts";
import type { Settings } from "../settings.ts";
import type { BrokerSnapshot, Reconciler } from "./reconciler.ts";

/** Each poll reads every active order, so with thousands of them it must come less often. */
const DELAY_PER_LEG_MS = 20;

/**
 * Follows resting orders, and fills whose deals have not come, in case their events are lost.
 * All of them share one timer, and with nothing to follow there is none.
 */
export class Poller {
  readonly followed = new Set<LiveGeneration>();
  private timer: Timer | undefined;
  private dueAtMs = Infinity;
  private readonly delay: DoublingDelay;
  private looking = false;

  constructor(
    private readonly clock: Clock,
    settings: Settings["reconcile"],
    private readonly reconciler: Reconciler,
    private readonly onLook: (live: LiveGeneration, look: BrokerSnapshot) => void,
  ) {
    this.delay = new DoublingDelay({ firstDelayMs: settings.maxDelayMs, maxDelayMs: settings.pollMs });
  }

  /** Follows the generation until there is nothing more to learn of it. */
  follow(live: LiveGeneration): void {
    if (this.followed.has(live) || !this.isOpen(live)) return;
    this.followed.add(live);
    this.hasten();
  }

  /** Brings the next poll forward, for when a fill would call for action. */
  hasten(): void {
    this.delay.reset();
    this.schedule();
  }

  /** Lets the generation go if news has left nothing to learn. */
  review(live: LiveGeneration): void {
    if (this.followed.has(live) && !this.isOpen(live)) this.drop(live);
  }

  drop(live: LiveGeneration): void {
    this.followed.delete(live);
    if (this.followed.size > 0) return;
    this.timer?.cancel();
    this.dueAtMs = Infinity;
  }

  private isOpen(live: LiveGeneration): boolean {
    return isUnsettled(live.generation) || this.reconciler.owesDeals(live);
  }

  private schedule(): void {
    const delayMs = Math.max(this.delay.nextMs, this.followed.size * DELAY_PER_LEG_MS);
    const dueAtMs = this.clock.monotonicMs() + delayMs;
    if (this.looking || this.followed.size === 0 || dueAtMs >= this.dueAtMs) return;
    this.timer?.cancel();
    this.dueAtMs = dueAtMs;
    this.timer = this.clock.after(delayMs, () => void this.poll());
  }

  private async poll(): Promise<void> {
    this.looking = true;
    this.dueAtMs = Infinity;
    this.delay.take();
    const generations = [...this.followed];
    const look = await this.reconciler.look({ generations });
    for (const live of generations) {
      this.review(live);
      if (this.followed.has(live)) this.onLook(live, look);
    }
    this.looking = false;
    this.schedule();
  }
}
