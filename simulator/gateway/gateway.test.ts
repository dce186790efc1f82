import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { describe, expect, test } from "vitest";
import { VirtualClock } from "../virtual-clock.ts";
import { ROUTES } from "./routes.ts";
import { BUY, HEADERS, PREFIX, served } from "./testing/served.ts";

const LIMIT = { ...BUY, actionType: "ORDER_TYPE_BUY_LIMIT", openPrice: 1.09 };

function client(scenario = {}) {
  const clock = new VirtualClock();
  const { simulation, gateway } = served(clock, scenario);
  /** Gives "silence" if the broker comes to rest with no answer. */
  async function send(path, init = {}) {
    const url = `https://broker.invalid${path.startsWith("//") ? path.slice(1) : PREFIX + path}`;
    let settled = false;
    const pending = gateway(new Request(url, { ...init, headers: { ...HEADERS, ...init.headers } }));
    Promise.allSettled([pending]).then(() => (settled = true));
    do await setImmediate();
    while (!settled && clock.step());
    return settled ? pending : "silence";
  }
  const post = (body, headers) => send("/trade", { method: "POST", body: JSON.stringify(body), headers });
  return {
    send,
    post,
    trade: async (body, headers) => (await post(body, headers)).json(),
    get: async (path) => (await send(path)).json(),
    requests: () => simulation.history.filter(({ type }) => type === "request"),
  };
}

