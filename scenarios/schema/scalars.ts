/** Single values, in every spelling that has only one meaning. */
import { fold, quote, suggest } from "../files/near-miss.ts";
import type { Field, JsonSchema } from "./field.ts";

/** Why a value cannot be read, and what to write instead. */
export class Refusal {
  readonly message: string;
  constructor(message: string) {
    this.message = message;
  }
}

export function scalar<Output, Input>(
  json: JsonSchema,
  read: (value: unknown) => Output | Refusal,
): Field<Output, Input> {
  return {
    json,
    read(value, complain) {
      const result = typeof value === "object" || value === undefined ? notScalar(value) : read(value);
      return result instanceof Refusal ? void complain([], result.message) : result;
    },
  };
}

function notScalar(value: unknown): Refusal {
  if (value === undefined || value === null) return new Refusal("This has no value. Give it one, or remove it.");
  return new Refusal(`Expected a single value, but found ${quote(value)}.`);
}

export function commaAdvice(text: string): string | undefined {
  if (!/\d,\d/.test(text)) return undefined;
  return `${quote(text)} has a comma, which could mark decimals or thousands. Use a point for decimals, and no separator for thousands.`;
}

export interface Bounds {
  readonly min?: number;
  readonly max?: number;
  readonly above?: number;
  readonly whole?: boolean;
}

export function readNumber(value: unknown, { min, max, above, whole }: Bounds = {}): number | Refusal {
  const text = String(value).trim();
  const amount = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) + 0 : Number.NaN;
  if (!Number.isFinite(amount)) return new Refusal(commaAdvice(text) ?? `${quote(value)} is not a number.`);
  if (whole && !Number.isSafeInteger(amount)) return new Refusal(`${text} must be a whole number.`);
  if (above !== undefined && amount <= above) return new Refusal(`${text} must be more than ${above}.`);
  if (min !== undefined && amount < min) return new Refusal(`${text} must be at least ${min}.`);
  if (max !== undefined && amount > max) return new Refusal(`${text} must be at most ${max}.`);
  return amount;
}

function numberJson({ min, max, above, whole }: Bounds): JsonSchema {
  return { type: whole ? "integer" : "number", minimum: min, maximum: max, exclusiveMinimum: above };
}

export function number(bounds: Bounds = {}) {
  return scalar<number, number>(numberJson(bounds), (value) => readNumber(value, bounds));
}

/** A number that may be followed by its unit, such as `20pt` or `50%`. */
export function measure<Input>(unit: RegExp, bounds: Bounds) {
  return scalar<number, number | Input>({ anyOf: [numberJson(bounds), { type: "string" }] }, (value) =>
    readNumber(String(value).trim().replace(unit, ""), bounds),
  );
}

export function points(bounds: Bounds = { min: 0, whole: true }) {
  return measure<`${number}pt`>(/(pts?|points?)$/i, bounds);
}

export function readFraction(value: unknown, bounds: Bounds): number | Refusal {
  const text = String(value).trim();
  const isPercent = text.endsWith("%");
  const amount = readNumber(isPercent ? text.slice(0, -1) : text);
  if (amount instanceof Refusal) return amount;
  if (!isPercent && amount > 1) return new Refusal(`${text} is more than 1. For a percentage, write ${text}%.`);
  return readNumber(isPercent ? Number((amount / 100).toPrecision(15)) : amount, bounds);
}

/** `0.25` or `25%`. */
export function fraction(bounds: Bounds = { above: 0, max: 1 }) {
  const json = { anyOf: [numberJson(bounds), { type: "string", pattern: "%$" }] };
  return scalar<number, number | `${number}%`>(json, (value) => readFraction(value, bounds));
}

export function flag() {
  return scalar<boolean, boolean>({ type: "boolean" }, (value) => {
    const word = String(value).trim().toLowerCase();
    if (["true", "yes", "on"].includes(word)) return true;
    return ["false", "no", "off"].includes(word) ? false : new Refusal(`${quote(value)} must be true or false.`);
  });
}

export function text() {
  return scalar<string, string>({ type: ["string", "number"] }, (value) =>
    String(value).trim() === "" ? new Refusal("This must not be empty.") : String(value),
  );
}

/** Text that ends up in cell names, comments and file names. */
export function label(longest: number) {
  return scalar<string, string>({ type: ["string", "number"], minLength: 1, maxLength: longest }, (value) => {
    const name = String(value).trim();
    if (name !== "" && name.length <= longest && !/\p{Cc}/u.test(name)) return name;
    return new Refusal(`${quote(value)} must be one line of 1 to ${longest} characters, with no control characters.`);
  });
}

/** One of `words`, in any letter case. `noun` says what they are. */
export function keyword<const Word extends string>(noun: string, words: readonly Word[]) {
  const byFolded = new Map(words.map((word) => [fold(word), word]));
  return scalar<Word, Word>(
    { enum: words },
    (value) =>
      byFolded.get(fold(String(value))) ??
      new Refusal(`Unknown ${noun} ${quote(value)}. ${suggest(String(value), words)}`),
  );
}
