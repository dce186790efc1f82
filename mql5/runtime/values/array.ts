import type { MqlObject } from "./object.ts";
import { SCALARS } from "./scalars.ts";
import type { ArrayShape, Fields, Shape } from "./shape.ts";
import { CriticalError, Unsupported } from "./stops.ts";

/** More would risk the memory of the process that runs the test. */
export const MAX_ELEMENTS = 20_000_000;

export function blankValue(shape: Shape): unknown {
  if (shape.kind === "record") return shape.blank();
  if (shape.kind === "array") return new MqlArray(shape);
  return shape.kind === "pointer" ? null : SCALARS[shape.kind].zero;
}

/** An array of any number of dimensions, stored row after row. */
export class MqlArray<Item = unknown> {
  /** In the order of memory, whatever `isSeries` says. It is never replaced, as references point into it. */
  readonly items: Item[];
  readonly element: Shape;
  readonly isDynamic: boolean;
  /** How many elements there are for each step of the first index. */
  readonly rowLength: number;
  /** Index 0 is the last element in memory. */
  isSeries = false;

  /** With `items`, it is a view of an array that the terminal keeps. */
  constructor(
    readonly shape: ArrayShape,
    items: Item[] = [],
  ) {
    this.items = items;
    const [rows = 0, ...inner] = shape.dimensions;
    this.element = shape.element;
    this.isDynamic = rows === 0;
    this.rowLength = inner.reduce((product, size) => product * size, 1);
    this.grow(rows * this.rowLength);
  }

  get length(): number {
    return this.items.length;
  }

  get rows(): number {
    return this.items.length / this.rowLength;
  }

  /** Where in `items` an index of a one-dimensional array lies. */
  offset(index: number): number {
    const { length } = this.items;
    if (index < 0 || index >= length) throw outOfRange(index, length);
    return this.isSeries ? length - 1 - index : index;
  }

  offsetOfMany(...indexes: number[]): number {
    let offset = 0;
    for (let dimension = 0; dimension < indexes.length; dimension++) {
      const index = indexes[dimension] as number;
      const size = dimension === 0 ? this.rows : (this.shape.dimensions[dimension] as number);
      if (index < 0 || index >= size) throw outOfRange(index, size);
      offset = offset * size + index;
    }
    return offset;
  }

  get(index: number): Item {
    return this.items[this.offset(index)] as Item;
  }

  set(index: number, value: Item): Item {
    this.items[this.offset(index)] = value;
    return value;
  }

  /** Copies a value into a place in memory. An object is copied member by member. */
  store(offset: number, value: Item): void {
    if (this.element.kind === "record") this.element.copy(this.items[offset] as Fields, value as Fields);
    else this.items[offset] = value;
  }

  /** New objects are constructed, and those cut off are destroyed. */
  resize(length: number): void {
    const before = this.items.length;
    if (length < before) {
      this.destroy(length);
      this.items.length = length;
    } else if (length > before) {
      this.grow(length);
      this.construct(before);
    }
  }

  /** Grows a dynamic array to hold `length` elements. Says whether there is room for them. */
  reserve(length: number): boolean {
    if (this.isDynamic && length > this.length) this.resize(Math.ceil(length / this.rowLength) * this.rowLength);
    return length <= this.length;
  }

  construct(from = 0): void {
    if (this.element.kind !== "record") return;
    for (const item of this.items.slice(from)) this.element.construct(item as Fields);
  }

  destroy(from = 0): void {
    if (this.element.kind !== "record") return;
    for (const item of this.items.slice(from).reverse()) (item as MqlObject).destroy();
  }

  /** Takes the values of a list in braces. For objects it only makes room. */
  load(values: readonly Item[]): void {
    this.reserve(values.length);
    if (this.element.kind === "record") return;
    for (const [offset, value] of values.entries()) this.items[offset] = value;
  }

  /** What assigning to it, or to an object that holds it, does. */
  copyFrom(source: MqlArray<Item>): this {
    if (this.isDynamic) this.resize(source.length);
    const count = Math.min(this.length, source.length);
    for (let offset = 0; offset < count; offset++) this.store(offset, source.items[offset] as Item);
    return this;
  }

  private grow(length: number): void {
    if (length > MAX_ELEMENTS) throw new Unsupported(`an array of more than ${MAX_ELEMENTS} elements`);
    while (this.items.length < length) this.items.push(blankValue(this.element) as Item);
  }
}

function outOfRange(index: number, size: number): CriticalError {
  return new CriticalError(`array out of range: index ${index}, size ${size}`);
}
