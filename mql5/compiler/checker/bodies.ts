/** Checks the body of a function, and puts before a constructor's the building of its base and members. */
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { takesBox } from "./functions.ts";
import { initialize } from "./initializers.ts";
import { defaultConstructorOf } from "./objects.ts";
import type { Scope } from "./scope.ts";
import { checkStatements } from "./statements.ts";
import type { FunctionSymbol, Variable } from "./symbols.ts";
import { type Expression, fieldOf, type Statement } from "./tree.ts";
import type { RecordType } from "./types.ts";

export function checkBody(symbol: FunctionSymbol): void {
  const { definition } = symbol;
  if (!definition?.node.body || symbol.body) return;
  const scope = definition.scope.child();
  scope.function = symbol;
  const parameters = symbol.parameters.map((parameter, index) => {
    const node = definition.node.parameters[index];
    const name = node?.name ?? "";
    const isConst = parameter.isConst && node?.type.isConst === true;
    const variable: Variable = { kind: "variable", name, type: parameter.type, isConst, isBoxed: takesBox(parameter) };
    scope.tables.values.set(name, variable);
    return variable;
  });
  const isConstructor = symbol.role === "constructor" && symbol.owner;
  const preamble = isConstructor ? buildParts(symbol.owner, definition.node, scope) : [];
  symbol.body = {
    parameters,
    statements: [...preamble, ...checkStatements(definition.node.body.statements, scope.child())],
  };
}

/** The base is built first and then the members, in the order of their declarations and not of the list. */
function buildParts(record: RecordType, node: Syntax.FunctionDeclaration, scope: Scope): Statement[] {
  const { at } = node;
  const listed = new Map(node.initializers.map((initializer) => [initializer.name.text, initializer]));
  const take = (name: string) => {
    const initializer = listed.get(name);
    listed.delete(name);
    return initializer && { at: initializer.name.at, arguments: initializer.arguments };
  };
  const steps: (Expression | undefined)[] = [];
  const { base } = record;
  if (base) {
    const given = take(record.declaration.base?.name.text ?? "");
    if (given || defaultConstructorOf(base))
      steps.push(initialize({ kind: "this", type: base }, given ?? { at }, scope));
  }
  for (const field of record.fields) {
    const given = take(field.name) ?? { at, value: field.declaration.value };
    steps.push(initialize(fieldOf({ kind: "this", type: record }, field), given, scope));
  }
  for (const { name } of listed.values()) {
    throw new CompileError(name.at, `'${name.text}' is neither a member nor the base of '${record.name}'`);
  }
  return steps.flatMap((expression) => (expression ? { kind: "expression", at, expression } : []));
}
