import { describe, expect, test } from "vitest";
import { loadProgram } from "../index.ts";
import { folderWith, prints, run } from "../testing/run.ts";
import { FORMULAS } from "./builtins/indicators.ts";

const BARS = 600;

/** The bars and the newest value of one buffer, after an indicator has been read on every tick for some minutes. */
function follow(call, buffer = 0, shift = 0) {
  const statements = `int handle = ${call}; double values[]; MqlRates bars[];
    for (int tick = 0; tick < 300; tick++) { Sleep(500); CopyBuffer(handle, ${buffer}, ${shift}, 1, values); }
    Print(values[0]);
    CopyRates(NULL, 0, 0, ${BARS}, bars);
    for (int i = 0; i < ${BARS}; i++) Print(bars[i].open, " ", bars[i].high, " ", bars[i].low, " ", bars[i].close, " ", bars[i].tick_volume);`;
  const [value, ...rows] = prints(statements, "", { forMs: 600_000 });
  const column = (index) => rows.map((row) => Number(row.split(" ")[index]));
  return {
    value: Number(value),
    open: column(0),
    high: column(1),
    low: column(2),
    close: column(3),
    volume: column(4),
  };
}

// Each takes whole lists, oldest first, and is written from the indicator's formula with no shortcuts.
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const mean = (values) => total(values) / values.length;
const zip = (a, b, combine) => a.map((value, index) => combine(value, b[index]));
const minus = (a, b) => zip(a, b, (x, y) => x - y);
const windows = (values, length, fold) =>
  values.map((_, index) => fold(values.slice(Math.max(0, index - length + 1), index + 1)));
const sma = (values, period) => windows(values, period, mean);
function blend(values, share) {
  let level = values[0];
  return values.map((value, index) => {
    level += share(index) * (value - level);
    return level;
  });
}
const ema = (values, period) => blend(values, () => 2 / (period + 1));
const smma = (values, period) => blend(values, () => 1 / period);
const before = (values, bars = 1) => values.map((_, index) => values[Math.max(0, index - bars)]);
const steps = (values) => minus(values, before(values));
const gains = (values) => values.map((value) => Math.max(value, 0));
const negated = (values) => values.map((value) => -value);
const last = (values, back = 0) => values.at(-1 - back);
const top = (values, period, back = 0) => Math.max(...values.slice(-period - back, BARS - back));
const bottom = (values, period, back = 0) => Math.min(...values.slice(-period - back, BARS - back));
const median = ({ high, low }) => zip(high, low, (a, b) => (a + b) / 2);
const typical = ({ high, low, close }) => close.map((value, index) => (high[index] + low[index] + value) / 3);
const ranges = ({ high, low, close }) =>
  before(close).map((value, index) => Math.max(high[index], value) - Math.min(low[index], value));
const spread = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
const macd = ({ close }) => minus(ema(close, 6), ema(close, 13));
const awesome = (bars) => minus(sma(median(bars), 5), sma(median(bars), 34));
const efficiency = (close, period) =>
  zip(
    minus(close, before(close, period)),
    windows(steps(close).map(Math.abs), period, total),
    (net, way) => Math.abs(net) / way || 0,
  );
const symmetric = (values) => windows(values, 4, ([a, b = 0, c = 0, d = 0]) => (a + 2 * b + 2 * c + d) / 6);
const flows = ({ high, low, close, volume }) =>
  close.map((value, at) => ((2 * value - low[at] - high[at]) / (high[at] - low[at]) || 0) * volume[at]);
const running = (values) => values.map((_, index) => total(values.slice(0, index + 1)));

function moves({ high, low }) {
  const [up, down] = [gains(steps(high)), gains(negated(steps(low)))];
  return [zip(up, down, (a, b) => (a > b ? a : 0)), zip(down, up, (a, b) => (a > b ? a : 0))];
}

function strength(plus, minusLine) {
  return zip(plus, minusLine, (a, b) => (100 * Math.abs(a - b)) / (a + b) || 0);
}

function stochastic({ high, low, close }, back) {
  const parts = [0, 1, 2].map((bar) => [
    last(close, back + bar) - bottom(low, 5, back + bar),
    top(high, 5, back + bar) - bottom(low, 5, back + bar),
  ]);
  return (100 * total(parts.map(([above]) => above))) / total(parts.map(([, span]) => span));
}

