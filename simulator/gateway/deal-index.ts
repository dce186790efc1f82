import type { History } from "../history.ts";

/** What the gateway must know of past deals. It reads each event of a history once. */
class DealIndex {
  readonly orderOf = new Map<number, number>();
  /** By position identifier. */
  readonly realizedProfit = new Map<number, number>();
  private readTo = 0;

  catchUp(history: History): this {
    for (const event of history.slice(this.readTo)) {
      if (event.type !== "deal") continue;
      const { ticket, order, positionId, profit } = event.deal;
      this.orderOf.set(ticket, order);
      this.realizedProfit.set(positionId, (this.realizedProfit.get(positionId) ?? 0) + profit);
    }
    this.readTo = history.length;
    return this;
  }
}

const INDEXES = new WeakMap<History, DealIndex>();

export function dealsOf(history: History): DealIndex {
  const index = INDEXES.get(history) ?? new DealIndex();
  INDEXES.set(history, index);
  return index.catchUp(history);
}
