import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { arithmeticType, convert, toCondition } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";
import { blank, constructCopy } from "./objects.ts";
import type { Scope } from "./scope.ts";
import type { Expression, Statement } from "./tree.ts";
import { describeType, isInteger, VOID } from "./types.ts";
import { declareLocal } from "./variables.ts";

/** Where `break` and `continue` have somewhere to go. */
interface Jumps {
  readonly break: boolean;
  readonly continue: boolean;
}

const NO_JUMPS: Jumps = { break: false, continue: false };

export function checkStatements(nodes: readonly Syntax.Statement[], scope: Scope, jumps = NO_JUMPS): Statement[] {
  return nodes.flatMap((node) => checkStatement(node, scope, jumps));
}

function checkStatement(node: Syntax.Statement, scope: Scope, jumps: Jumps): Statement | Statement[] {
  const { at } = node;
  switch (node.kind) {
    case "block":
      return checkBlock(node, scope, jumps);
    case "declarations":
      scope.checker.declareTypes(node.declarations, scope);
      return node.declarations.flatMap((part) => (part.kind === "variable" ? declareLocal(part, scope) : []));
    case "expression":
      return { kind: "expression", at, expression: checkExpression(node.expression, scope) };
    case "delete": {
      const pointer = checkExpression(node.expression, scope);
      return { kind: "delete", at, expression: convert(pointer, { kind: "pointer", target: VOID }, at, scope) };
    }
    case "if": {
      const test = checkCondition(node.test, scope);
      return {
        kind: "if",
        at,
        test,
        yes: checkBlock(node.yes, scope, jumps),
        no: node.no && checkBlock(node.no, scope, jumps),
      };
    }
    case "loop":
      return checkLoop(node, scope.child());
    case "switch":
      return checkSwitch(node, scope.child(), { ...jumps, break: true });
    case "break":
    case "continue":
      if (!jumps[node.kind]) throw new CompileError(at, `this '${node.kind}' is not inside a loop`);
      return { kind: node.kind, at };
    case "return":
      return { kind: "return", at, value: checkReturnValue(node, scope) };
  }
}

/** A statement with a scope of its own, whether or not it has braces. */
function checkBlock(node: Syntax.Statement, scope: Scope, jumps: Jumps): Statement {
  const nodes = node.kind === "block" ? node.statements : [node];
  return { kind: "block", at: node.at, statements: checkStatements(nodes, scope.child(), jumps) };
}

function checkCondition(node: Syntax.Expression, scope: Scope): Expression {
  return toCondition(checkExpression(node, scope), node.at, scope);
}

function checkLoop(node: Syntax.StatementOf<"loop">, scope: Scope): Statement {
  const { at, testsFirst } = node;
  const start = checkStatements(node.start ? [node.start] : [], scope);
  const test = node.test && checkCondition(node.test, scope);
  const step = node.step && checkExpression(node.step, scope);
  const body = checkBlock(node.body, scope, { break: true, continue: true });
  return { kind: "block", at, statements: [...start, { kind: "loop", at, test, step, body, testsFirst }] };
}

function checkSwitch(node: Syntax.StatementOf<"switch">, scope: Scope, jumps: Jumps): Statement {
  const { at } = node;
  const subject = checkExpression(node.value, scope);
  if (!isInteger(subject.type))
    throw new CompileError(at, `'switch' takes an integer, not ${describeType(subject.type)}`);
  const type = arithmeticType(subject.type);
  if (node.cases.filter(({ label }) => !label).length > 1) throw new CompileError(at, "this 'switch' has two defaults");
  const checked = node.cases.map(({ label, statements }) => ({
    label: label && convert(checkExpression(label, scope), type, label.at, scope),
    statements: checkStatements(statements, scope, jumps),
  }));
  // A later case can jump over a declaration and still use the variable, so variables are made before the switch.
  const isDeclaration = (statement: Statement) => statement.kind === "declare";
  const declarations = checked.flatMap(({ statements }) => statements.filter(isDeclaration));
  const cases = checked.map(({ label, statements }) => ({
    label,
    statements: statements.filter((part) => !isDeclaration(part)),
  }));
  return {
    kind: "block",
    at,
    statements: [...declarations, { kind: "switch", at, value: convert(subject, type, at, scope), cases }],
  };
}

function checkReturnValue({ at, value: node }: Syntax.StatementOf<"return">, scope: Scope): Expression | undefined {
  const type = scope.function?.returns ?? VOID;
  if (!node && type !== VOID) throw new CompileError(at, `this function must return ${describeType(type)}`);
  if (!node) return undefined;
  const value = checkExpression(node, scope);
  if (type === VOID && value.type !== VOID) throw new CompileError(at, "a void function cannot return a value");
  if (type.kind !== "record") return convert(value, type, at, scope);
  // A temporary passes to the caller as it is. Any other object is copied, as it may be about to be destroyed.
  if (value.kind === "temporary" && value.type === type) return value.operand;
  return constructCopy(blank(type, false, at, scope), value, at, scope);
}
