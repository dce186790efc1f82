import type { Cell } from "../../../../scenarios/cell.ts";
import { compact } from "../../../../scenarios/schema/shapes.ts";
import type { World } from "../../../../simulator/world.ts";

/** The cell from which a line of mutants began: a run's number, or for the nth scenario of a corpus -n. */
export interface Origin {
  readonly id: number;
  readonly cell: Cell;
}

/** The keys that differ, with null for one that has gone. */
function changesOf(from: object, to: object): object {
  const changes: Record<string, unknown> = {};
  for (const key of Object.keys({ ...from, ...to })) {
    const value = Reflect.get(to, key);
    if (key !== "world" && value !== Reflect.get(from, key)) changes[key] = value ?? null;
  }
  return changes;
}

function changed<Value extends object>(from: Value, changes: object): Value {
  const entries = Object.entries(changes).map(([key, value]) => [key, value ?? undefined]);
  return compact({ ...from, ...Object.fromEntries(entries) });
}

/** A mutant as a short text, to pass between threads. Its origin may hold a long scenario, or a file of ticks. */
export function variantOf(mutant: Cell, { id, cell }: Origin): string {
  return JSON.stringify([id, changesOf(cell, mutant), changesOf(cell.world, mutant.world)]);
}

export function cellOfVariant(variant: string, originCell: (id: number) => Cell): Cell {
  const [origin, ofCell, ofWorld] = JSON.parse(variant) as [number, Partial<Cell>, Partial<World>];
  const cell = originCell(origin);
  return { ...changed(cell, ofCell), world: changed(cell.world, ofWorld) };
}
