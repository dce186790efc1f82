import { DRAWING_ENUMS } from "../constants/drawing-enums.ts";
import { INVALID_HANDLE } from "../constants/plain-constants.ts";
import type { Machine } from "../machine.ts";
import type { PropertyValue } from "../state/storage.ts";
import type { Long } from "../values/long.ts";
import type { Box } from "../values/shape.ts";
import { Unsupported } from "../values/stops.ts";
import { type BuiltIn, builtIn, type Section, unsupported } from "./define.ts";
import { deliver } from "./properties.ts";

const CHART_ID = 130_000_000_000_001;
const CHART_CHANGE_MS = 100;
const WINDOW = { width: 1200, height: 600, bars: 150 };

/** The prices and times that the window shows. */
function frameOf(ea: Machine) {
  const bars = ea.view.series(ea.chart.symbol, ea.chart.timeframe);
  bars?.reach(WINDOW.bars);
  const shown = (values: readonly number[] = [0]) => values.slice(-WINDOW.bars);
  const times = shown(bars?.time);
  const [top, bottom] = [Math.max(...shown(bars?.high)) + ea.point, Math.min(...shown(bars?.low))];
  return { top, bottom, start: times[0] ?? 0, end: (times.at(-1) ?? 0) + 1 };
}

/** What the properties are until they are set. The rest start as 0. */
const DEFAULTS: Readonly<Record<string, (ea: Machine) => number>> = {
  CHART_WIDTH_IN_PIXELS: () => WINDOW.width,
  CHART_HEIGHT_IN_PIXELS: () => WINDOW.height,
  CHART_VISIBLE_BARS: () => WINDOW.bars,
  CHART_WIDTH_IN_BARS: () => WINDOW.bars,
  CHART_FIRST_VISIBLE_BAR: () => WINDOW.bars - 1,
  CHART_WINDOWS_TOTAL: () => 1,
  CHART_WINDOW_IS_VISIBLE: () => 1,
  CHART_SCALE: () => 3,
  CHART_PRICE_MAX: (ea) => frameOf(ea).top,
  CHART_PRICE_MIN: (ea) => frameOf(ea).bottom,
};

function accessors(kind: string, type: string, zero: PropertyValue): BuiltIn[] {
  const enumeration = `ENUM_CHART_PROPERTY_${kind.toUpperCase()}`;
  const defaults = new Map([...(DRAWING_ENUMS[enumeration] ?? [])].map(([name, id]) => [id, DEFAULTS[name]]));
  const head = `long chart, ${enumeration} property`;
  const window = kind === "String" ? "" : "int window, ";
  const read = (ea: Machine, _chart: Long, id: number) => ea.chartProperties.get(id) ?? defaults.get(id)?.(ea) ?? zero;
  const write = (ea: Machine, _chart: Long, id: number, ...rest: PropertyValue[]) =>
    Boolean(ea.chartProperties.set(id, rest.at(-1) ?? zero));
  return [
    builtIn(`bool ChartSet${kind}(${head}, ${type} value)`, write),
    builtIn(`bool ChartSet${kind}(${head}, int window, ${type} value)`, write),
    builtIn(`${type} ChartGet${kind}(${head}, int window = 0)`, read),
    builtIn(
      `bool ChartGet${kind}(${head}, ${window}${type} &value)`,
      (ea, chart: Long, id: number, ...rest: unknown[]) => {
        return deliver(read(ea, chart, id), rest.at(-1) as Box<PropertyValue>);
      },
    ),
  ];
}

function toPixels(
  ea: Machine,
  _chart: Long,
  _window: number,
  time: number,
  price: number,
  x: Box<number>,
  y: Box<number>,
): boolean {
  const { top, bottom, start, end } = frameOf(ea);
  x.value = ((WINDOW.width * (time - start)) / (end - start)) | 0;
  y.value = ((WINDOW.height * (top - price)) / (top - bottom)) | 0;
  return true;
}

function fromPixels(
  ea: Machine,
  _chart: Long,
  x: number,
  y: number,
  window: Box<number>,
  time: Box<number>,
  price: Box<number>,
): boolean {
  const { top, bottom, start, end } = frameOf(ea);
  window.value = 0;
  time.value = Math.round(start + ((end - start) * x) / WINDOW.width);
  price.value = top - ((top - bottom) * y) / WINDOW.height;
  return true;
}

