import { isPlainMap } from "./yaml-tree.ts";

/** Top-level keys that are there for editors, or to hold anchors. */
export const FOREIGN_KEY = /^(\$schema$|x-)/;

export function withoutForeignKeys(value: unknown): unknown {
  return isPlainMap(value)
    ? Object.fromEntries(Object.entries(value).filter(([key]) => !FOREIGN_KEY.test(key)))
    : value;
}
