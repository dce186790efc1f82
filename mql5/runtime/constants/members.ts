export type Members = ReadonlyMap<string, number>;
export type Enums = Readonly<Record<string, Members>>;

/** Reads `A B C=10 D` as an enumeration's braces are read: each name with no value is one more than the last. */
export function members(prefix: string, list: string): Members {
  let value = -1;
  return new Map(
    list.split(/\s+/).map((entry) => {
      const [name, given] = entry.split("=");
      value = given === undefined ? value + 1 : Number(given);
      return [prefix + name, value];
    }),
  );
}
