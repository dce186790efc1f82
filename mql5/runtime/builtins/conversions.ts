import { CP_UTF8 } from "../constants/plain-constants.ts";
import type { MqlArray } from "../values/array.ts";
import { fromBytes, sizeOf, toBytes } from "../values/bytes.ts";
import { formatColor, parseColor } from "../values/colors.ts";
import type { Long } from "../values/long.ts";
import { formatExponent, formatFixed, parseDouble, parseInteger, roundToDigits } from "../values/numbers.ts";
import { printf } from "../values/printf.ts";
import { SCALARS, type ScalarName } from "../values/scalars.ts";
import type { AnyVariable } from "../values/shape.ts";
import { builtIn, type Section } from "./define.ts";

type Codes = MqlArray<number>;

function doubleToString(value: number, digits: number): string {
  if (digits < 0 && digits >= -16) return formatExponent(value, -digits);
  const shown = digits >= 0 && digits <= 16 ? digits : 8;
  return formatFixed(roundToDigits(value, shown), shown);
}

/** Up to the first 0. */
function readCodes(array: Codes, start: number, count: number): number[] {
  const codes = array.items.slice(Math.max(0, start), count < 0 ? undefined : start + count);
  const end = codes.indexOf(0);
  return end < 0 ? codes : codes.slice(0, end);
}

/** Gives how many it wrote. */
function writeCodes(array: Codes, start: number, codes: readonly number[]): number {
  if (start < 0) return 0;
  array.reserve(start + codes.length);
  const { wrap } = SCALARS[array.element.kind as ScalarName];
  const fitting = codes.slice(0, Math.max(0, array.length - start));
  for (const [offset, code] of fitting.entries()) array.items[start + offset] = wrap(code) as number;
  return fitting.length;
}

/** With no count, the 0 that ends a string is written too. */
function writeText(array: Codes, start: number, count: number, codes: Iterable<number>): number {
  return writeCodes(array, start, [...codes, 0].slice(0, count < 0 ? undefined : count));
}

export function encodingOf(codePage: number): "utf8" | "latin1" {
  return codePage === CP_UTF8 ? "utf8" : "latin1";
}

const STEPS_PER_FORMATTED_VALUE = 15;

export const CONVERSIONS: Section = {
  title: "Conversions",
  remark: "The compiler itself provides `EnumToString`. Every code page but UTF-8 is read as Latin-1.",
  functions: [
    builtIn("string DoubleToString(double value, int digits = 8)", (_, value: number, digits: number) =>
      doubleToString(value, digits),
    ),
    builtIn(
      "string IntegerToString(long value, int length = 0, ushort fill = ' ')",
      (_, value: Long, length: number, fill: number) => {
        return String(value).padStart(length, String.fromCharCode(fill));
      },
    ),
    builtIn("double StringToDouble(string text)", (_, text: string) => parseDouble(text)),
    builtIn("long StringToInteger(string text)", (_, text: string) => parseInteger(text)),
    builtIn("string StringFormat(string format, void ...)", (ea, format: string, ...values: unknown[]) => {
      ea.thread.charge(STEPS_PER_FORMATTED_VALUE * values.length);
      return printf(format, values);
    }),
    builtIn("string CharToString(uchar code)", (_, code: number) => (code ? String.fromCharCode(code) : "")),
    builtIn("string ShortToString(ushort code)", (_, code: number) => (code ? String.fromCharCode(code) : "")),
    builtIn("string ColorToString(color value, bool by_name = false)", (_, color: number, byName: boolean) =>
      formatColor(color, byName),
    ),
    builtIn("color StringToColor(string text)", (_, text: string) => parseColor(text)),
    builtIn("uint ColorToARGB(color value, uchar alpha = 255)", (_, color: number, alpha: number) => {
      return ((alpha << 24) | ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff)) >>> 0;
    }),
    builtIn(
      "string CharArrayToString(const uchar &array[], int start = 0, int count = -1, uint codepage = CP_ACP)",
      (_, array: Codes, start: number, count: number, codePage: number) =>
        Buffer.from(readCodes(array, start, count)).toString(encodingOf(codePage)),
    ),
    builtIn(
      "string ShortArrayToString(const ushort &array[], int start = 0, int count = -1)",
      (_, array: Codes, start: number, count: number) => {
        return readCodes(array, start, count)
          .map((code) => String.fromCharCode(code))
          .join("");
      },
    ),
    builtIn(
      "int StringToCharArray(string text, uchar &array[], int start = 0, int count = -1, uint codepage = CP_ACP)",
      (_, text: string, array: Codes, start: number, count: number, codePage: number) =>
        writeText(array, start, count, Buffer.from(text, encodingOf(codePage))),
    ),
    builtIn(
      "int StringToShortArray(string text, ushort &array[], int start = 0, int count = -1)",
      (_, text: string, array: Codes, start: number, count: number) =>
        writeText(
          array,
          start,
          count,
          text.split("").map((unit) => unit.charCodeAt(0)),
        ),
    ),
    builtIn(
      "bool StructToCharArray(const void &value, uchar &array[], uint start = 0)",
      (_, { box, shape }: AnyVariable, array: Codes, start: number) => {
        return writeCodes(array, start, [...toBytes(box.value, shape)]) === sizeOf(shape);
      },
    ),
    builtIn(
      "bool CharArrayToStruct(void &value, const uchar &array[], uint start = 0)",
      (_, { box, shape }: AnyVariable, array: Codes, start: number) => {
        if (start + sizeOf(shape) > array.length) return false;
        box.value = fromBytes(Buffer.from(array.items.slice(start)), shape, box.value);
        return true;
      },
    ),
  ],
};
