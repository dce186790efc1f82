import { type Side, toUnits } from "../../../../engine/ports/index.ts";
import { isWorking } from "../../../../simulator/certainty.ts";
import type { History } from "../../../../simulator/history.ts";

/** What is to be measured. A resting order counts only where the order under suspicion is one. */
export interface Holding {
  readonly symbol: string;
  readonly side: Side;
  readonly withOrders: boolean;
}

interface Step {
  readonly at: number;
  readonly units: number;
}

/** The volume held on one side of a symbol over a run, in volume units. The other side does not offset it. */
export class Holdings {
  /** One for each instant at which it changed, as it stood at the end of that instant. */
  private readonly steps: Step[] = [{ at: Number.NEGATIVE_INFINITY, units: 0 }];

  constructor(history: History, { symbol, side, withOrders }: Holding) {
    const parts = new Map<string, number>();
    let total = 0;
    const set = (at: number, part: string, lots: number): void => {
      total += toUnits(lots) - (parts.get(part) ?? 0);
      parts.set(part, toUnits(lots));
      if (this.steps.at(-1)?.at === at) this.steps.pop();
      this.steps.push({ at, units: total });
    };
    for (const event of history) {
      if (event.type === "position" && event.position.symbol === symbol) {
        // By identifier, which a netting reversal keeps while it changes the side.
        const { identifier, volume } = event.position;
        set(event.at, `position ${identifier}`, event.position.side === side ? volume : 0);
      } else if (withOrders && event.type === "order" && event.order.symbol === symbol && event.order.side === side) {
        const { order } = event;
        set(event.at, `order ${order.ticket}`, isWorking(order) ? order.remaining : 0);
      }
    }
  }

  at(time: number): number {
    return (this.steps[this.indexAt(time)] as Step).units;
  }

  /** The most held at any moment from `from` to `to`. */
  most(from: number, to: number): number {
    return this.steps
      .slice(this.indexAt(from), this.indexAt(to) + 1)
      .reduce((most, { units }) => Math.max(most, units), 0);
  }

  /** The first moment after `time` at which nothing is held; infinite if there is none. */
  flatAfter(time: number): number {
    return this.steps.find((step) => step.at > time && step.units === 0)?.at ?? Number.POSITIVE_INFINITY;
  }

  private indexAt(time: number): number {
    return this.steps.findLastIndex((step) => step.at <= time);
  }
}
