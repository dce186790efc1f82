import {
  average,
  change,
  difference,
  exponential,
  highest,
  lowest,
  meanOver,
  ratio,
  simple,
  smoothed,
  sum,
  trueRange,
} from "./averages.ts";
import { type Formula, formula } from "./formula.ts";
import type { Line, Sheet } from "./sheet.ts";

const MACD = "int fast_period, int slow_period, int signal_period, int price";
const STOCHASTIC = "int k_period, int d_period, int slowing_period, ENUM_MA_METHOD method, ENUM_STO_PRICE field";

function rises(line: Line): Line {
  return (index) => Math.max(line(index) - line(index - 1), 0);
}

function falls(line: Line): Line {
  return (index) => Math.max(line(index - 1) - line(index), 0);
}

/** MetaTrader's signal line is a simple average, where most others' is exponential. */
function macd(sheet: Sheet, fast: number, slow: number, signal: number, price: number): [Line, Line] {
  const main = difference(exponential(sheet, sheet.price(price), fast), exponential(sheet, sheet.price(price), slow));
  return [main, simple(sheet, main, signal)];
}

/** Four bars, weighted 1, 2, 2, 1. */
function symmetric(line: Line): Line {
  return (index) => (line(index) + 2 * line(index - 1) + 2 * line(index - 2) + line(index - 3)) / 6;
}

export const OSCILLATORS: readonly Formula[] = [
  formula("iATR", "ATR", "int period", (sheet, period) => [simple(sheet, trueRange(sheet), period)]),
  formula("iRSI", "RSI", "int period, int price", (sheet, period, price) => {
    const gain = smoothed(sheet, rises(sheet.price(price)), period);
    const loss = smoothed(sheet, falls(sheet.price(price)), period);
    return [(index) => 100 * ratio(gain(index), gain(index) + loss(index), 0.5)];
  }),
  formula("iMACD", "MACD", MACD, macd),
  formula("iOsMA", "OSMA", MACD, (sheet, fast, slow, signal, price) => [
    difference(...macd(sheet, fast, slow, signal, price)),
  ]),
  formula("iStochastic", "STOCHASTIC", STOCHASTIC, (sheet, period, signal, slowing, method, usesCloses) => {
    const top = highest(sheet, usesCloses ? sheet.close : sheet.high, period);
    const bottom = lowest(sheet, usesCloses ? sheet.close : sheet.low, period);
    const above = sum(sheet, difference(sheet.close, bottom), slowing);
    const span = sum(sheet, difference(top, bottom), slowing);
    const main: Line = (index) => 100 * ratio(above(index), span(index), 1);
    return [main, average(sheet, main, signal, method)];
  }),
  formula("iCCI", "CCI", "int period, int price", (sheet, period, price) => {
    const line = sheet.price(price);
    const mean = simple(sheet, line, period);
    const index = sheet.column((row) => {
      const centre = mean(row);
      const meanDistance = meanOver(row, period, (at) => Math.abs(line(at) - centre));
      return ratio(line(row) - centre, 0.015 * meanDistance);
    });
    return [index];
  }),
  formula("iWPR", "WPR", "int period", (sheet, period) => {
    const [top, bottom] = [highest(sheet, sheet.high, period), lowest(sheet, sheet.low, period)];
    return [(index) => -100 * ratio(top(index) - sheet.close(index), top(index) - bottom(index))];
  }),
  formula("iMomentum", "MOMENTUM", "int period, int price", (sheet, period, price) => {
    const line = sheet.price(price);
    return [(index) => 100 * ratio(line(index), line(index - period))];
  }),
  formula("iDeMarker", "DEMARKER", "int period", (sheet, period) => {
    const [up, down] = [sum(sheet, rises(sheet.high), period), sum(sheet, falls(sheet.low), period)];
    return [(index) => ratio(up(index), up(index) + down(index))];
  }),
  formula("iBullsPower", "BULLS", "int period", (sheet, period) => [
    difference(sheet.high, exponential(sheet, sheet.close, period)),
  ]),
  formula("iBearsPower", "BEARS", "int period", (sheet, period) => [
    difference(sheet.low, exponential(sheet, sheet.close, period)),
  ]),
  formula("iTriX", "TRIX", "int period, int price", (sheet, period, price) => {
    const line = exponential(sheet, exponential(sheet, exponential(sheet, sheet.price(price), period), period), period);
    return [(index) => ratio(line(index) - line(index - 1), line(index - 1))];
  }),
  formula("iRVI", "RVI", "int period", (sheet, period) => {
    const moved = sum(sheet, symmetric(difference(sheet.close, sheet.open)), period);
    const spanned = sum(sheet, symmetric(difference(sheet.high, sheet.low)), period);
    const main: Line = (index) => ratio(moved(index), spanned(index));
    return [main, symmetric(main)];
  }),
  formula(
    "iForce",
    "FORCE",
    "int period, ENUM_MA_METHOD method, ENUM_APPLIED_VOLUME volume",
    (sheet, period, method, applied) => {
      const [step, volume] = [change(average(sheet, sheet.close, period, method)), sheet.volume(applied)];
      return [(index) => volume(index) * step(index)];
    },
  ),
];
