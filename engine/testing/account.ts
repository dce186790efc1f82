import { type FaultInput, parseFault } from "../../scenarios/load.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../simulator/defaults.ts";
import type { EventOf, HistoryEvent } from "../../simulator/history.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { connectionVenue } from "../../simulator/venue.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import {
  type Clock,
  type EngineEvent,
  type EngineOptions,
  type IntentRequest,
  type IntentResult,
  type Journal,
  MemoryJournal,
  type OpenIntent,
  OrderEngine,
  systemClock,
  type Venue,
} from "../index.ts";
import { UNTRADED_ACCOUNT } from "../options.ts";
import { StoppableClock } from "../stoppable-clock.ts";

/** EURUSD stands still at 1.10000 / 1.10010. */
export const BUY: OpenIntent = { action: "open", id: "a", symbol: "EURUSD", side: "buy", volume: 1 };
export const LIMIT: OpenIntent = { ...BUY, type: "limit", price: 1.09 };
export const NO_EVENTS: FaultInput = { kind: "stream-outage", at: "0s", for: "100h" };

export interface Setup extends Partial<Pick<EngineOptions, "config" | "onRelease" | "random">> {
  readonly faults?: readonly FaultInput[];
  readonly venue?: Partial<VenueProfile>;
  /** Replaces calls of the venue. */
  readonly wrap?: (venue: Venue) => Partial<Venue>;
  /** Replaces readings of the engine's clock, and not the broker's. */
  readonly clock?: Partial<Clock>;
}

/** The engine on the real clock adapter, trading on a simulated account with 10 ms of latency each way. */
export async function openAccount({ faults = [], venue, wrap, clock: readings, ...options }: Setup = {}) {
  const symbols = Object.fromEntries(
    Object.entries(SHIPPED_SYMBOLS).map(([name, spec]) => [name, { ...spec, volatilityPoints: 0 }]),
  );
  const profile = { ...DEFAULT_VENUE, latency: { minMs: 10, maxMs: 10 }, ...venue };
  const world = { startMs: DEFAULT_START_MS, venue: profile, symbols, faults: faults.map((one) => parseFault(one)) };
  const simulation = createSimulation({ world, seed: "engine", clock: systemClock });
  const journal = new MemoryJournal();
  const events: EngineEvent[] = [];

  async function boot(disk: Journal, isFirst: boolean) {
    const connection = simulation.connect();
    const clock = new StoppableClock({ ...systemClock, ...readings });
    const plain = connectionVenue(connection, profile.accountId);
    const engine = await OrderEngine.start({
      ...options,
      [UNTRADED_ACCOUNT]: isFirst,
      venue: { ...plain, ...wrap?.(plain) },
      clock,
      journal: disk,
      promises: profile,
      onEvent: (event) => events.push(event),
    });
    return { engine, clock, connection };
  }

  function history<Type extends HistoryEvent["type"]>(type: Type): EventOf<Type>[] {
    return simulation.history.filter((event): event is EventOf<Type> => event.type === type);
  }

  let life = await boot(journal, true);
  return {
    simulation,
    journal,
    events,
    history,
    get engine() {
      return life.engine;
    },
    /** Submits, and fills in `result` once there is one. */
    submit(request: IntentRequest): { result?: IntentResult } {
      const call: { result?: IntentResult } = {};
      void life.engine.submit(request).then((result) => Object.assign(call, { result }));
      return call;
    },
    crash(): void {
      life.clock.stop();
      life.connection.close();
      journal.crash();
    },
    async restart(disk: Journal = journal): Promise<void> {
      life = await boot(disk, false);
    },
    sent: () => history("request"),
    dealt: () => history("deal").map(({ deal }) => (deal.side === "buy" ? deal.volume : -deal.volume)),
    alerts: () => events.flatMap((event) => (event.type === "alert" ? [event.alert] : [])),
  };
}
