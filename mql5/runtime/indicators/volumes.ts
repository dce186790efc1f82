import { average, change, difference, direction, ratio, sum } from "./averages.ts";
import { type Formula, formula, PRICE } from "./formula.ts";
import type { Line, Sheet } from "./sheet.ts";

const VOLUME = "ENUM_APPLIED_VOLUME volume";

function runningTotal(sheet: Sheet, line: Line): Line {
  return sheet.column((index, previous) => (previous || 0) + (line(index) || 0));
}

function accumulation(sheet: Sheet, applied: number): Line {
  const { high, low, close } = sheet;
  const volume = sheet.volume(applied);
  const place = (index: number) => ratio(2 * close(index) - low(index) - high(index), high(index) - low(index));
  return runningTotal(sheet, (index) => place(index) * volume(index));
}

export const VOLUME_INDICATORS: readonly Formula[] = [
  formula("iVolumes", "VOLUMES", VOLUME, (sheet, applied) => [sheet.volume(applied), direction(sheet.volume(applied))]),
  formula("iAD", "AD", VOLUME, (sheet, applied) => [accumulation(sheet, applied)]),
  formula("iOBV", "OBV", VOLUME, (sheet, applied) => {
    const [step, volume] = [change(sheet.close), sheet.volume(applied)];
    return [runningTotal(sheet, (index) => Math.sign(step(index)) * volume(index))];
  }),
  formula(
    "iChaikin",
    "CHAIKIN",
    `int fast_period, int slow_period, ENUM_MA_METHOD method, ${VOLUME}`,
    (sheet, fast, slow, method, applied) => {
      const line = accumulation(sheet, applied);
      return [difference(average(sheet, line, fast, method), average(sheet, line, slow, method))];
    },
  ),
  formula("iMFI", "MFI", `int period, ${VOLUME}`, (sheet, period, applied) => {
    const [price, volume] = [sheet.price(PRICE.typical), sheet.volume(applied)];
    const step = change(price);
    const flow = (sign: number) =>
      sum(sheet, (at) => Math.max(sign * Math.sign(step(at)), 0) * price(at) * volume(at), period);
    const [inflow, outflow] = [flow(1), flow(-1)];
    return [(index) => 100 * ratio(inflow(index), inflow(index) + outflow(index), 1)];
  }),
];
