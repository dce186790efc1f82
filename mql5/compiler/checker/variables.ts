/** Declares global, static and local variables. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { assertConcrete } from "./access.ts";
import { initialize, innerSizesOf } from "./initializers.ts";
import type { Scope } from "./scope.ts";
import type { Variable } from "./symbols.ts";
import { constant, type Expression, type Statement, variableOf } from "./tree.ts";
import { alreadyDeclared } from "./type-declarations.ts";
import { resolveDeclaredType, resolveType } from "./type-names.ts";
import { type RecordType, SCALAR, scalarOf, type Type } from "./types.ts";

export function resolveVariableType(node: Syntax.VariableDeclaration, scope: Scope): Type {
  const type = resolveDeclaredType(node, scope);
  const element = type.kind === "array" ? type.element : type;
  if (element.kind === "void") throw new CompileError(node.at, "a variable cannot be of type void");
  if (element.kind === "record") {
    scope.checker.complete(element);
    if (element.progress === "named") throw new CompileError(node.at, `'${element.name}' is declared but not defined`);
  }
  if (type.kind !== "array") return type;
  const listed = node.value ? innerSizesOf(node.value) : [];
  const dimensions = type.dimensions.map((size, index) => (index === 0 ? size : size || (listed[index] ?? 0)));
  if (dimensions.includes(0, 1)) throw new CompileError(node.at, "only an array's first size may be left out");
  return { ...type, dimensions };
}

function createVariable(node: Syntax.VariableDeclaration, scope: Scope): Variable {
  const name = node.name.text;
  if (scope.tables.values.get(name)?.kind === "variable") throw alreadyDeclared({ at: node.at, name });
  const isConst = node.type.isConst && !node.type.isPointer;
  const variable: Variable = {
    kind: "variable",
    name,
    type: resolveVariableType(node, scope),
    isConst: isConst || node.storage === "input",
    isBoxed: false,
    constantValue: isConst && node.value ? { node: node.value, scope } : undefined,
  };
  scope.tables.values.set(name, variable);
  scope.checker.requireType(variable.type);
  if (variable.type.kind === "record") assertConcrete(variable.type, node.at);
  return variable;
}

export function declareGlobal(node: Syntax.VariableDeclaration, scope: Scope): void {
  const earlier = scope.tables.values.get(node.name.text);
  // `extern int x;` may stand any number of times, before or after the declaration that gives the value.
  const isRepeat = earlier?.kind === "variable" && (node.storage === "extern" || earlier.isOnlyAnnounced);
  const variable = isRepeat ? earlier : createVariable(node, scope);
  if (!isRepeat) scope.checker.program.globals.push(variable);
  const isOnlyAnnounced = (node.storage === "extern" || scope.record !== undefined) && !node.value;
  if (!isOnlyAnnounced) scope.checker.later(() => setUpGlobal(variable, node, scope));
  variable.isOnlyAnnounced = isOnlyAnnounced && (!isRepeat || variable.isOnlyAnnounced);
}

/** `int CFoo::count = 0;` */
export function defineStaticMember(node: Syntax.VariableDeclaration, record: RecordType): void {
  const variable = record.scope.tables.values.get(node.name.text);
  if (variable?.kind !== "variable") {
    throw new CompileError(node.at, `'${record.name}' has no static member '${node.name.text}'`);
  }
  record.scope.checker.later(() => setUpGlobal(variable, node, record.scope));
}

function setUpGlobal(variable: Variable, node: Syntax.VariableDeclaration, scope: Scope): void {
  const { program } = scope.checker;
  const target = variableOf(variable);
  let expression = initialize(target, node, scope);
  if (node.storage === "input") {
    if (!scalarOf(variable.type)) throw new CompileError(node.at, "an input must be a number, a string or an enum");
    const fallback = expression?.kind === "assign" ? expression.value : zeroOf(variable.type);
    program.inputs.push({ variable, fallback });
    const value: Expression = { kind: "input", type: variable.type, name: variable.name, fallback };
    expression = { kind: "assign", type: variable.type, target, value };
  }
  if (!expression) return;
  const value = expression.kind === "assign" ? expression.value : undefined;
  const isConstant = (value?.kind === "input" ? value.fallback : value)?.kind === "constant";
  (isConstant ? program.constantSetup : program.setup).push({ kind: "expression", at: node.at, expression });
}

function zeroOf(type: Type): Expression {
  if (type === SCALAR.string) return constant(type, "");
  return constant(type, type === SCALAR.bool ? false : 0);
}

export function declareLocal(node: Syntax.VariableDeclaration, scope: Scope): Statement[] {
  const { at } = node;
  const variable = createVariable(node, scope);
  const expression = initialize(variableOf(variable), node, scope);
  if (node.storage === "static") {
    scope.checker.program.globals.push(variable);
    return expression ? [{ kind: "once", at, variable, expression }] : [];
  }
  const declare: Statement = { kind: "declare", at, variable };
  return expression ? [declare, { kind: "expression", at, expression }] : [declare];
}

/** `CFoo foo();` is a prototype if a function `foo` is defined somewhere, and otherwise an object. */
export function asObjectIfUndefined(
  node: Syntax.Declaration,
  siblings: readonly Syntax.Declaration[],
  scope: Scope,
): Syntax.Declaration {
  if (node.kind !== "function" || node.body || node.parameters.length > 0 || node.importedFrom || !node.returns)
    return node;
  const isDefined = siblings.some(
    (other) => other.kind === "function" && other.body && other.name.text === node.name.text,
  );
  if (isDefined || resolveType(node.returns, scope).kind !== "record") return node;
  return { kind: "variable", at: node.at, name: node.name, type: node.returns, dimensions: [], storage: "plain" };
}
