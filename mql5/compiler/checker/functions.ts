/** Declares functions and methods, and matches definitions with the prototypes before them. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Scope } from "./scope.ts";
import type { Callable, FunctionSymbol, FunctionTemplate, Parameter } from "./symbols.ts";
import { areSameTypes, resolveDeclaredType, resolveType } from "./type-names.ts";
import { describeType, isAggregate, type RecordType, VOID } from "./types.ts";

export function createFunction(node: Syntax.FunctionDeclaration, scope: Scope, builtIn?: number): FunctionSymbol {
  const owner = scope.enclosingRecord;
  return {
    kind: "function",
    name: node.name.text,
    role: roleOf(node, owner),
    owner,
    returns: node.returns ? resolveType(node.returns, scope) : VOID,
    parameters: resolveParameters(node.parameters, scope),
    declaration: node,
    builtIn,
    definition: node.body && { node, scope },
  };
}

/** MQL5 lets `void` stand before a constructor or destructor, so only the name tells them. */
function roleOf(node: Syntax.FunctionDeclaration, owner: RecordType | undefined): FunctionSymbol["role"] {
  if (owner && node.name.text === owner.declaration.name) return "constructor";
  if (owner && node.name.text.startsWith("~")) return "destructor";
  if (!node.returns && !owner)
    throw new CompileError(node.at, `the function '${node.name.text}' needs a type before its name`);
  return owner && !node.isStatic ? "method" : "function";
}

export function resolveParameters(nodes: readonly Syntax.ParameterDeclaration[], scope: Scope): Parameter[] {
  return nodes.map((node) => ({
    name: node.name,
    type: resolveDeclaredType(node, scope),
    isReference: node.isReference,
    isConst: node.type.isConst && !node.type.isPointer,
    isRest: node.isRest,
    defaultValue: node.defaultValue && { node: node.defaultValue, scope },
  }));
}

/**
 * Adds a function to `home`, or gives its body to the prototype that is there. `scope` is where its own names are
 * looked up. Gives the function if it is a new one.
 */
export function declareFunction(node: Syntax.FunctionDeclaration, home: Scope, scope = home): Callable | undefined {
  const siblings = home.tables.functions.get(node.name.text) ?? [];
  const callable = node.typeParameters.length > 0 ? createTemplate(node, scope) : createFunction(node, scope);
  const matches = siblings.filter((sibling) => isSameFunction(sibling, callable));
  const earlier = matches.find((match) => match.declaration.isConst === node.isConst);
  if (!earlier) {
    home.addFunction(node.name.text, callable);
    return callable;
  }
  if (earlier.definition && node.body) {
    const { file, line } = earlier.definition.node.at;
    throw new CompileError(node.at, `'${node.name.text}' is already defined, at ${file.path}:${line}`);
  }
  earlier.definition ??= callable.definition;
  if (earlier.kind === "function" && callable.kind === "function") {
    for (const [index, parameter] of earlier.parameters.entries()) {
      parameter.defaultValue ??= callable.parameters[index]?.defaultValue;
    }
  }
  return undefined;
}

function createTemplate(node: Syntax.FunctionDeclaration, scope: Scope): FunctionTemplate {
  return {
    kind: "function-template",
    declaration: node,
    scope,
    instances: [],
    definition: node.body && { node, scope },
  };
}

function isSameFunction(a: Callable, b: Callable): boolean {
  if (a.kind === "function" && b.kind === "function") return haveSameParameters(a, b);
  return a.kind === b.kind && spellParameters(a.declaration) === spellParameters(b.declaration);
}

export function haveSameParameters(a: FunctionSymbol, b: FunctionSymbol): boolean {
  const typesOf = (symbol: FunctionSymbol) => symbol.parameters.map((parameter) => parameter.type);
  const boxesOf = (symbol: FunctionSymbol) => symbol.parameters.map(takesBox).join();
  return areSameTypes(typesOf(a), typesOf(b)) && boxesOf(a) === boxesOf(b);
}

/** Whether the argument arrives in a box, as a number or string that is passed by reference does. */
export function takesBox(parameter: Parameter): boolean {
  return parameter.isReference && !isAggregate(parameter.type);
}

/** A template's parameters have no types yet, so templates are told apart by how they are written. */
function spellParameters({ parameters, typeParameters }: Syntax.FunctionDeclaration): string {
  const spell = ({ type, dimensions, isReference }: Syntax.ParameterDeclaration) => {
    const place = typeParameters.indexOf(type.name.text);
    return [place < 0 ? type.name.text : place, type.isPointer, type.isConst, isReference, dimensions.length];
  };
  return JSON.stringify([typeParameters.length, parameters.map(spell)]);
}

export function qualifiedName({ owner, name }: FunctionSymbol): string {
  return owner ? `${owner.name}::${name}` : name;
}

export function describeFunction(symbol: FunctionSymbol): string {
  const parameters = symbol.parameters.map(({ type, isReference, isRest }) =>
    isRest ? "..." : describeType(type) + (isReference ? "&" : ""),
  );
  return `${describeType(symbol.returns)} ${qualifiedName(symbol)}(${parameters.join(",")})`;
}
