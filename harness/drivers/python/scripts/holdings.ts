import { type Side, toUnits } from "../../../../engine/ports/index.ts";
import { isWorking } from "../../../../simulator/certainty.ts";
import type { History } from "../../../../simulator/history.ts";

/** One side of a symbol, which the other does not offset. Resting orders count only where one is under suspicion. */
interface OneSide {
  readonly symbol: string;
  readonly side: Side;
  readonly withOrders: boolean;
}

/** What is to be measured: the volume on one side, or the volume taken off the position with this ticket. */
export type Holding = OneSide | { readonly closedOf: number };

interface Step {
  readonly at: number;
  readonly units: number;
}

function* held(history: History, { symbol, side, withOrders }: OneSide): Generator<Step> {
  const parts = new Map<string, number>();
  let units = 0;
  const set = (at: number, part: string, lots: number): Step => {
    units += toUnits(lots) - (parts.get(part) ?? 0);
    parts.set(part, toUnits(lots));
    return { at, units };
  };
  for (const event of history) {
    if (event.type === "position" && event.position.symbol === symbol) {
      // By identifier, which a netting reversal keeps while it changes the side.
      const { identifier, volume } = event.position;
      yield set(event.at, `position ${identifier}`, event.position.side === side ? volume : 0);
    } else if (withOrders && event.type === "order" && event.order.symbol === symbol && event.order.side === side) {
      const { order } = event;
      yield set(event.at, `order ${order.ticket}`, isWorking(order) ? order.remaining : 0);
    }
  }
}

function* closed(history: History, ticket: number): Generator<Step> {
  let [open, units] = [0, 0];
  for (const event of history) {
    if (event.type !== "position" || event.position.ticket !== ticket) continue;
    const left = toUnits(event.position.volume);
    units += Math.max(0, open - left);
    open = left;
    yield { at: event.at, units };
  }
}

/** A volume over the course of a run, in volume units. */
export class Holdings {
  /** One for each instant at which it changed, as it stood at the end of that instant. */
  private readonly steps: Step[] = [{ at: Number.NEGATIVE_INFINITY, units: 0 }];

  constructor(history: History, holding: Holding) {
    for (const step of "closedOf" in holding ? closed(history, holding.closedOf) : held(history, holding)) {
      if (this.steps.at(-1)?.at === step.at) this.steps.pop();
      this.steps.push(step);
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

  /** Whether it went down at any moment after `from`, up to `to`. */
  falls(from: number, to: number): boolean {
    const steps = this.steps.slice(this.indexAt(from), this.indexAt(to) + 1);
    return steps.some(({ units }, index) => units < (steps[index - 1]?.units ?? 0));
  }

  /** The first moment after `time` at which nothing is held; infinite if there is none. */
  flatAfter(time: number): number {
    return this.steps.find((step) => step.at > time && step.units === 0)?.at ?? Number.POSITIVE_INFINITY;
  }

  private indexAt(time: number): number {
    return this.steps.findLastIndex((step) => step.at <= time);
  }
}
