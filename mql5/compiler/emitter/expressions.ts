import { sizeOf } from "../../runtime/values/bytes.ts";
import { layoutOf } from "../checker/constants.ts";
import type { Expression, ExpressionOf } from "../checker/tree.ts";
import { type EnumType, type RecordType, recordOf } from "../checker/types.ts";
import { emitBinary, emitConversion, emitUnary } from "./arithmetic.ts";
import { emitCall, emitIndirectCall } from "./calls.ts";
import type { Frame } from "./frame.ts";
import { literal } from "./output.ts";
import { emitAssignment, emitElement, emitField, emitReference, emitUpdate, emitVariable } from "./places.ts";
import { copyFunctionName, emitBlank, emitShape, needsDestroying } from "./values.ts";

/** Gives code that can stand as an operand with no brackets around it. */
export function emitExpression(node: Expression, frame: Frame): string {
  const { output } = frame;
  const emit = (part: Expression) => emitExpression(part, frame);
  switch (node.kind) {
    case "constant":
      return literal(node.value);
    case "variable":
      return emitVariable(node, frame);
    case "this":
      return "this";
    case "field":
      return emitField(node, frame);
    case "element":
      return emitElement(node, frame);
    case "convert":
      return emitConversion(node, frame);
    case "unary":
      return emitUnary(node, frame);
    case "binary":
      return emitBinary(node, frame);
    case "conditional":
      return `(${emit(node.test)} ? ${emit(node.yes)} : ${emit(node.no)})`;
    case "sequence":
      return `(${node.steps.map(emit).join(", ") || "0"})`;
    case "assign":
      return emitAssignment(node, frame);
    case "update":
      return emitUpdate(node, frame);
    case "current":
      return frame.currents.at(-1) as string;
    case "call":
      return emitCall(node, frame);
    case "indirect-call":
      return emitIndirectCall(node, frame);
    case "function-address":
      return output.functionName(node.callee);
    case "reference":
      return emitReference(node, frame);
    case "any-variable":
      return `{ box: ${emit(node.operand)}, shape: ${emitShape(node.operand.type, output)} }`;
    case "blank":
      return node.isDynamic ? `rt.allocate(${emitBlank(node.type, output)})` : emitBlank(node.type, output);
    case "temporary":
      return emitTemporary(node, frame);
    case "dereference":
      return `${output.mark(node.at)}rt.dereference(${emit(node.operand)})`;
    case "downcast": {
      const target = output.name(recordOf(node.type) as RecordType);
      return `${output.mark(node.at)}rt.${node.givesNull ? "dynamicCast" : "downcast"}(${emit(node.operand)}, ${target})`;
    }
    case "copy":
      if (node.type.kind !== "record") return `${emit(node.target)}.copyFrom(${emit(node.source)})`;
      return `${copyFunctionName(node.type, output)}(${emit(node.target)}, ${emit(node.source)})`;
    case "construct-elements":
      return `${emit(node.array)}.construct()`;
    case "load-elements":
      return `${emit(node.array)}.load([${node.values.map(emit).join(", ")}])`;
    case "enum-name":
      return emitEnumName(node, frame);
    case "size-of":
      return literal(sizeOf(layoutOf(node.subject)));
    case "input":
      return `host.input(${literal(node.name)}, ${emit(node.fallback)})`;
    case "unsupported":
      return `${output.mark(node.at)}rt.unsupported(${literal(node.name)})`;
  }
}

/** It may stand in a branch that is not taken, so its cleanup looks whether it was made. */
function emitTemporary({ type, operand }: ExpressionOf<"temporary">, frame: Frame): string {
  if (!needsDestroying(type)) return frame.emit(operand);
  const name = frame.scratch();
  const code = `(${name} = ${frame.emit(operand)})`;
  frame.addCleanup(`${name} = ${name}?.destroy();`);
  return code;
}

function emitEnumName({ operand }: ExpressionOf<"enum-name">, frame: Frame): string {
  const type = operand.type as EnumType;
  // Of members with one value the first is the name, and in a Map the last entry wins.
  const entries = [...type.members].reverse().map(([name, value]) => `[${literal(value)}, ${literal(name)}]`);
  const names = frame.output.hoist(`new Map([${entries.join(", ")}])`);
  return `rt.enumName(${frame.emit(operand)}, ${literal(type.name)}, ${names})`;
}
