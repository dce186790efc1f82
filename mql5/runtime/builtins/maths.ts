import { type Long, toUlong } from "../values/long.ts";
import { round, roundToDigits } from "../values/numbers.ts";
import { builtIn, type Section, withAlias } from "./define.ts";

const OF_ONE_DOUBLE: readonly (readonly [string, string, (value: number) => number])[] = [
  ["MathArccos", "acos", Math.acos],
  ["MathArccosh", "acosh", Math.acosh],
  ["MathArcsin", "asin", Math.asin],
  ["MathArcsinh", "asinh", Math.asinh],
  ["MathArctan", "atan", Math.atan],
  ["MathArctanh", "atanh", Math.atanh],
  ["MathCos", "cos", Math.cos],
  ["MathCosh", "cosh", Math.cosh],
  ["MathExp", "exp", Math.exp],
  ["MathExpm1", "expm1", Math.expm1],
  ["MathLog", "log", Math.log],
  ["MathLog10", "log10", Math.log10],
  ["MathLog1p", "log1p", Math.log1p],
  ["MathSin", "sin", Math.sin],
  ["MathSinh", "sinh", Math.sinh],
  ["MathTan", "tan", Math.tan],
  ["MathTanh", "tanh", Math.tanh],
];

/** A member of `ENUM_FP_CLASS`. */
function classify(value: number): number {
  if (Number.isNaN(value)) return 4;
  if (!Number.isFinite(value)) return 3;
  if (value === 0) return 2;
  return Math.abs(value) < 2 ** -1022 ? 0 : 1;
}

function swapBytes(value: Long, count: number): Long {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  bytes.subarray(0, count).reverse();
  return toUlong(bytes.readBigUInt64LE());
}

export const MATHS: Section = {
  title: "Maths",
  remark: "`MathRand` starts from the same seed in every run.",
  functions: [
    ...OF_ONE_DOUBLE.flatMap(([name, alias, apply]) =>
      withAlias(
        alias,
        builtIn(`double ${name}(double value)`, (_, value: number) => apply(value)),
      ),
    ),
    ...withAlias(
      "fabs",
      builtIn("template<typename T> T MathAbs(T value)", (_, value: Long) => (value < 0 ? -value : value)),
    ),
    ...withAlias(
      "fmax",
      builtIn("template<typename T> T MathMax(T a, T b)", (_, a: Long, b: Long) => (a > b ? a : b)),
    ),
    ...withAlias(
      "fmin",
      builtIn("template<typename T> T MathMin(T a, T b)", (_, a: Long, b: Long) => (a < b ? a : b)),
    ),
    ...withAlias(
      "ceil",
      builtIn("double MathCeil(double value)", (_, value: number) => Math.ceil(value)),
    ),
    ...withAlias(
      "floor",
      builtIn("double MathFloor(double value)", (_, value: number) => Math.floor(value)),
    ),
    ...withAlias(
      "round",
      builtIn("double MathRound(double value)", (_, value: number) => round(value)),
    ),
    ...withAlias(
      "sqrt",
      builtIn("double MathSqrt(double value)", (_, value: number) => Math.sqrt(value)),
    ),
    ...withAlias(
      "fmod",
      builtIn("double MathMod(double a, double b)", (_, a: number, b: number) => a % b),
    ),
    ...withAlias(
      "pow",
      builtIn("double MathPow(double base, double exponent)", (_, base: number, exponent: number) => base ** exponent),
    ),
    ...withAlias(
      "atan2",
      builtIn("double MathArctan2(double y, double x)", (_, y: number, x: number) => Math.atan2(y, x)),
    ),
    ...withAlias(
      "rand",
      builtIn("int MathRand()", (ea) => {
        ea.randomSeed = (Math.imul(ea.randomSeed, 214_013) + 2_531_011) >>> 0;
        return (ea.randomSeed >>> 16) & 0x7fff;
      }),
    ),
    ...withAlias(
      "srand",
      builtIn("void MathSrand(int seed)", (ea, seed: number) => {
        ea.randomSeed = seed >>> 0;
      }),
    ),
    builtIn("double NormalizeDouble(double value, int digits)", (_, value: number, digits: number) =>
      roundToDigits(value, digits),
    ),
    builtIn("bool MathIsValidNumber(double value)", (_, value: number) => Number.isFinite(value)),
    builtIn("ENUM_FP_CLASS MathClassify(double value)", (_, value: number) => classify(value)),
    builtIn("ushort MathSwap(ushort value)", (_, value: number) => swapBytes(value, 2)),
    builtIn("uint MathSwap(uint value)", (_, value: number) => swapBytes(value, 4)),
    builtIn("ulong MathSwap(ulong value)", (_, value: Long) => swapBytes(value, 8)),
  ],
};
