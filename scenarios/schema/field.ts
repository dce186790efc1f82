import type { Complain, Path } from "../files/mistake.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

/**
 * How one part of a file is read, and how editors know it. A validator gives a whole value or none; a field gives
 * whatever was right, so that a signal with a bad volume still has its symbol checked in the same pass.
 */
export interface Field<Output, Input = unknown> {
  /** Undefined, after a complaint, where nothing could be read. */
  read(value: unknown, complain: Complain): Output | undefined;
  readonly json: JsonSchema;
  /** Never set: it carries the type that code may pass. */
  readonly input?: Input;
}

export type OutputOf<F> = F extends Field<infer Output> ? Output : never;
export type InputOf<F> = F extends Field<unknown, infer Input> ? Input : never;

/** Complaints about a part, as complaints about the whole. */
export function under(complain: Complain, ...steps: Path): Complain {
  return (path, message, inKey) => complain([...steps, ...path], message, inKey);
}

/** With the text that editors show. */
export function described<F extends Field<unknown>>(description: string, field: F): F {
  return { ...field, json: { description, ...field.json } };
}

/** A value that is passed on as it was written, to be read once more is known. */
export function unread<Input>(json: JsonSchema): Field<unknown, Input> {
  return { json, read: (value) => value };
}
