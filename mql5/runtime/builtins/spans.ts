/** The three ways in which the `Copy` functions say which bars they want. */
import type { Machine } from "../machine.ts";
import type { BarSeries } from "../state/bar-series.ts";
import type { MqlArray } from "../values/array.ts";

/** Bars counted back from the forming one, which is 0. Indexes from the oldest would move when more are fetched. */
export interface BarSpan {
  readonly shift: number;
  readonly count: number;
}

export interface SpanForm {
  /** In MQL5. */
  readonly parameters: string;
  readonly find: (bars: BarSeries, first: number, second: number) => BarSpan;
}

function shiftAt(bars: BarSeries, time: number): number {
  const index = bars.indexAt(time);
  return bars.length - 1 - index;
}

export function spanBetween(bars: BarSeries, first: number, second: number): BarSpan {
  const shift = shiftAt(bars, Math.max(first, second));
  return { shift, count: shiftAt(bars, Math.min(first, second) - 1) - shift };
}

export const SPAN_FORMS: readonly SpanForm[] = [
  { parameters: "int start, int count", find: (_, shift, count) => ({ shift, count }) },
  { parameters: "datetime start, int count", find: (bars, time, count) => ({ shift: shiftAt(bars, time), count }) },
  { parameters: "datetime start, datetime stop", find: spanBetween },
];

/** Fetches the bars of a span and `warmUp` more, and gives how many of the span's there are. */
export function reachSpan(bars: BarSeries, { shift, count }: BarSpan, warmUp = 0): number {
  bars.reach(shift + count + warmUp);
  return Math.min(count, bars.length - shift);
}

/** Sizes the array that is copied into. Says whether it can take them all. */
export function prepareTarget(ea: Machine, target: MqlArray, count: number): boolean {
  ea.thread.charge(count / 2);
  // An indicator's own buffer keeps its length, and takes the values at its newest end.
  if (target.isDynamic && !ea.buffers.includes(target as MqlArray<number>)) target.resize(count);
  return count <= target.length || ea.fail("HISTORY_SMALL_BUFFER", false);
}

/** Where in the target's memory the oldest value goes. */
export function firstOffset(target: MqlArray, count: number): number {
  return target.isDynamic ? target.length - count : 0;
}
