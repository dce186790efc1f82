/** What a run showed of the bot, as far as a mutation needs it in order to aim. */
import type { Operation } from "../../../simulator/faults/fault.ts";
import type { Cell } from "../../cell.ts";

/** A trade request, by what picks it out again in another run. */
export interface SeenRequest {
  readonly atMs: number;
  readonly op: Operation;
  /** Left out where an aim cannot name it: for a script, or a bot that does not tag its requests. */
  readonly signal?: string;
  /** Among the requests of this operation and signal. */
  readonly nth: number;
  /** Its action and type, which decide the kinds of fault that can act on it. */
  readonly shape: string;
}

/** Where a fault first fired. */
export interface SeenFault {
  readonly atMs: number;
  /** How many trade requests had been sent, up to the one that it hit. */
  readonly requests: number;
  readonly request?: SeenRequest;
}

export interface Trail {
  /** One for each of the cell's. */
  readonly faults: readonly SeenFault[];
  readonly requests: readonly SeenRequest[];
  /** The first few reads of a list after each request, answer or restart. */
  readonly reads: readonly { readonly atMs: number; readonly view: string }[];
  readonly namesSignals: boolean;
}

/** A point in a run, from which a mutation goes on. */
export interface Moment {
  readonly atMs: number;
  /** How many trade requests came before it. */
  readonly requests: number;
  /** The signal that the bot was busy with, and another whose troubles matter here. */
  readonly signal?: string;
  readonly beside?: string;
}

export interface Parent {
  readonly cell: Cell;
  readonly trail: Trail;
}