describe("trading", () => {
  test("a buy answers with tickets and no volume, and shows in the lists", async () => {
    const { trade, get } = client();
    const reply = await trade({ ...BUY, stopLoss: 1.09, takeProfit: null, magic: 7, clientId: "s1" });
    const { orderId, positionId } = reply;
    expect(reply).toEqual({
      numericCode: 10009,
      stringCode: "TRADE_RETCODE_DONE",
      message: expect.any(String),
      orderId,
      positionId,
    });
    expect(orderId).toMatch(/^\d+$/);
    const shared = {
      symbol: "EURUSD",
      volume: 1,
      magic: 7,
      clientId: "s1",
      time: "2025-01-15T10:00:00.005Z",
      brokerTime: "2025-01-15 12:00:00.005",
    };
    // Bought at the ask and valued at the bid: 10 points on 100,000 units.
    const position = {
      ...shared,
      id: positionId,
      type: "POSITION_TYPE_BUY",
      openPrice: 1.1001,
      stopLoss: 1.09,
      profit: -10,
    };
    expect(await get("/positions")).toMatchObject([position]);
    expect(await get(`/positions/${positionId}`)).toMatchObject(position);
    expect(await get(`/history-orders/ticket/${orderId}`)).toMatchObject([
      {
        ...shared,
        id: orderId,
        type: "ORDER_TYPE_BUY",
        state: "ORDER_STATE_FILLED",
        currentVolume: 0,
        doneTime: shared.time,
      },
    ]);
    expect(await get(`/history-deals/position/${positionId}`)).toMatchObject([
      {
        ...shared,
        orderId,
        type: "DEAL_TYPE_BUY",
        entryType: "DEAL_ENTRY_IN",
        price: 1.1001,
        reason: "DEAL_REASON_EXPERT",
      },
    ]);
    expect(await get("/snapshot")).toMatchObject({
      healthy: true,
      positions: [position],
      orders: [],
      account: { login: "1001" },
    });
  });

  test("a broker's refusal is a 200", async () => {
    const response = await client().post({ ...BUY, volume: 0.001 });
    expect([response.status, (await response.json()).stringCode]).toEqual([200, "TRADE_RETCODE_INVALID_VOLUME"]);
  });

  test("a requote carries the new prices", async () => {
    const reply = await client({ faults: [{ kind: "requote" }] }).trade(BUY);
    expect(reply).toMatchObject({ numericCode: 10004, bid: expect.any(Number), ask: expect.any(Number) });
  });

  test("a pending order is listed until it is cancelled, in MT5's spelling", async () => {
    const { trade, get, send } = client();
    const expiration = { type: "ORDER_TIME_SPECIFIED", time: "2025-01-16T00:00:00.000Z" };
    const { orderId } = await trade({ ...LIMIT, expiration });
    expect(await get(`/orders/${orderId}`)).toMatchObject({
      type: LIMIT.actionType,
      currentVolume: 1,
      expirationTime: expiration.time,
    });
    await trade({ actionType: "ORDER_CANCEL", orderId });
    expect((await send(`/orders/${orderId}`)).status).toBe(404);
    expect(await get("/history-orders")).toMatchObject([{ id: orderId, state: "ORDER_STATE_CANCELED" }]);
  });

  const open = { action: "open", symbol: "EURUSD", volume: 1 };
  test.each([
    [
      { ...BUY, actionType: "ORDER_TYPE_SELL", slippage: 5, openPrice: 1.1 },
      { ...open, side: "sell", type: "market", price: 1.1, deviationPoints: 5 },
    ],
    [
      { ...LIMIT, actionType: "ORDER_TYPE_SELL_STOP", takeProfit: 1 },
      { ...open, side: "sell", type: "stop", price: 1.09, tp: 1 },
    ],
    [
      { ...LIMIT, actionType: "ORDER_TYPE_BUY_STOP_LIMIT", stopLimitPrice: 1.08 },
      { ...open, side: "buy", type: "stop-limit", price: 1.09, stopLimit: 1.08 },
    ],
    [
      { ...BUY, fillingModes: ["ORDER_FILLING_RETURN", "ORDER_FILLING_IOC"] },
      { ...open, side: "buy", type: "market", filling: "ioc" },
    ],
    [
      { actionType: "POSITION_MODIFY", positionId: "5", stopLoss: 1 },
      { action: "modify-position", position: 5, sl: 1 },
    ],
    [
      { actionType: "POSITION_PARTIAL", positionId: 5, volume: 0.4 },
      { action: "close", position: 5, volume: 0.4 },
    ],
    [
      { actionType: "POSITION_CLOSE_ID", positionId: "5", comment: "c", symbol: "EURUSD", volume: 0 },
      { action: "close", position: 5, comment: "c" },
    ],
    [
      { actionType: "POSITION_CLOSE_BY", positionId: "5", closeByPositionId: "6" },
      { action: "close-by", position: 5, by: 6 },
    ],
    [
      { actionType: "POSITIONS_CLOSE_SYMBOL", symbol: "EURUSD" },
      { action: "close-symbol", symbol: "EURUSD" },
    ],
    [
      { actionType: "ORDER_MODIFY", orderId: "5", openPrice: 1.08 },
      { action: "modify-order", order: 5, price: 1.08 },
    ],
  ])("%j is sent as it should be", async (body, sent) => {
    const { post, requests } = client();
    await post(body);
    expect(requests()[0].body).toStrictEqual(sent);
  });

  test("a keyed gateway replays a key, refuses another body, and logs who asked", async () => {
    const { post, requests } = client({ venue: { idempotency: "keyed" } });
    const headers = { "Idempotency-Key": "k", "X-Actor": "desk", "X-Reason": "entry" };
    const [first, second, other] = [await post(BUY, headers), await post(BUY, headers), await post(LIMIT, headers)];
    expect([first, second].map((response) => response.headers.get("idempotent-replayed"))).toEqual([null, "true"]);
    expect(await second.json()).toEqual({ ...(await first.json()), outcome: "applied" });
    expect([other.status, (await other.json()).error]).toEqual([409, "idempotency_conflict"]);
    expect(requests()[0].options).toEqual({ key: "k", actor: "desk", reason: "entry" });
  });
});

