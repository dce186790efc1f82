/** Numbers to text and back, and rounding. */
import { type Long, toLong } from "./long.ts";

const POWERS_OF_TEN = Array.from({ length: 17 }, (_, power) => 10 ** power);

/** Halves go away from zero, where JavaScript's go up. */
export function round(value: number): number {
  return value < 0 ? 0 - Math.round(-value) : Math.round(value);
}

/** The whole part is set aside first, so that scaling does not cost a large number its last digits. */
export function roundToDigits(value: number, digits: number): number {
  const scale = POWERS_OF_TEN[digits] ?? 1e8;
  const whole = Math.trunc(value);
  if (!(Math.abs(whole * scale) < Number.MAX_SAFE_INTEGER)) return value;
  // 1.005 is stored a hair below itself, and a trader who wrote it means a half.
  const hair = Math.sign(value) * Math.min(Math.abs(value) * scale * Number.EPSILON, 1e-4);
  return (whole * scale + round((value - whole) * scale + hair)) / scale;
}

function formatSpecial(value: number): string {
  if (Number.isNaN(value)) return "nan";
  return value > 0 ? "inf" : "-inf";
}

/** The fewest digits that give the number back. */
export function formatDouble(value: number): string {
  if (!Number.isFinite(value)) return formatSpecial(value);
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e17)) return formatExponent(value);
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

export function formatExponent(value: number, digits?: number): string {
  if (!Number.isFinite(value)) return formatSpecial(value);
  return value.toExponential(digits).replace(/e([+-])(\d)$/, "e$10$2");
}

export function formatFixed(value: number, digits: number): string {
  if (!Number.isFinite(value)) return formatSpecial(value);
  if (Math.abs(value) < 1e21) return value.toFixed(digits);
  return digits > 0 ? `${BigInt(value)}.${"0".repeat(digits)}` : String(BigInt(value));
}

/** Reads as much of the start as is a number. */
export function parseDouble(text: string): number {
  return Number(/^\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i.exec(text)?.[0] ?? 0);
}

export function parseInteger(text: string): Long {
  const [, sign, digits = "0"] = /^\s*([+-]?)(\d{1,30})/.exec(text) ?? [];
  return toLong(sign === "-" ? -BigInt(digits) : BigInt(digits));
}
