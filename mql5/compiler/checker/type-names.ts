/** From the name of a type to the type. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { evaluateInteger } from "./constants.ts";
import type { Entry, Scope, Table } from "./scope.ts";
import type { ClassTemplate, TypeSymbol } from "./symbols.ts";
import { describeType, isSameType, type RecordType, type Type } from "./types.ts";

const MAX_DIMENSIONS = 4;
/** A template that makes ever larger instances of itself reaches one of these. */
const MAX_TYPE_NAME_LENGTH = 1000;
export const MAX_INSTANCES = 500;

export function resolveType(node: Syntax.TypeName, scope: Scope): Type {
  const type = findType(node.name, scope);
  if (!type) throw new CompileError(node.name.at, `'${node.name.text}' is not a type`);
  if (!node.isPointer || type.kind === "pointer") return type;
  if (type.kind === "record" || type.kind === "void") return { kind: "pointer", target: type };
  throw new CompileError(node.at, `only classes have pointers, and ${describeType(type)} is not one`);
}

export function findType(name: Syntax.Name, scope: Scope): Type | undefined {
  const [symbol] = lookUp("types", name, scope);
  const found = symbol && applyTypeArguments(symbol, name, name.at, scope);
  return found?.kind === "namespace" ? undefined : found;
}

/** Everything that a name, with its qualifiers, may mean: nearest first. */
export function lookUp<Name extends Table>(table: Name, name: Syntax.Name, scope: Scope): Entry<Name>[] {
  if (name.qualifiers.length > 0) return resolveQualifiers(name, scope).findMembers(table, name.text);
  return (name.isGlobal ? scope.global : scope).findAll(table, name.text);
}

/** The scope that the `A::B::` of a name stands for. */
function resolveQualifiers({ at, qualifiers, isGlobal }: Syntax.Name, scope: Scope): Scope {
  let inside = isGlobal ? scope.global : scope;
  for (const part of qualifiers) {
    const [symbol] = inside.findAll("types", part.text);
    const owner = symbol && applyTypeArguments(symbol, part, at, scope);
    if (owner?.kind === "record") scope.checker.complete(owner);
    if (owner?.kind === "record" || owner?.kind === "namespace") inside = owner.scope;
    else if (owner?.kind === "enum") inside = scopeOfEnum(owner, scope);
    else throw new CompileError(at, `'${part.text}' is not a class or a namespace`);
  }
  return inside;
}

function scopeOfEnum(type: Type & { kind: "enum" }, scope: Scope): Scope {
  const inside = scope.child();
  for (const [name, value] of type.members) {
    inside.tables.values.set(name, { kind: "named-value", value: { kind: "constant", type, value } });
  }
  return inside;
}

function applyTypeArguments(symbol: TypeSymbol, part: Syntax.NamePart, at: Position, scope: Scope) {
  // Inside a class template, its bare name means the instance at hand.
  const template = symbol.kind === "record" && part.typeArguments ? symbol.instanceOf?.template : symbol;
  if (template?.kind !== "class-template") return symbol as Exclude<TypeSymbol, ClassTemplate>;
  const typeArguments = (part.typeArguments ?? []).map((argument) => resolveType(argument, scope));
  const wanted = template.declaration.typeParameters.length;
  if (typeArguments.length !== wanted) {
    throw new CompileError(at, `the template '${part.text}' takes ${wanted} types in angle brackets`);
  }
  return instantiateClass(template, typeArguments, at);
}

export function areSameTypes(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, index) => isSameType(type, b[index] as Type));
}

function instantiateClass(template: ClassTemplate, typeArguments: readonly Type[], at: Position): RecordType {
  const known = template.instances.find((other) => areSameTypes(other.instanceOf?.typeArguments ?? [], typeArguments));
  if (known) return known;
  const { declaration } = template;
  const name = `${declaration.name}<${typeArguments.map(describeType).join(",")}>`;
  if (name.length > MAX_TYPE_NAME_LENGTH || template.instances.length >= MAX_INSTANCES) {
    throw new CompileError(at, `the template '${declaration.name}' makes instances of itself without end`);
  }
  const outer = template.scope.binding(declaration.typeParameters, typeArguments);
  const record = createRecord(name, declaration, outer, { template, typeArguments });
  outer.tables.types.set(declaration.name, record);
  template.instances.push(record);
  record.pendingDefinitions.push(...template.definitions);
  outer.checker.declareTypes(declaration.members ?? [], record.scope);
  return record;
}

export function createRecord(
  name: string,
  declaration: Syntax.RecordDeclaration,
  outer: Scope,
  instanceOf?: RecordType["instanceOf"],
): RecordType {
  const scope = outer.child();
  scope.function = undefined;
  scope.record = {
    kind: "record",
    name,
    scope,
    instanceOf,
    declaration,
    progress: "named",
    pendingDefinitions: [],
    fields: [],
    methods: [],
    constructors: [],
  };
  return scope.record;
}

/** The type of a variable or parameter, with its square brackets. */
export function resolveDeclaredType(
  node: Syntax.VariableDeclaration | Syntax.ParameterDeclaration,
  scope: Scope,
): Type {
  const element = resolveType(node.type, scope);
  if (node.dimensions.length === 0) return element;
  if (node.dimensions.length > MAX_DIMENSIONS) throw new CompileError(node.at, "an array has at most 4 dimensions");
  const dimensions = node.dimensions.map((size) => (size ? evaluateSize(size, scope) : 0));
  return { kind: "array", element, dimensions };
}

function evaluateSize(node: Syntax.Expression, scope: Scope): number {
  const size = evaluateInteger(node, scope);
  if (size < 1 || size >= 2 ** 31) throw new CompileError(node.at, `an array cannot have a size of ${size}`);
  return size;
}
