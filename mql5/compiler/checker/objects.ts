/** Builds objects: by a constructor, as a copy, or with `new`. */
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { assertConcrete } from "./access.ts";
import { assign } from "./assignments.ts";
import { toObject } from "./conversions.ts";
import { invoke } from "./invoke.ts";
import { callCost, chooseOverload, noOverload } from "./overloads.ts";
import type { Scope } from "./scope.ts";
import type { Callable, FunctionSymbol } from "./symbols.ts";
import type { Expression } from "./tree.ts";
import { lineageOf, type RecordType, recordOf } from "./types.ts";

export function blank(type: RecordType, isDynamic: boolean, at: Position, scope: Scope): Expression {
  scope.checker.requireType(type);
  if (type.progress === "named") throw new CompileError(at, `'${type.name}' is declared but not defined`);
  assertConcrete(type, at);
  return { kind: "blank", type, isDynamic };
}

/** The constructor that takes no arguments. */
export function defaultConstructorOf(record: RecordType): FunctionSymbol | undefined {
  return record.constructors.find((candidate) => Number.isFinite(callCost(candidate.parameters, [])));
}

function constructorsOf(record: RecordType): Callable[] {
  return record.scope.tables.functions.get(record.declaration.name) ?? [];
}

/** Runs a constructor on a blank object, and gives the object. */
export function construct(object: Expression, given: readonly Expression[], at: Position, scope: Scope): Expression {
  const record = object.type as RecordType;
  const candidates = constructorsOf(record);
  const [first] = given;
  if (candidates.length === 0 && !first) return object;
  const callee = chooseOverload(candidates, given);
  if (callee) return invoke(callee, { at, arguments: given, receiver: object }, scope);
  if (first && given.length === 1 && isKindOf(first, record)) return constructCopy(object, first, at, scope);
  throw noOverload(record.name, candidates, given, at);
}

/** `T a = b` uses a constructor that takes `b`, or else builds `a` plainly and assigns to it. */
export function constructCopy(object: Expression, source: Expression, at: Position, scope: Scope): Expression {
  const record = object.type as RecordType;
  const callee = chooseOverload(constructorsOf(record), [source]);
  const takesObject = callee?.parameters[0] && recordOf(callee.parameters[0].type);
  // A constructor that takes a pointer to its own class links objects, as a list's node does. It does not copy.
  const isLink = callee?.parameters[0]?.type.kind === "pointer" && source.type.kind === "record";
  if (callee && !isLink && (takesObject || !isKindOf(source, record))) {
    return invoke(callee, { at, arguments: [source], receiver: object }, scope);
  }
  const built = defaultConstructorOf(record) ? construct(object, [], at, scope) : object;
  if (isKindOf(source, record)) return { kind: "copy", type: record, target: built, source: toObject(source, at) };
  return assign(built, source, at, scope);
}

function isKindOf(value: Expression, record: RecordType): boolean {
  const own = recordOf(value.type);
  return own !== undefined && lineageOf(own).includes(record);
}
