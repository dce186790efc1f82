import { closest } from "fastest-levenshtein";
import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";

/** The `index`th of `count` parts, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

function holdsInOrder(text: string, pieces: readonly string[]): boolean {
  let from = 0;
  for (const piece of pieces) {
    const found = text.indexOf(piece, from);
    if (found < 0) return false;
    from = found + piece.length;
  }
  return true;
}

/** The cell of exactly that name, or else all whose `pack/name` holds the text, where `*` stands for anything. */
export function filterCells(cells: readonly Cell[], filter: string | undefined): readonly Cell[] {
  if (filter === undefined) return cells;
  const named = cells.filter((cell) => cell.name === filter);
  if (named.length > 0) return named;
  const pieces = filter.toLowerCase().split("*");
  const found = cells.filter((cell) => holdsInOrder(`${cell.pack ?? ""}/${cell.name}`.toLowerCase(), pieces));
  if (found.length > 0) return found;
  const nearest = closest(filter, [...new Set(cells.map((cell) => cell.scenario))]);
  throw new InputError(
    `The filter "${filter}" matches none of ${cells.length} cells. The nearest scenario is ${nearest}.`,
  );
}

/** Deals items out in turn, so that slow neighbours are spread. */
export function shardOf<T>(items: readonly T[], shard: Shard | undefined): readonly T[] {
  return shard ? items.filter((_, place) => place % shard.count === shard.index - 1) : items;
}

/** Undoes `shardOf`, given every shard's items in the order of the shards. */
export function joinShards<T>(shards: readonly (readonly T[])[]): T[] {
  const longest = Math.max(...shards.map((items) => items.length));
  return Array.from({ length: longest }, (_, round) => shards.flatMap((items) => items.slice(round, round + 1))).flat();
}
