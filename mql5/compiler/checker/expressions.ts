import { parseTime } from "../../runtime/values/time.ts";
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import { assertChangeable, assign, increment, update } from "./assignments.ts";
import { checkCall } from "./calls.ts";
import { conversionCost, convert, downcast } from "./conversions.ts";
import { fillFromList } from "./initializers.ts";
import { invokeBuiltIn } from "./invoke.ts";
import { checkIndexes, checkMember, checkName, currentObject } from "./names.ts";
import { blank, construct } from "./objects.ts";
import { binary, conditional, unary } from "./operators.ts";
import type { Scope } from "./scope.ts";
import { constant, type Expression, sequence } from "./tree.ts";
import { resolveType } from "./type-names.ts";
import { describeType, recordOf, SCALAR, type Type, VOID } from "./types.ts";

export function checkExpression(node: Syntax.Expression, scope: Scope): Expression {
  const { at } = node;
  const check = (part: Syntax.Expression) => checkExpression(part, scope);
  switch (node.kind) {
    case "literal":
      return constant(SCALAR[node.type], node.value);
    case "date":
      return checkDate(node, scope);
    case "name":
      return checkName(node.name, scope);
    case "this": {
      const object = currentObject(scope);
      if (!object) throw new CompileError(at, "'this' is only for the methods of a class");
      return object;
    }
    case "unary":
      return unary(node.operator, check(node.operand), at, scope);
    case "increment":
      return increment(node.operator, checkTarget(node.operand, scope), node.isPostfix, at, scope);
    case "binary":
      return binary(node.operator, check(node.left), check(node.right), at, scope);
    case "assignment":
      return checkAssignment(node, scope);
    case "conditional":
      return conditional(check(node.test), check(node.yes), check(node.no), at, scope);
    case "call":
      return checkCall(node, scope);
    case "member":
      return checkMember(check(node.object), node.name, scope);
    case "index":
      return checkIndexes(check(node.object), node.indexes.map(check), at, scope);
    case "cast":
      return checkCast(node, scope);
    case "new":
      return checkNew(node, scope);
    case "sizeof":
      return { kind: "size-of", type: SCALAR.int, subject: typeOfSubject(node.subject, scope) };
    case "typename":
      return constant(SCALAR.string, describeType(typeOfSubject(node.subject, scope)));
    case "list":
      throw new CompileError(at, "a list in braces can only give a variable its value");
  }
}

/** A literal with no date in it means today, which is known only when the program runs. */
function checkDate({ text, at }: Syntax.ExpressionOf<"date">, scope: Scope): Expression {
  const hasDate = /^\s*\d+[./-]\d/.test(text);
  if (hasDate) return constant(SCALAR.datetime, parseTime(text, 0));
  return invokeBuiltIn("StringToTime", [constant(SCALAR.string, text)], at, scope);
}

function checkTarget(node: Syntax.Expression, scope: Scope): Expression {
  const target = checkExpression(node, scope);
  assertChangeable(target, node.at);
  return target;
}

function checkAssignment({ at, operator, left, right }: Syntax.ExpressionOf<"assignment">, scope: Scope): Expression {
  const target = checkTarget(left, scope);
  if (right.kind === "list" && operator === "=") {
    if (target.type.kind === "unsupported") return target;
    return sequence([invokeBuiltIn("ZeroMemory", [target], at, scope), ...fillFromList(target, right, scope)], VOID);
  }
  const value = checkExpression(right, scope);
  return operator === "=" ? assign(target, value, at, scope) : update(operator.slice(0, -1), target, value, at, scope);
}

function checkCast(node: Syntax.ExpressionOf<"cast">, scope: Scope): Expression {
  const { at } = node;
  const operand = checkExpression(node.operand, scope);
  const type = resolveType(node.type, scope);
  if (type.kind === "void") return sequence([operand], VOID);
  const target = recordOf(type);
  const isObject = operand.type.kind === "pointer" || operand.type.kind === "record";
  if (node.isDynamic && target) return isObject ? downcast(operand, target, true, at, scope) : constant(type, null);
  if (target && isObject && conversionCost(operand, type) === undefined) {
    return convert(downcast(operand, target, false, at, scope), type, at, scope);
  }
  return convert(operand, type, at, scope);
}

function checkNew(node: Syntax.ExpressionOf<"new">, scope: Scope): Expression {
  const { at } = node;
  const type = resolveType(node.type, scope);
  if (type.kind !== "record") throw new CompileError(at, `'new' makes objects of classes, not ${describeType(type)}`);
  const given = node.arguments.map((argument) => checkExpression(argument, scope));
  return unary("&", construct(blank(type, true, at, scope), given, at, scope), at, scope);
}

function typeOfSubject(subject: Syntax.Expression | Syntax.TypeName, scope: Scope): Type {
  const type = "kind" in subject ? checkExpression(subject, scope).type : resolveType(subject, scope);
  if (type.kind === "record") scope.checker.complete(type);
  return type;
}
