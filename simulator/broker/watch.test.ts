import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HOUR_MS, NOON_MS, openBroker, path } from "./testing/open-broker.ts";

describe("triggers", () => {
  const swing = path([1000, 1.1009], [2000, 1.101], [3000, 1.099], [4000, 1.0989]);

  it.each([
    ["buy", "stop", 1.101, 1000],
    ["sell", "limit", 1.101, 2000],
    ["sell", "stop", 1.099, 3000],
    ["buy", "limit", 1.099, 4000],
  ])("fill a %s %s at %f when its own side of the quote gets there", (side, type, price, at) => {
    const { buy, wait, deals } = openBroker({ eurusd: { path: swing } });
    buy(1, { side, type, price });
    wait(9000);
    expect(deals()).toMatchObject([{ at, price }]);
  });

  it("turn a stop-limit into a limit", () => {
    const { buy, wait, deals } = openBroker({ eurusd: { path: swing } });
    buy(1, { type: "stop-limit", price: 1.101, stopLimit: 1.099 });
    wait(9000);
    expect(deals()).toMatchObject([{ at: 4000, price: 1.099 }]);
  });

  it("follow a modified order", () => {
    const { sell, send, wait, deals } = openBroker({ eurusd: { path: swing } });
    const { order } = sell(1, { type: "stop", price: 1.099 });
    send({ action: "modify-order", order, price: 1.0989 });
    wait(9000);
    expect(deals()).toMatchObject([{ at: 4000 }]);
  });

  it("close at a take-profit, and past a stop-loss after a gap, with the broker's comment", () => {
    const { buy, broker, wait, deals } = openBroker({ eurusd: { path: swing } });
    buy(1, { tp: 1.101, comment: "mine" });
    buy(1, { sl: 1.098, comment: "mine" });
    wait(9000);
    broker.gap(-190);
    expect(deals().slice(2)).toMatchObject([
      { at: 2000, reason: "tp", comment: "[tp 1.10100]", profit: 90 },
      { at: 9000, reason: "sl", comment: "[sl 1.09800]", price: 1.097, profit: -310 },
    ]);
  });

  it("hit a sell's stop when only the spread widens", () => {
    const { sell, broker, deals } = openBroker();
    sell(1, { sl: 1.1005 });
    broker.widenSpread(50, 1000);
    expect(deals()[1]).toMatchObject({ reason: "sl", price: 1.1005 });
  });

  it("wait out the weekend", () => {
    const { sell, wait, deals } = openBroker({ eurusd: { path: path([70 * HOUR_MS, 1.09]) } });
    sell(1, { type: "stop", price: 1.099 });
    wait(200 * HOUR_MS);
    expect(deals()).toMatchObject([{ at: 108 * HOUR_MS, price: 1.09 }]);
  });

  it("fire ahead of a request that arrives in the same millisecond", () => {
    const { sell, send, clock, wait } = openBroker({ eurusd: { path: swing } });
    let retcode = 0;
    clock.after(3000, () => {
      retcode = send({ action: "cancel", order }).retcode;
    });
    const { order } = sell(1, { type: "stop", price: 1.099 });
    wait(9000);
    expect(retcode).toBe(10013);
  });

  it("fire at the very tick that a look at every tick would find", () => {
    const check = (seed, points) => {
      const { sell, wait, deals, broker } = openBroker({ seed, eurusd: { volatilityPoints: 30 } });
      const price = (110_000 - points) / 1e5;
      sell(1, { type: "stop", price });
      wait(HOUR_MS / 2);
      const first = broker.ticks({ symbol: "EURUSD", fromTimeMs: NOON_MS }).find((tick) => tick.bid <= price);
      expect(deals()[0]?.timeMs).toBe(first?.timeMs);
    };
    fc.assert(fc.property(fc.string(), fc.integer({ min: 10, max: 200 }), check), { seed: 1, numRuns: 40 });
  });

  it("cost a handful of wakes over a quiet month", () => {
    const { buy, wait, rows } = openBroker({ eurusd: { volatilityPoints: 3 } });
    buy(1, { sl: 1.085, tp: 1.115 });
    buy(1, { type: "limit", price: 1.085 });
    expect(wait(30 * 24 * HOUR_MS)).toBeLessThan(10);
    expect(rows("orders")).toHaveLength(1);
  });

  it("stop once the broker is disposed of", () => {
    const { sell, broker, clock } = openBroker({ eurusd: { path: swing } });
    sell(1, { type: "stop", price: 1.099 });
    broker.dispose();
    expect(clock.nextAt()).toBeUndefined();
  });
});

