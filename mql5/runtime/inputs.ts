/** The values that a user gives a program's inputs, in a `.set` file or one by one. */
import { closest } from "fastest-levenshtein";
import type { InputDescription } from "../compiler/compile.ts";
import { convertScalar, isRealName, type Scalar } from "./values/scalars.ts";

export class BadInput extends Error {}

/** The tester's `||start||step||stop||Y` after a value. */
const OPTIMISATION_RANGE = /(\|\|[^|]*){3}\|\|[YN]\s*$/;

/** Each `Name=value`. Comments start with `;`, and MetaTrader 4's extra lines have a comma in the name. */
export function parseSetFile(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  for (const [index, line] of text.split("\n").entries()) {
    if (/^\s*(;|$)/.test(line)) continue;
    const [, name, value] = /^\s*([^=]*?)\s*=(.*)$/s.exec(line) ?? [];
    if (name === undefined || value === undefined) throw new BadInput(`line ${index + 1} is not Name=value`);
    if (!name.includes(",")) settings.set(name, value.replace(OPTIMISATION_RANGE, ""));
  }
  return settings;
}

export function findInput(inputs: readonly InputDescription[], name: string): InputDescription {
  const input = inputs.find((candidate) => candidate.name === name);
  if (input) return input;
  const names = inputs.map((candidate) => candidate.name);
  const advice = names.length > 0 ? `did you mean ${closest(name, names)}?` : "it has no inputs";
  throw new BadInput(`the program has no input called ${name}; ${advice}`);
}

export function readInput({ name, type, members }: InputDescription, given: string): Scalar {
  if (type === "string") return given;
  const text = given.split("||")[0]?.trim() ?? "";
  const member = members?.get(text);
  if (member !== undefined) return member;
  const isWhole = /^[+-]?\d+(\.0*)?$/.test(text);
  if (isWhole && !isRealName(type)) return convertScalar(convertScalar(text, "string", "long"), "long", type);
  const form = FORMS[isRealName(type) ? "double" : type];
  if (form?.pattern.test(text)) return convertScalar(text, "string", type);
  const wanted = members ? `one of ${[...members.keys()].join(", ")}, or its number` : (form?.name ?? "a whole number");
  throw new BadInput(`the input ${name} takes ${wanted}, not "${text}"`);
}

const FORMS: Readonly<Record<string, { readonly name: string; readonly pattern: RegExp }>> = {
  bool: { name: "true or false", pattern: /^(true|false)$/i },
  double: { name: "a number such as 0.5", pattern: /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i },
  datetime: { name: "a time such as 2025.01.31 12:00", pattern: /^\d{4}[.-]\d\d?[.-]\d\d?( \d\d?:\d\d(:\d\d)?)?$/ },
  color: { name: "a colour such as clrRed or 255,0,0", pattern: /^(clr[a-z]+|\d+,\d+,\d+)$/i },
};
