import type { Complain } from "../files/mistake.ts";
import { fold, quote, suggest } from "../files/near-miss.ts";
import { isPlainMap } from "../files/yaml-tree.ts";
import { readDuration } from "../schema/duration.ts";
import { under } from "../schema/field.ts";
import { label, Refusal, readNumber } from "../schema/scalars.ts";
import { MATRIX, PIECE } from "../schema/scenario.ts";
import type { Layer } from "./layers.ts";

export interface Choice {
  /** As it appears in a cell's name. */
  readonly label: string;
  readonly layer: Layer;
}

export interface Axis {
  readonly name: string;
  readonly choices: readonly Choice[];
}

/** For each axis that it names, the choices that it accepts. */
export type Selector = readonly (readonly Choice[])[];

const word = label(100);
const FIXED_KEYS = ["name", ...Object.keys(MATRIX)];

/** The same for any two spellings of one value. */
function meaningOf(value: unknown): string {
  const amount = readNumber(value);
  const read = amount instanceof Refusal ? readDuration(value) : amount;
  return read instanceof Refusal ? fold(String(value)) : String(read);
}

/** A value's tidy spelling, so that how it was typed does not change the name of its cell. */
function labelOf(key: string, written: string): string {
  if (["id", "target", "signal", "after", "seed", "ticks", "comment", "description"].includes(key)) return written;
  if (/symbol|currency|like/.test(key)) return written.toUpperCase();
  const amount = readNumber(written);
  return amount instanceof Refusal ? written.toLowerCase().replace(/(?<=\d) +(?=[a-z])/g, "") : String(amount);
}

function stepsOf(path: string): string[] {
  const [first = "", ...rest] = path.replace(/\[(\d+)\]/g, ".$1").split(".");
  if (fold(first) !== "thresholds" || rest.length < 2) return [first, ...rest];
  // A metric's own name may hold a dot.
  const end = ["min", "max"].includes(rest.at(-1) ?? "") && !/ms$/i.test(rest.at(-2) ?? "") ? rest.splice(-1) : [];
  return [first, rest.join("."), ...end];
}

function readValues(name: string, values: readonly unknown[], complain: Complain): Choice[] {
  const target = stepsOf(name);
  const keys = Object.keys(PIECE);
  if (!keys.some((key) => fold(key) === fold(target[0] ?? ""))) {
    const advice = suggest(target[0] ?? "", keys);
    complain(
      [],
      `An axis with a list of values is a path such as venue.account, but ${quote(name)} is none. ${advice}`,
      true,
    );
    return [];
  }
  return values.flatMap((value, index) => {
    if (typeof value === "object" && value !== null) {
      complain([index], "A list holds single values. For maps and lists, write the axis as named variants.");
      return [];
    }
    const text = labelOf(fold(target.at(-1) ?? ""), word.read(value ?? "none", under(complain, index)) ?? "");
    return [{ label: text, layer: { target, value, origin: ["matrix", name, index] } }];
  });
}

/** Whether a variant or a case can be laid over the scenario. Its keys are checked in the cells it makes. */
export function checkPiece(piece: unknown, complain: Complain): boolean {
  if (piece === null) return true;
  if (!isPlainMap(piece)) {
    complain([], `Expected a piece of scenario such as { venue: { account: netting } }, but found ${quote(piece)}.`);
    return false;
  }
  const fixed = Object.keys(piece).filter((key) => FIXED_KEYS.includes(fold(key)));
  for (const key of fixed) complain([key], `${quote(key)} belongs at the top of the scenario. Move it there.`, true);
  return fixed.length === 0;
}

function readVariants(name: string, variants: Record<string, unknown>, complain: Complain): Choice[] {
  return Object.entries(variants).map(([key, piece]) => ({
    label: word.read(key, under(complain, key)) ?? "",
    layer: { target: [], value: checkPiece(piece, under(complain, key)) ? piece : null, origin: ["matrix", name, key] },
  }));
}

export function readAxes(matrix: unknown, complain: Complain): Axis[] {
  if (!isPlainMap(matrix)) {
    complain([], `Expected a map of axes such as { venue.account: [netting, hedging] }, but found ${quote(matrix)}.`);
    return [];
  }
  return Object.entries(matrix).map(([name, values]) => {
    const here = under(complain, name);
    if (word.read(name, here) === undefined) return { name, choices: [] };
    if (typeof values !== "object" || values === null || Object.keys(values).length === 0) {
      here([], "An axis needs a list of values, or a map of named variants.");
      return { name, choices: [] };
    }
    const choices = isPlainMap(values)
      ? readVariants(name, values, here)
      : readValues(name, Object.values(values), here);
    const seen = new Set<string>();
    for (const { label: text, layer } of choices) {
      if (seen.has(meaningOf(text))) here(layer.origin.slice(-1), `${quote(text)} is given twice. Keep one.`);
      seen.add(meaningOf(text));
    }
    return { name, choices };
  });
}

/** Undefined if it names an axis or a value that the matrix lacks. */
export function readSelector(written: unknown, axes: readonly Axis[], complain: Complain): Selector | undefined {
  if (!isPlainMap(written) || Object.keys(written).length === 0) {
    return void complain([], "Expected matrix values by axis, such as { venue.account: netting }.");
  }
  let isSound = true;
  const selector = Object.entries(written).map(([name, wanted]) => {
    const axis = axes.find((candidate) => fold(candidate.name) === fold(name));
    const names = axes.map((candidate) => candidate.name);
    if (!axis) complain([name], `The matrix has no axis ${quote(name)}. ${suggest(name, names)}`, true);
    isSound &&= axis !== undefined && axis.choices.length > 0;
    return [wanted].flat().flatMap((value) => {
      const meaning = meaningOf(value ?? "none");
      const choice = axis?.choices.find((candidate) => meaningOf(candidate.label) === meaning);
      if (choice || !axis?.choices.length) return choice ?? [];
      const labels = axis.choices.map((candidate) => candidate.label);
      complain([name], `This axis has no value ${quote(value)}. ${suggest(String(value), labels)}`);
      isSound = false;
      return [];
    });
  });
  return isSound ? selector : undefined;
}
