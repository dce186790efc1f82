import { DRAWING_ENUMS } from "../constants/drawing-enums.ts";
import { GENERAL_ENUMS } from "../constants/general-enums.ts";
import { EMPTY_VALUE, INVALID_HANDLE } from "../constants/plain-constants.ts";
import { BILL_WILLIAMS_INDICATORS } from "../indicators/bill-williams.ts";
import { CustomIndicator } from "../indicators/custom-indicator.ts";
import { type Formula, PRICE } from "../indicators/formula.ts";
import type { Indicator } from "../indicators/handles.ts";
import { OSCILLATORS } from "../indicators/oscillators.ts";
import { StandardIndicator } from "../indicators/standard-indicator.ts";
import { TREND_INDICATORS } from "../indicators/trend.ts";
import { VOLUME_INDICATORS } from "../indicators/volumes.ts";
import type { Machine } from "../machine.ts";
import type { BarSeries } from "../state/bar-series.ts";
import type { MqlArray } from "../values/array.ts";
import type { Long } from "../values/long.ts";
import type { Scalar } from "../values/scalars.ts";
import { Unsupported } from "../values/stops.ts";
import { builtIn, type Section, unsupported } from "./define.ts";
import { findSeries } from "./series.ts";
import { firstOffset, prepareTarget, reachSpan, SPAN_FORMS, type SpanForm } from "./spans.ts";

const CHART = "string symbol, ENUM_TIMEFRAMES timeframe";
const PLOT_SHIFT = DRAWING_ENUMS.ENUM_PLOT_PROPERTY_INTEGER?.get("PLOT_SHIFT");

export const FORMULAS = [...TREND_INDICATORS, ...OSCILLATORS, ...VOLUME_INDICATORS, ...BILL_WILLIAMS_INDICATORS];

function openHandle(
  ea: Machine,
  symbol: string,
  timeframe: number,
  key: string,
  create: (bars: BarSeries) => Indicator | undefined,
): number {
  const bars = findSeries(ea, symbol, timeframe);
  if (!bars) return ea.fail("INDICATOR_UNKNOWN_SYMBOL", INVALID_HANDLE);
  const handle = ea.workspace.handles.open(`${bars.symbol} ${bars.period} ${key}`, () => create(bars));
  return handle ?? ea.fail("INDICATOR_CANNOT_CREATE", INVALID_HANDLE);
}

function openStandard(ea: Machine, formula: Formula, symbol: string, timeframe: number, parameters: number[]): number {
  return openHandle(ea, symbol, timeframe, `${formula.name} ${parameters}`, (bars) => {
    const names = formula.parameters.split(",");
    const periods = parameters.filter((_, index) => names[index]?.endsWith("period"));
    const price = parameters.find((_, index) => names[index]?.endsWith(" price")) ?? PRICE.close;
    const source = ea.workspace.handles.find(price);
    const isPriceKnown = source ? source.bars === bars : price <= PRICE.weighted;
    if (!isPriceKnown || periods.some((period) => period < 1)) return undefined;
    const point = ea.view.symbol(bars.symbol)?.point ?? 0;
    return new StandardIndicator({ formula, parameters, periods, bars, point, source });
  });
}

function openCustom(ea: Machine, symbol: string, timeframe: number, name: string, ...inputs: Scalar[]): number {
  return openHandle(ea, symbol, timeframe, [name, ...inputs].join("\n"), (bars) => {
    const program = ea.program.links.findIndicator(name);
    if (!program) throw new Unsupported(`the custom indicator "${name}" without its .mq5 source`);
    const chart = { symbol: bars.symbol, timeframe: ea.timeframeOr(timeframe) };
    const indicator = new CustomIndicator(program, ea.workspace, chart, bars, inputs);
    return indicator.start() ? indicator : undefined;
  });
}

interface MqlParam {
  readonly type: number;
  readonly integer_value: Long;
  readonly double_value: number;
  readonly string_value: string | null;
}

function nameIn(enumeration: string, value: number): string | undefined {
  return [...(GENERAL_ENUMS[enumeration] ?? [])].find(([, member]) => member === value)?.[0];
}

function readParam({ type, integer_value, double_value, string_value }: MqlParam): Scalar {
  const name = nameIn("ENUM_DATATYPE", type);
  if (name === "TYPE_STRING") return string_value;
  return name === "TYPE_DOUBLE" || name === "TYPE_FLOAT" ? double_value : integer_value;
}