const CASES = [
  ["iMA(NULL, 0, 10, 0, MODE_SMA, PRICE_CLOSE)", 0, ({ close }) => mean(close.slice(-10))],
  ["iMA(NULL, 0, 10, 3, MODE_EMA, PRICE_MEDIAN)", 0, (bars) => last(ema(median(bars), 10), 3)],
  ["iMA(NULL, 0, 10, 0, MODE_SMMA, PRICE_OPEN)", 0, ({ open }) => last(smma(open, 10))],
  [
    "iMA(NULL, 0, 3, 0, MODE_LWMA, PRICE_HIGH)",
    0,
    ({ high }) => (3 * last(high) + 2 * last(high, 1) + last(high, 2)) / 6,
  ],
  ["iMA(NULL, 0, 4, 0, MODE_SMA, iATR(NULL, 0, 5))", 0, (bars) => last(sma(sma(ranges(bars), 5), 4))],
  ["iDEMA(NULL, 0, 8, 0, PRICE_CLOSE)", 0, ({ close }) => 2 * last(ema(close, 8)) - last(ema(ema(close, 8), 8))],
  [
    "iTEMA(NULL, 0, 8, 0, PRICE_CLOSE)",
    0,
    ({ close }) => 3 * last(ema(close, 8)) - 3 * last(ema(ema(close, 8), 8)) + last(ema(ema(ema(close, 8), 8), 8)),
  ],
  [
    "iAMA(NULL, 0, 9, 2, 4, 0, PRICE_CLOSE)",
    0,
    ({ close }) => last(blend(close, (at) => (efficiency(close, 9)[at] * (2 / 3 - 2 / 5) + 2 / 5) ** 2)),
  ],
  [
    "iVIDyA(NULL, 0, 9, 3, 0, PRICE_CLOSE)",
    0,
    ({ close }) => last(blend(close, (at) => efficiency(close, 9)[at] * 0.5)),
  ],
  [
    "iFrAMA(NULL, 0, 4, 0, PRICE_CLOSE)",
    0,
    ({ high, low, close }) => {
      const density = (length, back) => (top(high, length, back) - bottom(low, length, back)) / length;
      const dimension = (back) =>
        (Math.log(density(4, back) + density(4, back + 4)) - Math.log(density(8, back))) / Math.LN2;
      return last(blend(close, (at) => (at < 8 ? 1 : Math.exp(-4.6 * (dimension(BARS - 1 - at) - 1)))));
    },
  ],
  [
    "iBands(NULL, 0, 20, 0, 2.5, PRICE_CLOSE)",
    2,
    ({ close }) => mean(close.slice(-20)) - 2.5 * spread(close.slice(-20)),
  ],
  ["iStdDev(NULL, 0, 20, 0, MODE_SMA, PRICE_CLOSE)", 0, ({ close }) => spread(close.slice(-20))],
  ["iEnvelopes(NULL, 0, 14, 0, MODE_SMA, PRICE_CLOSE, 0.1)", 0, ({ close }) => 1.001 * mean(close.slice(-14))],
  [
    "iADX(NULL, 0, 7)",
    0,
    (bars) =>
      last(
        ema(
          strength(
            ...moves(bars).map((move) =>
              ema(
                zip(move, ranges(bars), (a, b) => (100 * a) / b || 0),
                7,
              ),
            ),
          ),
          7,
        ),
      ),
  ],
  ["iADXWilder(NULL, 0, 7)", 0, (bars) => last(smma(strength(...moves(bars).map((move) => smma(move, 7))), 7))],
  ["iIchimoku(NULL, 0, 9, 26, 52)", 3, ({ high, low }) => (top(high, 52, 26) + bottom(low, 52, 26)) / 2],
  ["iATR(NULL, 0, 14)", 0, (bars) => mean(ranges(bars).slice(-14))],
  [
    "iRSI(NULL, 0, 7, PRICE_CLOSE)",
    0,
    ({ close }) => 100 - 100 / (1 + last(smma(gains(steps(close)), 7)) / last(smma(gains(negated(steps(close))), 7))),
  ],
  ["iMACD(NULL, 0, 6, 13, 5, PRICE_CLOSE)", 1, (bars) => mean(macd(bars).slice(-5))],
  ["iOsMA(NULL, 0, 6, 13, 5, PRICE_CLOSE)", 0, (bars) => last(macd(bars)) - mean(macd(bars).slice(-5))],
  [
    "iStochastic(NULL, 0, 5, 2, 3, MODE_SMA, STO_LOWHIGH)",
    1,
    (bars) => (stochastic(bars, 0) + stochastic(bars, 1)) / 2,
  ],
  [
    "iCCI(NULL, 0, 14, PRICE_TYPICAL)",
    0,
    (bars) => {
      const prices = typical(bars).slice(-14);
      return (last(prices) - mean(prices)) / (0.015 * mean(prices.map((price) => Math.abs(price - mean(prices)))));
    },
  ],
  [
    "iWPR(NULL, 0, 14)",
    0,
    ({ high, low, close }) => (-100 * (top(high, 14) - last(close))) / (top(high, 14) - bottom(low, 14)),
  ],
  ["iMomentum(NULL, 0, 14, PRICE_CLOSE)", 0, ({ close }) => (100 * last(close)) / last(close, 14)],
  [
    "iDeMarker(NULL, 0, 14)",
    0,
    ({ high, low }) => 1 / (1 + total(gains(negated(steps(low))).slice(-14)) / total(gains(steps(high)).slice(-14))),
  ],
  ["iBullsPower(NULL, 0, 13)", 0, ({ high, close }) => last(high) - last(ema(close, 13))],
  ["iBearsPower(NULL, 0, 13)", 0, ({ low, close }) => last(low) - last(ema(close, 13))],
  [
    "iTriX(NULL, 0, 5, PRICE_CLOSE)",
    0,
    ({ close }) => last(ema(ema(ema(close, 5), 5), 5)) / last(ema(ema(ema(close, 5), 5), 5), 1) - 1,
  ],
  [
    "iRVI(NULL, 0, 10)",
    0,
    ({ open, high, low, close }) =>
      total(symmetric(minus(close, open)).slice(-10)) / total(symmetric(minus(high, low)).slice(-10)),
  ],
  ["iForce(NULL, 0, 13, MODE_SMA, VOLUME_TICK)", 0, ({ close, volume }) => last(volume) * last(steps(sma(close, 13)))],
  ["iVolumes(NULL, 0, VOLUME_TICK)", 0, ({ volume }) => last(volume)],
  [
    "iChaikin(NULL, 0, 3, 10, MODE_SMA, VOLUME_TICK)",
    0,
    (bars) => last(sma(running(flows(bars)), 3)) - last(sma(running(flows(bars)), 10)),
  ],
  [
    "iMomentum(NULL, 0, 1, iMA(NULL, 0, 1, 0, MODE_SMA, PRICE_WEIGHTED))",
    0,
    ({ high, low, close }) =>
      (100 * (last(high) + last(low) + 2 * last(close))) / (last(high, 1) + last(low, 1) + 2 * last(close, 1)),
  ],
  // A running total depends on where it began, so these two are checked by their last step.
  [
    "iMACD(NULL, 0, 1, 3, 1, iAD(NULL, 0, VOLUME_TICK))",
    0,
    (bars) => last(running(flows(bars))) - last(ema(running(flows(bars)), 3)),
  ],
  [
    "iMACD(NULL, 0, 1, 3, 1, iOBV(NULL, 0, VOLUME_TICK))",
    0,
    ({ close, volume }) => {
      const line = running(zip(steps(close), volume, (step, size) => Math.sign(step) * size));
      return last(line) - last(ema(line, 3));
    },
  ],
  [
    "iMFI(NULL, 0, 14, VOLUME_TICK)",
    0,
    (bars) => {
      const money = zip(typical(bars), bars.volume, (price, size) => price * size);
      const flow = (sign) =>
        total(zip(money, steps(typical(bars)), (amount, step) => (sign * step > 0 ? amount : 0)).slice(-14));
      return 100 - 100 / (1 + flow(1) / flow(-1));
    },
  ],
  ["iAO(NULL, 0)", 0, (bars) => last(awesome(bars))],
  ["iAC(NULL, 0)", 0, (bars) => last(awesome(bars)) - mean(awesome(bars).slice(-5))],
  ["iAlligator(NULL, 0, 13, 8, 8, 5, 5, 3, MODE_SMMA, PRICE_MEDIAN)", 1, (bars) => last(smma(median(bars), 8), 5)],
  [
    "iGator(NULL, 0, 13, 8, 8, 5, 5, 3, MODE_SMMA, PRICE_MEDIAN)",
    2,
    (bars) => -Math.abs(last(smma(median(bars), 8), 5) - last(smma(median(bars), 5), 3)),
  ],
  ["iBWMFI(NULL, 0, VOLUME_TICK)", 0, ({ high, low, volume }) => (last(high) - last(low)) / 0.00001 / last(volume)],
];

