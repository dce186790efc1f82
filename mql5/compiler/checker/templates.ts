/** Makes a function from a function template, for the types of a call's arguments. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { arithmeticType } from "./conversions.ts";
import { createFunction } from "./functions.ts";
import type { FunctionSymbol, FunctionTemplate } from "./symbols.ts";
import { areSameTypes, MAX_INSTANCES } from "./type-names.ts";
import { isNumeric, isSameType, recordOf, SCALAR, type Type } from "./types.ts";

/** Gives nothing if the arguments do not say what every type parameter is. */
export function instantiateFunction(
  template: FunctionTemplate,
  explicit: readonly Type[],
  argumentTypes: readonly Type[],
): FunctionSymbol | undefined {
  const typeArguments = deduce(template, explicit, argumentTypes);
  if (!typeArguments) return undefined;
  const known = template.instances.find((other) => areSameTypes(other.typeArguments, typeArguments));
  if (known) return known.instance;

  const { declaration, definition } = template;
  if (template.instances.length >= MAX_INSTANCES) {
    throw new CompileError(declaration.at, `the template '${declaration.name.text}' makes instances without end`);
  }
  const scope = template.scope.binding(declaration.typeParameters, typeArguments);
  const instance = createFunction(declaration, scope, template.builtIn);
  instance.definition = definition && {
    node: definition.node,
    scope: definition.scope.binding(definition.node.typeParameters, typeArguments),
  };
  template.instances.push({ typeArguments, instance });
  return instance;
}

function deduce(
  template: FunctionTemplate,
  explicit: readonly Type[],
  argumentTypes: readonly Type[],
): Type[] | undefined {
  const { typeParameters, parameters } = template.declaration;
  const seen = new Map<string, Type[]>(typeParameters.map((name) => [name, []]));
  for (const [index, type] of argumentTypes.entries()) {
    const parameter = parameters[index];
    if (!parameter || parameter.dimensions.length > 0 !== (type.kind === "array")) return undefined;
    match(parameter.type, type.kind === "array" ? type.element : type, seen);
  }
  const typeArguments = typeParameters.map((name, index) => {
    const types = seen.get(name) ?? [];
    return explicit[index] ?? (template.builtIn === undefined ? settle(types) : settleAsNumber(types));
  });
  return typeArguments.every((type) => type !== undefined) ? typeArguments : undefined;
}

/** Notes what `type` says about the type parameters that `pattern` names. */
function match(pattern: Syntax.TypeName, type: Type, seen: Map<string, Type[]>): void {
  const record = recordOf(type);
  const bare = pattern.isPointer ? record : type;
  if (bare) seen.get(pattern.name.text)?.push(bare);
  for (const [index, inner] of (pattern.name.typeArguments ?? []).entries()) {
    const typeArgument = record?.instanceOf?.typeArguments[index];
    if (typeArgument) match(inner, typeArgument, seen);
  }
}

function settle(types: readonly Type[]): Type | undefined {
  const [first, ...others] = types.filter((type) => type.kind !== "null");
  if (!first) return types.length > 0 ? SCALAR.int : undefined;
  const disagree = others.some((type) => !isSameType(type, first));
  return disagree && types.every(isNumeric) ? arithmeticType(...types) : first;
}

/** `MathMax` and its kin work in the type that arithmetic on their arguments would. */
function settleAsNumber(types: readonly Type[]): Type {
  return types.every(isNumeric) ? arithmeticType(...types) : SCALAR.double;
}
