/**
 * 64-bit integers. One that a double holds exactly is a number, and any other is a bigint. So `===` and `<` work on
 * them as they are, and tickets and times, which are nearly all of them, cost no more than doubles.
 */
import { CriticalError } from "./stops.ts";

export type Long = number | bigint;

const MAX_SAFE = Number.MAX_SAFE_INTEGER;

function shrink(value: bigint): Long {
  return value >= -MAX_SAFE && value <= MAX_SAFE ? Number(value) : value;
}

export function toLong(value: Long): Long {
  return typeof value === "number" ? value : shrink(BigInt.asIntN(64, value));
}

export function toUlong(value: Long): Long {
  return typeof value === "number" && value >= 0 ? value : shrink(BigInt.asUintN(64, BigInt(value)));
}

/** The low 32 bits, as an `int`. */
export function toInt(value: Long): number {
  return typeof value === "number" ? value | 0 : Number(BigInt.asIntN(32, value));
}

/** Drops the fraction. What does not fit in 64 bits gives the lowest `long`, as the processor does. */
export function truncate(value: number): Long {
  if (Math.abs(value) <= MAX_SAFE) return Math.trunc(value) + 0;
  return value >= -(2 ** 63) && value < 2 ** 64 ? BigInt(value) : -(2n ** 63n);
}

export function checkDivisor<Value extends Long>(divisor: Value): Value {
  if (divisor === 0) throw new CriticalError("zero divide");
  return divisor;
}

/** Adding 0 turns JavaScript's -0 into 0. */
function arithmetic(wrap: (value: Long) => Long) {
  const areSmall = (a: Long, b: Long) => typeof a === "number" && typeof b === "number";
  const areInts = (a: Long, b: Long) => a === toInt(a) && b === toInt(b);
  return {
    add(a: Long, b: Long): Long {
      const sum = Number(a) + Number(b);
      return wrap(areSmall(a, b) && Math.abs(sum) <= MAX_SAFE ? sum : BigInt(a) + BigInt(b));
    },
    subtract(a: Long, b: Long): Long {
      const difference = Number(a) - Number(b);
      return wrap(areSmall(a, b) && Math.abs(difference) <= MAX_SAFE ? difference : BigInt(a) - BigInt(b));
    },
    multiply(a: Long, b: Long): Long {
      const product = Number(a) * Number(b) + 0;
      return wrap(areSmall(a, b) && Math.abs(product) <= MAX_SAFE ? product : BigInt(a) * BigInt(b));
    },
    divide(a: Long, b: Long): Long {
      checkDivisor(b);
      return typeof a === "number" && typeof b === "number" ? (a - (a % b)) / b + 0 : wrap(BigInt(a) / BigInt(b));
    },
    remainder(a: Long, b: Long): Long {
      checkDivisor(b);
      return typeof a === "number" && typeof b === "number" ? (a % b) + 0 : wrap(BigInt(a) % BigInt(b));
    },
    and: (a: Long, b: Long): Long => wrap(areInts(a, b) ? Number(a) & Number(b) : BigInt(a) & BigInt(b)),
    or: (a: Long, b: Long): Long => wrap(areInts(a, b) ? Number(a) | Number(b) : BigInt(a) | BigInt(b)),
    xor: (a: Long, b: Long): Long => wrap(BigInt(a) ^ BigInt(b)),
    shiftLeft: (a: Long, count: number): Long => wrap(BigInt(a) << BigInt(count & 63)),
    shiftRight: (a: Long, count: number): Long => wrap(BigInt(a) >> BigInt(count & 63)),
    not: (a: Long): Long => wrap(~BigInt(a)),
  };
}

export const long = arithmetic(toLong);
export const ulong = arithmetic(toUlong);