describe("reading", () => {
  test.each(["/positions", "/orders", "/history-orders", "/history-deals"])("%s is paged", async (path) => {
    const { trade, get } = client();
    for (const volume of [1, 2, 3]) for (const order of [BUY, LIMIT]) await trade({ ...order, volume });
    const volumes = async (query) => (await get(path + query)).map(({ volume }) => volume);
    expect([await volumes(""), await volumes("?offset=1&limit=1"), await volumes("?offset=3")]).toEqual([
      [1, 2, 3],
      [2],
      [],
    ]);
  });

  test("a short page does not hide a row that is asked for by id", async () => {
    const { trade, get } = client({ faults: [{ kind: "short-page", size: 1, every: 1 }] });
    await trade(BUY);
    const { positionId } = await trade(BUY);
    expect((await get(`/positions/${positionId}`)).id).toBe(positionId);
  });

  test.each([
    ["2025-01-15T10:00:00.005Z/2025-01-15T10:00:00.006Z", 1],
    ["2025-01-15T09:00:00Z/2025-01-15T10:00:00.005Z", 0],
    ["2025-01-15T12%3A00%3A00%2B02%3A00/2025-01-16", 1],
    ["2025-01-15T10:00/2025-01-15T10:01", 1],
    ["2025-01-15T12:00/2025-01-15T12:01", 0],
  ])("history from %s, in UTC with the end left out, holds %d", async (span, count) => {
    const { trade, get } = client();
    await trade(BUY);
    expect(await get(`/history-deals/time/${span}`)).toHaveLength(count);
    expect(await get(`/history-orders/time/${span}`)).toHaveLength(count);
  });

  test("symbols, prices, the account and the time", async () => {
    const { get, send } = client({ venue: { account: "netting" } });
    expect(await get("/server-time")).toEqual({
      healthy: true,
      time: "2025-01-15T10:00:00.005Z",
      brokerTime: "2025-01-15 12:00:00.005",
    });
    expect(await get("/symbols")).toContain("XAUUSD");
    expect(await get("/symbols/EURUSD/current-price?keepSubscription=true")).toMatchObject({ bid: 1.1, ask: 1.1001 });
    expect(await get("/symbols/USDJPY/specification")).toMatchObject({
      digits: 3,
      point: 0.001,
      minVolume: 0.01,
      executionMode: "SYMBOL_TRADE_EXECUTION_MARKET",
    });
    expect(await get("/account-information")).toMatchObject({
      currency: "USD",
      marginMode: "ACCOUNT_MARGIN_MODE_RETAIL_NETTING",
    });
    expect((await send("/symbols/NOPE/specification")).status).toBe(404);
  });

  test("events stream as server-sent events", async () => {
    const { send, trade, get } = client();
    const response = await send("/events");
    const { orderId } = await trade(BUY);
    const [deal] = await get("/history-deals");
    const seen = [];
    const parser = createParser({ onEvent: ({ event, data }) => seen.push([event, JSON.parse(data)]) });
    for await (const chunk of response.body) {
      parser.feed(new TextDecoder().decode(chunk));
      if (seen.some(([, { state }]) => state === "ORDER_STATE_FILLED") && seen.some(([event]) => event === "deal"))
        break;
    }
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    expect(seen).toContainEqual(["deal", deal]);
    expect(seen).toContainEqual(["order", expect.objectContaining({ id: orderId })]);
  });
});

