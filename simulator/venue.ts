import type { Answer, Venue } from "../engine/ports/index.ts";
import type { Connection, Reads } from "./contract.ts";

/** A connection as the engine's `Venue` port. `origin` names the signal whose call is running, if that is known. */
export function connectionVenue(connection: Connection, accountId: string, origin?: () => string | undefined): Venue {
  const read = <Name extends keyof Reads>(name: Name, query: Reads[Name][0]) =>
    new Promise<Answer<Reads[Name][1]>>((resolve) => connection.read(name, query, resolve));
  return {
    name: "simulator",
    accountId,
    trade: (body, options) =>
      new Promise((resolve) => connection.trade({ body, options, origin: origin?.() }, resolve)),
    positions: (query = {}) => read("positions", query),
    orders: (query = {}) => read("orders", query),
    historyOrders: (query) => read("history-orders", query),
    deals: (query) => read("deals", query),
    quote: (symbol) => read("quote", { symbol }),
    symbol: (symbol) => read("symbol", { symbol }),
    account: () => read("account", undefined),
    health: () => read("health", undefined),
    subscribe: (listener) => connection.subscribe(listener),
  };
}
