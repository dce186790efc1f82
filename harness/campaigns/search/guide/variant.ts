import type { Cell } from "../../../../scenarios/cell.ts";
import { compact } from "../../../../scenarios/schema/shapes.ts";
import type { Fault } from "../../../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../../../simulator/world.ts";

/** The cell from which a line of mutants began: a run's number, or for the nth scenario of a corpus -n. */
export interface Origin {
  readonly id: number;
  readonly cell: Cell;
}

interface Changes extends Partial<Pick<Cell, "signals" | "engine">>, Pick<Cell, "durationMs"> {
  readonly origin: number;
  readonly faults: readonly Fault[];
  readonly venue?: VenueProfile;
  readonly accounts?: readonly VenueProfile[];
}

/** A mutant as a short text, to pass between threads. Its origin may hold a long scenario, or a file of ticks. */
export function variantOf({ world, signals, engine, durationMs }: Cell, { id, cell }: Origin): string {
  const changes: Changes = {
    origin: id,
    faults: world.faults,
    accounts: world.accounts,
    durationMs,
    signals: signals === cell.signals ? undefined : signals,
    engine: engine === cell.engine ? undefined : engine,
    venue: world.venue === cell.world.venue ? undefined : world.venue,
  };
  return JSON.stringify(changes);
}

export function cellOfVariant(variant: string, originCell: (id: number) => Cell): Cell {
  const { origin, faults, venue, accounts, ...changes } = JSON.parse(variant) as Changes;
  const cell = originCell(origin);
  return { ...cell, ...changes, world: compact({ ...cell.world, faults, accounts, venue: venue ?? cell.world.venue }) };
}
