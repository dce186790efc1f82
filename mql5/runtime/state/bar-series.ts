import type { Period } from "../../../simulator/terminal/constants.ts";
import type { Bar, Terminal } from "../../../simulator/terminal/contract.ts";
import type { Thread } from "../thread.ts";

/** How many bars a chart has when a program starts. */
function historyDepth(period: Period): number {
  if (period === "month") return 120;
  if (period === "week") return 500;
  return period >= 1440 ? 2000 : 10_000;
}

const FIRST_LOAD = 8;
const STEPS_PER_BAR = 20;

/**
 * The bars of one symbol and timeframe, oldest first, with the forming bar last. Old bars are costly to make, so they are
 * fetched only when a program reaches back for them.
 */
export class BarSeries {
  readonly time: number[] = [];
  readonly open: number[] = [];
  readonly high: number[] = [];
  readonly low: number[] = [];
  readonly close: number[] = [];
  readonly tickVolume: number[] = [];
  readonly realVolume: number[] = [];
  readonly spread: number[] = [];
  /** Counts up when older bars are fetched, which moves every bar to a new index. */
  generation = 0;
  /** The instant at which it was last brought up to date. */
  updatedAt = -1;
  /** Bars that the chart has, and that have not been fetched. */
  private unfetched: number;

  constructor(
    private readonly terminal: Terminal,
    private readonly thread: Thread,
    readonly symbol: string,
    readonly period: Period,
  ) {
    this.unfetched = historyDepth(period);
    this.reach(1);
  }

  get length(): number {
    return this.time.length;
  }

  /** What `Bars` gives. It grows by one with each new bar. */
  get total(): number {
    return this.length + this.unfetched;
  }

  /** Makes sure that the latest `count` bars are here, or all that there are. */
  reach(count: number): void {
    if (count <= this.length || this.unfetched === 0) return;
    const { total } = this;
    const wanted = Math.min(total, Math.max(count, 2 * this.length, FIRST_LOAD));
    const bars = this.terminal.bars(this.symbol, this.period, { count: wanted }) ?? [];
    for (const [index, bar] of bars.entries()) this.store(index, bar);
    this.thread.charge(STEPS_PER_BAR * bars.length);
    this.unfetched = bars.length < wanted ? 0 : total - bars.length;
    this.generation++;
  }

  reachTime(time: number): void {
    while (this.unfetched > 0 && (this.time[0] ?? 0) > time) this.reach(this.length + 1);
  }

  update(): void {
    const last = Math.max(0, this.length - 1);
    const fromTimeMs = 1000 * (this.time[last] ?? 0);
    const bars = this.terminal.bars(this.symbol, this.period, this.length > 0 ? { fromTimeMs } : { count: 1 }) ?? [];
    for (let offset = 0; offset < bars.length; offset++) this.store(last + offset, bars[offset] as Bar);
  }

  /** The index of the last bar that opened at or before a time, or -1. */
  indexAt(time: number): number {
    this.reachTime(time);
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.time[middle] as number) <= time) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  private store(index: number, bar: Bar): void {
    this.time[index] = Math.floor(bar.timeMs / 1000);
    this.open[index] = bar.open;
    this.high[index] = bar.high;
    this.low[index] = bar.low;
    this.close[index] = bar.close;
    this.tickVolume[index] = bar.tickVolume;
    this.realVolume[index] = 0;
    this.spread[index] = bar.spreadPoints;
  }
}
