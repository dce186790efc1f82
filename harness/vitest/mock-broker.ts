import type { HttpHandler } from "msw";
import { systemClock } from "../../engine/adapters/system-clock.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { cellsOf, type FaultInput, parseFault, type ScenarioInput } from "../../scenarios/load.ts";
import type { History } from "../../simulator/history.ts";
import { createGateway } from "../../simulator/http/gateway.ts";
import { GatewayHandler } from "../../simulator/http/handlers.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import type { BotContext } from "../bot.ts";
import { DEFAULT_BASE_URL, readBaseUrl, TOKEN } from "../drivers/fake-timers/environment.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { DEFAULT_SEED } from "../run/cell-report.ts";
import { alwaysOpen } from "../serve/present-day.ts";

/** `venue`, `market` and `faults` are written as in a scenario. */
export interface MockBrokerOptions extends Pick<ScenarioInput, "venue" | "market" | "faults"> {
  /** Where your code expects its broker. Any token and account id will then do. */
  readonly baseUrl?: string;
  readonly seed?: string | number;
}

export interface MockBroker {
  /** For `setupServer` or `server.use`. */
  readonly handlers: HttpHandler[];
  readonly http: BotContext["http"];
  /** All that has happened so far. */
  readonly history: History;
  /** Its counts and window start now. */
  addFault(fault: FaultInput): void;
  /** Stops the broker's timers. */
  close(): void;
}

/** The simulated broker as msw handlers. It runs on the global timers, real or faked, and judges nothing. */
export function mockBroker({ baseUrl, seed = DEFAULT_SEED, ...world }: MockBrokerOptions = {}): MockBroker {
  const [cell] = cellsOf({ name: "mock-broker", duration: "24h", ...world }, { vocabulary: VOCABULARY });
  if (!cell) throw new InputError("These options describe no broker.");
  const http = {
    baseUrl: readBaseUrl(baseUrl ?? DEFAULT_BASE_URL),
    accountId: cell.world.venue.accountId,
    token: TOKEN,
  };
  // The code under test reads the global Date, and asks for history by it.
  const startMs = Date.now();
  const simulation = createSimulation({
    world: alwaysOpen({ ...cell.world, startMs }),
    seed: String(seed),
    clock: systemClock,
  });
  const connection = simulation.connect();
  const gateway = createGateway({ simulation, connection, credentials: baseUrl === undefined ? http : undefined });
  return {
    handlers: [new GatewayHandler([new URL(http.baseUrl).origin], gateway)],
    http,
    history: simulation.history,
    addFault: (fault) => simulation.addFault(parseFault(fault)),
    close() {
      connection.close();
      simulation.end();
    },
  };
}
