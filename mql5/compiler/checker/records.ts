/** Declares the members of classes, structures, unions and interfaces. */
import { type FunctionDeclaration, plainName, type VariableDeclaration } from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { declareFunction, haveSameParameters } from "./functions.ts";
import type { Callable, Field, FunctionSymbol } from "./symbols.ts";
import { alreadyDeclared } from "./type-declarations.ts";
import { resolveType } from "./type-names.ts";
import { lineageOf, type RecordType, type Type } from "./types.ts";
import { declareGlobal, defineStaticMember, resolveVariableType } from "./variables.ts";

export function completeRecord(record: RecordType): void {
  if (record.progress === "named" && record.declaration.members) {
    record.progress = "completing";
    record.base = resolveBase(record);
    for (const member of record.declaration.members) {
      if (member.kind === "function") adopt(declareFunction(member, record.scope), record);
      if (member.kind === "variable") declareMemberVariable(member, record);
    }
    if (record.constructors.length === 0 && needsConstructor(record)) addEmptyConstructor(record);
    record.progress = "complete";
  }
  if (record.progress !== "complete") return;
  for (const definition of record.pendingDefinitions.splice(0)) {
    if (definition.kind === "function") defineMethod(definition, record);
    else defineStaticMember(definition, record);
  }
}

function resolveBase(record: RecordType): RecordType | undefined {
  const node = record.declaration.base;
  if (!node) return undefined;
  const base = resolveType(node, record.scope);
  if (base.kind !== "record") throw new CompileError(node.at, `'${node.name.text}' is not a class`);
  completeRecord(base);
  if (base.progress !== "complete")
    throw new CompileError(node.at, `the base '${base.name}' is not defined before this`);
  return base;
}

function declareMemberVariable(node: VariableDeclaration, record: RecordType): void {
  if (node.storage === "static") {
    declareGlobal(node, record.scope);
    return;
  }
  const name = node.name.text;
  if (record.scope.tables.values.has(name)) throw alreadyDeclared({ at: node.at, name });
  const field: Field = {
    kind: "field",
    name,
    type: resolveVariableType(node, record.scope),
    owner: record,
    declaration: node,
  };
  const inner = embeddedRecord(field.type);
  if (inner && inner.progress !== "complete") throw new CompileError(node.at, `'${inner.name}' cannot contain itself`);
  record.fields.push(field);
  record.scope.tables.values.set(name, field);
}

/** The class whose objects a variable holds from the start. A dynamic array starts empty, so it holds none. */
function embeddedRecord(type: Type): RecordType | undefined {
  if (type.kind === "array") return type.dimensions[0] === 0 ? undefined : embeddedRecord(type.element);
  return type.kind === "record" ? type : undefined;
}

/** Files a newly declared function as a constructor, the destructor or a method. */
function adopt(callable: Callable | undefined, record: RecordType): void {
  if (callable?.kind !== "function") return;
  if (callable.role === "constructor") record.constructors.push(callable);
  else if (callable.role === "destructor") record.destructor = callable;
  else {
    if (callable.role === "method") callable.virtualRoot = findVirtualRoot(callable, record);
    record.methods.push(callable);
  }
}

/** A method overrides a base's virtual one whether or not it says `virtual` itself. */
function findVirtualRoot(method: FunctionSymbol, record: RecordType): FunctionSymbol | undefined {
  const inherited = lineageOf(record)
    .slice(1)
    .flatMap((base) => base.methods)
    .filter((other) => other.virtualRoot && other.name === method.name && haveSameParameters(other, method));
  const overridden =
    inherited.find((other) => other.declaration.isConst === method.declaration.isConst) ?? inherited[0];
  const isTaken = record.methods.some((other) => other.virtualRoot === overridden?.virtualRoot);
  if (overridden && !isTaken) return overridden.virtualRoot;
  return method.declaration.isVirtual || record.declaration.keyword === "interface" ? method : undefined;
}

function needsConstructor(record: RecordType): boolean {
  const parts = [record.base, ...record.fields.map((field) => embeddedRecord(field.type))];
  return parts.some((part) => part?.constructors.length) || record.fields.some((field) => field.declaration.value);
}

/** Its body is empty, and like any constructor it first builds the base and the members. */
function addEmptyConstructor(record: RecordType): void {
  const { at, name } = record.declaration;
  const node: FunctionDeclaration = {
    kind: "function",
    at,
    name: plainName(at, name),
    typeParameters: [],
    parameters: [],
    isStatic: false,
    isVirtual: false,
    isConst: false,
    isPure: false,
    initializers: [],
    body: { kind: "block", at, statements: [] },
  };
  adopt(declareFunction(node, record.scope), record);
}

/** In a class template, the first type parameters of a definition are those of the class. */
function defineMethod(node: FunctionDeclaration, record: RecordType): void {
  const typeArguments = record.instanceOf?.typeArguments ?? [];
  const scope = record.scope.binding(node.typeParameters, typeArguments);
  const own = { ...node, typeParameters: node.typeParameters.slice(typeArguments.length) };
  if (declareFunction(own, record.scope, scope)) {
    throw new CompileError(node.at, `'${record.name}' declares no '${node.name.text}' with these parameters`);
  }
}
