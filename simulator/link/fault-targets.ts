import type { Broker } from "../broker/contract.ts";
import { Twin } from "../faults/twin.ts";
import type { VenueProfile } from "../world.ts";
import type { DeferredFaultLog } from "./deferred-fault-log.ts";
import type { EventStream } from "./event-stream.ts";
import { Outages } from "./outages.ts";
import type { Timeline } from "./timeline.ts";

type Parts = Pick<FaultTargets, "venue" | "timeline" | "broker" | "stream" | "deferredFaults" | "positionsOf">;

/** The parts of a run that requests pass through and faults act on. */
export class FaultTargets {
  readonly venue: VenueProfile;
  readonly timeline: Timeline;
  readonly broker: Broker;
  readonly stream: EventStream;
  readonly outages: Outages;
  readonly deferredFaults: DeferredFaultLog;
  /** The tickets of the open positions that a signal's orders opened or added to. It reads the whole history. */
  readonly positionsOf: (signal: string) => number[];
  /** Set if this run is one. */
  readonly twin: Twin | undefined;
  botSkewMs = 0;

  constructor(parts: Parts, twinDelayMs: number | undefined) {
    this.venue = parts.venue;
    this.timeline = parts.timeline;
    this.broker = parts.broker;
    this.stream = parts.stream;
    this.outages = new Outages(parts.timeline);
    this.deferredFaults = parts.deferredFaults;
    this.positionsOf = parts.positionsOf;
    this.twin = twinDelayMs === undefined ? undefined : new Twin(twinDelayMs);
  }
}
