import { expect, it } from "vitest";
import { NOON_MS, openBroker } from "../testing/open-broker.ts";

// EURUSD stands at 1.10000/1.10010 with a stops level of 10 points.
it.each(
  [
    [10013, { symbol: "NOPE" }],
    [10013, { symbol: "constructor" }],
    [10014, { volume: 0 }],
    [10014, { volume: Number.NaN }],
    [10014, { volume: 0.015 }],
    [10014, { volume: 100.01 }],
    [10014, { symbol: "BTCUSD", volume: 0.09 }],
    [10009, { volume: 0.1 + 0.2 }],
    [10030, { filling: "return" }],
    [10030, { filling: "boc" }],
    [10030, { filling: "fok" }, { fillings: ["ioc"] }],
    [10009, { filling: "fok" }, { fillings: [], execution: "instant" }],
    [10009, { type: "limit", price: 1.099, filling: "return" }],
    [10015, { type: "limit", price: 1.2, filling: "boc" }, { fillings: ["boc"], execution: "exchange" }],
    [10009, { sl: 1.0999, tp: 1.1001 }],
    [10016, { sl: 1.09991 }],
    [10016, { tp: 1.10009 }],
    [10016, { sl: Number.NaN }],
    [10009, { side: "sell", sl: 1.1002 }],
    [10016, { side: "sell", sl: 1.10019 }],
    [10009, { type: "limit", price: 1.1 }],
    [10015, { type: "limit", price: 1.10001 }],
    [10015, { type: "limit" }],
    [10009, { type: "stop", side: "sell", price: 1.0999 }],
    [10015, { type: "stop", side: "sell", price: 1.09991 }],
    [10016, { type: "limit", price: 1.099, sl: 1.09895 }],
    [10015, { type: "stop-limit", price: 1.101, stopLimit: 1.102 }],
    [10022, { type: "limit", price: 1.099, timeInForce: "specified" }],
    [10022, { type: "limit", price: 1.099, expiryTimeMs: NOON_MS }],
    [10017, {}, { tradeMode: "disabled" }],
    [10042, { side: "sell" }, { tradeMode: "long-only" }],
    [10043, {}, { tradeMode: "short-only" }],
    [10044, {}, { tradeMode: "close-only" }],
    [10018, {}, { sessions: [[0, 60]] }],
    [10018, {}, { sessions: [] }],
    [10021, {}, { liquidity: [] }],
  ].map(([retcode, terms, eurusd = {}]) => [retcode, terms, eurusd]),
)("answers %i to %j on %j", (retcode, terms, eurusd) => {
  const { buy, history } = openBroker({ eurusd });
  expect(buy(1, terms).retcode).toBe(retcode);
  expect(history.length > 0).toBe(retcode === 10009);
});

it("limits each direction over positions and pending orders", () => {
  const { buy, sell, send } = openBroker({ eurusd: { volumeLimit: 3 } });
  buy(1);
  const { order } = buy(2, { type: "limit", price: 1.09 });
  expect(buy(0.01).retcode).toBe(10034);
  expect(sell(3).retcode).toBe(10009);
  send({ action: "cancel", order });
  expect(buy(2).retcode).toBe(10009);
});

it("freezes orders and positions while the price is near", () => {
  const { buy, send, broker } = openBroker({ eurusd: { freezeLevelPoints: 20 } });
  const { order } = buy(1, { type: "limit", price: 1.0999 });
  const { position } = buy(1, { sl: 1.0998 });
  const requests = [
    { action: "modify-order", order, price: 1.09 },
    { action: "cancel", order },
    { action: "modify-position", position, sl: 1.09 },
    { action: "close", position },
  ];
  expect(requests.map((body) => send(body).retcode)).toEqual([10029, 10029, 10029, 10029]);
  broker.gap(1);
  expect(requests.map((body) => send(body).retcode)).toEqual([10009, 10009, 10009, 10009]);
});

it("removes a stop that a modify leaves out, and says when nothing changes", () => {
  const { buy, send, broker } = openBroker();
  const { position } = buy(1, { sl: 1.09, tp: 1.11 });
  expect(send({ action: "modify-position", position, sl: 1.09, tp: 1.11 }).retcode).toBe(10025);
  expect(send({ action: "modify-position", position, sl: 1.2 }).retcode).toBe(10016);
  expect(send({ action: "modify-position", position, tp: 1.11 }).retcode).toBe(10009);
  broker.gap(-2000);
  expect(broker.position(position)).toMatchObject({ sl: undefined, tp: 1.11 });
});

it("refuses to cancel an order that has filled, and still knows its symbol", () => {
  const { buy, send, broker } = openBroker();
  const { order } = buy(1, { type: "limit", price: 1.099 });
  broker.fillOrder(order, 1);
  expect(send({ action: "cancel", order }).retcode).toBe(10013);
  expect(broker.symbolOf({ action: "cancel", order })).toBe("EURUSD");
});

it("checks a request, and works out margin and profit, without trading", () => {
  const { buy, broker, history } = openBroker({ venue: { balance: 3000 } });
  const { position } = buy(1);
  const recorded = history.length;
  const open = { action: "open", symbol: "EURUSD", type: "market", side: "buy" };
  expect(broker.check({ ...open, volume: 1 })).toMatchObject({ retcode: 10009, margin: 2200.2 });
  expect(broker.check({ ...open, volume: 2 })).toMatchObject({ retcode: 10019, margin: 3300.3 });
  expect(broker.check({ action: "close", position, volume: 0.5 })).toMatchObject({ retcode: 10009, margin: 550.05 });
  expect(broker.check({ action: "modify-position", position, sl: 1 })).toMatchObject({ retcode: 10009 });
  expect(broker.margin("EURUSD", "buy", 0.5, 1.2)).toBe(600);
  expect(broker.profit("USDJPY", "sell", 1, 150.3, 150)).toBe(200);
  expect(history).toHaveLength(recorded);
});

it("cancels a pending order that is not yet placed, but not a market order under way", () => {
  const { buy, send, wait, rows } = openBroker();
  const orders = [{ type: "limit", price: 1.09 }, {}].map((terms) => buy(1, terms, { defer: { delayMs: 500 } }).order);
  expect(orders.map((order) => send({ action: "cancel", order }).retcode)).toEqual([10009, 10029]);
  wait(1000);
  expect(rows("history-orders")).toMatchObject([{ state: "cancelled" }, { state: "filled" }]);
});
