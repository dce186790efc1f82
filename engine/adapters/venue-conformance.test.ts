/** What the `Venue` port promises, held against every venue and every mounting of the gateway. */
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../../harness/run/real-time/loopback.ts";
import { until } from "../../harness/serve/testing/broker.ts";
import { GatewayHandler } from "../../simulator/gateway/handlers.ts";
import { gatewayListener } from "../../simulator/gateway/listener.ts";
import { served } from "../../simulator/gateway/testing/served.ts";
import { connectionVenue } from "../../simulator/venue.ts";
import { classifyAnswer } from "../policy/retry/classify.ts";
import { within } from "../ports/index.ts";
import { HttpVenue } from "./http-venue.ts";
import { systemClock } from "./system-clock.ts";

const ACCOUNT = { accountId: "1001", token: "token" };

const VENUES = {
  connectionVenue: ({ simulation }) => connectionVenue(simulation.connect(), ACCOUNT.accountId),
  "HttpVenue through msw"({ gateway }) {
    const baseUrl = "https://broker.invalid";
    const server = setupServer(
      new GatewayHandler([baseUrl], gateway),
      http.all("*", () => HttpResponse.error()),
    );
    server.listen();
    onTestFinished(() => server.close());
    return new HttpVenue({ baseUrl, ...ACCOUNT });
  },
  async "HttpVenue over a socket"({ gateway }) {
    const server = await listenOnLoopback({ port: 0, token: ACCOUNT.token, listener: gatewayListener(gateway) });
    onTestFinished(() => server.close());
    return new HttpVenue({ baseUrl: server.baseUrl, ...ACCOUNT });
  },
};

const BUY = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 };
const LIMIT = { ...BUY, type: "limit", price: 1.09 };

async function value(pending) {
  const answer = await pending;
  expect(answer).toMatchObject({ ok: true });
  return answer.value;
}

