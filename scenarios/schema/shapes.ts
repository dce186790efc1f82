/** Maps, lists and choices between them. What could not be read is left undefined in its place. */
import type { Complain } from "../files/mistake.ts";
import { fold, nearest, quote, suggest } from "../files/near-miss.ts";
import { isPlainMap } from "../files/yaml-tree.ts";
import { LIMITS } from "../limits.ts";
import { type Field, type InputOf, type OutputOf, under } from "./field.ts";

export type Shape = Readonly<Record<string, Field<unknown>>>;
export type ShapeInput<S, Needed extends keyof S = never> = {
  readonly [Key in Exclude<keyof S, Needed>]?: InputOf<S[Key]>;
} & { readonly [Key in Needed]: InputOf<S[Key]> };

function unknownKey(written: string, keys: readonly string[]): string {
  const advice = written.includes(":") ? "Put a space after the colon." : suggest(written, keys);
  return `Unknown key ${quote(written)}. ${advice}`;
}

/**
 * A list or map with nothing under it is as if left out. An empty single value is a mistake: `bot:` with
 * nothing after it would otherwise test the bundled engine, and pass.
 */
function isLeftOut(value: unknown, { json }: Field<unknown>): boolean {
  return value === undefined || (value === null && (json.type === "object" || json.type === "array"));
}

/**
 * Keys may be in any letter case. A key that was written, or nearly so, is in the result even if its value
 * is not, so that one mistake is not also reported as a missing key.
 */
export function map<S extends Shape, Needed extends keyof S & string = never>(
  shape: S,
  needed: readonly Needed[] = [],
): Field<{ [Key in keyof S]?: OutputOf<S[Key]> }, ShapeInput<S, NoInfer<Needed>>> {
  const keys = Object.keys(shape);
  const byFolded = new Map(keys.map((key) => [fold(key), key]));
  const properties = Object.fromEntries(keys.map((key) => [key, shape[key]?.json]));
  return {
    json: { type: "object", properties, additionalProperties: false, ...(needed.length > 0 && { required: needed }) },
    read(value, complain) {
      if (!isPlainMap(value)) {
        const expected = `Expected a map with keys such as ${keys.slice(0, 3).join(", ")}`;
        return void complain([], `${expected}, but found ${quote(value)}.`);
      }
      const fields: Record<string, unknown> = {};
      const misspelt: string[] = [];
      for (const [written, item] of Object.entries(value)) {
        const key = Object.hasOwn(shape, written) ? written : byFolded.get(fold(written));
        const field = key === undefined ? undefined : shape[key];
        if (key === undefined || !field) {
          // Only so many are shown, and suggesting is what makes a large file of the wrong kind slow to refuse.
          const isShown = misspelt.length < LIMITS.mistakesShown;
          complain([written], isShown ? unknownKey(written, keys) : `Unknown key ${quote(written)}.`, true);
          if (isShown) misspelt.push(written);
        } else if (key in fields) complain([written], `${quote(key)} is given twice. Keep one.`, true);
        else if (!isLeftOut(item, field)) fields[key] = field.read(item, under(complain, key));
      }
      for (const written of misspelt) {
        const meant = nearest(written.split(":")[0] ?? "", keys);
        if (meant === undefined || meant in fields) continue;
        fields[meant] = undefined;
        // What is under a misspelt `signal:` is checked now, and not only once that is mended.
        const item = value[written];
        if (typeof item === "object" && item !== null) shape[meant]?.read(item, under(complain, written));
      }
      for (const key of needed) if (!(key in fields)) complain([], `${quote(key)} is missing. Add it.`);
      return fields as { [Key in keyof S]?: OutputOf<S[Key]> };
    },
  };
}

/** A map whose keys are the user's own, such as symbols. */
export function dictionary<Output, Input>(
  item: Field<Output, Input>,
): Field<Map<string, Output | undefined>, Readonly<Record<string, Input>>> {
  return {
    json: { type: "object", additionalProperties: item.json },
    read(value, complain) {
      if (!isPlainMap(value)) return void complain([], `Expected a map of names to values, but found ${quote(value)}.`);
      const given = Object.entries(value).filter(([, entry]) => !isLeftOut(entry, item));
      return new Map(given.map(([key, entry]) => [key, item.read(entry, under(complain, key))]));
    },
  };
}

export function list<Output, Input>(
  item: Field<Output, Input>,
  most?: number,
): Field<(Output | undefined)[], readonly Input[]> {
  return {
    json: { type: "array", items: item.json, maxItems: most },
    read(value, complain) {
      if (!Array.isArray(value)) {
        return void complain([], `Expected a list, but found ${quote(value)}. Write [a, b], or start items with "- ".`);
      }
      if (most !== undefined && value.length > most) {
        return void complain([], `There are ${value.length} items, and the limit is ${most}. Use fewer.`);
      }
      return value.map((entry, index) => item.read(entry, under(complain, index)));
    },
  };
}

/** A single value, or else a map or list. */
export function either<Short, ShortInput, Long, LongInput>(
  single: Field<Short, ShortInput>,
  full: Field<Long, LongInput>,
): Field<Short | Long, ShortInput | LongInput> {
  return {
    json: { anyOf: [single.json, full.json] },
    read: (value, complain) => (typeof value === "object" && value !== null ? full : single).read(value, complain),
  };
}

/** What `field` reads, put into other terms by `convert`, which may find more to complain of. */
export function refined<Read, Output, Input>(
  field: Field<Read, Input>,
  convert: (read: Read, complain: Complain) => Output | undefined,
): Field<Output, Input> {
  return {
    json: field.json,
    read(value, complain) {
      const read = field.read(value, complain);
      return read === undefined ? undefined : convert(read, complain);
    },
  };
}

export function oneOrMore<Output, Input>(item: Field<Output, Input>): Field<Output[], Input | readonly Input[]> {
  return either(
    refined(item, (only) => [only]),
    refined(list(item), present),
  );
}

export function present<Item>(items: readonly (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}

/** Less its undefined keys, so that it can be spread over defaults. */
export function compact<T extends object>(value: T): T {
  const kept: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept as T;
}
