import {
  adaptive,
  average,
  change,
  deviation,
  exponential,
  highest,
  lowest,
  ratio,
  shifted,
  simple,
  smoothed,
  sum,
  trueRange,
} from "./averages.ts";
import { type Formula, formula } from "./formula.ts";
import { parabolicSar } from "./parabolic-sar.ts";
import type { Line, Sheet } from "./sheet.ts";

const AVERAGE = "int period, int shift, int price";
const AVERAGE_BY_METHOD = "int period, int shift, ENUM_MA_METHOD method, int price";

/** Of the rise in the high and the fall in the low, only the larger counts. */
function directionalMoves({ high, low }: Sheet): [Line, Line] {
  const winner = (own: number, other: number) => (own <= other ? 0 : Math.max(own, 0));
  const [rise, fall] = [change(high), (index: number) => low(index - 1) - low(index)];
  return [(index) => winner(rise(index), fall(index)), (index) => winner(fall(index), rise(index))];
}

function directionalIndex(plus: Line, minus: Line): Line {
  return (index) => 100 * ratio(Math.abs(plus(index) - minus(index)), plus(index) + minus(index));
}

function percentOf(part: Line, whole: Line): Line {
  return (index) => 100 * ratio(part(index), whole(index));
}

function midRange(sheet: Sheet, period: number): Line {
  const [top, bottom] = [highest(sheet, sheet.high, period), lowest(sheet, sheet.low, period)];
  return (index) => (top(index) + bottom(index)) / 2;
}

function range(sheet: Sheet, period: number): Line {
  const [top, bottom] = [highest(sheet, sheet.high, period), lowest(sheet, sheet.low, period)];
  return (index) => top(index) - bottom(index);
}

/** How much of the way that a price travelled in `period` bars was in one direction. */
function efficiency(sheet: Sheet, price: Line, period: number): Line {
  const step = change(price);
  const travelled = sum(sheet, (index) => Math.abs(step(index)), period);
  return (index) => ratio(Math.abs(price(index) - price(index - period)), travelled(index));
}

export const TREND_INDICATORS: readonly Formula[] = [
  formula("iMA", "MA", AVERAGE_BY_METHOD, (sheet, period, shift, method, price) => [
    shifted(average(sheet, sheet.price(price), period, method), shift),
  ]),
  formula("iDEMA", "DEMA", AVERAGE, (sheet, period, shift, price) => {
    const once = exponential(sheet, sheet.price(price), period);
    const twice = exponential(sheet, once, period);
    return [shifted((index) => 2 * once(index) - twice(index), shift)];
  }),
  formula("iTEMA", "TEMA", AVERAGE, (sheet, period, shift, price) => {
    const once = exponential(sheet, sheet.price(price), period);
    const twice = exponential(sheet, once, period);
    const thrice = exponential(sheet, twice, period);
    return [shifted((index) => 3 * once(index) - 3 * twice(index) + thrice(index), shift)];
  }),
  formula(
    "iAMA",
    "AMA",
    "int period, int fast_period, int slow_period, int shift, int price",
    (sheet, period, fast, slow, shift, price) => {
      const line = sheet.price(price);
      const share = efficiency(sheet, line, period);
      const [fastest, slowest] = [2 / (fast + 1), 2 / (slow + 1)];
      return [
        shifted(
          adaptive(sheet, line, (index) => (share(index) * (fastest - slowest) + slowest) ** 2),
          shift,
        ),
      ];
    },
  ),
  formula(
    "iVIDyA",
    "VIDYA",
    "int cmo_period, int ema_period, int shift, int price",
    (sheet, cmoPeriod, period, shift, price) => {
      const line = sheet.price(price);
      const share = efficiency(sheet, line, cmoPeriod);
      return [
        shifted(
          adaptive(sheet, line, (index) => (share(index) * 2) / (period + 1)),
          shift,
        ),
      ];
    },
  ),
  formula("iFrAMA", "FRAMA", AVERAGE, (sheet, period, shift, price) => {
    const [half, whole] = [range(sheet, period), range(sheet, 2 * period)];
    const dimension = (index: number) => Math.log2(2 * ratio(half(index) + half(index - period), whole(index), 1));
    return [
      shifted(
        adaptive(sheet, sheet.price(price), (index) => Math.exp(-4.6 * (dimension(index) - 1))),
        shift,
      ),
    ];
  }),
  formula(
    "iBands",
    "BANDS",
    "int period, int shift, double deviations, int price",
    (sheet, period, shift, width, price) => {
      const middle = simple(sheet, sheet.price(price), period);
      const spread = deviation(sheet, sheet.price(price), middle, period);
      return [0, width, -width].map((offset) => shifted((index) => middle(index) + offset * spread(index), shift));
    },
  ),
  formula(
    "iEnvelopes",
    "ENVELOPES",
    `${AVERAGE_BY_METHOD}, double percent`,
    (sheet, period, shift, method, price, percent) => {
      const middle = average(sheet, sheet.price(price), period, method);
      return [percent, -percent].map((offset) => shifted((index) => middle(index) * (1 + offset / 100), shift));
    },
  ),
  formula("iStdDev", "STDDEV", AVERAGE_BY_METHOD, (sheet, period, shift, method, price) => {
    const line = sheet.price(price);
    return [shifted(deviation(sheet, line, average(sheet, line, period, method), period), shift)];
  }),
  formula("iADX", "ADX", "int period", (sheet, period) => {
    const [up, down] = directionalMoves(sheet);
    const plus = exponential(sheet, percentOf(up, trueRange(sheet)), period);
    const minus = exponential(sheet, percentOf(down, trueRange(sheet)), period);
    return [exponential(sheet, directionalIndex(plus, minus), period), plus, minus];
  }),
  formula("iADXWilder", "ADXW", "int period", (sheet, period) => {
    const [up, down] = directionalMoves(sheet);
    const meanRange = smoothed(sheet, trueRange(sheet), period);
    const plus = percentOf(smoothed(sheet, up, period), meanRange);
    const minus = percentOf(smoothed(sheet, down, period), meanRange);
    return [smoothed(sheet, directionalIndex(plus, minus), period), plus, minus];
  }),
  formula(
    "iIchimoku",
    "ICHIMOKU",
    "int tenkan_period, int kijun_period, int span_period",
    (sheet, short, medium, long) => {
      const [tenkan, kijun] = [midRange(sheet, short), midRange(sheet, medium)];
      const spanA = shifted((index) => (tenkan(index) + kijun(index)) / 2, medium);
      return [tenkan, kijun, spanA, shifted(midRange(sheet, long), medium), shifted(sheet.close, -medium)];
    },
  ),
  formula("iSAR", "SAR", "double step, double maximum", (sheet, step, maximum) => [parabolicSar(sheet, step, maximum)]),
];
