/** What the runtime knows of a type: enough to make, copy, zero and store its values. */
import type { ScalarName } from "./scalars.ts";

export interface ScalarShape {
  readonly kind: ScalarName | "pointer";
}

/** The part of a shape that decides its size. The compiler works it out for `sizeof`. */
export type Layout =
  | ScalarShape
  | { readonly kind: "array"; readonly element: Layout; readonly dimensions: readonly number[] }
  | { readonly kind: "record"; readonly isUnion: boolean; readonly fields: readonly { readonly shape: Layout }[] };

export interface ArrayShape {
  readonly kind: "array";
  readonly element: Shape;
  /** The first is 0 for a dynamic array. */
  readonly dimensions: readonly number[];
}

/** An object as the runtime sees it. The members of a built-in structure have their documented names. */
export type Fields = Record<string, unknown>;

export interface RecordShape {
  readonly kind: "record";
  readonly isUnion: boolean;
  /** Its bases' come first. */
  readonly fields: readonly { readonly key: string; readonly shape: Shape }[];
  blank(): Fields;
  construct(object: Fields): void;
  copy(target: Fields, source: Fields): void;
}

export type Shape = ScalarShape | ArrayShape | RecordShape;

/** How a number, string or pointer is passed by reference. */
export interface Box<Value> {
  value: Value;
}

/** What a built-in function receives for a `void &` parameter. */
export interface AnyVariable {
  readonly box: Box<unknown>;
  readonly shape: Shape;
}

/** A box that stands for a member of an object or an element of an array. */
export class SlotBox implements Box<unknown> {
  constructor(
    private readonly holder: Record<string | number, unknown>,
    private readonly key: string | number,
  ) {}

  get value(): unknown {
    return this.holder[this.key];
  }

  set value(value: unknown) {
    this.holder[this.key] = value;
  }
}
