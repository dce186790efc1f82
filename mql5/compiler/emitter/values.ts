/** The code that makes, describes, copies and destroys the values of a type. */
import { SCALARS } from "../../runtime/values/scalars.ts";
import { copyOperatorOf } from "../checker/assignments.ts";
import type { Variable } from "../checker/symbols.ts";
import { lineageOf, type RecordType, scalarOf, type Type } from "../checker/types.ts";
import { literal, type Output } from "./output.ts";

export function emitShape(type: Type, output: Output): string {
  if (type.kind === "record") return `${output.name(type)}_shape`;
  if (type.kind !== "array") return output.hoist(`{ kind: "${scalarOf(type) ?? "pointer"}" }`);
  return output.hoist(
    `{ kind: "array", element: ${emitShape(type.element, output)}, dimensions: [${type.dimensions}] }`,
  );
}

export function emitBlank(type: Type, output: Output): string {
  if (type.kind === "record") return `new ${output.name(type)}()`;
  if (type.kind === "array") return `new rt.MqlArray(${emitShape(type, output)})`;
  const scalar = scalarOf(type);
  return literal(scalar ? SCALARS[scalar].zero : null);
}

export function emitBlankVariable({ type, isBoxed }: Variable, output: Output): string {
  return isBoxed ? `{ value: ${emitBlank(type, output)} }` : emitBlank(type, output);
}

export function copyFunctionName(record: RecordType, output: Output): string {
  return `${output.name(record)}_copy`;
}

/** Copies a member or an element, with its class's own `operator=` if it has one. */
export function emitCopy(type: Type, target: string, source: string, output: Output): string {
  if (type.kind === "array") return `${target}.copyFrom(${source})`;
  if (type.kind !== "record") return `${target} = ${source}`;
  const operator = copyOperatorOf(type);
  if (operator) return `${target}.${output.functionName(operator)}(${source})`;
  return `${copyFunctionName(type, output)}(${target}, ${source})`;
}

/** An object of a class always does, as pointers to it must turn invalid. A plain structure does not. */
export function needsDestroying(type: Type, enclosing: readonly Type[] = []): boolean {
  if (type.kind === "array") return needsDestroying(type.element, enclosing);
  if (type.kind !== "record" || enclosing.includes(type)) return false;
  return lineageOf(type).some(({ declaration, destructor, fields }) => {
    if (declaration.keyword === "class" || destructor) return true;
    return fields.some((field) => needsDestroying(field.type, [...enclosing, type]));
  });
}
