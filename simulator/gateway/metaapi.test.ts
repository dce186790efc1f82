import { describe, expect, test } from "vitest";
import { DEFAULT_START_MS } from "../defaults.ts";
import { VirtualClock } from "../virtual-clock.ts";
import { BUY, HEADERS, PREFIX, served } from "./testing/served.ts";

const METAAPI = { venue: { gateway: "metaapi" } };
const ALL_TIME = "time/2025-01-01T00:00:00Z/2026-01-01T00:00:00Z";

function open(scenario = {}, origin = "https://broker.invalid", prefix = PREFIX) {
  const clock = new VirtualClock(DEFAULT_START_MS);
  const { gateway } = served(clock, scenario);
  async function until(pending) {
    let isOver = false;
    void pending.finally(() => (isOver = true));
    for (await new Promise(setImmediate); !isOver; await new Promise(setImmediate)) clock.step();
    return pending;
  }
  async function call(path, body?) {
    const init = { headers: HEADERS, ...(body && { method: "POST", body: JSON.stringify(body) }) };
    const response = await until(gateway(new Request(origin + prefix + path, init)));
    return { status: response.status, body: await response.json().catch(() => undefined) };
  }
  return {
    call,
    get: async (path) => (await call(path)).body,
    trade: async (fields) =>
      (await call("/trade", fields.actionType?.includes("MODIFY") ? fields : { ...BUY, ...fields })).body,
    pass: (delayMs) => until(new Promise((resolve) => clock.after(delayMs, resolve))),
  };
}

describe("as MetaApi", () => {
  test.each(["/health", "/snapshot", "/events", "/history-orders", "/history-deals"])(
    "there is no %s",
    async (path) => {
      expect(await open(METAAPI).call(path)).toMatchObject({
        status: 404,
        body: { message: expect.stringContaining("MetaApi does not have it") },
      });
    },
  );

  test("positions come whole, and only history by time has pages or filters", async () => {
    const { get, call, trade } = open({ ...METAAPI, faults: [{ kind: "short-page" }] });
    for (const volume of [1, 2, 3]) await trade({ volume });
    expect((await get("/positions?offset=2&limit=1")).map(({ volume }) => volume)).toEqual([1, 2, 3]);
    expect(await get(`/history-deals/${ALL_TIME}?offset=1`)).toMatchObject([{ volume: 2 }]);
    expect((await call(`/history-deals/${ALL_TIME}?orderId=1`)).status).toBe(400);
  });

  test("a deal is found by its own ticket, and not by its order's", async () => {
    const { get, trade } = open(METAAPI);
    const { orderId } = await trade({});
    const [deal] = await get(`/history-deals/${ALL_TIME}`);
    expect([await get(`/history-deals/ticket/${deal.id}`), await get(`/history-deals/ticket/${orderId}`)]).toEqual([
      [deal],
      [],
    ]);
  });

  test.each([
    [{ clientId: "s1" }, 400],
    [{ clientId: "TE_EURUSD_s1", comment: "x".repeat(14) }, 200],
    [{ clientId: "TE_EURUSD_s1", comment: "x".repeat(15) }, 400],
  ])("the tags %j get %i", async (tags, status) => {
    expect((await open(METAAPI).call("/trade", { ...BUY, ...tags })).status).toBe(status);
  });

  test("records have its fields and none of ours", async () => {
    const { get, trade } = open({ venue: { gateway: "metaapi", execution: "instant" } });
    const { positionId } = await trade({});
    await trade({ actionType: "POSITION_PARTIAL", positionId, volume: 0.4 });
    const [position] = await get("/positions");
    // The spread of 10 points costs a dollar a point for each lot.
    expect(position).toMatchObject({
      swap: 0,
      commission: 0,
      currentTickValue: 1,
      realizedProfit: -4,
      unrealizedProfit: -6,
      profit: -10,
    });
    expect(position).not.toHaveProperty("identifier");
    expect((await get(`/history-orders/${ALL_TIME}`))[0]).not.toHaveProperty("side");
    expect(await get("/server-time")).not.toHaveProperty("healthy");
    expect((await get("/account-information")).login).toBe(1001);
    expect((await get("/symbols/EURUSD/specification")).fillingModes).toContain("SYMBOL_FILLING_RETURN");
  });

  test("while the terminal is disconnected a trade gets -10, and a read a 504 in JSON", async () => {
    const { call, trade } = open({ ...METAAPI, faults: [{ kind: "disconnect", at: "0s" }] });
    expect(await trade({})).toMatchObject({ numericCode: -10, stringCode: "TRADE_RETCODE_DISCONNECTED_BEFORE_TRADE" });
    for (const path of ["/positions", "/server-time"])
      expect(await call(path)).toMatchObject({ status: 504, body: { error: "TimeoutError" } });
    expect((await call("")).body).toMatchObject({ state: "DEPLOYED", connectionStatus: "DISCONNECTED_FROM_BROKER" });
  });

  test("its own hosts get it unasked, with any account id", async () => {
    const { call } = open({}, "https://mt-client-api-v1.london.agiliumtrade.ai", "/users/current/accounts/865d-3a4d");
    expect([
      (await call("/positions")).status,
      (await call("/health")).status,
      (await call("/deploy", {})).status,
    ]).toEqual([200, 404, 204]);
  });

  test("a scenario cannot give it keys", () => {
    expect(() => open({ venue: { gateway: "metaapi", idempotency: "keyed" } })).toThrow(
      "MetaApi has no idempotency keys",
    );
  });
});

