import type { Expression, ExpressionOf } from "../checker/tree.ts";
import { SCALAR } from "../checker/types.ts";
import { emitText } from "./arithmetic.ts";
import type { Frame } from "./frame.ts";

export function emitCall(call: ExpressionOf<"call">, frame: Frame): string {
  const { output } = frame;
  const { callee, receiver } = call;
  const mark = output.mark(call.at);
  if (!call.at.file.isLibrary && callee.declaration.at.file.isLibrary)
    output.outsideCalls.push({ name: callee.name, at: call.at });
  if (callee.builtIn !== undefined) {
    const name = output.hoist(`builtIns[${callee.builtIn}]`);
    const codes = call.arguments.map((argument) => emitForBuiltIn(argument, frame));
    return withArguments(call.arguments, codes, frame, (list) => `${mark}${name}(${["host", ...list].join(", ")})`);
  }
  const name = output.functionName(callee);
  const codes = call.arguments.map((argument) => frame.emit(argument));
  return withArguments(call.arguments, codes, frame, (list) => {
    if (!receiver || !callee.owner) return `${mark}${name}(${list.join(", ")})`;
    const object = frame.emit(receiver);
    if (call.isVirtual || !callee.virtualRoot) return `${object}.${mark}${name}(${list.join(", ")})`;
    return `${mark}${output.name(callee.owner)}.prototype.${name}.call(${[object, ...list].join(", ")})`;
  });
}

export function emitIndirectCall(call: ExpressionOf<"indirect-call">, frame: Frame): string {
  const callee = `${frame.output.mark(call.at)}rt.checkFunction(${frame.emit(call.callee)})`;
  const codes = call.arguments.map((argument) => frame.emit(argument));
  return withArguments(call.arguments, codes, frame, (list) => `${callee}(${list.join(", ")})`);
}

/** A built-in function never sees a NULL string, or a time that is a bigint. */
function emitForBuiltIn(argument: Expression, frame: Frame): string {
  if (argument.kind === "reference") return frame.emit(argument);
  if (argument.type === SCALAR.string) return emitText(argument, frame);
  return argument.type === SCALAR.datetime ? `Number(${frame.emit(argument)})` : frame.emit(argument);
}

/** MQL5 works out arguments from right to left. Where that could show, they go through scratch variables. */
function withArguments(
  given: readonly Expression[],
  codes: readonly string[],
  frame: Frame,
  call: (list: readonly string[]) => string,
): string {
  const varying = given.filter((argument) => argument.kind !== "constant");
  if (varying.length < 2 || varying.every(isPlainRead)) return call(codes);
  const names = codes.map(() => frame.scratch());
  const steps = codes.map((code, index) => `${names[index]} = ${code}`).reverse();
  return `(${steps.join(", ")}, ${call(names)})`;
}

/** Whether working it out surely changes nothing. */
function isPlainRead(expression: Expression): boolean {
  switch (expression.kind) {
    case "constant":
    case "variable":
    case "this":
      return true;
    case "field":
      return isPlainRead(expression.object);
    case "convert":
    case "reference":
    case "unary":
      return isPlainRead(expression.operand);
    case "binary":
      return isPlainRead(expression.left) && isPlainRead(expression.right);
    case "call":
      return expression.callee.builtIn !== undefined && expression.callee.name === "Symbol";
    default:
      return false;
  }
}
