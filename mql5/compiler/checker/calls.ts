/** Works out what `something(arguments)` calls. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { convert, toObject } from "./conversions.ts";
import { invoke, invokeBuiltIn } from "./invoke.ts";
import { checkMember, currentObjectAs } from "./names.ts";
import { blank, construct } from "./objects.ts";
import { unary } from "./operators.ts";
import { callCost, chooseOverload, noOverload, passArguments } from "./overloads.ts";
import type { Scope } from "./scope.ts";
import type { Callable } from "./symbols.ts";
import type { Expression } from "./tree.ts";
import { findType, lookUp, resolveType } from "./type-names.ts";
import { describeType, recordOf, SCALAR, type Type } from "./types.ts";

/** The methods of strings and arrays are built-in functions whose first argument stands before the dot. */
const STRING_METHODS = new Map(
  Object.entries({
    Add: "StringAdd",
    BufferSize: "StringBufferLen",
    Compare: "StringCompare",
    Concatenate: "StringConcatenate",
    Fill: "StringFill",
    Find: "StringFind",
    Len: "StringLen",
    Length: "StringLen",
    Lower: "StringToLower",
    Replace: "StringReplace",
    Reserve: "StringReserve",
    SetChar: "StringSetCharacter",
    SetLen: "StringSetLength",
    Split: "StringSplit",
    Substr: "StringSubstr",
    ToLower: "StringToLower",
    ToUpper: "StringToUpper",
    TrimLeft: "StringTrimLeft",
    TrimRight: "StringTrimRight",
    Truncate: "StringSetLength",
    Upper: "StringToUpper",
  }),
);

export function checkCall(node: Syntax.ExpressionOf<"call">, scope: Scope): Expression {
  const { callee } = node;
  const check = (part: Syntax.Expression) => scope.checker.expression(part, scope);
  const given = node.arguments.map(check);
  if (callee.kind === "name") return callByName(callee, given, scope);
  if (callee.kind === "member") return callMethod(check(callee.object), callee.name, given, scope);
  return callPointer(check(callee), given, node.at, scope);
}

function typeArgumentsOf(name: Syntax.Name, scope: Scope): Type[] {
  return (name.typeArguments ?? []).map((argument) => resolveType(argument, scope));
}

function callByName(node: Syntax.ExpressionOf<"name">, given: readonly Expression[], scope: Scope): Expression {
  const { at } = node;
  const name = withoutLibrary(node.name, scope);
  const [variable] = lookUp("values", name, scope);
  if (variable && variable.kind !== "named-value" && variable.type.kind === "function") {
    return callPointer(scope.checker.expression(node, scope), given, at, scope);
  }
  // Inside a class its own name means the type, not the constructor.
  const candidates = lookUp("functions", name, scope)
    .flat()
    .filter((candidate) => candidate.declaration.name.text !== ownerName(candidate));
  const methods = candidates.filter((candidate) => ownerName(candidate) !== undefined);
  const typeArguments = typeArgumentsOf(name, scope);
  const callee = chooseOverload(methods, given, typeArguments) ?? chooseOverload(candidates, given, typeArguments);
  if (callee) {
    const receiver = currentObjectAs(callee.owner, scope);
    return invoke(callee, { at, arguments: given, receiver, isQualified: name.qualifiers.length > 0 }, scope);
  }
  const special = callSpecialForm(name.text, given, at, scope);
  if (special) return special;
  const type = findType(name, scope);
  if (type) return callType(type, given, at, scope);
  if (candidates.length > 0) throw noOverload(name.text, candidates, given, at);
  throw new CompileError(at, variable ? `'${name.text}' is not a function` : `'${name.text}' is not declared`);
}

function ownerName(callable: Callable): string | undefined {
  const owner = callable.kind === "function" ? callable.owner : callable.scope.enclosingRecord;
  return owner?.declaration.name;
}