function create(
  ea: Machine,
  symbol: string,
  timeframe: number,
  type: number,
  count = 0,
  given?: MqlArray<MqlParam>,
): number {
  const values = given?.items.slice(0, count).map(readParam) ?? [];
  const name = nameIn("ENUM_INDICATOR", type);
  if (name === "IND_CUSTOM") return openCustom(ea, symbol, timeframe, String(values[0]), ...values.slice(1));
  const formula = FORMULAS.find((candidate) => `IND_${candidate.type}` === name);
  const wanted = formula?.parameters.split(",").filter(Boolean).length ?? 0;
  if (!formula || values.length < wanted) return ea.fail("INDICATOR_WRONG_PARAMETERS", INVALID_HANDLE);
  return openStandard(ea, formula, symbol, timeframe, values.map(Number));
}

/** A negative start reads a line that is shifted into the future. */
function copyBuffer(form: SpanForm) {
  return (
    ea: Machine,
    handle: number,
    buffer: number,
    first: number,
    second: number,
    target: MqlArray<number>,
  ): number => {
    const indicator = ea.workspace.handles.find(handle);
    if (!indicator) return ea.fail("INDICATOR_WRONG_HANDLE", -1);
    const { bars } = indicator;
    ea.view.refresh(bars);
    const span = form.find(bars, first, second);
    const count = reachSpan(bars, span, indicator.warmUp);
    const newest = bars.length - 1 - span.shift;
    const line = indicator.buffersThrough(bars.length - 1)[buffer];
    if (count <= 0 || !line) return ea.fail("INDICATOR_DATA_NOT_FOUND", -1);
    if (!prepareTarget(ea, target, count)) return -1;
    const start = firstOffset(target, count);
    for (let step = 0; step < count; step++) {
      const value = line(newest - count + 1 + step);
      target.items[start + step] = Number.isNaN(value) ? EMPTY_VALUE : value;
    }
    return count;
  };
}

function setPlotInteger(ea: Machine, plot: number, property: number, value: number): boolean {
  if (property === PLOT_SHIFT) ea.plotShifts[plot] = value;
  return true;
}

export const INDICATORS: Section = {
  title: "Indicators",
  remark: "An indicator is ready as soon as it is made. `iCustom` needs the indicator's `.mq5` source.",
  functions: [
    ...FORMULAS.map((formula) =>
      builtIn(
        `int ${formula.name}(${[CHART, formula.parameters].filter(Boolean).join(", ")})`,
        (ea, symbol: string, timeframe: number, ...parameters: number[]) => {
          return openStandard(ea, formula, symbol, timeframe, parameters);
        },
      ),
    ),
    builtIn(`int iCustom(${CHART}, string name, void ...)`, openCustom),
    builtIn(`int IndicatorCreate(${CHART}, ENUM_INDICATOR type, int count = 0)`, create),
    builtIn(`int IndicatorCreate(${CHART}, ENUM_INDICATOR type, int count, const MqlParam &parameters[])`, create),
    builtIn("bool IndicatorRelease(int handle)", (ea, handle: number) => ea.workspace.handles.release(handle)),
    builtIn("int BarsCalculated(int handle)", (ea, handle: number) => {
      const bars = ea.workspace.handles.find(handle)?.bars;
      if (bars) ea.view.refresh(bars);
      return bars?.total ?? ea.fail("INDICATOR_WRONG_HANDLE", -1);
    }),
    ...SPAN_FORMS.map((form) =>
      builtIn(`int CopyBuffer(int handle, int buffer, ${form.parameters}, double &target[])`, copyBuffer(form)),
    ),
    builtIn(
      "bool SetIndexBuffer(int index, double &buffer[], ENUM_INDEXBUFFER_TYPE type = INDICATOR_DATA)",
      (ea, index: number, buffer: MqlArray<number>) => {
        if (ea.program.kind !== "indicator" || index < 0 || index >= 512) return ea.fail("BUFFERS_WRONG_INDEX", false);
        ea.buffers[index] = buffer;
        return true;
      },
    ),
    builtIn("bool PlotIndexSetInteger(int plot, int property, int value)", setPlotInteger),
    builtIn("bool PlotIndexSetInteger(int plot, int property, int modifier, int value)", () => true),
    ...[
      "PlotIndexSetDouble",
      "PlotIndexSetString",
      "IndicatorSetInteger",
      "IndicatorSetDouble",
      "IndicatorSetString",
    ].map((name) => builtIn(`bool ${name}(int property, void ...)`, () => true)),
    ...unsupported("int", "IndicatorParameters PlotIndexGetInteger"),
  ],
};
