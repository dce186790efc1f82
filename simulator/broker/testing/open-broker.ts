import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../defaults.ts";
import { VirtualClock } from "../../virtual-clock.ts";
import { createBroker } from "../broker.ts";
import { TradeServer } from "../trade-server.ts";

/** The broker's clock at the start: Wednesday, 12:00. */
export const NOON_MS = DEFAULT_START_MS + DEFAULT_VENUE.timeZoneMs;
export const HOUR_MS = 3_600_000;

/** A scripted price from pairs of time and bid. */
export function path(...ticks) {
  return ticks.map(([atMs, bid, ask]) => ({ atMs, bid, ask }));
}

/** A broker on a virtual clock. Prices stand still, EURUSD at 1.10000/1.10010, unless `eurusd` says otherwise. */
export function openBroker({ venue = {}, eurusd = {}, symbols = {}, seed = "desk" } = {}) {
  const still = Object.entries(SHIPPED_SYMBOLS).map(([name, spec]) => [
    name,
    { ...spec, volatilityPoints: 0, ...(name === "EURUSD" && eurusd), ...symbols[name] },
  ]);
  const world = {
    startMs: DEFAULT_START_MS,
    venue: { ...DEFAULT_VENUE, ...venue, lagMs: { ...DEFAULT_VENUE.lagMs, ...venue.lagMs } },
    symbols: Object.fromEntries(still),
    faults: [],
  };
  const clock = new VirtualClock(world.startMs);
  const history = [];
  const news = [];
  const now = () => clock.monotonicMs();
  const server = new TradeServer(world, seed);
  const broker = createBroker({ world, server, clock, now, history, onChange: (event) => news.push(event) });
  let requests = 0;
  const send = (body, handling) => broker.execute(body, ++requests, handling);
  const open = (side) => (volume, terms, handling) =>
    send({ action: "open", symbol: "EURUSD", type: "market", side, volume, ...terms }, handling);
  return {
    world,
    broker,
    clock,
    history,
    news,
    send,
    buy: open("buy"),
    sell: open("sell"),
    rows: (view, query = {}, distortion = {}) => broker.list(view, query, distortion).rows,
    deals: () => history.filter((event) => event.type === "deal").map(({ deal, at }) => ({ ...deal, at })),
    /** Returns how many times the broker woke. */
    wait(delayMs) {
      let waiting = true;
      let wakes = -1;
      clock.after(delayMs, () => {
        waiting = false;
      });
      for (; waiting; wakes++) clock.step();
      return wakes;
    },
  };
}
