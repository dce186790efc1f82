import type { Clock } from "../../../engine/ports/index.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import { createSimulation } from "../../simulation.ts";
import { createGateway } from "../gateway.ts";

export const PREFIX = "/users/current/accounts/1001";
export const HEADERS = { "auth-token": "token" };
export const BUY = { actionType: "ORDER_TYPE_BUY", symbol: "EURUSD", volume: 1 };

/** EURUSD stands at 1.1000 / 1.1001. The run begins at 10:00 UTC, which is 12:00 at the broker. */
export function served(clock: Clock, scenario: object = {}) {
  const market = { EURUSD: { path: [{ at: "0s", bid: 1.1 }] } };
  const [{ world }] = cellsOf(
    { name: "served", duration: "1h", market, ...scenario, venue: { latency: "5ms", ...scenario.venue } },
    { vocabulary: { metrics: [], checks: [] } },
  );
  const simulation = createSimulation({ world, seed: "1", clock });
  const credentials = { accountId: "1001", token: "token" };
  return { simulation, gateway: createGateway({ simulation, connection: simulation.connect(), credentials }) };
}
