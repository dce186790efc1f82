import { formatColor, parseColor } from "./colors.ts";
import { type Long, toInt, toLong, toUlong, truncate } from "./long.ts";
import { formatDouble, formatFixed, parseDouble, parseInteger } from "./numbers.ts";
import { formatTime, parseTime, TIME_DATE, TIME_SECONDS } from "./time.ts";

/** A string that was never set is `null`, which MQL5 calls NULL and tells apart from an empty one. */
export type Scalar = Long | boolean | string | null;

interface ScalarKind {
  readonly bytes: number;
  readonly zero: Scalar;
  /** From any integer, by dropping the bits that do not fit. */
  wrap(value: Long): Scalar;
}

export const SCALARS = {
  bool: { bytes: 1, zero: false, wrap: (value) => value !== 0 },
  char: { bytes: 1, zero: 0, wrap: (value) => (toInt(value) << 24) >> 24 },
  uchar: { bytes: 1, zero: 0, wrap: (value) => toInt(value) & 0xff },
  short: { bytes: 2, zero: 0, wrap: (value) => (toInt(value) << 16) >> 16 },
  ushort: { bytes: 2, zero: 0, wrap: (value) => toInt(value) & 0xffff },
  int: { bytes: 4, zero: 0, wrap: toInt },
  uint: { bytes: 4, zero: 0, wrap: (value) => toInt(value) >>> 0 },
  color: { bytes: 4, zero: 0, wrap: toInt },
  long: { bytes: 8, zero: 0, wrap: toLong },
  ulong: { bytes: 8, zero: 0, wrap: toUlong },
  datetime: { bytes: 8, zero: 0, wrap: toLong },
  float: { bytes: 4, zero: 0, wrap: (value) => Math.fround(Number(value)) },
  double: { bytes: 8, zero: 0, wrap: Number },
  string: { bytes: 12, zero: null, wrap: String },
} as const satisfies Record<string, ScalarKind>;

export type ScalarName = keyof typeof SCALARS;

export const SCALAR_NAMES = Object.keys(SCALARS) as ScalarName[];

export function isRealName(name: string): boolean {
  return name === "double" || name === "float";
}

/** Any cast between scalars. The compiler writes the common ones inline, with the same result. */
export function convertScalar(value: Scalar, from: ScalarName, to: ScalarName): Scalar {
  if (from === to) return value;
  if (to === "string") return toText(value, from);
  if (typeof value === "string" || value === null) return fromText(value ?? "", to);
  if (typeof value === "boolean") return SCALARS[to].wrap(Number(value));
  const dropsFraction = isRealName(from) && !isRealName(to) && to !== "bool";
  return SCALARS[to].wrap(dropsFraction ? truncate(Number(value)) : value);
}

function toText(value: Scalar, type: ScalarName): string {
  switch (type) {
    case "double":
      return formatDouble(Number(value));
    case "float":
      return formatFixed(Number(value), 5).replace(/(\.\d+?)0+$/, "$1");
    case "datetime":
      return formatTime(Number(value), TIME_DATE | TIME_SECONDS);
    case "color":
      return formatColor(Number(value), true);
    default:
      return String(value ?? "");
  }
}

function fromText(text: string, type: ScalarName): Scalar {
  if (type === "bool") return text.toLowerCase() === "true" || parseDouble(text) !== 0;
  if (type === "color") return parseColor(text);
  if (type === "datetime") return parseTime(text, 0);
  return SCALARS[type].wrap(isRealName(type) ? parseDouble(text) : parseInteger(text));
}