it.each([
  [{ expiryTimeMs: NOON_MS + 5000 }, 5000],
  [{ timeInForce: "day" }, 12 * HOUR_MS],
  [{ timeInForce: "specified-day", expiryTimeMs: NOON_MS + 13 * HOUR_MS }, 36 * HOUR_MS],
])("an order with %j expires after %i ms", (terms, afterMs) => {
  const { buy, wait, rows } = openBroker();
  buy(1, { type: "limit", price: 1.09, ...terms });
  wait(48 * HOUR_MS);
  expect(rows("history-orders")).toMatchObject([{ state: "expired", doneTimeMs: NOON_MS + afterMs }]);
});

describe("money", () => {
  it.each([
    ["EURUSD", 1100.1, -10],
    ["USDJPY", 1000, -8],
    ["XAUUSD", 2400.25, -25],
    ["BTCUSD", 600.15, -15],
  ])("a lot of %s takes %f of margin and starts at %f", (symbol, margin, profit) => {
    const { buy, broker } = openBroker({ venue: { balance: 10_000 } });
    buy(1, { symbol });
    expect(broker.account()).toMatchObject({ balance: 10_000, margin, equity: 10_000 + profit });
  });

  it("is converted through the dollar when no symbol quotes the pair", () => {
    const { buy, send, deals } = openBroker({ venue: { currency: "EUR" } });
    send({ action: "close", position: buy(11, { symbol: "USDJPY" }).position });
    // 13,200 yen are 88 dollars at 150, and 80 euros at 1.1.
    expect(deals()[1].profit).toBe(-80);
  });

  it("refuses what free margin cannot cover, but not a hedge", () => {
    const { buy, sell } = openBroker({ venue: { balance: 2000 } });
    expect([buy(1), buy(1), sell(1)].map((result) => result.retcode)).toEqual([10009, 10019, 10009]);
  });

  it("rejects a pending order that cannot be afforded when it triggers", () => {
    const { buy, broker, news } = openBroker({ venue: { balance: 2000 } });
    buy(2, { type: "limit", price: 1.099 });
    broker.gap(-200);
    expect(news.at(-1)).toMatchObject({ retcode: 10019, order: { state: "rejected" } });
  });

  it("stops out the worst position first, and no more than it must", () => {
    // Margin is 2,200.20 + 1,100.10, so the level is 1,650.15. Equity is 1,670 at 1.089 and 1,640 at 1.0889.
    const eurusd = { path: path([1000, 1.089], [2000, 1.0889]) };
    const { buy, wait, deals, rows } = openBroker({ venue: { balance: 5000 }, eurusd });
    buy(1);
    buy(2);
    wait(9000);
    expect(deals().slice(2)).toMatchObject([{ at: 2000, reason: "stop-out", volume: 2, profit: -2240 }]);
    expect(rows("positions")).toMatchObject([{ volume: 1 }]);
  });

  it("never sleeps through a stop-out", () => {
    const stopOuts = (seed, nudge) => {
      const lively = { volatilityPoints: 400 };
      const desk = openBroker({
        seed,
        venue: { balance: 2400, currency: "GBP" },
        eurusd: lively,
        symbols: { USDJPY: lively, GBPUSD: lively },
      });
      desk.buy(1.5);
      desk.sell(1.2, { symbol: "USDJPY" });
      for (let tick = 0; tick < 3600; tick++) {
        desk.wait(500);
        if (nudge) desk.send({ action: "cancel", order: 0 });
      }
      return desk.deals().slice(2);
    };
    const runs = ["a", "b", "c", "d", "e", "f", "g", "h"].map((seed) => [stopOuts(seed, false), stopOuts(seed, true)]);
    for (const [asleep, awake] of runs) expect(asleep).toEqual(awake);
    expect(runs.flat(2).length).toBeGreaterThan(0);
  });
});
