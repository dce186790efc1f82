/** Names, members and elements, where they stand for values. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { assertAccessible } from "./access.ts";
import { convert, toObject } from "./conversions.ts";
import { describeFunction, qualifiedName } from "./functions.ts";
import { invokeBuiltIn, invokeOperator } from "./invoke.ts";
import type { Scope } from "./scope.ts";
import type { ValueSymbol } from "./symbols.ts";
import { constant, type Expression, fieldOf, variableOf } from "./tree.ts";
import { lookUp } from "./type-names.ts";
import { describeType, lineageOf, type RecordType, recordOf, SCALAR } from "./types.ts";

/** The object that the method at hand was called on. */
export function currentObject(scope: Scope): Expression | undefined {
  const owner = scope.function?.role === "function" ? undefined : scope.function?.owner;
  return owner && { kind: "this", type: owner };
}

export function currentObjectAs(record: RecordType | undefined, scope: Scope): Expression | undefined {
  const object = currentObject(scope);
  return record && object && lineageOf(object.type as RecordType).includes(record) ? object : undefined;
}

export function checkName(name: Syntax.Name, scope: Scope): Expression {
  const { at, text } = name;
  const [symbol] = lookUp("values", name, scope);
  if (symbol)
    return readSymbol(symbol, symbol.kind === "field" ? currentObjectAs(symbol.owner, scope) : undefined, at, scope);
  if (text === "__FUNCTION__") return constant(SCALAR.string, scope.function ? qualifiedName(scope.function) : "");
  if (text === "__FUNCSIG__") return constant(SCALAR.string, scope.function ? describeFunction(scope.function) : "");
  if (text === "__RESOURCE__") {
    return { kind: "unsupported", at, type: { kind: "unsupported", name: "#resource" }, name: "#resource" };
  }
  const [callee] = lookUp("functions", name, scope).flat();
  if (!callee) throw new CompileError(at, `'${text}' is not declared`);
  if (callee.kind !== "function" || callee.role !== "function" || !callee.definition) {
    throw new CompileError(at, `'${text}' is a function, and needs brackets after it`);
  }
  scope.checker.requireFunction(callee);
  const { returns, parameters } = callee;
  return { kind: "function-address", type: { kind: "function", name: text, returns, parameters }, callee };
}

function readSymbol(symbol: ValueSymbol, object: Expression | undefined, at: Position, scope: Scope): Expression {
  if (symbol.kind === "variable") return variableOf(symbol);
  if (symbol.kind === "named-value") return symbol.value.kind === "call" ? { ...symbol.value, at } : symbol.value;
  if (!object) throw new CompileError(at, `the member '${symbol.name}' needs an object`);
  assertAccessible(symbol.declaration, symbol.owner, at, scope);
  return fieldOf(object, symbol);
}

/** `object.name`. The dot serves pointers too. */
export function checkMember(object: Expression, name: Syntax.Name, scope: Scope): Expression {
  const { at, text } = name;
  const { type } = object;
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  const record = recordOf(type);
  if (record) scope.checker.complete(record);
  const [symbol] =
    name.qualifiers.length > 0 ? lookUp("values", name, scope) : (record?.scope.findMembers("values", text) ?? []);
  if (!record || !symbol) throw new CompileError(at, `${describeType(type)} has no member '${text}'`);
  return readSymbol(symbol, toObject(object, at), at, scope);
}

/** `object[i][j]`: an array takes as many indexes as it has dimensions, and anything else takes one. */
export function checkIndexes(object: Expression, given: readonly Expression[], at: Position, scope: Scope): Expression {
  const { type } = object;
  if (given.length === 0) return object;
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  if (type.kind === "array") {
    const count = type.dimensions.length;
    if (given.length < count) throw new CompileError(at, `this array needs ${count} indexes`);
    const indexes = given.slice(0, count).map((index) => convert(index, SCALAR.int, at, scope));
    return checkIndexes(
      { kind: "element", at, type: type.element, array: object, indexes },
      given.slice(count),
      at,
      scope,
    );
  }
  const first = given.slice(0, 1);
  const item =
    type === SCALAR.string
      ? invokeBuiltIn("StringGetCharacter", [object, ...first], at, scope)
      : invokeOperator("[]", object, first, at, scope);
  if (!item) throw new CompileError(at, `${describeType(type)} is not an array`);
  return checkIndexes(item, given.slice(1), at, scope);
}
