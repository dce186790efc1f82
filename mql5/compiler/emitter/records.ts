/** A record becomes a JavaScript class, a function that copies one, and a shape for the runtime. */
import type { CheckedProgram } from "../checker/tree.ts";
import { fieldsOf, type RecordType } from "../checker/types.ts";
import { emitBody, emitFunction } from "./functions.ts";
import type { Output } from "./output.ts";
import { burnFuel } from "./statements.ts";
import { copyFunctionName, emitBlank, emitCopy, emitShape, needsDestroying } from "./values.ts";

/** JavaScript's constructor only makes the object of zeros. MQL5's constructors are methods that are called on it. */
export function emitClass(record: RecordType, program: CheckedProgram, output: Output): string[] {
  const base = record.base ? output.name(record.base) : "rt.MqlObject";
  const blanks = record.fields.map((field) => `this.${output.fieldName(field)} = ${emitBlank(field.type, output)};`);
  const methods = [...program.functions].filter((symbol) => symbol.owner === record && symbol.role !== "function");
  const expression = program.elementConstructors.get(record);
  const { at } = record.declaration;
  return [
    `class ${output.name(record)} extends ${base} {`,
    ...["constructor() {", "super();", burnFuel([]), ...blanks, "}"],
    ...["constructElement() {", ...emitBody(expression ? [{ kind: "expression", at, expression }] : [], output), "}"],
    ...emitDestroy(record, output),
    ...methods.flatMap((method) => emitFunction(method, output)),
    "}",
  ];
}

/** The destructor runs first, then the members' in reverse order, then the base's. */
function emitDestroy(record: RecordType, output: Output): string[] {
  const own = record.destructor?.body ? [`this.${output.functionName(record.destructor)}();`] : [];
  const members = record.fields.filter((field) => needsDestroying(field.type)).reverse();
  const steps = [...own, ...members.map((field) => `this.${output.fieldName(field)}.destroy();`)];
  return steps.length > 0 ? ["destroy() {", ...steps, "super.destroy();", "}"] : [];
}

export function emitCopyFunction(record: RecordType, output: Output): string[] {
  const inherited = record.base ? [emitCopy(record.base, "target", "source", output)] : [];
  const members = record.fields.map((field) => {
    const key = output.fieldName(field);
    return emitCopy(field.type, `target.${key}`, `source.${key}`, output);
  });
  const isUnion = record.declaration.keyword === "union";
  const steps = isUnion ? [`rt.copyUnion(target, source, ${emitShape(record, output)})`] : [...inherited, ...members];
  return [
    `function ${copyFunctionName(record, output)}(target, source) {`,
    burnFuel([]),
    ...steps.map((step) => `${step};`),
    "return target;",
    "}",
  ];
}

/** Shapes refer to each other, so all are declared before any is given its fields. */
export function emitShapeDeclaration(record: RecordType, output: Output): string[] {
  return [
    `const ${emitShape(record, output)} = {`,
    `kind: "record", isUnion: ${record.declaration.keyword === "union"}, fields: [],`,
    `blank: () => ${emitBlank(record, output)},`,
    "construct: (object) => object.constructElement(),",
    `copy: (target, source) => ${emitCopy(record, "target", "source", output)},`,
    "};",
  ];
}

export function emitShapeFields(record: RecordType, output: Output): string[] {
  return fieldsOf(record).map((field) => {
    const entry = `{ key: "${output.fieldName(field)}", shape: ${emitShape(field.type, output)} }`;
    return `${emitShape(record, output)}.fields.push(${entry});`;
  });
}
