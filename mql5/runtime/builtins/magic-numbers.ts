/**
 * The broker's records hold a magic number as a double. An EA that makes its magic from a hash would not know its own
 * positions if that lost digits, so such a number travels as a stand-in from the top of the range.
 */
import type { Machine } from "../machine.ts";
import { type Long, toLong } from "../values/long.ts";

export function magicForBroker({ surroundings }: Machine, magic: Long): number {
  if (typeof magic === "number") return magic;
  const known = surroundings.storage.largeMagics;
  if (!known.includes(magic)) known.push(magic);
  return Number.MAX_SAFE_INTEGER - known.indexOf(magic);
}

/** As a `long`, which is how the getters give it. */
export function magicForProgram({ magic }: { readonly magic: number }, { surroundings }: Machine): Long {
  const known = surroundings.storage.largeMagics;
  const index = Number.MAX_SAFE_INTEGER - magic;
  return index < known.length ? toLong(known[index] as bigint) : magic;
}
