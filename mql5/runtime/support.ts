/** All that compiled code can reach, besides the built-in functions. It knows this module as `rt`. */
import { checkDivisor } from "./values/long.ts";
import { CriticalError, Unsupported } from "./values/stops.ts";

export { MqlArray } from "./values/array.ts";
export { copyUnion, sizeOf, useUnionMember } from "./values/bytes.ts";
export { long, toInt, toLong, toUlong, truncate, ulong } from "./values/long.ts";
export { allocate, deleteObject, dereference, downcast, dynamicCast, MqlObject } from "./values/object.ts";
export { convertScalar } from "./values/scalars.ts";
export { SlotBox } from "./values/shape.ts";

export function divide(dividend: number, divisor: number): number {
  return dividend / checkDivisor(divisor);
}

export function remainder(dividend: number, divisor: number): number {
  return dividend % checkDivisor(divisor);
}

export function enumName(value: number, typeName: string, names: ReadonlyMap<number, string>): string {
  return names.get(value) ?? `${typeName}::${value}`;
}

export function checkFunction<Callee>(pointer: Callee | null): Callee {
  if (pointer === null) throw new CriticalError("invalid function pointer call");
  return pointer;
}

export function missingBody(name: string): never {
  throw new CriticalError(`pure virtual function call: ${name}`);
}

export function unsupported(name: string): never {
  throw new Unsupported(name);
}