describe("failures", () => {
  const meeting = (fault) => client({ faults: [{ op: "open", ...fault }] }).post(BUY);

  test("refused and reset reject, silence never settles, and a garbled body fails part of the way", async () => {
    await expect(meeting({ kind: "refused" })).rejects.toMatchObject({ code: "ECONNREFUSED" });
    await expect(meeting({ kind: "lost-response", as: "reset" })).rejects.toMatchObject({ code: "ECONNRESET" });
    expect(await meeting({ kind: "lost-response" })).toBe("silence");
    await expect((await meeting({ kind: "lost-response", as: "garbled" })).text()).rejects.toMatchObject({
      code: "ECONNRESET",
    });
  });

  test("a wait is given in whole seconds, rounded up, and as a date", async () => {
    const response = await meeting({ kind: "http-error", status: 429, retryAfter: "1200ms" });
    expect(response.headers.get("retry-after")).toBe("2");
    expect(await response.json()).toMatchObject({
      error: "TooManyRequestsError",
      metadata: { recommendedRetryTime: "2025-01-15T10:00:01.210Z" },
    });
  });

  test("a proxy's error is HTML", async () => {
    expect(await (await meeting({ kind: "http-error", status: 502 })).text()).toMatch(/^<html>.*502 Bad Gateway/);
  });

  const posting = (body) => [
    "/trade",
    { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) },
  ];
  test.each([
    [401, "auth-token", "/positions", { headers: { "auth-token": "wrong" } }],
    [404, "no account 7", "//users/current/accounts/7/positions", {}],
    [404, "GET /orders.json is not simulated", "//orders.json", {}],
    [404, "POST /undeploy is not simulated", "/undeploy", { method: "POST" }],
    [404, "GET /trade is not simulated", "/trade", {}],
    [400, "parameter symbol is not simulated", "/positions?symbol=EURUSD", {}],
    [400, "limit must be from 1 to 1000", "/orders?limit=1001", {}],
    [400, "offset must be a whole number", "/orders?offset=-1", {}],
    [400, "The start must be an ISO time", "/history-deals/time/1736935200/now", {}],
    [400, "percent-encoded", "/symbols/%E0/specification", {}],
    [400, "field stopLos is not simulated", ...posting({ ...BUY, stopLos: 1 })],
    [400, "stopLossUnits: ", ...posting({ ...BUY, stopLossUnits: "PIPS" })],
    [400, "actionType: ", ...posting({ ...BUY, actionType: "BUY" })],
    [400, "volume: ", ...posting({ ...BUY, volume: "1" })],
    [400, "orderId: expected a ticket", ...posting({ actionType: "ORDER_CANCEL", orderId: "undefined" })],
    [400, "ORDER_TYPE_BUY_LIMIT needs the field openPrice", ...posting({ ...LIMIT, openPrice: null })],
    [400, "needs the field actionType", ...posting({})],
    [400, "positionId is not simulated with ORDER_TYPE_BUY", ...posting({ ...BUY, positionId: "5" })],
    [400, "stopLimitPrice is not simulated with ORDER_TYPE_BUY_LIMIT", ...posting({ ...LIMIT, stopLimitPrice: 1 })],
    [400, "volume is not simulated with", ...posting({ actionType: "POSITION_CLOSE_ID", positionId: 5, volume: 1 })],
    [400, "volume is not simulated with", ...posting({ ...LIMIT, actionType: "ORDER_MODIFY", orderId: 5 })],
    [400, "The end must be an ISO time", "/history-deals/time/2025-02-28/2025-02-31", {}],
    [404, "no symbol GOLD", "/symbols/GOLD/current-price", {}],
    [400, "not JSON", ...posting("symbol=EURUSD")],
    [400, "The body: ", ...posting("null")],
  ])("%d: %s", async (status, message, path, init) => {
    const { send, requests } = client();
    const response = await send(path, init);
    const error = { 400: "ValidationError", 401: "UnauthorizedError", 404: "NotFoundError" }[status];
    expect([response.status, await response.json()]).toEqual([
      status,
      { id: status, error, message: expect.stringContaining(message) },
    ]);
    expect(requests()).toEqual([]);
  });
});

test("the reference page lists every route", () => {
  const page = readFileSync(new URL("../../docs/gateway.md", import.meta.url), "utf8");
  expect(ROUTES.map(({ method, path }) => `\`${method} ${path}\``).filter((route) => !page.includes(route))).toEqual(
    [],
  );
});
