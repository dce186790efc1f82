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

/** The terminal between the gateway and the broker, and the times when it is of no use. */
export class Terminal {
  /** The latest restart, which loses track of the orders then under way. */
  lastRestart: { readonly by: ArmedFault } | undefined;
  private restarts = 0;
  private backAt = 0;
  private outages: Outage[] = [];

  constructor(private readonly timeline: Timeline) {}

  add(outage: Outage): void {
    const now = this.timeline.now();
    this.outages = [...this.outages.filter(({ untilAt }) => untilAt > now), outage];
  }

  restart(by: ArmedFault, backAt: number): void {
    this.lastRestart = { by };
    this.restarts++;
    this.backAt = Math.max(this.backAt, backAt);
  }

  status(): { readonly restarts: number; readonly isRestarting: boolean } {
    return { restarts: this.restarts, isRestarting: !this.timeline.healed && this.timeline.now() < this.backAt };
  }

  outage(): Outage | undefined {
    if (this.outages.length === 0 || this.timeline.healed) return undefined;
    const now = this.timeline.now();
    return this.outages.find(({ fromAt, untilAt }) => now >= fromAt && now < untilAt);
  }
}

export const NOT_CONNECTED = { kind: "http", status: 503, error: "not_connected" } as const;
