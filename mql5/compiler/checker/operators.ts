/** Unary, binary and conditional operators, on operands that have been checked. */
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { arithmeticType, conversionCost, convert, toCondition, toObject } from "./conversions.ts";
import { invokeOperator } from "./invoke.ts";
import type { Scope } from "./scope.ts";
import { constant, type Expression, sequence } from "./tree.ts";
import {
  describeType,
  isInteger,
  isNumeric,
  isReal,
  isSameType,
  lineageOf,
  recordOf,
  SCALAR,
  type Type,
  VOID,
} from "./types.ts";

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">="]);
const NEEDS_INTEGERS = new Set(["%", "&", "|", "^", "<<", ">>"]);
const ANY_POINTER: Type = { kind: "pointer", target: VOID };

export function unary(operator: string, operand: Expression, at: Position, scope: Scope): Expression {
  const { type } = operand;
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  if (operator === "&" && type.kind === "record") return convert(operand, { kind: "pointer", target: type }, at, scope);
  if (operator === "&" && type.kind === "pointer") return operand;
  if (operator === "*" && recordOf(type)) return toObject(operand, at);
  const overloaded =
    type.kind === "pointer" && operator === "!" ? undefined : invokeOperator(operator, operand, [], at, scope);
  if (overloaded) return overloaded;
  if (operator === "!") return { kind: "unary", type: SCALAR.bool, operator, operand: toCondition(operand, at, scope) };
  const fits = operator === "~" ? isInteger(type) : isNumeric(type) && "+-".includes(operator);
  if (!fits) throw new CompileError(at, `'${operator}' cannot be used on ${describeType(type)}`);

  const promoted = convert(operand, arithmeticType(type), at, scope);
  if (operator === "+") return promoted;
  const isSignedLiteral = promoted.kind === "constant" && (promoted.type === SCALAR.int || isReal(promoted.type));
  if (operator === "-" && isSignedLiteral) {
    return constant(promoted.type, isReal(promoted.type) ? -Number(promoted.value) : -Number(promoted.value) | 0);
  }
  return { kind: "unary", type: promoted.type, operator, operand: promoted };
}

export function binary(operator: string, left: Expression, right: Expression, at: Position, scope: Scope): Expression {
  if (operator === ",") return sequence([left, right], right.type);
  const unsupported = [left.type, right.type].find((type) => type.kind === "unsupported");
  if (unsupported) return { kind: "unsupported", at, type: unsupported, name: unsupported.name };
  const overloaded = comparesPointers(operator, left, right)
    ? undefined
    : invokeOperator(operator, left, [right], at, scope);
  if (overloaded) return overloaded;

  const type = operandType(operator, left, right);
  if (!type) {
    throw new CompileError(
      at,
      `'${operator}' cannot be used on ${describeType(left.type)} and ${describeType(right.type)}`,
    );
  }
  const isShift = operator === "<<" || operator === ">>";
  return {
    kind: "binary",
    at,
    type: COMPARISONS.has(operator) ? SCALAR.bool : type,
    operator,
    left: convert(left, type, at, scope),
    right: convert(right, isShift ? SCALAR.int : type, at, scope),
  };
}

/** `==` and `!=` between pointers compare the pointers, whatever operators the class has. */
function comparesPointers(operator: string, left: Expression, right: Expression): boolean {
  const isEquality = operator === "==" || operator === "!=";
  return isEquality && left.type.kind === "pointer" && (right.type.kind === "pointer" || right.type.kind === "null");
}

/** The type that both sides are converted to. */
function operandType(operator: string, left: Expression, right: Expression): Type | undefined {
  const types = [left.type, right.type];
  if (operator === "&&" || operator === "||") return SCALAR.bool;
  if (types.includes(SCALAR.string)) return operator === "+" || COMPARISONS.has(operator) ? SCALAR.string : undefined;
  if (operator === "==" || operator === "!=") {
    if (types.some((type) => type.kind === "pointer" || type.kind === "record"))
      return pointerComparisonType(left, right);
    const functionType = types.find((type) => type.kind === "function");
    if (functionType) return functionType;
  }
  if (!types.every((type) => isNumeric(type) || type.kind === "null")) return undefined;
  if (NEEDS_INTEGERS.has(operator) && types.some(isReal)) return undefined;
  return operator === "<<" || operator === ">>" ? arithmeticType(left.type) : arithmeticType(...types);
}

function pointerComparisonType(left: Expression, right: Expression): Type | undefined {
  if (left.type.kind === "record" && right.type.kind === "record") return undefined;
  // EAs compare pointers with numbers such as POINTER_INVALID, as a pointer is a handle.
  return [left, right].every((side) => conversionCost(side, ANY_POINTER) !== undefined) ? ANY_POINTER : SCALAR.long;
}

export function conditional(test: Expression, yes: Expression, no: Expression, at: Position, scope: Scope): Expression {
  const type = commonType(yes.type, no.type);
  return {
    kind: "conditional",
    type,
    test: toCondition(test, at, scope),
    yes: convert(yes, type, at, scope),
    no: convert(no, type, at, scope),
  };
}

function commonType(a: Type, b: Type): Type {
  if (isSameType(a, b) || b.kind === "null") return a;
  if (a.kind === "null") return b;
  if (a === SCALAR.string || b === SCALAR.string) return SCALAR.string;
  if (isNumeric(a) && isNumeric(b)) return arithmeticType(a, b);
  const [first, second] = [recordOf(a), recordOf(b)];
  if (!first || !second) return second ? b : a;
  for (const record of [first, second]) record.scope.checker.complete(record);
  const shared = lineageOf(first).find((base) => lineageOf(second).includes(base));
  if (shared && a.kind === "record" && b.kind === "record") return shared;
  return { kind: "pointer", target: shared ?? VOID };
}