describe("an indicator that was updated tick by tick equals its formula", () => {
  test.each(CASES)("%s, buffer %i", (call, buffer, formula) => {
    const { value, ...bars } = follow(call, buffer);
    const expected = formula(bars);
    expect(Math.abs(value - expected)).toBeLessThan(
      1e-9 + 1e-5 * Math.min(Math.abs(expected), Math.abs(expected - 1.1)),
    );
  });

  const columns = (call, buffer) => {
    const statements = `double v[], h[], l[]; CopyBuffer(${call}, ${buffer}, 0, 200, v); CopyHigh(NULL, 0, 0, 200, h); CopyLow(NULL, 0, 0, 200, l);
      for (int i = 0; i < 200; i++) Print(v[i], " ", h[i], " ", l[i]);`;
    return prints(statements).map((row) => row.split(" ").map(Number));
  };

  test("iFractals marks the highs with two lower ones on each side, and no others", () => {
    const rows = columns("iFractals(NULL, 0)", 0);
    const isPeak = (index) =>
      [1, 2].every((away) => rows[index][1] > rows[index + away]?.[1] && rows[index][1] >= rows[index - away][1]);
    expect(rows.slice(2).map(([value]) => value)).toEqual(
      rows.map(([, high], index) => (index >= 2 && isPeak(index) ? high : Number.MAX_VALUE)).slice(2),
    );
  });

  test("iSAR stays outside each bar, closes in while it trails, and changes sides", () => {
    const rows = columns("iSAR(NULL, 0, 0.02, 0.2)", 0);
    const sides = rows.map(([stop, high, low]) => (stop <= low ? 1 : stop >= high ? -1 : 0));
    expect(sides).not.toContain(0);
    expect(new Set(sides).size).toBe(2);
    const isTrailing = (index) => index > 1 && sides[index] === sides[index - 1] && sides[index] === sides[index - 2];
    expect(rows.filter(([stop], index) => isTrailing(index) && sides[index] * (stop - rows[index - 1][0]) < 0)).toEqual(
      [],
    );
  });

  test("every standard indicator is among those tested", () => {
    const tested = `${CASES.map(([call]) => call)} iFractals( iSAR(`;
    expect(FORMULAS.filter(({ name }) => !tested.includes(`${name}(`))).toEqual([]);
  });
});

