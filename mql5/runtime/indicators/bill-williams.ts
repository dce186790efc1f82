import { average, difference, direction, ratio, shifted, simple } from "./averages.ts";
import { type Formula, formula, PRICE } from "./formula.ts";
import type { Line, Sheet } from "./sheet.ts";

const ALLIGATOR = `int jaw_period, int jaw_shift, int teeth_period, int teeth_shift, int lips_period, int lips_shift, \
ENUM_MA_METHOD method, int price`;

function awesome(sheet: Sheet): Line {
  const median = sheet.price(PRICE.median);
  return difference(simple(sheet, median, 5), simple(sheet, median, 34));
}

function alligator(sheet: Sheet, ...parameters: number[]): [Line, Line, Line] {
  const [method = 0, price = PRICE.median] = parameters.slice(6);
  const line = (first: number) => {
    const [period = 1, shift = 0] = parameters.slice(first);
    return shifted(average(sheet, sheet.price(price), period, method), shift);
  };
  return [line(0), line(2), line(4)];
}

/** A bar that reaches further than the two after it, and as far as the two before. */
function fractals(line: Line, sign: 1 | -1): Line {
  return (index) => {
    const lead = (offset: number) => sign * (line(index) - line(index + offset));
    return lead(1) > 0 && lead(2) > 0 && lead(-1) >= 0 && lead(-2) >= 0 ? line(index) : Number.NaN;
  };
}

export const BILL_WILLIAMS_INDICATORS: readonly Formula[] = [
  formula("iAO", "AO", "", (sheet) => {
    const line = awesome(sheet);
    return [line, direction(line)];
  }),
  formula("iAC", "AC", "", (sheet) => {
    const speed = awesome(sheet);
    const line = difference(speed, simple(sheet, speed, 5));
    return [line, direction(line)];
  }),
  formula("iAlligator", "ALLIGATOR", ALLIGATOR, alligator),
  formula("iGator", "GATOR", ALLIGATOR, (sheet, ...parameters) => {
    const [jaw, teeth, lips] = alligator(sheet, ...parameters);
    const upper: Line = (index) => Math.abs(jaw(index) - teeth(index));
    const lower: Line = (index) => Math.abs(teeth(index) - lips(index));
    return [upper, direction(upper), (index) => -lower(index), direction(lower)];
  }),
  formula("iFractals", "FRACTALS", "", (sheet) => [fractals(sheet.high, 1), fractals(sheet.low, -1)]),
  formula("iBWMFI", "BWMFI", "ENUM_APPLIED_VOLUME volume", (sheet, applied) => {
    const volume = sheet.volume(applied);
    const line: Line = (index) => ratio((sheet.high(index) - sheet.low(index)) / sheet.point, volume(index));
    const [lineFalls, volumeFalls] = [direction(line), direction(volume)];
    // Green, brown, blue and pink: both up, both down, only the index up, only the volume up.
    return [line, (index) => (lineFalls(index) === volumeFalls(index) ? 0 : 2) + lineFalls(index)];
  }),
];
