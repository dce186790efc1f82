import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { Machine } from "../machine.ts";
import type { BarSeries } from "../state/bar-series.ts";
import type { MqlArray } from "../values/array.ts";
import type { Long } from "../values/long.ts";
import type { Box, Fields } from "../values/shape.ts";
import { SECONDS_PER_DAY } from "../values/time.ts";
import { type BuiltIn, builtIn, type Section, unsupported } from "./define.ts";
import { deliver, Properties } from "./properties.ts";
import { firstOffset, prepareTarget, reachSpan, SPAN_FORMS, spanBetween } from "./spans.ts";

const CHART = "string symbol, ENUM_TIMEFRAMES timeframe";

type Column = (bars: BarSeries) => readonly number[];

/** In the order of `ENUM_SERIESMODE`, and then the time. */
const COLUMNS: readonly { readonly name: string; readonly type: string; readonly of: Column }[] = [
  { name: "Open", type: "double", of: (bars) => bars.open },
  { name: "Low", type: "double", of: (bars) => bars.low },
  { name: "High", type: "double", of: (bars) => bars.high },
  { name: "Close", type: "double", of: (bars) => bars.close },
  { name: "TickVolume", type: "long", of: (bars) => bars.tickVolume },
  { name: "RealVolume", type: "long", of: (bars) => bars.realVolume },
  { name: "Spread", type: "int", of: (bars) => bars.spread },
  { name: "Time", type: "datetime", of: (bars) => bars.time },
];

export function findSeries(ea: Machine, symbol: string, timeframe: number): BarSeries | undefined {
  return ea.view.series(ea.symbolOr(symbol), ea.timeframeOr(timeframe)) ?? ea.fail("HISTORY_NOT_FOUND", undefined);
}

function barValue(signature: string, column: Column): BuiltIn {
  return builtIn(`${signature}(${CHART}, int shift)`, (ea, symbol: string, timeframe: number, shift: number) => {
    const bars = findSeries(ea, symbol, timeframe);
    bars?.reach(shift + 1);
    if (!bars || shift < 0 || shift >= bars.length) return ea.fail("HISTORY_NOT_FOUND", 0);
    return column(bars)[bars.length - 1 - shift];
  });
}

type Write<Item> = (bars: BarSeries, index: number, items: Item[], offset: number) => void;

function copiers<Item>(name: string, type: string, write: Write<Item>): BuiltIn[] {
  return SPAN_FORMS.map((form) =>
    builtIn(
      `int ${name}(${CHART}, ${form.parameters}, ${type} &target[])`,
      (ea, symbol: string, timeframe: number, first: number, second: number, target: MqlArray<Item>) => {
        const bars = findSeries(ea, symbol, timeframe);
        if (!bars) return -1;
        const span = form.find(bars, first, second);
        const count = reachSpan(bars, span);
        if (count <= 0 || span.shift < 0) return ea.fail("HISTORY_NOT_FOUND", -1);
        if (!prepareTarget(ea, target, count)) return -1;
        const oldest = bars.length - span.shift - count;
        const start = firstOffset(target, count);
        for (let step = 0; step < count; step++) write(bars, oldest + step, target.items, start + step);
        return count;
      },
    ),
  );
}

const writeRates: Write<Fields> = (bars, index, items, offset) => {
  const rates = items[offset] as Fields;
  rates.time = bars.time[index];
  rates.open = bars.open[index];
  rates.high = bars.high[index];
  rates.low = bars.low[index];
  rates.close = bars.close[index];
  rates.tick_volume = bars.tickVolume[index];
  rates.spread = bars.spread[index];
  rates.real_volume = bars.realVolume[index];
};

function extremeFinder(name: string, sign: 1 | -1): BuiltIn {
  return builtIn(
    `int ${name}(${CHART}, ENUM_SERIESMODE type, int count = WHOLE_ARRAY, int start = 0)`,
    (ea, symbol: string, timeframe: number, mode: number, wanted: number, start: number) => {
      const bars = findSeries(ea, symbol, timeframe);
      const count = bars ? reachSpan(bars, { shift: start, count: wanted > 0 ? wanted : bars.total }) : 0;
      const values = bars && COLUMNS[mode]?.of(bars);
      if (!values || count <= 0 || start < 0) return ea.fail("HISTORY_NOT_FOUND", -1);
      const valueAt = (shift: number) => sign * (values[values.length - 1 - shift] as number);
      let best = start;
      for (let shift = start + 1; shift < start + count; shift++) if (valueAt(shift) > valueAt(best)) best = shift;
      return best;
    },
  );
}

