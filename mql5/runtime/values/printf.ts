/** `StringFormat`'s specifications, which are C's: `%[flags][width][.precision][size]type`. */
import { type Long, toInt, toLong, toUlong, truncate } from "./long.ts";
import { formatDouble, formatExponent, formatFixed } from "./numbers.ts";

const SPECIFICATION = /%([-+ #0]*)(\*|\d+)?(?:\.(\*|\d*))?(I64|I32|ll|[hlL])?([%cCdiouxXeEfgGsS])/g;
const RADIX: Readonly<Record<string, number>> = { o: 8, x: 16 };
const MAX_WIDTH = 4096;
const MAX_PRECISION = 100;

export function printf(format: string, values: readonly unknown[]): string {
  let next = 0;
  const sizeFrom = (text: string) => (text === "*" ? Number(values[next++]) || 0 : Number(text));
  return format.replace(
    SPECIFICATION,
    (_, flags: string, widthText = "0", precisionText: string | undefined, size = "", type: string) => {
      if (type === "%") return "%";
      const width = sizeFrom(widthText);
      const precision = precisionText === undefined ? undefined : Math.max(0, sizeFrom(precisionText));
      if (next >= values.length) return "(missed parameter)";
      const text = formatValue(values[next++], { flags, precision, type, isLong: size === "I64" || size === "ll" });
      return pad(text, Math.min(Math.abs(width), MAX_WIDTH), width < 0 ? `${flags}-` : flags);
    },
  );
}

interface Specification {
  readonly flags: string;
  readonly precision: number | undefined;
  readonly type: string;
  readonly isLong: boolean;
}

function formatValue(value: unknown, specification: Specification): string {
  const { flags, precision, type } = specification;
  const kind = type.toLowerCase();
  if (kind === "s") return textOf(value).slice(0, precision);
  const number = typeof value === "bigint" ? value : Number(typeof value === "object" ? value !== null : value);
  if (kind === "c") return String.fromCharCode(Number(number));
  const digits = "efg".includes(kind)
    ? formatReal(Number(number), specification)
    : formatInteger(number, specification);
  const sign =
    digits.startsWith("-") || "oux".includes(kind) ? "" : (["+", " "].find((flag) => flags.includes(flag)) ?? "");
  return sign + (type === kind ? digits : digits.toUpperCase());
}

function textOf(value: unknown): string {
  return typeof value === "number" && !Number.isInteger(value) ? formatDouble(value) : String(value ?? "");
}

/** Without `ll` or `I64`, only the low 32 bits are shown. */
function formatInteger(value: Long, { flags, precision, type, isLong }: Specification): string {
  const whole = typeof value === "number" ? truncate(value) : value;
  const kind = type.toLowerCase();
  const isSigned = kind === "d" || kind === "i";
  const [signed, unsigned] = isLong ? [toLong(whole), toUlong(whole)] : [toInt(whole), toInt(whole) >>> 0];
  const shown = isSigned ? signed : unsigned;
  const digits = (shown < 0 ? -shown : shown)
    .toString(RADIX[kind] ?? 10)
    .padStart(Math.min(precision ?? 0, MAX_WIDTH), "0");
  const prefix = flags.includes("#") ? ({ o: "0", x: "0x" }[kind] ?? "") : "";
  return (shown < 0 ? "-" : "") + prefix + digits;
}

function formatReal(value: number, { flags, precision: wanted = 6, type }: Specification): string {
  const precision = Math.min(wanted, MAX_PRECISION - 10);
  if (type === "f") return formatFixed(value, precision);
  if (type.toLowerCase() === "e") return formatExponent(value, precision);
  const significant = Math.max(1, precision);
  const scientific = formatExponent(value, significant - 1);
  const exponent = Number(scientific.split("e")[1] ?? 0);
  const text = exponent < -4 || exponent >= significant ? scientific : formatFixed(value, significant - 1 - exponent);
  return flags.includes("#") || !text.includes(".") ? text : text.replace(/\.?0*(e|$)/, "$1");
}

function pad(text: string, width: number, flags: string): string {
  if (flags.includes("-")) return text.padEnd(width);
  if (!flags.includes("0")) return text.padStart(width);
  const sign = /^(?:[-+ ]|0x)?/i.exec(text)?.[0] ?? "";
  return sign + text.slice(sign.length).padStart(width - sign.length, "0");
}
