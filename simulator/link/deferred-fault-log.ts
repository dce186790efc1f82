import type { ArmedFault } from "../faults/armed-fault.ts";
import type { Timeline } from "./timeline.ts";

/** A price was dealt at or shown, the market refused a request as closed, or one of the clocks was read. */
export type Contact = "price" | "closure" | "broker-clock" | "bot-clock";

export interface Change {
  readonly by: ArmedFault;
  readonly detail: string;
  readonly contact: Contact;
  readonly symbol?: string;
  readonly untilAt?: number;
}

/** A change to the market or a clock that touches nobody has tested nothing, so it fires only on first contact. */
export class DeferredFaultLog {
  private unnoticed: Change[] = [];

  constructor(private readonly timeline: Timeline) {}

  expect(change: Change): void {
    this.unnoticed.push(change);
  }

  notice(contact: Contact, symbol?: string, request?: number): void {
    if (this.unnoticed.length === 0) return;
    const now = this.timeline.now();
    this.unnoticed = this.unnoticed.filter((change) => {
      if (change.untilAt !== undefined && (now >= change.untilAt || this.timeline.healed)) return false;
      if (change.contact !== contact || (change.symbol !== undefined && change.symbol !== symbol)) return true;
      change.by.fire(change.detail, request);
      return false;
    });
  }
}