/** In `kernel32::Sleep(1)` the qualifier names an `#import`, and in `vector::Zeros(3)` an unsupported type. */
function withoutLibrary(name: Syntax.Name, scope: Scope): Syntax.Name {
  const [qualifier] = name.qualifiers;
  if (!qualifier) return name;
  const [owner] = scope.findAll("types", qualifier.text);
  if (owner?.kind === "unsupported") return { ...name, qualifiers: [], text: qualifier.text };
  const isImported = scope
    .findAll("functions", name.text)
    .flat()
    .some((candidate) => candidate.declaration.importedFrom !== undefined);
  return !owner && isImported ? { ...name, qualifiers: [] } : name;
}

/** The built-in functions whose meaning depends on the type of their argument. */
function callSpecialForm(
  name: string,
  given: readonly Expression[],
  at: Position,
  scope: Scope,
): Expression | undefined {
  const [operand] = given;
  if (!operand || given.length > 1) return undefined;
  if (name === "GetPointer") return unary("&", operand, at, scope);
  if (name !== "EnumToString") return undefined;
  if (operand.type.kind === "enum") return { kind: "enum-name", type: SCALAR.string, operand };
  throw new CompileError(at, `EnumToString takes a member of an enumeration, not ${describeType(operand.type)}`);
}

/** `int(x)` is a cast, and `CPoint(1, 2)` a temporary object. */
function callType(type: Type, given: readonly Expression[], at: Position, scope: Scope): Expression {
  if (type.kind === "unsupported") return { kind: "unsupported", at, type, name: type.name };
  if (type.kind === "record") {
    return { kind: "temporary", type, operand: construct(blank(type, false, at, scope), given, at, scope) };
  }
  const [operand] = given;
  if (!operand || given.length > 1) throw new CompileError(at, `a cast to ${describeType(type)} takes one value`);
  return convert(operand, type, at, scope);
}

function callMethod(object: Expression, name: Syntax.Name, given: readonly Expression[], scope: Scope): Expression {
  const { at, text } = name;
  const { type } = object;
  if (type.kind === "array") return callArrayMethod(object, text, given, at, scope);
  const stringFunction = type === SCALAR.string ? STRING_METHODS.get(text) : undefined;
  if (stringFunction) return invokeBuiltIn(stringFunction, [object, ...given], at, scope);

  const record = recordOf(type);
  if (record) scope.checker.complete(record);
  const isQualified = name.qualifiers.length > 0;
  const found = isQualified ? lookUp("functions", name, scope) : record?.scope.findMembers("functions", text);
  const candidates = found?.flat() ?? [];
  if (candidates.length === 0) return callPointer(checkMember(object, name, scope), given, at, scope);
  const callee = chooseOverload(candidates, given, typeArgumentsOf(name, scope));
  if (!callee) throw noOverload(text, candidates, given, at);
  return invoke(callee, { at, arguments: given, receiver: toObject(object, at), isQualified }, scope);
}

function callArrayMethod(
  array: Expression,
  method: string,
  given: readonly Expression[],
  at: Position,
  scope: Scope,
): Expression {
  const name = `Array${method}`;
  if (!scope.global.parent?.findMembers("functions", name).length) {
    throw new CompileError(at, `an array has no method '${method}'`);
  }
  const element = array.type.kind === "array" && method === "Push" ? array.type.element : undefined;
  const passed = element ? given.map((value) => convert(value, element, at, scope)) : given;
  return invokeBuiltIn(name, [array, ...passed], at, scope);
}

function callPointer(callee: Expression, given: readonly Expression[], at: Position, scope: Scope): Expression {
  const { type } = callee;
  if (type.kind === "unsupported") return callee;
  if (type.kind !== "function") throw new CompileError(at, `${describeType(type)} is not a function`);
  if (!Number.isFinite(callCost(type.parameters, given))) throw noOverload(type.name, [], given, at);
  const passed = passArguments(type.parameters, given, at, scope);
  return { kind: "indirect-call", at, type: type.returns, callee, arguments: passed };
}
