/** Works out the integers that must be known before the program runs: array sizes and members of enumerations. */
import { sizeOf } from "../../runtime/values/bytes.ts";
import type { Layout } from "../../runtime/values/shape.ts";
import type * as Syntax from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Scope } from "./scope.ts";
import type { Expression } from "./tree.ts";
import { fieldsOf, isInteger, scalarOf, sizeOfScalar, type Type } from "./types.ts";

const OPERATIONS: Readonly<Record<string, (a: bigint, b: bigint) => bigint | undefined>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => (b === 0n ? undefined : a / b),
  "%": (a, b) => (b === 0n ? undefined : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
};

export function evaluateInteger(node: Syntax.Expression, scope: Scope): number {
  const value = evaluate(scope.checker.expression(node, scope));
  if (value === undefined) throw new CompileError(node.at, "this must be a constant integer");
  return Number(value);
}

function evaluate(expression: Expression): bigint | undefined {
  if (expression.kind === "constant" && expression.value === null) return 0n;
  const value = isInteger(expression.type) ? evaluateUnwrapped(expression) : undefined;
  if (value === undefined) return undefined;
  const bits = 8 * sizeOfScalar(expression.type);
  return scalarOf(expression.type)?.startsWith("u") ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value);
}

function evaluateUnwrapped(expression: Expression): bigint | undefined {
  switch (expression.kind) {
    case "constant":
      return BigInt(expression.value ?? 0);
    case "size-of":
      return BigInt(sizeOf(layoutOf(expression.subject)));
    case "convert":
      return evaluate(expression.operand);
    case "variable": {
      const source = expression.variable.constantValue;
      return source && evaluate(source.scope.checker.expression(source.node, source.scope));
    }
    case "unary": {
      const operand = evaluate(expression.operand);
      if (operand === undefined || expression.operator === "!") return undefined;
      return expression.operator === "-" ? -operand : ~operand;
    }
    case "binary": {
      const left = evaluate(expression.left);
      const right = evaluate(expression.right);
      return left === undefined || right === undefined ? undefined : OPERATIONS[expression.operator]?.(left, right);
    }
    default:
      return undefined;
  }
}

export function layoutOf(type: Type): Layout {
  if (type.kind === "array") {
    // A dynamic array has one size whatever it holds, and may hold the class that it is a member of.
    const element: Layout = type.dimensions[0] === 0 ? { kind: "pointer" } : layoutOf(type.element);
    return { kind: "array", element, dimensions: type.dimensions };
  }
  if (type.kind !== "record") return { kind: scalarOf(type) ?? "pointer" };
  const fields = fieldsOf(type).map((field) => ({ shape: layoutOf(field.type) }));
  return { kind: "record", isUnion: type.declaration.keyword === "union", fields };
}
