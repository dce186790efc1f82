import type { Clock, Venue, VenuePromises } from "../../engine/ports/index.ts";
import { type FaultInput, parseFault } from "../../scenarios/load.ts";
import type { History } from "../../simulator/history.ts";
import { connectionVenue } from "../../simulator/venue.ts";
import { type StandaloneOptions, standaloneSimulation } from "./standalone.ts";

export interface SimulatedBrokerOptions extends StandaloneOptions {
  /** Virtual or real. Give the code under test the same one. */
  readonly clock: Clock;
}

export interface SimulatedBroker {
  readonly venue: Venue;
  readonly promises: VenuePromises;
  /** All that has happened so far. */
  readonly history: History;
  /** Its counts and window start now. */
  addFault(fault: FaultInput): void;
  /** Stops the broker's timers. */
  close(): void;
}

/** The simulated broker as the engine's `Venue` port. It judges nothing. */
export function simulatedBroker({ clock, ...options }: SimulatedBrokerOptions): SimulatedBroker {
  const simulation = standaloneSimulation(options, clock);
  const connection = simulation.connect();
  const { accountId, idempotency, keyTtlMs, settleWithinMs } = simulation.world.venue;
  return {
    venue: connectionVenue(connection, accountId),
    promises: { idempotency, keyTtlMs, settleWithinMs },
    history: simulation.history,
    addFault: (fault) => simulation.addFault(parseFault(fault)),
    close() {
      connection.close();
      simulation.end();
    },
  };
}
