import type { Complain } from "../files/mistake.ts";
import { quote, suggest } from "../files/near-miss.ts";

/** Gives a name's known spelling, or complains that there is none. */
export type Lookup = (written: string, complain: Complain) => string | undefined;

/** Suggesting costs a pass over all the names, so a file with thousands of wrong ones gets it only for the first. */
const MAX_SUGGESTIONS = 20;

/** Looks names up in any letter case. `hint` says how to add one. */
export function lookup(noun: string, names: readonly string[], hint = ""): Lookup {
  let known: Map<string, string> | undefined;
  let suggestions = 0;
  return (written, complain) => {
    known ??= new Map(names.map((name) => [name.toLowerCase(), name]));
    const name = known.get(written.toLowerCase()) ?? known.get(written.toLowerCase().replace(/[_ ]/g, "-"));
    if (name !== undefined) return name;
    const advice = suggestions++ < MAX_SUGGESTIONS ? suggest(written, names) : "";
    return void complain([], [`Unknown ${noun} ${quote(written)}.`, advice, hint].filter(Boolean).join(" "));
  };
}

/** A map's entries under the known spellings of their keys. */
export function byKnownName<Value>(
  written: ReadonlyMap<string, Value | undefined> | undefined,
  find: Lookup,
  complain: Complain,
): Record<string, Value> {
  const entries = new Map<string, Value>();
  for (const [key, value] of written ?? []) {
    const name = find(key, (_, message) => complain([key], message, true));
    if (name !== undefined && entries.has(name)) complain([key], `${quote(name)} is given twice. Keep one.`, true);
    if (name !== undefined && value !== undefined) entries.set(name, value);
  }
  return Object.fromEntries(entries);
}
