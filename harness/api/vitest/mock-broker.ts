import type { HttpHandler } from "msw";
import { systemClock } from "../../../engine/adapters/system-clock.ts";
import { createGateway } from "../../../simulator/gateway/gateway.ts";
import { GatewayHandler } from "../../../simulator/gateway/handlers.ts";
import { DEFAULT_BASE_URL, readBaseUrl, TOKEN } from "../../drivers/node/environment.ts";
import type { BotContext } from "../../run/bot.ts";
import { type BrokerControls, openStandalone, type StandaloneOptions } from "../simulator/standalone.ts";

export interface MockBrokerOptions extends StandaloneOptions {
  /** Where your code expects its broker. Any token and account id will then do. */
  readonly baseUrl?: string;
}

export interface MockBroker extends BrokerControls {
  /** For `setupServer` or `server.use`. */
  readonly handlers: HttpHandler[];
  readonly http: BotContext["http"];
}

/** The simulated broker as msw handlers. It runs on the global timers, real or faked, and judges nothing. */
export function mockBroker({ baseUrl, ...options }: MockBrokerOptions = {}): MockBroker {
  const address = readBaseUrl(baseUrl ?? DEFAULT_BASE_URL);
  const { simulation, connection, controls } = openStandalone(options, systemClock);
  const http = { baseUrl: address, accountId: simulation.world.venue.accountId, token: TOKEN };
  const gateway = createGateway({ simulation, connection, credentials: baseUrl === undefined ? http : undefined });
  return { handlers: [new GatewayHandler([new URL(address).origin], gateway)], http, ...controls };
}
