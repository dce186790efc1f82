import type { BarSeries } from "../state/bar-series.ts";

/** A value for each bar, by its index from the oldest. It is NaN where there is none, which spreads to what uses it. */
export type Line = (index: number) => number;

interface Column {
  readonly values: unknown[];
  readonly formula: (index: number, previous: never) => unknown;
}

export function lineOf(values: readonly number[]): Line {
  return (index) => (index >= 0 && index < values.length ? (values[index] as number) : Number.NaN);
}

/**
 * An indicator as a spreadsheet, with a row for each bar. A column's formula may read the columns before it and its own
 * last value, so a tick costs one row.
 */
export class Sheet {
  readonly open: Line;
  readonly high: Line;
  readonly low: Line;
  readonly close: Line;
  private readonly columns: Column[] = [];
  /** The rows before this one are of closed bars, and final. */
  private settledRows = 0;

  constructor(
    readonly bars: BarSeries,
    readonly point: number,
    /** Gives an `ENUM_APPLIED_PRICE`'s line, or the first buffer of the indicator with that handle. */
    readonly price: (applied: number) => Line,
  ) {
    this.open = lineOf(bars.open);
    this.high = lineOf(bars.high);
    this.low = lineOf(bars.low);
    this.close = lineOf(bars.close);
  }

  volume(applied: number): Line {
    return lineOf(applied === 0 ? this.bars.tickVolume : this.bars.realVolume);
  }

  column(formula: (index: number, previous: number) => number): Line {
    const values: number[] = [];
    this.columns.push({
      values,
      formula: (index, previous: number | undefined) => formula(index, previous ?? Number.NaN),
    });
    return lineOf(values);
  }

  /** A column that carries more than a number from each bar to the next. */
  stateColumn<State>(
    formula: (index: number, previous: State | undefined) => State,
  ): (index: number) => State | undefined {
    const values: State[] = [];
    this.columns.push({ values, formula });
    return (index) => values[index];
  }

  calculateThrough(lastRow: number): void {
    for (let row = this.settledRows; row <= lastRow; row++) {
      for (const { values, formula } of this.columns) {
        values[row] = formula(row, (row > 0 ? values[row - 1] : undefined) as never);
      }
    }
    this.settledRows = Math.max(this.settledRows, Math.min(lastRow + 1, this.bars.length - 1));
  }
}
