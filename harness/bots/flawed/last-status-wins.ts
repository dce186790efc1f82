import type { Order } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { netOf, resultOf } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class LastStatusWins extends ReferenceBot {
  private readonly orders = new Map<number, Order>();

  /** Events come in no set order, so "started" can arrive after "filled" and wipe the fill out. */
  override recover(): Promise<this> {
    this.context.venue.subscribe((event) => {
      if (event.type === "order") this.orders.set(event.order.ticket, event.order);
    });
    return super.recover();
  }

  override async positions(): Promise<Record<string, number>> {
    const ended = await this.poll(() => this.list((page) => this.context.venue.historyOrders(page)));
    const orders = [...this.orders.values(), ...ended.filter(({ ticket }) => !this.orders.has(ticket))];
    return netOf(orders.map((order) => ({ ...order, volume: resultOf(order).filled })));
  }
}

export const lastStatusWins = flaw("Keeps whichever state of an order it heard last.", LastStatusWins);
