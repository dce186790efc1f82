import { type Deal, type Journal, type Side, toLots, toUnits } from "../ports/index.ts";

export const DEAL_PREFIX = "deal/";
export const BASELINE_KEY = "baseline";

/** Units are positive for a buy. `adds` is 1 if the broker said that it left its position on its own side. */
export type BookedDeal = readonly [
  symbol: string,
  units: number,
  order: number,
  positionId: number,
  timeMs: number,
  adds?: 1,
];

/** The sum of the deals before a broker time, which are no longer kept one by one. */
export interface Baseline {
  readonly beforeTimeMs: number;
  readonly netUnits: readonly (readonly [symbol: string, units: number])[];
  /** What those deals left in each position that was still open, so that its later deals add up. */
  readonly openUnits: readonly (readonly [positionId: number, units: number])[];
}

/** Every deal seen on the account, booked once by its ticket. */
export class FillStore {
  private readonly deals = new Map<number, BookedDeal>();
  private readonly bySymbol = new Map<string, number>();
  private readonly byOrder = new Map<number, number>();
  private readonly byPosition = new Map<number, number>();
  /** By position, a deal that added to it, though the deals up to that one leave nothing on that side. */
  private readonly gaps = new Map<number, number>();
  private baseline: Baseline = { beforeTimeMs: -Infinity, netUnits: [], openUnits: [] };

  constructor(private readonly journal: Pick<Journal, "put" | "remove">) {}

  restoreBaseline(baseline: Baseline): void {
    this.baseline = baseline;
    for (const [symbol, units] of baseline.netUnits) add(this.bySymbol, symbol, units);
    for (const [positionId, units] of baseline.openUnits) {
      add(this.byPosition, positionId, units);
      add(this.byOrder, positionId, 0);
    }
  }

  restoreDeal(ticket: number, deal: BookedDeal): void {
    const [symbol, units, order, positionId, , adds] = deal;
    this.deals.set(ticket, deal);
    add(this.bySymbol, symbol, units);
    add(this.byOrder, order, Math.abs(units));
    add(this.byPosition, positionId, units);
    if (adds && units * (this.byPosition.get(positionId) ?? 0) <= 0) this.gaps.set(positionId, ticket);
    if (this.gaps.has(positionId) && this.addsUp(positionId)) this.gaps.delete(positionId);
  }

  /** False if it was booked before. */
  book(deal: Deal): boolean {
    if (this.deals.has(deal.ticket) || deal.timeMs < this.baseline.beforeTimeMs) return false;
    const units = deal.side === "buy" ? toUnits(deal.volume) : -toUnits(deal.volume);
    const facts = [deal.symbol, units, deal.order, deal.positionId, deal.timeMs] as const;
    const booked: BookedDeal = deal.entry.startsWith("in") ? [...facts, 1] : facts;
    this.restoreDeal(deal.ticket, booked);
    this.journal.put(DEAL_PREFIX + deal.ticket, booked);
    return true;
  }

  /** A lower bound on what the order has filled. */
  dealtUnits(order: number): number {
    return this.byOrder.get(order) ?? 0;
  }

  /** What the order is known to have put into positions other than this one. It walks them all. */
  dealtElsewhere(order: number, positionId: number): number {
    let sum = 0;
    for (const [, units, dealtBy, into] of this.deals.values())
      if (dealtBy === order && into !== positionId) sum += Math.abs(units);
    return sum;
  }

  /** The identifier of the position that an order's deals went into. It walks them all. */
  positionOf(order: number): number | undefined {
    for (const [, , dealtBy, positionId] of this.deals.values()) if (dealtBy === order) return positionId;
    return undefined;
  }

  /**
   * When a deal last added to what is held on a side of a symbol, or of one position in it. Undefined if nothing is
   * held there. It walks them all.
   */
  addedAtMs(where: { readonly symbol: string; readonly side: Side }, only?: number): number | undefined {
    const sign = where.side === "buy" ? 1 : -1;
    const netUnits = only === undefined ? this.bySymbol.get(where.symbol) : this.byPosition.get(only);
    if (sign * (netUnits ?? 0) <= 0) return undefined;
    let lastMs = -Infinity;
    for (const [symbol, units, , positionId, timeMs] of this.deals.values()) {
      if (symbol === where.symbol && sign * units > 0 && (only ?? positionId) === positionId)
        lastMs = Math.max(lastMs, timeMs);
    }
    return lastMs;
  }

  /** What the deals leave a position holding on that side. */
  positionUnits(positionId: number, side: Side): number {
    return (side === "buy" ? 1 : -1) * (this.byPosition.get(positionId) ?? 0);
  }

  /** Whether the deals show a position opened and then left with nothing on that side. */
  showsClosed(positionId: number, side: Side): boolean {
    return this.byOrder.has(positionId) && !this.lacksDeal(positionId) && this.positionUnits(positionId, side) <= 0;
  }

  /** Whether a position's deals contradict each other, as when a close by hand was missed. Their sum then says nothing. */
  lacksDeal(positionId: number): boolean {
    return this.gaps.has(positionId);
  }

  /** Net lots by symbol, leaving out those that are flat. */
  positions(): Record<string, number> {
    const open = Array.from(this.bySymbol).filter(([, units]) => units !== 0);
    return Object.fromEntries(open.map(([symbol, units]) => [symbol, toLots(units)]));
  }

  /** Adds the deals before a broker time to the baseline, and forgets them, but for those of orders that are kept. */
  fold(horizonMs: number, isKept: (order: number) => boolean): void {
    const beforeTimeMs = Math.max(horizonMs, this.baseline.beforeTimeMs);
    if (beforeTimeMs === -Infinity) return;
    const netUnits = new Map(this.baseline.netUnits);
    const openUnits = new Map(this.baseline.openUnits);
    for (const [ticket, [symbol, units, order, positionId, timeMs]] of this.deals) {
      if (timeMs >= beforeTimeMs || isKept(order)) continue;
      add(netUnits, symbol, units);
      add(openUnits, positionId, units);
      this.deals.delete(ticket);
      this.journal.remove(DEAL_PREFIX + ticket);
      if (this.gaps.get(positionId) === ticket) this.gaps.delete(positionId);
      if (order !== positionId) this.byOrder.delete(order);
    }
    for (const [positionId, units] of openUnits) {
      if (units !== 0 || this.byPosition.get(positionId)) continue;
      openUnits.delete(positionId);
      this.byOrder.delete(positionId);
      this.byPosition.delete(positionId);
    }
    this.baseline = { beforeTimeMs, netUnits: [...netUnits], openUnits: [...openUnits] };
    this.journal.put(BASELINE_KEY, this.baseline);
  }

  private addsUp(positionId: number): boolean {
    const gap = this.gaps.get(positionId) ?? 0;
    let unitsThen = this.byPosition.get(positionId) ?? 0;
    for (const [ticket, [, units, , into]] of this.deals) if (into === positionId && ticket > gap) unitsThen -= units;
    return unitsThen * (this.deals.get(gap)?.[1] ?? 0) > 0;
  }
}

function add<Key>(sums: Map<Key, number>, key: Key, units: number): void {
  sums.set(key, (sums.get(key) ?? 0) + units);
}
