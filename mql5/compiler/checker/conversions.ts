/** Turns a value of one type into another. */
import { convertScalar, SCALARS } from "../../runtime/values/scalars.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import type { Scope } from "./scope.ts";
import { constant, type Expression } from "./tree.ts";
import {
  describeType,
  isAggregate,
  isInteger,
  isReal,
  isSameType,
  lineageOf,
  type PointerType,
  type RecordType,
  recordOf,
  SCALAR,
  scalarOf,
  sizeOfScalar,
  type Type,
} from "./types.ts";

/** How far a conversion strays. The overload whose arguments stray least is called. */
export const COST = {
  exact: 0,
  sameBits: 1,
  widening: 2,
  signChange: 3,
  toReal: 4,
  narrowing: 6,
  toInteger: 8,
  unusual: 10,
  text: 20,
} as const;

/** Gives `undefined` where there is no such conversion. */
export function conversionCost(value: Expression, to: Type): number | undefined {
  const from = value.type;
  if (isSameType(from, to)) return COST.exact;
  if (from.kind === "unsupported" || to.kind === "unsupported") return COST.text;
  if (from.kind === "null") return isAggregate(to) || to.kind === "void" ? undefined : COST.sameBits;
  if (scalarOf(from) && scalarOf(to)) return scalarCost(from, to);
  if (to.kind === "pointer" || to.kind === "record") return objectCost(value, to);
  if (from.kind === "pointer" || from.kind === "function") {
    if (to.kind === "scalar") return COST.text;
    return from.kind === "function" && to.kind === "function" ? functionCost(from, to) : undefined;
  }
  return undefined;
}

function scalarCost(from: Type, to: Type): number {
  if (from === SCALAR.string || to === SCALAR.string) return COST.text;
  if (isReal(to)) return (isReal(from) ? COST.widening : COST.toReal) + (to === SCALAR.float ? 1 : 0);
  const isPlainInteger = to.kind === "scalar" && !["bool", "color", "datetime"].includes(to.name);
  if (isReal(from)) return COST.toInteger + (isPlainInteger ? 0 : 1) + (to === SCALAR.int ? 0 : 0.5);
  if (to.kind === "enum" || to === SCALAR.bool) return COST.narrowing + 1;
  const growth = sizeOfScalar(to) - sizeOfScalar(from);
  const changesSign = isUnsigned(from) !== isUnsigned(to);
  if (growth < 0) return COST.narrowing - growth / 10;
  if (growth === 0) return changesSign ? COST.signChange : COST.sameBits;
  if (!isPlainInteger) return COST.narrowing - 1;
  return COST.widening + (to === SCALAR.int ? 0 : 0.2) + (changesSign ? 0.1 : 0);
}

export function isUnsigned(type: Type): boolean {
  return type.kind === "scalar" && type.name.startsWith("u");
}

function functionCost(from: Type & { kind: "function" }, to: Type & { kind: "function" }): number | undefined {
  const isAlike =
    isSameType(from.returns, to.returns) &&
    from.parameters.length === to.parameters.length &&
    from.parameters.every((parameter, index) => {
      const other = to.parameters[index];
      return other?.isReference === parameter.isReference && isSameType(other.type, parameter.type);
    });
  return isAlike ? COST.exact : undefined;
}

/** Objects and pointers stand in for each other, and for their bases. A cast down is checked when it runs. */
function objectCost(value: Expression, to: PointerType | RecordType): number | undefined {
  const from = value.type;
  if (isZero(value)) return to.kind === "pointer" ? COST.unusual : undefined;
  if (from.kind !== "pointer" && from.kind !== "record") return undefined;
  const indirection = from.kind === to.kind ? 0 : COST.signChange;
  const source = recordOf(from);
  const target = recordOf(to);
  if (!target) return COST.narrowing + indirection;
  if (!source) return COST.unusual;
  source.scope.checker.complete(source);
  target.scope.checker.complete(target);
  const distance = lineageOf(source).indexOf(target);
  if (distance >= 0) return indirection + distance / 10;
  return from.kind === "pointer" && lineageOf(target).includes(source) ? COST.unusual + indirection : undefined;
}

function isZero(value: Expression): boolean {
  return value.kind === "constant" && isInteger(value.type) && value.value === 0;
}

export function convert(value: Expression, to: Type, at: Position, scope: Scope): Expression {
  const from = value.type;
  if (isSameType(from, to)) return value;
  if (conversionCost(value, to) === undefined) {
    throw new CompileError(at, `${describeType(from)} cannot be converted to ${describeType(to)}`);
  }
  if (from.kind === "unsupported") return { kind: "unsupported", at, type: to, name: from.name };
  if (to.kind === "unsupported") return { kind: "unsupported", at, type: to, name: to.name };
  const scalar = scalarOf(to);
  if (from.kind === "null" || (to.kind === "pointer" && isZero(value))) {
    return constant(to, scalar ? SCALARS[scalar].zero : null);
  }
  if (to.kind === "pointer" || to.kind === "record") return convertObject(value, to, at, scope);
  const source = scalarOf(from);
  if (value.kind === "constant" && source && scalar) return constant(to, convertScalar(value.value, source, scalar));
  return { kind: "convert", type: to, operand: value };
}

function convertObject(value: Expression, to: PointerType | RecordType, at: Position, scope: Scope): Expression {
  const source = recordOf(value.type);
  const target = recordOf(to);
  let operand = value;
  if (target && !(source && lineageOf(source).includes(target))) operand = downcast(value, target, false, at, scope);
  if (to.kind === "record" && operand.type.kind === "pointer") return { kind: "dereference", at, type: to, operand };
  return { kind: "convert", type: to, operand };
}

export function downcast(
  operand: Expression,
  target: RecordType,
  givesNull: boolean,
  at: Position,
  scope: Scope,
): Expression {
  scope.checker.requireType(target);
  return { kind: "downcast", at, type: { kind: "pointer", target }, operand, givesNull };
}

export function toCondition(value: Expression, at: Position, scope: Scope): Expression {
  return convert(value, SCALAR.bool, at, scope);
}

/** The object itself, whether `value` is it or points to it. */
export function toObject(value: Expression, at: Position): Expression {
  const type = recordOf(value.type);
  return type && value.type.kind === "pointer" ? { kind: "dereference", at, type, operand: value } : value;
}

const ARITHMETIC_RANKS = ["int", "uint", "long", "datetime", "ulong", "float", "double"] as const;

/** The type in which arithmetic on these is done: the highest of them, and at least `int`. */
export function arithmeticType(...types: readonly Type[]): Type {
  const ranks = types.map((type) => ARITHMETIC_RANKS.findIndex((name) => SCALAR[name] === type));
  return SCALAR[ARITHMETIC_RANKS[Math.max(0, ...ranks)] ?? "int"];
}
