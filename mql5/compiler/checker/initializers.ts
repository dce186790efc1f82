/** Gives a new variable or member its first value. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { assign } from "./assignments.ts";
import { convert } from "./conversions.ts";
import { construct, constructCopy } from "./objects.ts";
import type { Scope } from "./scope.ts";
import { constant, type Expression, fieldOf, sequence } from "./tree.ts";
import { type ArrayType, fieldsOf, NULL, type RecordType, SCALAR, VOID } from "./types.ts";

interface Initializer {
  readonly at: Position;
  /** After `=`. */
  readonly value?: Syntax.Expression;
  /** In round brackets. */
  readonly arguments?: readonly Syntax.Expression[];
}

/** `target` is all zeros beforehand. Gives nothing where that is all it needs. */
export function initialize(target: Expression, node: Initializer, scope: Scope): Expression | undefined {
  const { type } = target;
  const { at } = node;
  const check = (value: Syntax.Expression) => scope.checker.expression(value, scope);
  if (type.kind === "unsupported") {
    return node.value || node.arguments ? { kind: "unsupported", at, type, name: type.name } : undefined;
  }
  if (node.value?.kind === "list") {
    const built = initialize(target, { at }, scope);
    return sequence([...(built ? [built] : []), ...fillFromList(target, node.value, scope)], VOID);
  }
  if (type.kind === "record") {
    if (node.value) return constructCopy(target, check(node.value), at, scope);
    const built = construct(target, (node.arguments ?? []).map(check), at, scope);
    return built === target ? undefined : built;
  }
  const value = node.value ?? node.arguments?.[0];
  if (type.kind === "array") {
    if (value) return assign(target, check(value), at, scope);
    return type.element.kind === "record" ? { kind: "construct-elements", type: VOID, array: target } : undefined;
  }
  return value && { kind: "assign", type, target, value: convert(check(value), type, value.at, scope) };
}

/** The steps that put `{1, 2, {3, 4}}` into an array or a structure. What the list leaves out stays as it is. */
export function fillFromList(target: Expression, node: Syntax.Expression, scope: Scope): Expression[] {
  const { type } = target;
  if (node.kind !== "list") {
    // `= {0}` zeroes a structure whatever its first member is.
    if (node.kind === "literal" && node.value === 0 && (type.kind !== "scalar" || type === SCALAR.string)) return [];
    return [assign(target, scope.checker.expression(node, scope), node.at, scope)];
  }
  if (type.kind === "array") return fillArray(target, type, node, scope);
  if (type.kind === "record") return fillRecord(target, type, node, scope);
  return node.items.slice(0, 1).flatMap((item) => fillFromList(target, item, scope));
}

type List = Syntax.ExpressionOf<"list">;

function fillRecord(target: Expression, type: RecordType, list: List, scope: Scope): Expression[] {
  const fields = fieldsOf(type);
  return list.items.flatMap((item, index) => {
    const field = fields[index];
    if (!field) throw new CompileError(item.at, `'${type.name}' has only ${fields.length} members`);
    return fillFromList(fieldOf(target, field), item, scope);
  });
}

function fillArray(array: Expression, type: ArrayType, list: List, scope: Scope): Expression[] {
  const { element, dimensions } = type;
  const items = flatten(list, dimensions);
  if (element.kind !== "record") {
    const values = items.map((item) => {
      const value = item ? scope.checker.expression(item, scope) : constant(NULL, null);
      return convert(value, element, item?.at ?? list.at, scope);
    });
    return [{ kind: "load-elements", type: VOID, array, values }];
  }
  // Loading NULL makes room for an object, which is then filled in place.
  const room: Expression = { kind: "load-elements", type: VOID, array, values: items.map(() => constant(NULL, null)) };
  const steps = items.flatMap((item, offset) => {
    const indexes = indexesAt(offset, dimensions).map((index) => constant(SCALAR.int, index));
    return item ? fillFromList({ kind: "element", at: item.at, type: element, array, indexes }, item, scope) : [];
  });
  return [room, ...steps];
}

/** The items row after row, with `undefined` where a row is short. */
function flatten(list: List, [size = 0, ...inner]: readonly number[]): (Syntax.Expression | undefined)[] {
  const rowLength = inner.reduce((product, next) => product * next, 1);
  const items = list.items.flatMap((item) => {
    if (inner.length === 0 || item.kind !== "list") return [item];
    const row = flatten(item, inner);
    return Array.from({ length: rowLength }, (_, index) => row[index]);
  });
  if (size > 0 && items.length > size * rowLength)
    throw new CompileError(list.at, "the array has no room for all these");
  return items;
}

function indexesAt(offset: number, dimensions: readonly number[]): number[] {
  const last = dimensions.at(-1) ?? 1;
  if (dimensions.length === 1) return [offset];
  return [...indexesAt(Math.floor(offset / last), dimensions.slice(0, -1)), offset % last];
}

/** The lengths of a list, of its first item, and so on. */
export function innerSizesOf(node: Syntax.Expression | undefined): number[] {
  return node?.kind === "list" ? [node.items.length, ...innerSizesOf(node.items[0])] : [];
}
