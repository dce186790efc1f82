import type { Broker } from "../broker/contract.ts";
import type { Twin } from "../faults/twin.ts";
import type { Log } from "../history.ts";
import type { VenueProfile } from "../world.ts";
import type { BotLife } from "./bot-life.ts";
import type { DeferredFaultLog } from "./deferred-fault-log.ts";
import type { EventStream } from "./event-stream.ts";
import type { Outages } from "./outages.ts";
import type { Timeline } from "./timeline.ts";

/** A new copy of the bot is to take over from an old one. */
export interface Deployment {
  /** Left out, the oldest that is not stopping already. */
  readonly copy: number | undefined;
  /** How long both run before the old one is told to stop, and how long it then has until it is killed. */
  readonly overlapMs: number;
  readonly graceMs: number;
}

/** The bot's side of a run, which is the same from every account. */
export interface BotTargets {
  skewMs: number;
  /** Those under way, oldest first. */
  readonly lives: Set<BotLife>;
  /** Gives the number of the new copy, if one could be started. Left out where the bot cannot be run twice. */
  readonly deploy: ((deployment: Deployment) => number | undefined) | undefined;
}

/** The parts of a run that one account's requests pass through, and that faults act on. */
export interface FaultTargets {
  /** The id by which the bot and the scenario know the account. */
  id: string;
  /** What its events are marked with. The first account's are not. */
  readonly mark: string | undefined;
  readonly log: Log;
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
  readonly bot: BotTargets;
}
