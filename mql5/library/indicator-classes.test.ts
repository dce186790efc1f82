/** Each class must give what its built-in function gives. The functions are held to their formulas in runtime/. */
import { expect, test } from "vitest";
import { FORMULAS } from "../runtime/builtins/indicators.ts";
import { prints } from "../testing/run.ts";

const SMOOTHING = { MaMethod: "MODE_LWMA" };
const PRICE = { Applied: "PRICE_HIGH" };
const VOLUME = { Applied: "VOLUME_TICK" };
const MACD = { FastEmaPeriod: 3, SlowEmaPeriod: 9, SignalPeriod: 4, ...PRICE };
const SHIFTED = { MaPeriod: 7, IndShift: 2, ...PRICE };
const JAWS = {
  JawPeriod: 13,
  JawShift: 8,
  TeethPeriod: 9,
  TeethShift: 5,
  LipsPeriod: 4,
  LipsShift: 3,
  ...SMOOTHING,
  ...PRICE,
};

/**
 * From the Reference: the name, the getter of each of Create's arguments with a value, and the getter of each line with
 * its buffer and how many bars ahead it is drawn.
 */
const CLASSES = [
  ["AC", {}],
  ["AD", VOLUME],
  ["ADX", { MaPeriod: 7 }, { Main: [0], Plus: [1], Minus: [2] }],
  ["ADXWilder", { MaPeriod: 7 }, { Main: [0], Plus: [1], Minus: [2] }],
  ["Alligator", JAWS, { Jaw: [0, 8], Teeth: [1, 5], Lips: [2, 3] }],
  ["AMA", { MaPeriod: 7, FastEmaPeriod: 3, SlowEmaPeriod: 20, IndShift: 2, ...PRICE }, { Main: [0, 2] }],
  ["AO", {}],
  ["ATR", { MaPeriod: 7 }],
  ["Bands", { MaPeriod: 7, MaShift: 2, Deviation: 1.5, ...PRICE }, { Base: [0, 2], Upper: [1, 2], Lower: [2, 2] }],
  ["BearsPower", { MaPeriod: 7 }],
  ["BullsPower", { MaPeriod: 7 }],
  ["BWMFI", VOLUME],
  ["CCI", { MaPeriod: 7, ...PRICE }],
  ["Chaikin", { FastMaPeriod: 4, SlowMaPeriod: 9, ...SMOOTHING, ...VOLUME }],
  ["DEMA", SHIFTED, { Main: [0, 2] }],
  ["DeMarker", { MaPeriod: 7 }],
  ["Envelopes", { MaPeriod: 7, MaShift: 2, ...SMOOTHING, ...PRICE, Deviation: 0.5 }, { Upper: [0, 2], Lower: [1, 2] }],
  ["Force", { MaPeriod: 7, ...SMOOTHING, ...VOLUME }],
  ["Fractals", {}, { Upper: [0], Lower: [1] }],
  ["FrAMA", SHIFTED, { Main: [0, 2] }],
  ["Gator", JAWS, { Upper: [0, 5], Lower: [2, 3] }],
  [
    "Ichimoku",
    { TenkanSenPeriod: 4, KijunSenPeriod: 9, SenkouSpanBPeriod: 20 },
    { TenkanSen: [0], KijunSen: [1], SenkouSpanA: [2, 9], SenkouSpanB: [3, 9], ChinkouSpan: [4, -9] },
  ],
  ["MA", { MaPeriod: 7, MaShift: 2, ...SMOOTHING, ...PRICE }, { Main: [0, 2] }],
  ["MACD", MACD, { Main: [0], Signal: [1] }],
  ["MFI", { MaPeriod: 7, ...VOLUME }],
  ["Momentum", { MaPeriod: 7, ...PRICE }],
  ["OBV", VOLUME],
  ["OsMA", MACD],
  ["RSI", { MaPeriod: 7, ...PRICE }],
  ["RVI", { MaPeriod: 7 }, { Main: [0], Signal: [1] }],
  ["SAR", { SarStep: 0.03, Maximum: 0.3 }],
  ["StdDev", { MaPeriod: 7, MaShift: 2, ...SMOOTHING, ...PRICE }, { Main: [0, 2] }],
  [
    "Stochastic",
    { Kperiod: 7, Dperiod: 4, Slowing: 2, ...SMOOTHING, PriceField: "STO_CLOSECLOSE" },
    { Main: [0], Signal: [1] },
  ],
  ["TEMA", SHIFTED, { Main: [0, 2] }],
  ["TriX", { MaPeriod: 7, ...PRICE }],
  ["VIDyA", { CmoPeriod: 7, EmaPeriod: 4, IndShift: 2, ...PRICE }, { Main: [0, 2] }],
  ["Volumes", VOLUME],
  ["WPR", { CalcPeriod: 7 }],
];

const DECLARATIONS = `#include <Indicators/Indicators.mqh>
double Read(int handle, int buffer, int shift) { double value[1]; CopyBuffer(handle, buffer, shift, 1, value); return value[0]; }`;

/** Prints the class's name, and then that of each getter that is wrong. */
function trial([name, parameters, lines = { Main: [0] }]) {
  const given = ["NULL", "PERIOD_M5", ...Object.values(parameters)];
  const { type } = FORMULAS.find((formula) => formula.name === `i${name}`);
  return `{ Ci${name} made; string said = "${name}";
    if (!made.Create(${given}) || made.Handle() != i${name}(${given}) || made.Type() != IND_${type}) said += " Create";
    made.Refresh();
    ${Object.entries(parameters)
      .map(([getter, value]) => `if (made.${getter}() != ${value}) said += " ${getter}";`)
      .join("\n")}
    ${Object.entries(lines)
      .map(
        ([getter, [buffer, ahead = 0]]) => `{ int same = 0, filled = 0;
      for (int bar = 0; bar < 30; bar++) {
        same += made.${getter}(bar) == Read(made.Handle(), ${buffer}, bar - (${ahead}));
        filled += made.${getter}(bar) != EMPTY_VALUE;
      }
      if (same < 30 || filled == 0) said += " ${getter}"; }`,
      )
      .join("\n")}
    Print(said); }`;
}

test("each standard indicator has a class, which keeps its arguments and gives its lines", () => {
  const printed = prints(CLASSES.map(trial).join("\n"), DECLARATIONS);
  expect(printed.sort()).toEqual(FORMULAS.map(({ name }) => name.slice(1)).sort());
});

test("each time series gives its column of the bars", () => {
  const columns = ["Open", "High", "Low", "Close", "Time", "Spread", "TickVolume", "RealVolume"];
  const trials = columns.map(
    (column) => `{ Ci${column} made; made.Create(NULL, PERIOD_M5); made.Refresh();
      if (made.GetData(3) == i${column}(NULL, PERIOD_M5, 3)) Print("${column}"); }`,
  );
  expect(prints(trials.join("\n"), DECLARATIONS)).toEqual(columns);
});

test("a class made from a list of parameters equals one made by its own Create", () => {
  const statements = `MqlParam given[2];
    given[0].type = TYPE_INT; given[0].integer_value = 7; given[1].type = TYPE_INT; given[1].integer_value = PRICE_HIGH;
    CIndicators all; CiRSI own; own.Create(NULL, PERIOD_M5, 7, PRICE_HIGH); own.Refresh();
    CiRSI *listed = all.Create(NULL, PERIOD_M5, IND_RSI, 2, given); all.Refresh();
    Print(listed.MaPeriod(), " ", listed.Main(1) == own.Main(1), " ", own.Main(1) <= 100);`;
  expect(prints(statements, DECLARATIONS)).toEqual(["7 true true"]);
});