describe.each([["fillproof"], ["metaapi"]])("on the %s gateway", (gateway) => {
  const venue = { gateway, balance: 100_000 };

  test("there are ticks, candles, a book and margins", async () => {
    const { get, call } = open({ venue });
    expect(await get("/symbols/EURUSD/current-tick")).toMatchObject({ bid: 1.1, ask: 1.1001 });
    expect(await get("/symbols/USDJPY/current-price")).toMatchObject({ lossTickValue: expect.closeTo(100 / 150, 2) });
    expect(await get("/symbols/EURUSD/current-candles/15m")).toMatchObject({
      time: "2025-01-15T10:00:00.000Z",
      close: 1.1,
    });
    const past = await get(
      "/historical-market-data/symbols/EURUSD/timeframes/1h/candles?startTime=2025-01-15T08:00:00Z&limit=2",
    );
    expect(past.map(({ time }) => time)).toEqual(["2025-01-15T07:00:00.000Z", "2025-01-15T08:00:00.000Z"]);
    expect((await call("/symbols/EURUSD/current-candles/7m")).status).toBe(400);
    expect((await get("/symbols/EURUSD/current-book")).book).toMatchObject([
      { type: "BOOK_TYPE_SELL", price: 1.1001 },
      { type: "BOOK_TYPE_BUY", price: 1.1 },
    ]);
    const order = { symbol: "USDJPY", type: "ORDER_TYPE_BUY", volume: 2, openPrice: 150 };
    expect((await call("/calculate-margin", order)).body).toEqual({ margin: 2000 });
  });

  test.each([
    ["RELATIVE_PRICE", 0.002],
    ["RELATIVE_POINTS", 200],
    ["RELATIVE_PIPS", 20],
    ["RELATIVE_CURRENCY", 200],
    ["RELATIVE_BALANCE_PERCENTAGE", 0.2],
  ])("stops in %s are measured from the opening price", async (units, distance) => {
    const { get, trade } = open({ venue });
    const stops = { stopLoss: distance, takeProfit: distance, stopLossUnits: units, takeProfitUnits: units };
    await trade(stops);
    await trade({ ...stops, actionType: "ORDER_TYPE_SELL_LIMIT", openPrice: 1.12 });
    expect(await get("/positions")).toMatchObject([{ stopLoss: 1.0981, takeProfit: 1.1021 }]);
    // The first order's spread has not been paid out of the balance.
    expect(await get("/orders")).toMatchObject([{ stopLoss: 1.122, takeProfit: 1.118 }]);
  });

  test.each([
    ["OPEN_PRICE", 1.0991],
    ["CURRENT_PRICE", 1.099],
    ["STOP_PRICE", 1.089],
  ])("a modify measures from the %s", async (stopPriceBase, stopLoss) => {
    const { get, trade } = open({ venue });
    const { positionId } = await trade({ stopLoss: 1.09 });
    await trade({
      actionType: "POSITION_MODIFY",
      positionId,
      stopLoss: 100,
      stopLossUnits: "RELATIVE_POINTS",
      stopPriceBase,
    });
    expect(await get("/positions")).toMatchObject([{ stopLoss }]);
  });

  test("a stop-limit order's limit price can be moved", async () => {
    const { get, trade } = open({ venue });
    const { orderId } = await trade({ actionType: "ORDER_TYPE_BUY_STOP_LIMIT", openPrice: 1.12, stopLimitPrice: 1.11 });
    await trade({ actionType: "ORDER_MODIFY", orderId, openPrice: 1.12, stopLimitPrice: 1.115 });
    expect(await get("/orders")).toMatchObject([{ openPrice: 1.12, stopLimitPrice: 1.115 }]);
  });

  const path = [1.1, 1.103, 1.102, 1.106, 1.1].map((bid, at) => ({ at: `${at * 10}s`, bid }));

  test.each([
    [{ distance: { distance: 200, units: "RELATIVE_POINTS" } }, [1.098, 1.101, 1.101, 1.104, undefined]],
    [{ threshold: { thresholds: [{ threshold: 1.105, stopLoss: 1.102 }] } }, [1.09, 1.09, 1.09, 1.102, undefined]],
  ])("the trailing stop %j follows the price, never back, until it is hit", async (trailingStopLoss, expected) => {
    const { get, trade, pass } = open({ venue, market: { EURUSD: { path } } });
    await trade({ stopLoss: 1.09, trailingStopLoss });
    const stops = [];
    for (const _ of path) {
      stops.push((await get("/positions"))[0]?.stopLoss);
      await pass(10_000);
    }
    expect(stops).toEqual(expected);
  });
});
