import type { BarSeries } from "../state/bar-series.ts";
import type { Formula } from "./formula.ts";
import { appliedPrice, type Indicator } from "./handles.ts";
import { type Line, Sheet } from "./sheet.ts";

/** After this many periods, what an exponential average started from is less than a ten-thousandth of it. */
const PERIODS_TO_SETTLE = 5;
const LEAST_WARM_UP = 100;

export interface StandardOptions {
  readonly formula: Formula;
  readonly parameters: readonly number[];
  readonly periods: readonly number[];
  readonly bars: BarSeries;
  readonly point: number;
  /** The indicator whose first buffer stands in for the price. */
  readonly source: Indicator | undefined;
}

export class StandardIndicator implements Indicator {
  readonly bars: BarSeries;
  readonly warmUp: number;
  private sheet: Sheet | undefined;
  private buffers: readonly Line[] = [];
  private generation = -1;

  constructor(private readonly options: StandardOptions) {
    this.bars = options.bars;
    this.warmUp = LEAST_WARM_UP + PERIODS_TO_SETTLE * Math.max(0, ...options.periods) + (options.source?.warmUp ?? 0);
  }

  buffersThrough(lastIndex: number): readonly Line[] {
    const { formula, parameters, point, source } = this.options;
    const sourceLine = source?.buffersThrough(lastIndex)[0];
    if (this.generation !== this.bars.generation) {
      this.generation = this.bars.generation;
      this.sheet = new Sheet(this.bars, point, (applied) => sourceLine ?? appliedPrice(this.bars, applied));
      this.buffers = formula.define(this.sheet, ...parameters);
    }
    this.sheet?.calculateThrough(lastIndex);
    return this.buffers;
  }
}
