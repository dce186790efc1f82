import type { Machine } from "../machine.ts";
import { MAX_ELEMENTS, type MqlArray } from "../values/array.ts";
import type { Long } from "../values/long.ts";
import { convertScalar, type Scalar, type ScalarName } from "../values/scalars.ts";
import { builtIn, type Section, unsupported } from "./define.ts";

type Numbers = MqlArray<Long>;

/** A value of one array as another would hold it. */
function recast(value: unknown, from: MqlArray["element"]["kind"], to: MqlArray): unknown {
  const { kind } = to.element;
  return kind === "record" || kind === "pointer"
    ? value
    : convertScalar(value as Scalar, from as ScalarName, kind as ScalarName);
}

function fill(array: MqlArray, start: number, count: number, value: Scalar): number {
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  const given = typeof value === "string" ? "string" : isWhole ? "long" : "double";
  const stored = recast(typeof value === "boolean" ? Number(value) : value, given, array);
  if (array.element.kind !== "record") array.items.fill(stored, start, count < 0 ? undefined : start + count);
  return array.length;
}

/** How many of `total` there are from `start`, up to `count`. A negative count, or WHOLE_ARRAY as a `uint`, is all. */
function available(total: number, start: number, count: number): number {
  return start < 0 ? 0 : Math.max(0, Math.min(total - start, count < 0 ? total : count));
}

function resize(ea: Machine, array: MqlArray, rows: number): number {
  const length = rows * array.rowLength;
  if (!array.isDynamic) return length <= array.length ? length : ea.fail("ARRAY_RESIZE_ERROR", -1);
  if (rows < 0 || rows > MAX_ELEMENTS * 100) return ea.fail("ARRAY_RESIZE_ERROR", -1);
  array.resize(length);
  return length;
}

function copy(
  ea: Machine,
  target: MqlArray,
  source: MqlArray,
  targetStart: number,
  sourceStart: number,
  wanted: number,
): number {
  const count = available(source.length, sourceStart, wanted === 0 ? -1 : wanted);
  if (count === 0 || targetStart < 0) return 0;
  if ((target.element.kind === "record" || source.element.kind === "record") && target.element !== source.element) {
    return ea.fail("INCOMPATIBLE_ARRAYS", 0);
  }
  target.reserve(targetStart + count);
  const fitting = available(target.length, targetStart, count);
  ea.thread.charge(fitting / 2);
  const movesUp = target === source && targetStart > sourceStart;
  for (let step = 0; step < fitting; step++) {
    const index = movesUp ? fitting - 1 - step : step;
    target.store(
      target.offset(targetStart + index),
      recast(source.get(sourceStart + index), source.element.kind, target),
    );
  }
  return fitting;
}

function insert(
  ea: Machine,
  target: MqlArray,
  source: MqlArray,
  atRow: number,
  fromRow: number,
  wanted: number,
): boolean {
  const count = available(source.rows, fromRow, wanted) * source.rowLength;
  if (count === 0 || atRow > target.rows || target === source) return ea.fail("SMALL_ARRAY", false);
  const at = atRow * target.rowLength;
  target.reserve(target.length + count);
  for (let offset = target.length - 1; offset >= at + count; offset--)
    target.store(offset, target.items[offset - count]);
  for (let step = 0; step < count && at + step < target.length; step++) {
    target.store(at + step, source.items[fromRow * source.rowLength + step]);
  }
  return true;
}

function remove(ea: Machine, array: MqlArray, row: number, wanted: number): boolean {
  const count = available(array.rows, row, wanted) * array.rowLength;
  if (count === 0) return ea.fail("SMALL_ARRAY", false);
  // What is taken out goes to the end, where shrinking the array destroys it.
  const removed = array.items.splice(row * array.rowLength, count);
  for (const item of removed) array.items.push(item);
  if (array.isDynamic) array.resize(array.length - count);
  return true;
}

/** The first index at which the first dimension's value beats all the others. */
function findBest(array: Numbers, start: number, wanted: number, sign: 1 | -1): number {
  const count = available(array.rows, start, wanted);
  const valueAt = (row: number) => array.get(row * array.rowLength);
  let best = count > 0 ? start : -1;
  for (let row = start + 1; row < start + count; row++) {
    if (sign === 1 ? valueAt(row) > valueAt(best) : valueAt(row) < valueAt(best)) best = row;
  }
  return best;
}

function compare(a: unknown, b: unknown): number {
  return Number((a as Long) > (b as Long)) - Number((a as Long) < (b as Long));
}

function rearrangeRows(array: MqlArray, rearrange: (rows: unknown[][]) => unknown[][]): true {
  const { items, rowLength } = array;
  const rows = Array.from({ length: array.rows }, (_, row) => items.slice(row * rowLength, (row + 1) * rowLength));
  for (const [offset, item] of rearrange(rows).flat().entries()) items[offset] = item;
  return true;
}

/** The index of the value, or else of the nearest one. */
function search(array: Numbers, value: Long): number {
  const valueAt = (row: number) => array.items[row * array.rowLength] as Long;
  let [low, high] = [0, array.rows - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) < value) low = middle + 1;
    else high = middle;
  }
  const isPast = low > 0 && Number(valueAt(low)) - Number(value) >= Number(value) - Number(valueAt(low - 1));
  return array.rows === 0 ? -1 : low - Number(isPast);
}

