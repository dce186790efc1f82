import type { ArmedFault } from "../faults/armed-fault.ts";
import type { Timeline } from "./timeline.ts";

export interface Outage {
  readonly by: ArmedFault;
  readonly fromAt: number;
  readonly untilAt: number;
  /** What requests meet. Under `empty-lists`, trades are not connected and reads succeed. */
  readonly as: "not-connected" | "no-connection-code" | "refused" | "silence" | "empty-lists";
  readonly detail: string;
}

/** The times when the terminal has no link to the broker, or is restarting. */
export class Outages {
  /** The latest restart, which loses track of the orders then under way. */
  lastRestart: { readonly by: ArmedFault } | undefined;
  restarts = 0;
  reinitializations = 0;
  private backAt = 0;
  private outages: Outage[] = [];

  constructor(private readonly timeline: Timeline) {}

  add(outage: Outage): void {
    this.outages = [...this.unfinished(), outage];
  }

  unfinished(): Outage[] {
    return this.timeline.healed ? [] : this.outages.filter(({ untilAt }) => untilAt > this.timeline.now());
  }

  restart(by: ArmedFault, backAt: number): void {
    this.lastRestart = { by };
    this.restarts++;
    this.backAt = Math.max(this.backAt, backAt);
  }

  /** Its resync aside. */
  get isRestarting(): boolean {
    return this.restarts > 0 && !this.timeline.healed && this.timeline.now() < this.backAt;
  }

  current(): Outage | undefined {
    if (this.outages.length === 0 || this.timeline.healed) return undefined;
    const now = this.timeline.now();
    return this.outages.find(({ fromAt, untilAt }) => now >= fromAt && now < untilAt);
  }

  /** When the link was last up, if it is down now. One outage can begin inside another, or as it ends. */
  downSince(): number | undefined {
    let since = this.current()?.fromAt;
    for (const { fromAt, untilAt } of this.outages.toReversed()) {
      if (since !== undefined && fromAt < since && untilAt >= since) since = fromAt;
    }
    return since;
  }
}

export const NOT_CONNECTED = { kind: "http", status: 503, error: "not_connected" } as const;
