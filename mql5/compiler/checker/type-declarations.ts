/** The first pass: gives every class, enumeration, typedef and namespace its name. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { evaluateInteger } from "./constants.ts";
import { resolveParameters } from "./functions.ts";
import type { Scope } from "./scope.ts";
import type { TypeSymbol } from "./symbols.ts";
import { constant } from "./tree.ts";
import { createRecord, resolveType } from "./type-names.ts";
import type { EnumType } from "./types.ts";

export function declareTypes(declarations: readonly Syntax.Declaration[], scope: Scope): void {
  for (const node of declarations) {
    if (node.kind === "record") declareRecord(node, scope);
    else if (node.kind === "enum") declareEnum(node, scope);
    else if (node.kind === "typedef") declareTypedef(node, scope);
    else if (node.kind === "namespace") declareTypes(node.members, namespaceScope(node.name, scope));
    else fileUnderOwner(node, scope);
  }
}

export function namespaceScope(name: string, scope: Scope): Scope {
  const known = scope.tables.types.get(name);
  if (known?.kind === "namespace") return known.scope;
  const inside = scope.child();
  scope.tables.types.set(name, { kind: "namespace", scope: inside });
  return inside;
}

function declareRecord(node: Syntax.RecordDeclaration, scope: Scope): void {
  const symbol = scope.tables.types.get(node.name) ?? createRecordOrTemplate(node, scope);
  scope.tables.types.set(node.name, symbol);
  if (symbol.kind !== "record" && symbol.kind !== "class-template") throw alreadyDeclared(node);
  if (!node.members) return;
  if (symbol.declaration !== node && symbol.declaration.members) throw alreadyDeclared(node);
  symbol.declaration = node;
  if (symbol.kind === "record") declareTypes(node.members, symbol.scope);
}

function createRecordOrTemplate(node: Syntax.RecordDeclaration, scope: Scope): TypeSymbol {
  if (node.typeParameters.length === 0) return createRecord(node.name, node, scope);
  return { kind: "class-template", declaration: node, scope, definitions: [], instances: [] };
}

function declareEnum(node: Syntax.EnumDeclaration, scope: Scope): void {
  if (scope.tables.types.has(node.name)) throw alreadyDeclared(node);
  const members = new Map<string, number>();
  const type: EnumType = { kind: "enum", name: node.name, members };
  scope.tables.types.set(node.name, type);
  let value = -1;
  for (const member of node.members) {
    value = (member.value ? evaluateInteger(member.value, scope) : value + 1) | 0;
    members.set(member.name, value);
    scope.tables.values.set(member.name, { kind: "named-value", value: constant(type, value) });
  }
}

function declareTypedef(node: Syntax.TypedefDeclaration, scope: Scope): void {
  const returns = resolveType(node.returns, scope);
  const parameters = resolveParameters(node.parameters, scope);
  scope.tables.types.set(node.name, { kind: "function", name: node.name, returns, parameters });
}

/** What the `CFoo::` before a definition's name stands for. */
export function ownerOf({ name }: Syntax.FunctionDeclaration | Syntax.VariableDeclaration, scope: Scope) {
  let inside = scope;
  let owner: TypeSymbol | undefined;
  for (const part of name.qualifiers) {
    [owner] = inside.findAll("types", part.text);
    if (!owner || !("scope" in owner)) throw new CompileError(name.at, `'${part.text}' is not a class or a namespace`);
    inside = owner.scope;
  }
  return owner;
}

/** A member that is defined outside its class waits there until the class is completed. */
function fileUnderOwner(node: Syntax.FunctionDeclaration | Syntax.VariableDeclaration, scope: Scope): void {
  if (scope.record) return;
  const owner = ownerOf(node, scope);
  if (owner?.kind === "record" && node.kind === "function") owner.pendingDefinitions.push(node);
  if (owner?.kind !== "class-template") return;
  owner.definitions.push(node);
  for (const instance of owner.instances) instance.pendingDefinitions.push(node);
}

export function alreadyDeclared({ at, name }: { at: Syntax.Name["at"]; name: string }): CompileError {
  return new CompileError(at, `'${name}' is already declared`);
}
