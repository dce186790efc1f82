import type { Deal } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { netOf } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class CountsFillsTwice extends ReferenceBot {
  private readonly booked: Deal[] = [];

  /** A venue may send an event more than once. Only the deal's ticket tells a repeat from a second fill. */
  override recover(): Promise<this> {
    this.context.venue.subscribe((event) => {
      if (event.type === "deal") this.booked.push(event.deal);
    });
    return super.recover();
  }

  override async positions(): Promise<Record<string, number>> {
    const deals = await this.poll(() => this.list((page) => this.context.venue.deals(page)));
    const heard = new Set(this.booked.map(({ ticket }) => ticket));
    return netOf([...this.booked, ...deals.filter(({ ticket }) => !heard.has(ticket))]);
  }
}

export const countsFillsTwice = flaw(
  "Books every deal event, without checking whether it has seen that deal before.",
  CountsFillsTwice,
);
