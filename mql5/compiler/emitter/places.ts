/** Reads and writes variables, members and elements. */
import type { Expression, ExpressionOf } from "../checker/tree.ts";
import { isAggregate } from "../checker/types.ts";
import type { Frame } from "./frame.ts";
import { emitShape } from "./values.ts";

export function emitVariable({ variable }: ExpressionOf<"variable">, { output }: Frame): string {
  return variable.isBoxed ? `${output.name(variable)}.value` : output.name(variable);
}

function emitHolder({ object, field }: ExpressionOf<"field">, frame: Frame): string {
  const code = frame.emit(object);
  if (field.owner.declaration.keyword !== "union") return code;
  return `rt.useUnionMember(${code}, ${emitShape(field.owner, frame.output)}, "${frame.output.fieldName(field)}")`;
}

export function emitField(place: ExpressionOf<"field">, frame: Frame): string {
  return `${emitHolder(place, frame)}.${frame.output.fieldName(place.field)}`;
}

export function emitElement(place: ExpressionOf<"element">, frame: Frame): string {
  const [index, second] = place.indexes;
  if (index && !second) return `${frame.emit(place.array)}.${frame.output.mark(place.at)}get(${frame.emit(index)})`;
  const { setup, holder, key } = pin(place, frame);
  return `(${setup}, ${holder}[${key}])`;
}

/** Works out once where a member or element lies, so that it can be both read and written. */
function pin(place: ExpressionOf<"field" | "element">, frame: Frame): { setup: string; holder: string; key: string } {
  const owner = frame.scratch();
  if (place.kind === "field") {
    return {
      setup: `${owner} = ${emitHolder(place, frame)}`,
      holder: owner,
      key: `"${frame.output.fieldName(place.field)}"`,
    };
  }
  const key = frame.scratch();
  const method = place.indexes.length === 1 ? "offset" : "offsetOfMany";
  const indexes = place.indexes.map((index) => frame.emit(index)).join(", ");
  const offset = `${owner}.${frame.output.mark(place.at)}${method}(${indexes})`;
  return { setup: `${owner} = ${frame.emit(place.array)}, ${key} = ${offset}`, holder: `${owner}.items`, key };
}

/** Code that can be read and assigned to again and again, once `steps` have run. */
function stablePlace(place: Expression, frame: Frame): { steps: string[]; code: string } {
  if (place.kind !== "field" && place.kind !== "element") return { steps: [], code: frame.emit(place) };
  const { setup, holder, key } = pin(place, frame);
  return { steps: [setup], code: `${holder}[${key}]` };
}

export function emitAssignment({ target, value }: ExpressionOf<"assign">, frame: Frame): string {
  if (target.kind !== "element") return `(${frame.emit(target)} = ${frame.emit(value)})`;
  const [index, second] = target.indexes;
  if (index && !second) {
    return `${frame.emit(target.array)}.${frame.output.mark(target.at)}set(${frame.emit(index)}, ${frame.emit(value)})`;
  }
  const { steps, code } = stablePlace(target, frame);
  return `(${steps}, ${code} = ${frame.emit(value)})`;
}

export function emitUpdate({ target, value, givesOld }: ExpressionOf<"update">, frame: Frame): string {
  const { steps, code } = stablePlace(target, frame);
  const current = givesOld ? frame.scratch() : code;
  frame.currents.push(current);
  const assignment = `${code} = ${frame.emit(value)}`;
  frame.currents.pop();
  return `(${[...steps, ...(givesOld ? [`${current} = ${code}`, assignment, current] : [assignment])].join(", ")})`;
}

export function emitReference({ operand }: ExpressionOf<"reference">, frame: Frame): string {
  if (isAggregate(operand.type)) return `{ value: ${frame.emit(operand)} }`;
  if (operand.kind === "variable") return frame.output.name(operand.variable);
  if (operand.kind !== "field" && operand.kind !== "element") return `{ value: ${frame.emit(operand)} }`;
  const { setup, holder, key } = pin(operand, frame);
  return `(${setup}, new rt.SlotBox(${holder}, ${key}))`;
}