/** The change is queued. Once the handler has returned, the program is initialised again on the new chart. */
function setSymbolAndPeriod(ea: Machine, _chart: Long, symbol: string, timeframe: number): boolean {
  const next = { symbol: ea.symbolOr(symbol), timeframe: ea.timeframeOr(timeframe) };
  if (next.symbol === ea.chart.symbol && next.timeframe === ea.chart.timeframe) return true;
  if (ea.program.kind !== "expert") throw new Unsupported("ChartSetSymbolPeriod from a script or an indicator");
  if (!ea.view.series(next.symbol, next.timeframe)) return ea.fail("CHART_CANNOT_CHANGE", false);
  const { events } = ea.workspace;
  ea.surroundings.after(CHART_CHANGE_MS, () => {
    events.nextChart = next;
    events.isReinitializing = true;
  });
  return true;
}

export const CHARTS: Section = {
  title: "The chart",
  remark: "There is one chart, of 1200 by 600 pixels. It remembers its properties, and shows no indicators.",
  functions: [
    builtIn("long ChartID()", () => CHART_ID),
    builtIn("long ChartFirst()", () => CHART_ID),
    builtIn("long ChartNext(long chart)", (_, chart: Long) => (chart === 0 ? CHART_ID : -1)),
    builtIn("string ChartSymbol(long chart = 0)", (ea) => ea.chart.symbol),
    builtIn("ENUM_TIMEFRAMES ChartPeriod(long chart = 0)", (ea) => ea.chart.timeframe),
    builtIn("bool ChartSetSymbolPeriod(long chart, string symbol, ENUM_TIMEFRAMES timeframe)", setSymbolAndPeriod),
    builtIn("void ChartRedraw(long chart = 0)", () => undefined),
    ...accessors("Integer", "long", 0),
    ...accessors("Double", "double", 0),
    ...accessors("String", "string", ""),
    builtIn("bool ChartTimePriceToXY(long chart, int window, datetime time, double price, int &x, int &y)", toPixels),
    builtIn(
      "bool ChartXYToTimePrice(long chart, int x, int y, int &window, datetime &time, double &price)",
      fromPixels,
    ),
    builtIn("bool ChartNavigate(long chart, ENUM_CHART_POSITION position, int shift = 0)", () => true),
    builtIn("bool ChartIndicatorAdd(long chart, int window, int handle)", () => true),
    builtIn("bool ChartIndicatorDelete(long chart, int window, string name)", (ea) =>
      ea.fail("CHART_INDICATOR_NOT_FOUND", false),
    ),
    builtIn("int ChartIndicatorGet(long chart, int window, string name)", (ea) =>
      ea.fail("CHART_INDICATOR_NOT_FOUND", INVALID_HANDLE),
    ),
    builtIn("string ChartIndicatorName(long chart, int window, int index)", (ea) =>
      ea.fail("CHART_INDICATOR_NOT_FOUND", ""),
    ),
    builtIn("int ChartIndicatorsTotal(long chart, int window)", () => 0),
    builtIn("int ChartWindowFind()", () => 0),
    builtIn("int ChartWindowFind(long chart, string name)", () => -1),
    builtIn("bool ChartScreenShot(long chart, string file, void ...)", (ea) =>
      ea.fail("CHART_SCREENSHOT_FAILED", false),
    ),
    builtIn("bool ChartApplyTemplate(long chart, string file)", (ea) => ea.fail("CHART_TEMPLATE_FAILED", false)),
    builtIn("bool ChartSaveTemplate(long chart, string file)", (ea) => ea.fail("CHART_TEMPLATE_FAILED", false)),
    ...unsupported("long", "ChartOpen"),
    ...unsupported("bool", "ChartClose"),
    ...unsupported("int", "ChartWindowOnDropped ChartXOnDropped ChartYOnDropped"),
    ...unsupported("double", "ChartPriceOnDropped"),
    ...unsupported("datetime", "ChartTimeOnDropped"),
  ],
};
