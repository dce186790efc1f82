import type { BarSeries } from "../state/bar-series.ts";
import { PRICE } from "./formula.ts";
import { type Line, lineOf } from "./sheet.ts";

const FIRST_HANDLE = 10;

/** An indicator that is running on some bars. */
export interface Indicator {
  readonly bars: BarSeries;
  /** How many bars before a value it needs, to get that value right. */
  readonly warmUp: number;
  /** Brings its buffers up to date as far as a bar, and gives them. */
  buffersThrough(lastIndex: number): readonly Line[];
  close?(): void;
}

/** The indicators that a program has made. The same arguments give the same handle. */
export class Handles {
  private readonly indicators = new Map<number, Indicator>();
  private readonly byArguments = new Map<string, number>();
  private readonly users = new Map<number, number>();

  open(key: string, create: () => Indicator | undefined): number | undefined {
    let handle = this.byArguments.get(key);
    if (handle === undefined) {
      const indicator = create();
      if (!indicator) return undefined;
      handle = FIRST_HANDLE + this.indicators.size;
      this.indicators.set(handle, indicator);
      this.byArguments.set(key, handle);
    }
    this.users.set(handle, (this.users.get(handle) ?? 0) + 1);
    return handle;
  }

  find(handle: number): Indicator | undefined {
    return this.users.get(handle) ? this.indicators.get(handle) : undefined;
  }

  /** Its values are kept, since many EAs make and release the same indicator on every tick. */
  release(handle: number): boolean {
    const users = this.users.get(handle) ?? 0;
    if (users > 0) this.users.set(handle, users - 1);
    return users > 0;
  }

  closeAll(): void {
    for (const indicator of this.indicators.values()) indicator.close?.();
  }
}

/** The line of an `ENUM_APPLIED_PRICE`. */
export function appliedPrice(bars: BarSeries, applied: number): Line {
  const [high, low, close] = [lineOf(bars.high), lineOf(bars.low), lineOf(bars.close)];
  switch (applied) {
    case PRICE.open:
      return lineOf(bars.open);
    case PRICE.high:
      return high;
    case PRICE.low:
      return low;
    case PRICE.median:
      return (index) => (high(index) + low(index)) / 2;
    case PRICE.typical:
      return (index) => (high(index) + low(index) + close(index)) / 3;
    case PRICE.weighted:
      return (index) => (high(index) + low(index) + 2 * close(index)) / 4;
    default:
      return close;
  }
}
