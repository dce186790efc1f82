/** Chooses among the functions of one name, and fits a call's arguments to the one chosen. */
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { COST, conversionCost, convert } from "./conversions.ts";
import { describeFunction, takesBox } from "./functions.ts";
import type { Scope } from "./scope.ts";
import type { Callable, FunctionSymbol, Parameter } from "./symbols.ts";
import { instantiateFunction } from "./templates.ts";
import { type Expression, isPlace } from "./tree.ts";
import {
  type ArrayType,
  describeType,
  isAggregate,
  isInteger,
  isSameType,
  lineageOf,
  recordOf,
  sizeOfScalar,
  type Type,
} from "./types.ts";

/** Where a template and a plain function fit equally well, the plain one is called. */
const TEMPLATE_COST = 0.01;

/** Of those that fit equally well the first wins, so the nearest scope's come first. */
export function chooseOverload(
  candidates: readonly Callable[],
  given: readonly Expression[],
  typeArguments: readonly Type[] = [],
): FunctionSymbol | undefined {
  const types = given.map((argument) => argument.type);
  let best: FunctionSymbol | undefined;
  let bestCost = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const symbol = candidate.kind === "function" ? candidate : instantiateFunction(candidate, typeArguments, types);
    if (!symbol) continue;
    const cost = callCost(symbol.parameters, given) + (symbol === candidate ? 0 : TEMPLATE_COST);
    if (cost < bestCost) [best, bestCost] = [symbol, cost];
  }
  return best;
}

export function noOverload(
  name: string,
  candidates: readonly Callable[],
  given: readonly Expression[],
  at: Position,
): CompileError {
  const types = given.map((argument) => describeType(argument.type)).join(", ");
  const known = candidates.flatMap((candidate) => (candidate.kind === "function" ? describeFunction(candidate) : []));
  const list = known.length > 0 ? `; there is ${known.slice(0, 4).join(", and ")}` : "";
  return new CompileError(at, `'${name}' cannot be called with (${types})${list}`);
}

/** Infinite if the arguments do not fit. */
export function callCost(parameters: readonly Parameter[], given: readonly Expression[]): number {
  const isMissing = parameters.slice(given.length).some((parameter) => !parameter.defaultValue && !parameter.isRest);
  let total = isMissing ? Number.POSITIVE_INFINITY : 0;
  for (const [index, argument] of given.entries()) {
    const parameter = parameterAt(parameters, index);
    total += (parameter && argumentCost(argument, parameter)) ?? Number.POSITIVE_INFINITY;
  }
  return total;
}

function parameterAt(parameters: readonly Parameter[], index: number): Parameter | undefined {
  const last = parameters.at(-1);
  return parameters[index] ?? (last?.isRest ? last : undefined);
}

function argumentCost(argument: Expression, parameter: Parameter): number | undefined {
  const { type } = parameter;
  if (argument.type.kind === "void") return undefined;
  if (argument.type.kind === "unsupported") return COST.text;
  if (type.kind === "void") return parameter.isReference && !isChangeable(argument) ? undefined : COST.exact;
  if (type.kind === "array") return arrayCost(argument.type, type);
  if (!takesBox(parameter)) return conversionCost(argument, type);
  if (isPlace(argument) && isStoredAlike(argument.type, type))
    return isSameType(argument.type, type) ? 0 : COST.signChange;
  const cost = parameter.isConst || type.kind === "pointer" ? conversionCost(argument, type) : undefined;
  return cost === undefined ? undefined : cost + COST.sameBits;
}

function isChangeable(argument: Expression): boolean {
  return isPlace(argument) || isAggregate(argument.type);
}

function arrayCost(from: Type, to: ArrayType): number | undefined {
  if (from.kind !== "array") return undefined;
  if (to.element.kind === "void" || isSameType(from, to)) return COST.exact;
  const fits = from.dimensions.length === to.dimensions.length && isStoredAlike(from.element, to.element);
  return fits ? COST.signChange : undefined;
}

/** Whether one can be passed by reference for the other, as a `datetime` can for a `long`. */
export function isStoredAlike(from: Type, to: Type): boolean {
  if (isSameType(from, to)) return true;
  if (isInteger(from) && isInteger(to)) return sizeOfScalar(from) === sizeOfScalar(to);
  if (from.kind !== to.kind) return false;
  const [source, target] = [recordOf(from), recordOf(to)];
  if (source && target) return lineageOf(source).includes(target);
  return from.kind === "pointer";
}

/** The arguments as the function receives them: converted or boxed, and with defaults for those left out. */
export function passArguments(
  parameters: readonly Parameter[],
  given: readonly Expression[],
  at: Position,
  scope: Scope,
): Expression[] {
  const defaults = parameters.slice(given.length).flatMap(({ defaultValue }) => {
    return defaultValue ? scope.checker.expression(defaultValue.node, defaultValue.scope) : [];
  });
  return [...given, ...defaults].map((argument, index) =>
    pass(argument, parameterAt(parameters, index) as Parameter, at, scope),
  );
}

function pass(argument: Expression, parameter: Parameter, at: Position, scope: Scope): Expression {
  const { type } = parameter;
  if (argument.type.kind === "unsupported" && type.kind !== "unsupported") {
    return { kind: "unsupported", at, type, name: argument.type.name };
  }
  if (type.kind === "array") return argument;
  if (type.kind === "void") {
    return parameter.isReference ? { kind: "any-variable", type, operand: referenceTo(argument) } : argument;
  }
  if (!takesBox(parameter)) return convert(argument, type, at, scope);
  const isDirect = isPlace(argument) && isStoredAlike(argument.type, type);
  return referenceTo(isDirect ? argument : convert(argument, type, at, scope));
}

function referenceTo(operand: Expression): Expression {
  if (operand.kind === "variable" && !isAggregate(operand.type)) operand.variable.isBoxed = true;
  return { kind: "reference", type: operand.type, operand };
}