function compareArrays(a: MqlArray, b: MqlArray, startA: number, startB: number, count: number): number {
  const [left, right] = [a.items.slice(startA), b.items.slice(startB)].map((items) =>
    items.slice(0, count < 0 ? undefined : count),
  ) as [unknown[], unknown[]];
  const differing = left.findIndex((item, index) => index < right.length && item !== right[index]);
  return differing >= 0 ? compare(left[differing], right[differing]) : compare(left.length, right.length);
}

function swap(a: MqlArray, b: MqlArray): boolean {
  if (!a.isDynamic || !b.isDynamic || a.element.kind !== b.element.kind) return false;
  const [ofA, ofB] = [a.items.splice(0), b.items.splice(0)];
  for (const item of ofB) a.items.push(item);
  for (const item of ofA) b.items.push(item);
  return true;
}

export const ARRAYS: Section = {
  title: "Arrays",
  functions: [
    builtIn("int ArraySize(const void &array[])", (_, array: MqlArray) => array.length),
    builtIn("int ArrayRange(const void &array[], int dimension)", (_, array: MqlArray, dimension: number) => {
      return dimension === 0 ? array.rows : (array.shape.dimensions[dimension] ?? 0);
    }),
    builtIn("int ArrayResize(void &array[], int size, int reserve = 0)", resize),
    builtIn("void ArrayFree(void &array[])", (_, array: MqlArray) => array.isDynamic && array.resize(0)),
    builtIn("bool ArrayPush(void &array[], void value)", (_, array: MqlArray, value: unknown) => {
      if (!array.reserve(array.length + 1)) return false;
      array.store(array.length - 1, value);
      return true;
    }),
    builtIn("bool ArrayIsDynamic(const void &array[])", (_, array: MqlArray) => array.isDynamic),
    builtIn("bool ArrayIsSeries(const void &array[])", () => false),
    builtIn("bool ArrayGetAsSeries(const void &array[])", (_, array: MqlArray) => array.isSeries),
    builtIn("bool ArraySetAsSeries(const void &array[], bool flag)", (_, array: MqlArray, isSeries: boolean) => {
      const isAllowed = array.isDynamic && array.shape.dimensions.length === 1;
      if (isAllowed) array.isSeries = isSeries;
      return isAllowed;
    }),
    builtIn("int ArrayInitialize(void &array[], void value)", (_, array: MqlArray, value: Scalar) =>
      fill(array, 0, -1, value ?? 0),
    ),
    builtIn(
      "void ArrayFill(void &array[], int start, int count, void value)",
      (_, array: MqlArray, start: number, count: number, value: Scalar) => {
        fill(array, start, count, value ?? 0);
      },
    ),
    builtIn(
      "int ArrayCopy(void &target[], const void &source[], int target_start = 0, int source_start = 0, int count = WHOLE_ARRAY)",
      copy,
    ),
    builtIn(
      "bool ArrayInsert(void &target[], const void &source[], uint target_start, uint source_start = 0, uint count = WHOLE_ARRAY)",
      insert,
    ),
    builtIn("bool ArrayRemove(void &array[], uint start, uint count = WHOLE_ARRAY)", remove),
    builtIn(
      "bool ArrayReverse(void &array[], uint start = 0, uint count = WHOLE_ARRAY)",
      (_, array: MqlArray, start: number, count: number) => {
        return rearrangeRows(array, (rows) => [
          ...rows.slice(0, start),
          ...rows.slice(start, start + count).reverse(),
          ...rows.slice(start + count),
        ]);
      },
    ),
    builtIn("bool ArraySort(void &array[])", (_, array: MqlArray) =>
      rearrangeRows(array, (rows) => rows.sort((a, b) => compare(a[0], b[0]))),
    ),
    builtIn("bool ArraySwap(void &a[], void &b[])", (_, a: MqlArray, b: MqlArray) => swap(a, b)),
    builtIn("int ArrayBsearch(const void &array[], void value)", (_, array: Numbers, value: Long) =>
      search(array, value),
    ),
    builtIn(
      "int ArrayMaximum(const void &array[], int start = 0, int count = WHOLE_ARRAY)",
      (_, array: Numbers, start: number, count: number) => {
        return findBest(array, start, count, 1);
      },
    ),
    builtIn(
      "int ArrayMinimum(const void &array[], int start = 0, int count = WHOLE_ARRAY)",
      (_, array: Numbers, start: number, count: number) => {
        return findBest(array, start, count, -1);
      },
    ),
    builtIn(
      "int ArrayCompare(const void &a[], const void &b[], int start_a = 0, int start_b = 0, int count = WHOLE_ARRAY)",
      (_, a: MqlArray, b: MqlArray, startA: number, startB: number, count: number) =>
        compareArrays(a, b, startA, startB, count),
    ),
    builtIn("void ArrayPrint(const void &array[], void ...)", (ea, array: MqlArray) => {
      ea.surroundings.print(
        array.element.kind === "record" ? `[${array.length} structures]` : array.items.slice(0, 200).join(" "),
      );
    }),
    ...unsupported("bool", "ArrayToFP16 ArrayToFP8 ArrayFromFP16 ArrayFromFP8"),
  ],
};
