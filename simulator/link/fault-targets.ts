import type { Broker } from "../broker/contract.ts";
import type { SimulationOptions } from "../contract.ts";
import type { VenueProfile } from "../world.ts";
import type { DeferredFaultLog } from "./deferred-fault-log.ts";
import type { EventStream } from "./event-stream.ts";
import { Terminal } from "./terminal.ts";
import type { Timeline } from "./timeline.ts";

type Parts = Pick<FaultTargets, "venue" | "timeline" | "broker" | "stream" | "deferredFaults" | "positionsOf">;

/** The parts of a run that requests pass through and faults act on. */
export class FaultTargets {
  readonly venue: VenueProfile;
  readonly timeline: Timeline;
  readonly broker: Broker;
  readonly stream: EventStream;
  readonly terminal: Terminal;
  readonly deferredFaults: DeferredFaultLog;
  /** The tickets of the open positions that a signal's orders opened or added to. It reads the whole history. */
  readonly positionsOf: (signal: string) => number[];
  botSkewMs = 0;

  constructor(
    parts: Parts,
    private readonly options: Pick<SimulationOptions, "truthfulFromMs" | "clientTimeoutMs" | "wholeFromMs">,
  ) {
    this.venue = parts.venue;
    this.timeline = parts.timeline;
    this.broker = parts.broker;
    this.stream = parts.stream;
    this.terminal = new Terminal(parts.timeline);
    this.deferredFaults = parts.deferredFaults;
    this.positionsOf = parts.positionsOf;
  }

  get fillsWhole(): boolean {
    return this.timeline.now() >= (this.options.wholeFromMs ?? Number.POSITIVE_INFINITY);
  }

  /** Set when answers are to be true: how long the client waits for one. */
  get truthful(): { readonly clientTimeoutMs: number | undefined } | undefined {
    const { truthfulFromMs, clientTimeoutMs } = this.options;
    return truthfulFromMs !== undefined && this.timeline.now() >= truthfulFromMs ? { clientTimeoutMs } : undefined;
  }
}