test("handles start at 10, repeat for the same arguments, and a bad one copies nothing", () => {
  const statements = `double v[]; int a = iATR(NULL, 0, 5), b = iATR(_Symbol, PERIOD_M1, 5), c = iATR(NULL, 0, 6);
    Print(a, " ", b, " ", c, " ", iATR(NULL, 0, 0), " ", iATR("NOTHING", 0, 5), " ", CopyBuffer(0, 0, 0, 1, v));`;
  expect(prints(statements)).toEqual(["10 10 11 -1 -1 -1"]);
});

test("iCustom runs an indicator's source with the inputs given, bar after bar", () => {
  const path = folderWith({
    "Indicators/My/Offset.mq5": `input group "Offset"
      input double Offset = 1; double line[];
      int OnInit() { SetIndexBuffer(0, line); return INIT_SUCCEEDED; }
      int OnCalculate(const int total, const int done, const datetime &time[], const double &open[], const double &high[],
          const double &low[], const double &close[], const long &ticks[], const long &volume[], const int &spread[]) {
        for (int i = MathMax(done - 1, 0); i < total; i++) line[i] = close[i] + Offset;
        return total;
      }`,
    "Experts/a.mq5": `void OnStart() { int handle = iCustom(NULL, 0, "my\\\\offset", "", 5); double v[];
      for (int i = 0; i < 3; i++) { Sleep(45000); CopyBuffer(handle, 0, 0, 2, v);
        Print(v[1] == iClose(NULL, 0, 0) + 5 && v[0] == iClose(NULL, 0, 1) + 5); } }`,
  });
  expect(run(loadProgram(path("Experts/a.mq5")), { forMs: 600_000 }).printed).toEqual(["true", "true", "true"]);
});

test("bars count back from the forming one, are stored oldest first, and grow by one with each new bar", () => {
  const statements = `datetime t[]; int before = Bars(NULL, 0); Sleep(120000); Print(Bars(NULL, 0) - before);
    Print(CopyTime(NULL, PERIOD_H1, 1, 3, t)); Print((long)(t[2] - t[0]), " ", t[2] == iTime(NULL, PERIOD_H1, 1));
    Print(iBarShift(NULL, PERIOD_H1, t[0] + 1), " ", Bars(NULL, PERIOD_H1, t[0], t[2])); Print(CopyTime(NULL, PERIOD_H1, t[0] + 1, t[2], t));
    Print(CopyTime(NULL, 0, 0, 3000, t)); Print(Bars(NULL, 0) - before);`;
  expect(prints(statements, "", { forMs: 600_000 })).toEqual(["2", "3", "7200 true", "3 3", "2", "3000", "2"]);
});

test("a critical error in a custom indicator is not the EA's, and gives no verdict", () => {
  const path = folderWith({
    "Far.mq5":
      "int OnCalculate(const int total, const int done, const int begin, const double &price[]) {\nreturn (int)price[total]; }",
    "a.mq5": 'void OnStart() { double v[]; CopyBuffer(iCustom(NULL, 0, "Far"), 0, 0, 1, v); }',
  });
  expect(run(loadProgram(path("a.mq5"))).outcome).toMatchObject({
    kind: "unsupported",
    message: expect.stringMatching(/"Far", which stopped \(.*Far\.mq5:2: array out of range/),
  });
});
