import type { EngineConfig } from "./config.ts";
import type { EngineEvent } from "./events.ts";
import type { IntentRequest } from "./intents/request.ts";
import type { Clock, Journal, Random, Venue, VenuePromises } from "./ports/index.ts";

/** Fresh levels for an entry that is about to be sent. */
export interface Refresh {
  readonly price?: number;
  readonly sl?: number;
  readonly tp?: number;
}

export interface EngineOptions {
  readonly venue: Venue;
  readonly journal: Journal;
  readonly clock: Clock;
  /** What the venue guarantees. Promise nothing that it does not: these decide when an order is sent again. */
  readonly promises?: VenuePromises;
  readonly config?: EngineConfig;
  /** Needed only for `retry.jitter`. */
  readonly random?: Random;
  /** Named in the venue's audit log for intents that have no strategy. */
  readonly actor?: string;
  /** Hears every attempt and decision. An exception here is thrown again from a timer, outside the engine. */
  readonly onEvent?: (event: EngineEvent) => void;
  /**
   * Called as the throttle releases each new order of an entry. Return false to veto it, or levels to use in
   * place of the intent's. A replay is not shown to it, since its body may not change.
   */
  readonly onRelease?: (request: IntentRequest) => Refresh | boolean | undefined;
}
