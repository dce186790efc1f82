import type { Tick } from "../world.ts";
import { partitionPoint } from "./partition-point.ts";
import type { Band, Extremes, PriceSource } from "./price-source.ts";

/** A search for a crossing follows every request, so it must not read a long tick file to its end each time. */
const LOOK_AHEAD_TICKS = 256;

/** Ticks from a scenario or a tick file. Before the first of them, `before` gives the price. */
export class ScriptedPath implements PriceSource {
  private readonly firstAt: number;

  constructor(
    private readonly ticks: readonly Tick[],
    private readonly pointsPerUnit: number,
    private readonly before: PriceSource,
  ) {
    this.firstAt = ticks[0]?.atMs ?? Infinity;
  }

  bidAt(at: number): number {
    const tick = this.ticks[this.countUpTo(at) - 1];
    return tick ? this.bidOf(tick) : this.before.bidAt(Math.min(at, 0));
  }

  spreadAt(at: number): number {
    const tick = this.ticks[this.countUpTo(at) - 1];
    return tick ? this.spreadOf(tick) : this.before.spreadAt(at);
  }

  tickAt(at: number): number {
    return this.ticks[this.countUpTo(at) - 1]?.atMs ?? this.before.tickAt(Math.min(at, 0));
  }

  tickAfter(at: number): number {
    const scripted = this.ticks[this.countUpTo(at)]?.atMs ?? Infinity;
    return at < Math.min(0, this.firstAt) ? Math.min(this.before.tickAfter(at), scripted) : scripted;
  }

  countTicks(from: number, to: number): number {
    const seededTo = Math.min(to, 0, this.firstAt - 1);
    const seeded = from <= seededTo ? this.before.countTicks(from, seededTo) : 0;
    return seeded + this.countUpTo(to) - this.countUpTo(from - 1);
  }

  stretch(extremes: Extremes, from: number, to: number): void {
    if (from < this.firstAt) this.before.stretch(extremes, Math.min(from, 0), Math.min(to, 0, this.firstAt - 1));
    for (const tick of this.ticks.slice(Math.max(0, this.countUpTo(from) - 1), this.countUpTo(to))) {
      extremes.low = Math.min(extremes.low, this.bidOf(tick));
      extremes.high = Math.max(extremes.high, this.bidOf(tick));
    }
  }

  nextExit(at: number, band: Band, minSpread: number): number {
    const first = this.countUpTo(at);
    for (let index = first; index < this.ticks.length; index++) {
      const tick = this.ticks[index] as Tick;
      const bid = this.bidOf(tick);
      const ask = bid + Math.max(minSpread, this.spreadOf(tick));
      const outside = bid <= band.bidLow || bid >= band.bidHigh || ask <= band.askLow || ask >= band.askHigh;
      if (outside || index - first === LOOK_AHEAD_TICKS) return tick.atMs;
    }
    return Infinity;
  }

  private countUpTo(at: number): number {
    return partitionPoint(this.ticks, (tick) => tick.atMs <= at);
  }

  private bidOf(tick: Tick): number {
    return Math.round(tick.bid * this.pointsPerUnit);
  }

  private spreadOf(tick: Tick): number {
    if (tick.ask === undefined) return this.before.spreadAt(tick.atMs);
    return Math.round(tick.ask * this.pointsPerUnit) - this.bidOf(tick);
  }
}
