import { CriticalError } from "./stops.ts";

/** The values of `ENUM_POINTER_TYPE`. */
export const POINTER = { invalid: 0, dynamic: 1, automatic: 2 } as const;

/** The base of every compiled class and structure. A pointer is the object itself, or `null`. */
export class MqlObject {
  declare pointerType: number;

  // A field of a base that hundreds of classes share would make each of their objects ten times as dear to make.
  static {
    MqlObject.prototype.pointerType = POINTER.automatic;
  }

  /** A class overrides this to run its destructor and destroy its members. */
  destroy(): void {
    this.pointerType = POINTER.invalid;
  }
}

export function allocate(object: MqlObject): MqlObject {
  object.pointerType = POINTER.dynamic;
  return object;
}

export function dereference(pointer: MqlObject | null): MqlObject {
  if (pointer === null || pointer.pointerType === POINTER.invalid) throw new CriticalError("invalid pointer access");
  return pointer;
}

/** MetaTrader only logs a `delete` of anything that `new` did not make. */
export function deleteObject(pointer: MqlObject | null): void {
  if (pointer?.pointerType === POINTER.dynamic) pointer.destroy();
}

export function dynamicCast(pointer: MqlObject | null, target: typeof MqlObject): MqlObject | null {
  return pointer instanceof target && pointer.pointerType !== POINTER.invalid ? pointer : null;
}

export function downcast(pointer: MqlObject | null, target: typeof MqlObject): MqlObject | null {
  const isLive = pointer?.pointerType;
  if (!isLive || pointer instanceof target) return pointer;
  throw new CriticalError("incorrect casting of pointers");
}
