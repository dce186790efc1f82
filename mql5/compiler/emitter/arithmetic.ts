/** Operators and casts, with MQL5's widths. Every piece of code given back can stand as an operand. */
import { isRealName, SCALARS, type ScalarName } from "../../runtime/values/scalars.ts";
import type { Expression, ExpressionOf } from "../checker/tree.ts";
import { scalarOf } from "../checker/types.ts";
import type { Frame } from "./frame.ts";

const LONG_OPERATIONS: Readonly<Record<string, string>> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "%": "remainder",
  "&": "and",
  "|": "or",
  "^": "xor",
  "<<": "shiftLeft",
  ">>": "shiftRight",
};

function is64Bit(name: ScalarName): boolean {
  return name === "long" || name === "ulong" || name === "datetime";
}

function longModule(name: ScalarName): string {
  return name === "ulong" ? "rt.ulong" : "rt.long";
}

/** Brings the result of JavaScript's arithmetic into the range of a type of up to 32 bits, or of a real one. */
function fit(code: string, name: ScalarName): string {
  switch (name) {
    case "char":
      return `((${code}) << 24 >> 24)`;
    case "uchar":
      return `((${code}) & 255)`;
    case "short":
      return `((${code}) << 16 >> 16)`;
    case "ushort":
      return `((${code}) & 65535)`;
    case "uint":
      return `((${code}) >>> 0)`;
    case "float":
      return `Math.fround(${code})`;
    case "double":
      return `(${code})`;
    default:
      return `((${code}) | 0)`;
  }
}

export function emitUnary({ operator, operand }: ExpressionOf<"unary">, frame: Frame): string {
  const code = frame.emit(operand);
  const name = scalarOf(operand.type) ?? "int";
  if (operator === "!") return `(!${code})`;
  if (!is64Bit(name)) return fit(`${operator}${code}`, name);
  return operator === "-" ? `${longModule(name)}.subtract(0, ${code})` : `${longModule(name)}.not(${code})`;
}

export function emitBinary({ operator, left, right, at }: ExpressionOf<"binary">, frame: Frame): string {
  const name = scalarOf(left.type);
  if (operator === "==" || operator === "!=") return `(${frame.emit(left)} ${operator}= ${frame.emit(right)})`;
  if (name === "string") return `(${emitText(left, frame)} ${operator} ${emitText(right, frame)})`;
  const [a, b] = [frame.emit(left), frame.emit(right)];
  const operation = LONG_OPERATIONS[operator];
  if (!operation || !name) return `(${a} ${operator} ${b})`;

  const isDivision = operator === "/" || operator === "%";
  const mark = isDivision ? frame.output.mark(at) : "";
  if (is64Bit(name)) return `${mark}${longModule(name)}.${operation}(${a}, ${b})`;
  if (isDivision) return fit(`${mark}rt.${operation}(${a}, ${b})`, name);
  if (operator === "*" && !isRealName(name)) return fit(`Math.imul(${a}, ${b})`, name);
  return fit(`${a} ${operator === ">>" && name === "uint" ? ">>>" : operator} ${b}`, name);
}

/** A string with NULL read as empty. */
export function emitText(expression: Expression, frame: Frame): string {
  if (expression.kind === "constant") return frame.emit({ ...expression, value: expression.value ?? "" });
  const code = frame.emit(expression);
  return expression.kind === "binary" || expression.kind === "convert" ? code : `(${code} ?? "")`;
}

export function emitConversion({ operand, type }: ExpressionOf<"convert">, frame: Frame): string {
  const code = frame.emit(operand);
  const from = scalarOf(operand.type);
  const to = scalarOf(type);
  if (!to) return code;
  if (from) return emitScalarConversion(code, from, to);
  return to === "bool" ? `(${code} !== null)` : emitScalarConversion(`host.numberOf(${code})`, "int", to);
}

function emitScalarConversion(code: string, from: ScalarName, to: ScalarName): string {
  if (from === to) return code;
  if (from === "string" || to === "string") return `rt.convertScalar(${code}, "${from}", "${to}")`;
  if (to === "bool") return `(${code} !== 0)`;
  if (from === "bool") return `(+${code})`;
  if (isRealName(to)) return fit(is64Bit(from) ? `Number(${code})` : code, to);
  if (!is64Bit(to)) {
    const isWidening = !isRealName(from) && to === "int" && SCALARS[from].bytes < 4;
    return isWidening ? code : fit(is64Bit(from) ? `rt.toInt(${code})` : code, to);
  }
  const whole = isRealName(from) ? `rt.truncate(${code})` : code;
  if (to === "ulong") return `rt.toUlong(${whole})`;
  return from === "ulong" || isRealName(from) ? `rt.toLong(${whole})` : whole;
}
