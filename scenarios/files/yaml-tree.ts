import { isAlias, isMap, isScalar, isSeq, type Pair, type ParsedNode } from "yaml";
import { LIMITS } from "../limits.ts";
import type { Mistake, Path } from "./mistake.ts";
import { fold, quote, suggest } from "./near-miss.ts";

type Entry = Pair<ParsedNode, ParsedNode | null>;

/**
 * A YAML document as plain data that remembers where each part was written. Numbers stay the text they were
 * written as, so that `seed: 007` keeps its zeros and a quoted number is no different from a bare one.
 */
export class YamlTree {
  readonly value: unknown;
  readonly mistakes: Mistake[] = [];
  readonly #root: ParsedNode | null;
  readonly #refusal: (offset: number, message: string) => Error;
  readonly #anchors = new Map<string, { node: ParsedNode; value: unknown; size: number }>();
  readonly #aliased = new Map<ParsedNode, ParsedNode>();
  #values = 0;
  #aliasedValues = 0;

  constructor(root: ParsedNode | null, refusal: (offset: number, message: string) => Error) {
    this.#root = root;
    this.#refusal = refusal;
    this.value = this.#convert(root, []);
  }

  /** Where the value at `path` starts, or the nearest thing around it that was written. */
  offsetOf(path: Path, inKey = false): number {
    let node = this.#root;
    for (const [depth, step] of path.entries()) {
      const parent = node && (this.#aliased.get(node) ?? node);
      const entry = this.#entry(parent, String(step));
      const isEmpty = !entry?.value || (isScalar(entry.value) && entry.value.value === null);
      if (entry && (isEmpty || (inKey && depth === path.length - 1))) return entry.key.range[0];
      const child = isSeq<ParsedNode>(parent) ? parent.items[Number(step)] : entry?.value;
      if (!child) break;
      node = child;
    }
    return node?.range[0] ?? 0;
  }

  #entry(written: ParsedNode | null, key: string): Entry | undefined {
    const node = written && (this.#aliased.get(written) ?? written);
    if (!isMap<ParsedNode, ParsedNode | null>(node)) return undefined;
    const own =
      node.items.findLast((entry) => textOf(entry.key) === key) ??
      node.items.find((entry) => fold(textOf(entry.key)) === fold(key));
    if (own) return own;
    const merged = node.items.find((entry) => textOf(entry.key) === "<<")?.value ?? null;
    const sources = isSeq<ParsedNode>(merged) ? merged.items : [merged];
    return sources.map((source) => this.#entry(source, key)).find(Boolean);
  }

  #convert(node: ParsedNode | null, path: Path): unknown {
    if (node === null) return null;
    if (path.length > LIMITS.depth) {
      throw this.#refusal(node.range[0], `Maps and lists may be nested at most ${LIMITS.depth} deep.`);
    }
    if (isAlias(node)) return this.#expand(node, node.source);
    const before = this.#values++;
    let value: unknown;
    if (isScalar(node)) value = node.value === null || typeof node.value === "boolean" ? node.value : node.source;
    else if (isMap(node)) value = this.#convertMap(node.items, path);
    else value = node.items.map((item, index) => this.#convert(item, [...path, index]));
    if (!isScalar(node)) NODES.set(value as object, node);
    if (node.anchor) this.#anchors.set(node.anchor, { node, value, size: this.#values - before });
    return value;
  }

  #expand(alias: ParsedNode, name: string): unknown {
    const anchor = this.#anchors.get(name);
    if (!anchor) {
      const advice = suggest(name, [...this.#anchors.keys()]);
      throw this.#refusal(alias.range[0], `No anchor ${quote(name)} ends before this alias in its document. ${advice}`);
    }
    this.#aliased.set(alias, anchor.node);
    this.#values += anchor.size;
    this.#aliasedValues += anchor.size;
    if (this.#aliasedValues <= LIMITS.aliasedValues) return anchor.value;
    const message = `Aliases expand to more than the limit of ${LIMITS.aliasedValues} values. Use "repeat" or a matrix.`;
    throw this.#refusal(alias.range[0], message);
  }

  #convertMap(entries: readonly Entry[], path: Path): Record<string, unknown> {
    const own = new Map<string, unknown>();
    let inherited: [string, unknown][] = [];
    for (const [index, entry] of entries.entries()) {
      const key = textOf(entry.key);
      const previous = entries[index - 1];
      if (previous && isDecimalTail(previous, entry)) {
        own.set(textOf(previous.key), `${textOf(previous.value)},${key}`);
        continue;
      }
      const value = this.#convert(entry.value, [...path, key]);
      if (key === "<<" && [value].flat().every(isPlainMap)) {
        inherited = [...[value].flat().reverse().filter(isPlainMap).flatMap(Object.entries), ...inherited];
        continue;
      }
      if (own.has(key)) {
        this.mistakes.push({ path: [...path, key], message: `${quote(key)} is given twice. Keep one.`, inKey: true });
      }
      own.set(key, value);
    }
    return Object.fromEntries(inherited.length > 0 ? [...inherited, ...own] : own);
  }
}

const NODES = new WeakMap<object, ParsedNode>();

/** Every value is kept as its text. This says whether one was written as JSON writes a number, with no quotes. */
export function isBareNumber(parent: object, key: string): boolean {
  const node = NODES.get(parent) ?? null;
  const entry = isMap<ParsedNode, ParsedNode | null>(node) && node.items.find((item) => textOf(item.key) === key);
  const child = entry ? entry.value : isSeq<ParsedNode>(node) && node.items[Number(key)];
  return isScalar(child) && child.type === "PLAIN" && /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(child.source ?? "");
}

export function isPlainMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function textOf(node: ParsedNode | null): string {
  return isScalar(node) ? node.source : String(node);
}

/** YAML reads `{ volume: 0,5 }` as a volume of 0 and a key 5. Joined again, it gets a message about the comma. */
function isDecimalTail(previous: Entry, entry: Entry): boolean {
  return (
    entry.value === null &&
    previous.value?.range[1] === entry.key.range[0] - 1 &&
    /\d$/.test(textOf(previous.value)) &&
    /^\d/.test(textOf(entry.key))
  );
}