function periodSeconds(timeframe: number): number {
  const period = TIMEFRAMES.find(({ value }) => value === timeframe)?.period ?? 0;
  if (typeof period === "number") return 60 * period;
  return SECONDS_PER_DAY * (period === "week" ? 7 : 30);
}

function barShift(ea: Machine, symbol: string, timeframe: number, time: number, isExact: boolean): number {
  const bars = findSeries(ea, symbol, timeframe);
  const index = bars?.indexAt(time) ?? -1;
  if (!bars || index < 0) return -1;
  const isInGap = time >= (bars.time[index] as number) + periodSeconds(ea.timeframeOr(timeframe));
  return isExact && isInGap ? -1 : bars.length - 1 - index;
}

function firstDate(bars: BarSeries): number {
  bars.reach(bars.total);
  return bars.time[0] ?? 0;
}

const SERIES_INFO = new Properties<BarSeries>("ENUM_SERIES_INFO_INTEGER", "Integer", {
  SERIES_BARS_COUNT: (bars) => bars.total,
  SERIES_FIRSTDATE: firstDate,
  SERIES_LASTBAR_DATE: (bars) => bars.time.at(-1) ?? 0,
  SERIES_SERVER_FIRSTDATE: firstDate,
  SERIES_TERMINAL_FIRSTDATE: firstDate,
  SERIES_SYNCHRONIZED: (_, ea) => {
    ea.thread.poll();
    return ea.view.terminal.status().connected;
  },
});

function countBars(ea: Machine, symbol: string, timeframe: number): number {
  return findSeries(ea, symbol, timeframe)?.total ?? 0;
}

export const SERIES: Section = {
  title: "Bars",
  remark: "A chart starts with 10,000 bars, or 2,000 days, 500 weeks or 120 months. History is always ready.",
  properties: [SERIES_INFO],
  functions: [
    ...COLUMNS.map(({ name, type, of }) => barValue(`${type} i${name}`, of)),
    barValue("long iVolume", (bars) => bars.tickVolume),
    ...COLUMNS.flatMap(({ name, type, of }) =>
      copiers<number>(`Copy${name}`, type, (bars, index, items, offset) => {
        items[offset] = of(bars)[index] as number;
      }),
    ),
    ...copiers("CopyRates", "MqlRates", writeRates),
    extremeFinder("iHighest", 1),
    extremeFinder("iLowest", -1),
    builtIn(`int iBarShift(${CHART}, datetime time, bool exact = false)`, barShift),
    builtIn(`int iBars(${CHART})`, countBars),
    builtIn(`int Bars(${CHART})`, countBars),
    builtIn(
      `int Bars(${CHART}, datetime start, datetime stop)`,
      (ea, symbol: string, timeframe: number, start: number, stop: number) => {
        const bars = findSeries(ea, symbol, timeframe);
        return bars ? spanBetween(bars, start, stop).count : 0;
      },
    ),
    builtIn("int PeriodSeconds(ENUM_TIMEFRAMES timeframe = PERIOD_CURRENT)", (ea, timeframe: number) =>
      periodSeconds(ea.timeframeOr(timeframe)),
    ),
    builtIn(
      `long SeriesInfoInteger(${CHART}, ENUM_SERIES_INFO_INTEGER property)`,
      (ea, symbol: string, timeframe: number, id: number) => {
        return SERIES_INFO.read(ea, findSeries(ea, symbol, timeframe), id) ?? 0;
      },
    ),
    builtIn(
      `bool SeriesInfoInteger(${CHART}, ENUM_SERIES_INFO_INTEGER property, long &value)`,
      (ea, symbol: string, timeframe: number, id: number, into: Box<Long | string>) =>
        deliver(SERIES_INFO.read(ea, findSeries(ea, symbol, timeframe), id), into),
    ),
    ...unsupported("int", "CopySeries"),
  ],
};
