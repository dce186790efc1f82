import type { Broker } from "../broker/contract.ts";
import type { VenueProfile } from "../world.ts";
import type { EventStream } from "./event-stream.ts";
import type { Terminal } from "./terminal.ts";
import type { Timeline } from "./timeline.ts";
import type { Witness } from "./witness.ts";

/** The parts of a run that requests pass through and faults act on. */
export interface Stage {
  readonly venue: VenueProfile;
  readonly timeline: Timeline;
  readonly broker: Broker;
  readonly stream: EventStream;
  readonly terminal: Terminal;
  readonly witness: Witness;
  /** Set when answers are to be true: how long the client waits for one. */
  readonly truthful: { readonly clientTimeoutMs: number | undefined } | undefined;
  botSkewMs: number;
  /** The tickets of the open positions that a signal's orders opened or added to. It reads the whole history. */
  positionsOf(signal: string): number[];
}
