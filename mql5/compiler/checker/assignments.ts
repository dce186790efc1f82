import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { convert, toObject } from "./conversions.ts";
import { invokeBuiltIn, invokeOperator } from "./invoke.ts";
import { binary } from "./operators.ts";
import { isStoredAlike } from "./overloads.ts";
import type { Scope } from "./scope.ts";
import type { FunctionSymbol } from "./symbols.ts";
import { constant, type Expression, isPlace, sequence } from "./tree.ts";
import { describeType, isNumeric, lineageOf, type RecordType, recordOf, SCALAR } from "./types.ts";

/** `target = value` */
export function assign(target: Expression, value: Expression, at: Position, scope: Scope): Expression {
  const { type } = target;
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  if (type.kind === "record") return assignObject(target, type, value, at, scope);
  if (type.kind === "array") {
    if (value.type.kind === "array" && isStoredAlike(value.type.element, type.element)) {
      return { kind: "copy", type, target, source: value };
    }
    throw cannotAssign(target, value, at);
  }
  if (type.kind === "pointer" && !isPointerLike(value)) {
    const overloaded = invokeOperator("=", target, [value], at, scope);
    if (overloaded) return overloaded;
  }
  if (!isPlace(target)) throw new CompileError(at, "only a variable can be assigned to");
  const plain: Expression = { kind: "assign", type, target, value: convert(value, type, at, scope) };
  if (!recordOf(type) || value.type.kind !== "record") return plain;

  // `pointer = object` copies into what the pointer points to. One that points nowhere takes the object's address.
  const test = convert(invokeBuiltIn("CheckPointer", [target], at, scope), SCALAR.bool, at, scope);
  const copy = sequence([assign(toObject(target, at), value, at, scope), target], type);
  return { kind: "conditional", type, test, yes: copy, no: plain };
}

function isPointerLike({ type }: Expression): boolean {
  return type.kind === "pointer" || type.kind === "null";
}

function assignObject(
  target: Expression,
  record: RecordType,
  value: Expression,
  at: Position,
  scope: Scope,
): Expression {
  const source = recordOf(value.type);
  const isWhole = source !== undefined && lineageOf(source).includes(record);
  // An operator= that is only inherited would copy the base's part alone.
  const mayOverload = !isWhole || record.scope.tables.functions.has("operator=");
  const overloaded = mayOverload ? invokeOperator("=", target, [value], at, scope) : undefined;
  if (overloaded) return overloaded;
  const shared = source && lineageOf(record).find((base) => lineageOf(source).includes(base));
  if (!shared) throw cannotAssign(target, value, at);
  scope.checker.requireType(shared);
  return { kind: "copy", type: shared, target, source: toObject(value, at) };
}

/** The class's own `operator=` for objects of its class. */
export function copyOperatorOf(record: RecordType): FunctionSymbol | undefined {
  return record.methods.find(({ name, parameters, definition }) => {
    return name === "operator=" && definition && parameters.length === 1 && parameters[0]?.type === record;
  });
}

function cannotAssign(target: Expression, value: Expression, at: Position): CompileError {
  return new CompileError(at, `${describeType(value.type)} cannot be assigned to ${describeType(target.type)}`);
}

/** `target += value` and its kin. `operator` is the sign without the `=`. */
export function update(
  operator: string,
  target: Expression,
  value: Expression,
  at: Position,
  scope: Scope,
): Expression {
  return (
    invokeOperator(`${operator}=`, target, [value], at, scope) ?? updatePlace(operator, target, value, false, at, scope)
  );
}

export function increment(
  sign: string,
  target: Expression,
  isPostfix: boolean,
  at: Position,
  scope: Scope,
): Expression {
  const one = constant(SCALAR.int, 1);
  const overloaded = invokeOperator(sign, target, isPostfix ? [one] : [], at, scope);
  if (overloaded) return overloaded;
  if (!isNumeric(target.type) && target.type.kind !== "unsupported") {
    throw new CompileError(at, `'${sign}' cannot be used on ${describeType(target.type)}`);
  }
  return updatePlace(sign.charAt(0), target, one, isPostfix, at, scope);
}

function updatePlace(
  operator: string,
  target: Expression,
  operand: Expression,
  givesOld: boolean,
  at: Position,
  scope: Scope,
): Expression {
  const { type } = target;
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  if (!isPlace(target)) throw new CompileError(at, "only a variable can be changed");
  const value = convert(binary(operator, { kind: "current", type }, operand, at, scope), type, at, scope);
  return { kind: "update", type, target, value, givesOld };
}

/** Constants and inputs cannot be changed once they are set up. */
export function assertChangeable(target: Expression, at: Position): void {
  if (target.kind === "variable" && target.variable.isConst && target.type.kind !== "pointer") {
    throw new CompileError(at, `'${target.variable.name}' is a constant or an input, and cannot be changed`);
  }
}
