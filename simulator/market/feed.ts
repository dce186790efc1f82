import type { SymbolSpec } from "../world.ts";
import { DAY_MS } from "./calendar.ts";
import type { Band, Extremes, PriceSource } from "./price-source.ts";
import { TradingHours } from "./trading-hours.ts";

/** Prices reach back ten years before the run. */
export const EARLIEST_AT = -3653 * DAY_MS;

/** A quote in whole points. */
export interface Touch {
  readonly bid: number;
  readonly ask: number;
}

interface Widening {
  readonly from: number;
  until: number;
  readonly points: number;
}

/** One symbol's quotes over run time: its price source, with trading hours, gaps and wide spreads laid over it. */
export class Feed {
  readonly hours: TradingHours;
  private readonly pointsPerUnit: number;
  private readonly gaps: { readonly at: number; readonly points: number }[] = [];
  private readonly widenings: Widening[] = [];
  private edges: number[] = [];
  private last: { readonly at: number; readonly touch: Touch } | undefined;

  /** `originMs` is the broker's time at the start of the run. */
  constructor(
    readonly spec: SymbolSpec,
    readonly originMs: number,
    private readonly source: PriceSource,
  ) {
    this.pointsPerUnit = 10 ** spec.digits;
    this.hours = new TradingHours(spec.sessions, originMs);
  }

  toPoints(price: number): number {
    return Math.round(price * this.pointsPerUnit);
  }

  toPrice(points: number): number {
    return points / this.pointsPerUnit;
  }

  gap(at: number, points: number): void {
    this.gaps.push({ at, points: Math.round(points) });
    this.noteChange();
  }

  widen(from: number, until: number, points: number): void {
    this.widenings.push({ from, until, points: Math.round(points) });
    this.noteChange();
  }

  close(from: number, until: number): void {
    this.hours.close(from, until);
    this.noteChange();
  }

  restore(at: number): void {
    for (const widening of this.widenings) widening.until = Math.min(widening.until, at);
    this.hours.endClosures(at);
    this.noteChange();
  }

  /** While the market is closed, the last quote before it closed. */
  touchAt(at: number): Touch {
    if (this.last?.at !== at) {
      const open = this.quotedAt(at);
      const bid = Math.max(1, this.source.bidAt(open) + this.gapAt(open));
      this.last = { at, touch: { bid, ask: bid + Math.max(this.source.spreadAt(open), this.minSpreadAt(open)) } };
    }
    return this.last.touch;
  }

  /** The time of the tick that `touchAt` shows. A gap, the end of a closure and each end of a wide spread tick too. */
  tickAt(at: number): number {
    const open = this.quotedAt(at);
    let tick = this.source.tickAt(open);
    for (const edge of this.edges) if (edge <= open) tick = Math.max(tick, edge);
    return tick;
  }

  /** The next tick, whether or not the market is open then. */
  tickAfter(at: number): number {
    return Math.min(this.source.tickAfter(at), this.edgeAfter(at));
  }

  /** Widens `extremes` to hold every bid quoted in the span, and returns how many ticks the source made in it. */
  stretch(extremes: Extremes, from: number, to: number): number {
    let ticks = 0;
    for (let start = this.hours.opensAt(from); start <= to; ) {
      const end = Math.min(to + 1, this.hours.closesAt(start), this.edgeAfter(start));
      const gap = this.gapAt(start);
      const raw = { low: extremes.low - gap, high: extremes.high - gap };
      this.source.stretch(raw, start, end - 1);
      extremes.low = Math.max(1, raw.low + gap);
      extremes.high = Math.max(1, raw.high + gap);
      ticks += this.source.countTicks(start, end - 1);
      start = this.hours.opensAt(end);
    }
    return ticks;
  }

  /** A time after `at` that is no later than the first quote outside the band; infinite if there is none. */
  nextExit(at: number, band: Band): number {
    if (!this.hours.isOpen(at)) return this.hours.opensAt(at);
    const gap = this.gapAt(at);
    const raw = {
      bidLow: band.bidLow - gap,
      bidHigh: band.bidHigh - gap,
      askLow: band.askLow - gap,
      askHigh: band.askHigh - gap,
    };
    return Math.min(this.source.nextExit(at, raw, this.minSpreadAt(at)), this.edgeAfter(at));
  }

  private quotedAt(at: number): number {
    const open = this.hours.lastOpenAt(at);
    return open === -Infinity ? 0 : open;
  }

  private gapAt(at: number): number {
    let points = 0;
    for (const gap of this.gaps) if (gap.at <= at) points += gap.points;
    return points;
  }

  private minSpreadAt(at: number): number {
    let spread = 0;
    for (const { from, until, points } of this.widenings)
      if (from <= at && at < until) spread = Math.max(spread, points);
    return spread;
  }

  private noteChange(): void {
    this.last = undefined;
    this.edges = this.hours.reopenings();
    for (const gap of this.gaps) this.edges.push(gap.at);
    for (const { from, until } of this.widenings) this.edges.push(from, until);
  }

  private edgeAfter(at: number): number {
    let next = Infinity;
    for (const edge of this.edges) if (edge > at) next = Math.min(next, edge);
    return next;
  }
}