describe.each(Object.entries(VENUES))("%s", (_, connect) => {
  async function open(scenario = {}) {
    const broker = served(systemClock, scenario);
    onTestFinished(() => broker.simulation.end());
    const venue = await connect(broker);
    const events = (type) => broker.simulation.history.filter((event) => event.type === type);
    return { venue, events, trade: (request, options?) => value(venue.trade(request, options)) };
  }

  test("a buy leaves a position, an ended order and a deal, which carry its tags and agree", async () => {
    const { venue, trade } = await open();
    const tags = { magic: 7, comment: "né", clientId: "c1" };
    const { retcode, order, position } = await trade({ ...BUY, sl: 1.05, tp: 1.2, ...tags });
    const row = { symbol: "EURUSD", side: "buy", volume: 1, reason: "expert", ...tags };
    expect(retcode).toBe(10009);
    expect(await value(venue.positions())).toMatchObject([
      { ...row, ticket: position, identifier: order, openPrice: 1.1001, sl: 1.05, tp: 1.2 },
    ]);
    expect(await value(venue.orders())).toEqual([]);
    expect(await value(venue.historyOrders({}))).toMatchObject([
      { ...row, ticket: order, type: "market", state: "filled", remaining: 0, positionId: order },
    ]);
    expect(await value(venue.deals({}))).toMatchObject([{ ...row, order, entry: "in", price: 1.1001 }]);
  });

  test("every kind of request reaches the broker as it was made, with its key, actor and reason", async () => {
    const { trade, events } = await open();
    const requests = [
      { ...BUY, side: "sell", price: 1.1, deviationPoints: 3, filling: "ioc" },
      { ...LIMIT, type: "stop-limit", price: 1.12, stopLimit: 1.11, timeInForce: "day" },
      { action: "close", position: 5 },
      { action: "close", position: 5, volume: 0.3, comment: "c" },
      { action: "close-by", position: 5, by: 6 },
      { action: "close-symbol", symbol: "EURUSD" },
      { action: "modify-position", position: 5, sl: 1 },
      { action: "modify-order", order: 5, price: 1.08, tp: 1.2 },
      { action: "cancel", order: 5, magic: 3 },
    ];
    const options = { key: "s1:g2", actor: "trend", reason: "crossed over" };
    for (const request of requests) await trade(request, options);
    expect(events("request")).toMatchObject(requests.map(() => ({ options })));
    expect(events("request").map(({ body }) => body)).toEqual(requests);
  });

  test("a pending order is active until it is cancelled, and expires by the venue's own clock", async () => {
    const { venue, trade } = await open();
    const expiryTimeMs = (await value(venue.health())).serverTimeMs + 3_600_000;
    const { order } = await trade({ ...LIMIT, timeInForce: "specified", expiryTimeMs });
    expect(await value(venue.orders())).toMatchObject([
      { ticket: order, type: "limit", state: "placed", price: 1.09, remaining: 1, positionId: 0, expiryTimeMs },
    ]);
    await trade({ action: "cancel", order });
    expect(await value(venue.orders())).toEqual([]);
    expect(await value(venue.historyOrders({}))).toMatchObject([{ ticket: order, state: "cancelled", remaining: 1 }]);
  });

  test("a partial fill shows in the order's terminal record", async () => {
    const { venue, trade } = await open({ faults: [{ kind: "partial-fill", op: "open", fraction: 0.4 }] });
    expect((await trade({ ...BUY, filling: "ioc" })).retcode).toBe(10010);
    expect(await value(venue.historyOrders({}))).toMatchObject([{ volume: 1, remaining: 0.6 }]);
  });

  test("history is oldest first, paged, and filtered by order, position and a half-open span", async () => {
    const { venue, trade } = await open();
    const [first, second] = [await trade(BUY), await trade({ ...BUY, volume: 2 })];
    await trade({ action: "close", position: first.position, volume: 0.3 });
    const [, { timeMs }] = await value(venue.deals({}));
    for (const [query, volumes] of [
      [{}, [1, 2, 0.3]],
      [{ offset: 1, limit: 1 }, [2]],
      [{ offset: 3 }, []],
      [{ order: second.order }, [2]],
      [{ positionId: first.order }, [1, 0.3]],
      [{ fromTimeMs: timeMs }, [2, 0.3]],
      [{ toTimeMs: timeMs }, [1]],
      [{ fromTimeMs: timeMs, positionId: first.order }, [0.3]],
    ]) {
      for (const rows of [await value(venue.deals(query)), await value(venue.historyOrders(query))]) {
        expect([query, rows.map(({ volume }) => volume)]).toEqual([query, volumes]);
      }
    }
    expect(await value(venue.positions({ offset: 1 }))).toMatchObject([{ volume: 2 }]);
  });

  test("prices, symbols, the account and health are read, and an unknown symbol is a 404", async () => {
    const { venue } = await open({ venue: { account: "netting", execution: "instant" } });
    expect(await value(venue.quote("EURUSD"))).toMatchObject({ symbol: "EURUSD", bid: 1.1, ask: 1.1001 });
    expect(await value(venue.symbol("EURUSD"))).toMatchObject({ digits: 5, volumeStep: 0.01, execution: "instant" });
    expect(await value(venue.account())).toMatchObject({ id: venue.accountId, mode: "netting" });
    expect(await value(venue.health())).toMatchObject({ healthy: true });
    expect(await venue.quote("A/B?")).toMatchObject({ ok: false, failure: { kind: "http", status: 404 } });
  });

  test("a keyed venue replays a key, and refuses it with another body", async () => {
    const { venue, trade, events } = await open({ venue: { idempotency: "keyed" } });
    const first = await trade(BUY, { key: "ключ" });
    expect([first.outcome, first.replayed]).toEqual(["applied", undefined]);
    expect(await trade(BUY, { key: "ключ" })).toMatchObject({ order: first.order, replayed: true });
    expect(await venue.trade(LIMIT, { key: "ключ" })).toMatchObject({
      failure: { status: 409, error: "idempotency_conflict" },
    });
    expect(events("deal")).toHaveLength(1);
  });

  test.each([
    [{ kind: "lost-response", as: "reset" }, { failure: { kind: "reset" } }, 1],
    [{ kind: "lost-response", as: "garbled" }, { failure: { kind: "garbled" } }, 1],
    [{ kind: "http-error", status: 502, executes: true }, { failure: { kind: "http", status: 502 } }, 1],
    [{ kind: "timeout", executes: true }, { value: { retcode: 10012 } }, 1],
    [{ kind: "rate-limit", retryAfter: "2s" }, { failure: { status: 429, retryAfterMs: 2000 } }, 0],
    [{ kind: "retcode", code: 10019 }, { value: { retcode: 10019 } }, 0],
  ])("%j resolves as %j, and is sent once", async (fault, answer, fills) => {
    const { venue, events } = await open({ faults: [{ op: "open", ...fault }] });
    expect(await venue.trade(BUY)).toMatchObject(answer);
    expect([events("request").length, events("deal").length]).toEqual([1, fills]);
  });

  test("a refused connection is a certain no", async () => {
    const { venue } = await open({ faults: [{ kind: "refused", op: "open" }] });
    expect(classifyAnswer(await venue.trade(BUY))).toBe("retry");
  });

  test("silence is left for the caller to bound", async () => {
    const { venue, events } = await open({ faults: [{ kind: "lost-response", op: "open" }] });
    const call = venue.trade(BUY);
    await until(() => events("deal").length === 1);
    expect(await within(systemClock, 50, call)).toEqual({ ok: false, failure: { kind: "timeout" } });
  });

  test("a failed read is a failure, never an empty list", async () => {
    const { venue } = await open({ faults: [{ kind: "failed-read", every: 1 }] });
    const answers = await Promise.all([venue.positions(), venue.orders(), venue.historyOrders({}), venue.deals({})]);
    expect(answers.map(({ ok }) => ok)).toEqual([false, false, false, false]);
  });

  test("a subscriber hears the records that the lists show, until it leaves", async () => {
    const { venue, trade } = await open();
    const [leaver, stayer] = [[], []];
    const leave = venue.subscribe((event) => leaver.push(event));
    onTestFinished(venue.subscribe((event) => stayer.push(event)));
    const dealOf = (heard, order) => heard.find(({ deal }) => deal?.order === order);
    // A subscription takes a moment to begin, and nothing says when it has.
    await until(async () => (await trade(BUY)) && leaver.length > 0 && stayer.length > 0);
    const { order } = await trade(BUY);
    const { deal } = await until(() => dealOf(leaver, order));
    expect([deal]).toEqual(await value(venue.deals({ order })));
    await until(() => leaver.some((event) => event.order?.ticket === order && event.order.state === "filled"));
    leave();
    const later = await trade(BUY);
    await until(() => dealOf(stayer, later.order));
    expect(dealOf(leaver, later.order)).toBeUndefined();
  });
});
