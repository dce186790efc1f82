/** Sound scenarios, as files write them, that use every key between them. */
import fc from "fast-check";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Parameter } from "../../simulator/faults/fault.ts";
import { fileKey } from "../schema/faults.ts";

const some = (shape: Record<string, fc.Arbitrary<unknown>>, ...requiredKeys: string[]) =>
  fc.record(shape, { requiredKeys, noNullPrototype: true });
const oneOf = fc.constantFrom;
const count = fc.integer({ min: 1, max: 20 });
const lots = fc.integer({ min: 1, max: 500 }).map((hundredths) => hundredths / 100);
const time = fc.tuple(fc.integer({ min: 1, max: 3000 }), oneOf("ms", "s", "m")).map((parts) => parts.join(""));
const price = oneOf<unknown>(1.0951, "bid", "ask+15pt", "bid-200pt");
const range = fc.oneof(count, some({ min: oneOf(0, 1), max: count }, "max"), some({ min: count }, "min"));
const awkward = oneOf("null", "007", "1e3", "true", "a: b", "# no", "x[a=b,c=d]", "é 😀", "*a", "~", "1,5");

const VALUES: Record<Parameter["type"], (parameter: Parameter) => fc.Arbitrary<unknown>> = {
  duration: () => time,
  offset: () => fc.tuple(oneOf("", "-"), time).map((parts) => parts.join("")),
  integer: ({ min = -1000, max = 20_000 }) => fc.integer({ min, max }),
  fraction: () => oneOf(0.1, 1 / 3, 1e-7, 1),
  flag: () => fc.boolean(),
  choice: ({ choices = [] }) => oneOf(...choices),
  text: () => fc.oneof(awkward, fc.string()),
};

const fault = fc.oneof(
  ...FAULT_KINDS.map(({ kind, family, operations, parameters }) => {
    const own = Object.entries(parameters).map(([key, one]) => [fileKey(key), VALUES[one.type](one)]);
    const aim = {
      nth: count,
      times: count,
      every: count,
      chance: oneOf(0.5),
      at: time,
      for: time,
    };
    const op = operations.length > 0 && { op: oneOf(...operations) };
    const signal = family !== "reads" && { signal: oneOf("s1") };
    const written = some({ kind: oneOf(kind), ...aim, ...signal, ...op, ...Object.fromEntries(own) }, "kind");
    return written.filter((one) => !(one.op === "read" && "signal" in one));
  }),
);

const entry = { action: oneOf("buy", "sell"), symbol: oneOf("EURUSD", "XAUUSD"), volume: lots };
const extras = { at: time, sl: price, tp: price, slippage: count, filling: oneOf("ioc"), priority: lots, ttl: time };
const follow = { at: time, target: oneOf("s1") };

const signals = fc
  .tuple(
    some({ ...entry, type: oneOf("limit", "stop"), price }, "action", "symbol", "volume", "type", "price"),
    some({ ...entry, id: awkward, ...extras }, "action", "symbol", "volume"),
    fc.array(
      fc.oneof(
        some({ ...entry, ...extras, repeat: oneOf(3), every: time }, "action", "symbol", "volume", "repeat"),
        some({ ...follow, action: oneOf("close", "replace"), volume: lots }, "action", "target"),
        some({ ...follow, action: oneOf("replace"), type: oneOf("market", "stop") }, "action", "target"),
        some({ ...follow, action: oneOf("modify"), price, sl: oneOf(0) }, "action", "target", "price"),
        some({ ...follow, action: oneOf("cancel") }, "action", "target"),
      ),
      { maxLength: 3 },
    ),
  )
  .map(([first, second, rest]) => [first, second, ...rest]);

const venue = some({
  account: oneOf("hedging", "netting"),
  execution: oneOf("market", "instant"),
  idempotency: oneOf("none", "keyed"),
  settleWithin: fc.oneof(time, oneOf("none")),
  keyTtl: time,
  latency: fc.oneof(time, some({ min: oneOf("0s"), max: time }, "min", "max")),
  lag: fc.oneof(time, some({ deals: time, "history-orders": time })),
  transit: time,
  rateLimit: some(
    // biome-ignore lint/suspicious/noThenProperty: the file's key; this is never awaited
    { max: count, per: time, scope: oneOf("account", "symbol"), then: oneOf("refuse", "ignore"), ban: time },
    "max",
    "per",
  ),
  accountId: awkward,
  currency: oneOf("USD", "EUR"),
  balance: count,
  leverage: count,
  stopOut: count,
  timeZone: oneOf("0s", "-330m"),
  commentLength: count,
});

const symbol = {
  digits: oneOf(2, 3),
  contractSize: count,
  profitCurrency: oneOf("JPY"),
  volumeMin: lots,
  stopsLevel: count,
  freezeLevel: count,
  execution: oneOf("exchange"),
  fillings: oneOf<unknown>([], "ioc", ["fok", "boc"]),
  tradeMode: oneOf("close-only"),
  sessions: oneOf<unknown>("always", ["tue 09:30 - tue 16:00", "fri 22:00 - mon 01:00"]),
};
const tick = some({ at: time, bid: lots, ask: oneOf(5) }, "at", "bid");
const prices = {
  price: lots,
  spread: count,
  volatility: lots,
  liquidity: fc.array(lots, { minLength: 1, maxLength: 2 }),
  path: fc.array(tick, { minLength: 1, maxLength: 3 }),
};

const expectations = {
  orders: range,
  attempts: range,
  unresolved: range,
  escalated: fc.boolean(),
  position: some({ EURUSD: fc.oneof(range, oneOf(-0.5)) }),
  signals: some({ s1: some({ filled: range, status: oneOf<unknown>("filled", ["working", "unknown"]) }, "status") }),
};

export const scenarios = some(
  {
    name: awkward,
    description: fc.oneof(awkward, oneOf("two\nlines")),
    seed: awkward,
    start: oneOf("2024-02-29T23:59:59.500Z"),
    duration: oneOf("30d"),
    settle: time,
    venue,
    symbols: some(
      { EURUSD: some(symbol), "US500.r": some(symbol, "digits", "contractSize"), Gold: oneOf({ like: "XAUUSD" }) },
      "US500.r",
    ),
    market: some({ EURUSD: some(prices), "US500.r": some(prices, "price") }, "US500.r"),
    signals,
    accounts: some({ "111": venue.map(({ accountId, timeZone, ...own }) => own), "a b": oneOf({}) }, "a b"),
    outside: oneOf([
      { action: "buy", symbol: "EURUSD", volume: 0.1, magic: 5, comment: "theirs", account: "a b", sl: "bid-90pt" },
      { at: "3s", action: "close", target: "o1", magic: 0 },
    ]),
    copies: oneOf(2),
    faults: fc
      .array(fault, { maxLength: 3 })
      .map((faults) =>
        faults.map((one, index) => ({ ...one, ...(index === 0 ? { id: "first" } : { after: "first" }) })),
      ),
    engine: some({
      requestTimeout: time,
      partialFill: oneOf("top-up"),
      breaker: some({ cooldown: time, failures: count }),
    }),
    expect: some(expectations),
    expectEngine: some({ ...expectations, alerts: oneOf(["duplicate"]), breaker: oneOf(["open", "half-open"]) }),
    thresholds: some({ "ambiguityMs.p99": fc.oneof(time, some({ min: time }, "min")), submissions: range }),
    tolerate: oneOf(["duplicate-fill"]),
    maxExposure: fc.oneof(lots, some({ EURUSD: lots }, "EURUSD")),
  },
  "name",
  "signals",
  "symbols",
  "market",
);
