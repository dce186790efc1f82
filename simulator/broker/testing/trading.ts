import fc from "fast-check";
import { openBroker } from "./open-broker.ts";

const ACTIONS = [
  "market",
  "market",
  "limit",
  "stop",
  "stop-limit",
  "close",
  "close-by",
  "close-symbol",
  "protect",
  "move",
  "cancel",
  "race",
  "outside",
  "gap",
  "halt",
  "wait",
  "wait",
];

const step = fc.record({
  action: fc.constantFrom(...ACTIONS),
  symbol: fc.constantFrom("EURUSD", "EURUSD", "USDJPY"),
  side: fc.constantFrom("buy", "sell"),
  steps: fc.integer({ min: 1, max: 200 }),
  points: fc.integer({ min: 10, max: 80 }),
  pick: fc.nat(50),
  stops: fc.boolean(),
  filling: fc.constantFrom(undefined, "fok", "ioc", "return"),
  handling: fc.constantFrom(
    {},
    {},
    { fraction: 0.4 },
    { defer: { delayMs: 700 } },
    { defer: { delayMs: 700, rejectWith: 10006 } },
    { fraction: 0.7, defer: { delayMs: 900 } },
  ),
});

/** A venue, and a run of every kind of request and outside event on it. */
export const trading = fc.record({
  seed: fc.string(),
  account: fc.constantFrom("hedging", "netting"),
  execution: fc.constantFrom("market", "instant", "request", "exchange"),
  balance: fc.constantFrom(2500, 1_000_000),
  liquidity: fc.constantFrom(undefined, [0.4, 0, 0.7]),
  steps: fc.array(step, { minLength: 20, maxLength: 60 }),
});

export function trade({ seed, account, execution, balance, liquidity, steps }) {
  const lively = { volatilityPoints: 60, liquidity };
  const desk = openBroker({
    seed,
    venue: { account, execution, balance },
    eurusd: lively,
    symbols: { USDJPY: lively },
  });
  for (const next of steps) play(desk, next);
  return desk;
}

function play(
  { broker, send, rows, wait, clock },
  { action, symbol, side, steps, points, pick, stops, filling, handling },
) {
  const positions = rows("positions");
  const orders = rows("orders");
  const position = positions[pick % positions.length]?.ticket ?? 0;
  const order = orders[pick % orders.length]?.ticket ?? 0;
  const { bid } = broker.quote(symbol);
  const away = (times) => bid + (side === "buy" ? 1 : -1) * times * (points + 12) * 10 ** -broker.symbol(symbol).digits;
  const volume = steps / 100;
  const open = (terms) =>
    send(
      {
        action: "open",
        type: action,
        symbol,
        side,
        volume,
        filling,
        ...(stops && { sl: away(-2), tp: away(2) }),
        ...terms,
      },
      handling,
    );
  const actions = {
    market: () => open({}),
    limit: () => open({ price: away(-1), expiryTimeMs: pick % 2 ? broker.serverTimeMs() + 20_000 : undefined }),
    stop: () => open({ price: away(1) }),
    "stop-limit": () => open({ price: away(1), stopLimit: away(0.8) }),
    close: () => send({ action, position, filling, volume: stops ? undefined : volume }, handling),
    "close-by": () => send({ action, position, by: positions[steps % positions.length]?.ticket ?? 0 }),
    "close-symbol": () => send({ action, symbol }, handling),
    protect: () => send({ action: "modify-position", position, sl: away(-1), tp: away(1) }),
    move: () => send({ action: "modify-order", order, price: away(-1) }),
    cancel: () => send({ action, order }),
    race: () => broker.fillOrder(order, steps / 200),
    outside: () => broker.closePosition(position, steps / 200, "client"),
    gap: () => broker.gap((side === "buy" ? 10 : -10) * points, symbol),
    halt: () => broker.closeMarket(clock.monotonicMs() + steps * 5, symbol),
    wait: () => wait(steps * steps),
  };
  actions[action]();
}
