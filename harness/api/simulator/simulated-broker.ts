import type { Clock, Venue, VenuePromises } from "../../../engine/ports/index.ts";
import { connectionVenue } from "../../../simulator/venue.ts";
import { type BrokerControls, openStandalone, type StandaloneOptions } from "./standalone.ts";

export interface SimulatedBrokerOptions extends StandaloneOptions {
  /** Virtual or real. Give the code under test the same one. */
  readonly clock: Clock;
}

export interface SimulatedBroker extends BrokerControls {
  readonly venue: Venue;
  readonly promises: VenuePromises;
}

/** The simulated broker as the engine's `Venue` port. It judges nothing. */
export function simulatedBroker({ clock, ...options }: SimulatedBrokerOptions): SimulatedBroker {
  const { simulation, connection, controls } = openStandalone(options, clock);
  const { accountId, idempotency, keyTtlMs, settleWithinMs } = simulation.world.venue;
  return {
    venue: connectionVenue(connection, accountId),
    promises: { idempotency, keyTtlMs, settleWithinMs },
    ...controls,
  };
}
