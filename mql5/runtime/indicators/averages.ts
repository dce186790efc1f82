/** What the indicators are built from. */
import type { Line, Sheet } from "./sheet.ts";

/** Folds the last `period` values of a line. The bars before the newest cannot change, so they are folded once. */
function rolling(sheet: Sheet, line: Line, period: number, combine: (a: number, b: number) => number): Line {
  let foldedFor = -1;
  let folded = 0;
  return sheet.column((index) => {
    if (period === 1) return line(index);
    if (foldedFor !== index) {
      folded = line(index - 1);
      for (let back = 2; back < period && !Number.isNaN(folded); back++) folded = combine(folded, line(index - back));
      foldedFor = index;
    }
    return combine(folded, line(index));
  });
}

export function sum(sheet: Sheet, line: Line, period: number): Line {
  return rolling(sheet, line, period, (a, b) => a + b);
}

export function highest(sheet: Sheet, line: Line, period: number): Line {
  return rolling(sheet, line, period, Math.max);
}

export function lowest(sheet: Sheet, line: Line, period: number): Line {
  return rolling(sheet, line, period, Math.min);
}

export function simple(sheet: Sheet, line: Line, period: number): Line {
  const total = sum(sheet, line, period);
  return (index) => total(index) / period;
}

/** Moves a share of the way to each new value. It starts from the first. */
export function adaptive(sheet: Sheet, line: Line, share: Line): Line {
  return sheet.column((index, previous) => {
    const weight = share(index);
    if (Number.isNaN(weight)) return Number.NaN;
    return Number.isNaN(previous) ? line(index) : previous + weight * (line(index) - previous);
  });
}

export function exponential(sheet: Sheet, line: Line, period: number): Line {
  return adaptive(sheet, line, () => 2 / (period + 1));
}

/** Wilder's average. It starts from a simple one. */
export function smoothed(sheet: Sheet, line: Line, period: number): Line {
  return sheet.column((index, previous) => {
    if (Number.isNaN(previous)) return meanOver(index, period, line);
    return (previous * (period - 1) + line(index)) / period;
  });
}

export function weighted(sheet: Sheet, line: Line, period: number): Line {
  const meanWeight = (period + 1) / 2;
  return sheet.column((index) => meanOver(index, period, (at) => line(at) * (period - index + at)) / meanWeight);
}

/** `method` is an `ENUM_MA_METHOD`. */
export function average(sheet: Sheet, line: Line, period: number, method: number): Line {
  return ([simple, exponential, smoothed, weighted][method] ?? simple)(sheet, line, period);
}

export function meanOver(index: number, period: number, line: Line): number {
  if (index < period - 1) return Number.NaN;
  let total = 0;
  for (let at = index - period + 1; at <= index; at++) total += line(at);
  return total / period;
}

/** How far the last `period` values lie from `centre`, as a root mean square. */
export function deviation(sheet: Sheet, line: Line, centre: Line, period: number): Line {
  return sheet.column((index) => {
    const middle = centre(index);
    return Math.sqrt(meanOver(index, period, (at) => (line(at) - middle) ** 2));
  });
}

/** Drawn that many bars to the right. */
export function shifted(line: Line, bars: number): Line {
  return bars === 0 ? line : (index) => line(index - bars);
}

export function change(line: Line): Line {
  return (index) => line(index) - line(index - 1);
}

export function difference(a: Line, b: Line): Line {
  return (index) => a(index) - b(index);
}

export function ratio(dividend: number, divisor: number, ifUndefined = 0): number {
  return divisor === 0 ? ifUndefined : dividend / divisor;
}

export function trueRange({ high, low, close }: Sheet): Line {
  return (index) => Math.max(high(index), close(index - 1)) - Math.min(low(index), close(index - 1));
}

/** The colour buffer of a histogram: 0 where it rises and 1 where it falls. */
export function direction(line: Line): Line {
  return (index) => (line(index) > line(index - 1) ? 0 : 1);
}
