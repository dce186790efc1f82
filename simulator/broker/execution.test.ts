import { describe, expect, it } from "vitest";
import { NOON_MS, openBroker, path } from "./testing/open-broker.ts";

describe("a market order", () => {
  it("makes an order, a deal and a position, in that order, stamped with its request", () => {
    const { buy, history, rows } = openBroker();
    const result = buy(1, { magic: 7, comment: "s1" });
    expect(result).toMatchObject({ retcode: 10009, volume: 1, price: 1.1001, position: result.order });
    expect(history).toMatchObject([
      { type: "order", request: 1, order: { state: "started", positionId: 0 } },
      { type: "deal", notional: 110_010, deal: { ticket: result.deal, entry: "in", positionId: result.order } },
      { type: "position", position: { identifier: result.order, magic: 7, comment: "s1", profit: -10 } },
      { type: "order", request: 1, order: { state: "filled", remaining: 0, doneTimeMs: NOON_MS } },
    ]);
    expect(rows("orders")).toEqual([]);
  });

  it.each([
    ["instant", 4, 10004],
    ["instant", 5, 10009],
    ["request", 4, 10020],
    ["market", 0, 10009],
    ["exchange", 0, 10009],
  ])("in %s execution, 5 points off with a deviation of %i, gets %i", (execution, deviationPoints, retcode) => {
    const { buy, wait } = openBroker({ venue: { execution }, eurusd: { path: path([100, 1.10005]) } });
    wait(100);
    expect(buy(1, { price: 1.1001, deviationPoints })).toMatchObject({ retcode, bid: 1.10005, ask: 1.10015 });
  });
});

it.each([
  ["market", ["started", "placed", "placed", "cancelled"]],
  ["exchange", ["started", "request-add", "placed", "request-modify", "placed", "request-cancel", "cancelled"]],
])("in %s execution, an order that is placed, moved and cancelled goes through %j", (execution, states) => {
  const { buy, send, news } = openBroker({ venue: { execution } });
  const { order } = buy(1, { type: "limit", price: 1.09 });
  send({ action: "modify-order", order, price: 1.08 });
  send({ action: "cancel", order });
  expect(news.map((event) => event.order.state)).toEqual(states);
});

describe("limited liquidity", () => {
  const thin = () => openBroker({ venue: { execution: "exchange" }, eurusd: { liquidity: [0.5, 0.3] } });

  it("refuses FOK whole and leaves no record", () => {
    const { buy, history } = thin();
    expect(buy(1, { filling: "fok" }).retcode).toBe(10006);
    expect(history).toEqual([]);
  });

  it("fills IOC level by level and cancels the rest", () => {
    const { sell, deals, rows } = thin();
    expect(sell(1, { filling: "ioc" })).toMatchObject({ retcode: 10010, volume: 0.8 });
    expect(deals()).toMatchObject([
      { volume: 0.5, price: 1.1 },
      { volume: 0.3, price: 1.09999 },
    ]);
    expect(rows("history-orders")).toMatchObject([{ state: "cancelled", remaining: 0.2 }]);
    expect(rows("positions")).toMatchObject([{ volume: 0.8 }]);
  });

  it("keeps the rest of a RETURN order working", () => {
    const { buy, wait, rows } = thin();
    expect(buy(1, { filling: "return" }).retcode).toBe(10010);
    expect(rows("orders")).toMatchObject([{ state: "partial", remaining: 0.2 }]);
    wait(1000);
    expect(rows("history-orders")).toMatchObject([{ state: "filled" }]);
    expect(rows("positions")).toMatchObject([{ volume: 1 }]);
  });

  it("holds that rest while the market is closed", () => {
    const { buy, wait, broker, deals } = thin();
    buy(1, { filling: "return" });
    broker.closeMarket(5000);
    wait(9000);
    expect(deals().map((deal) => deal.at)).toEqual([0, 0, 5000]);
  });

  it("takes no level beyond the price of a crossing limit order", () => {
    const { buy } = thin();
    expect(buy(1, { type: "limit", price: 1.1001 })).toMatchObject({ retcode: 10010, volume: 0.5 });
  });
});

describe("handling", () => {
  it("fills a fraction of an order that names no filling as IOC, rounded down to the step", () => {
    const { buy, rows } = openBroker();
    expect(buy(0.1, {}, { fraction: 0.35 })).toMatchObject({ retcode: 10010, volume: 0.03 });
    expect(rows("history-orders")).toMatchObject([{ state: "cancelled", filling: "ioc", remaining: 0.07 }]);
  });

  it("cannot split one step", () => {
    expect(openBroker().buy(0.01, {}, { fraction: 0.5 }).retcode).toBe(10009);
  });

  it("fills an FOK order whole", () => {
    expect(openBroker().buy(1, { filling: "fok" }, { fraction: 0.5 })).toMatchObject({ retcode: 10009, volume: 1 });
  });

  it("fills a fraction of a pending order only once the price reaches it, and leaves the rest working", () => {
    const { buy, send, broker } = openBroker();
    const { order } = buy(1, { type: "limit", price: 1.099 }, { fraction: 0.4 });
    expect(broker.order(order)).toMatchObject({ state: "placed", remaining: 1 });
    broker.gap(-200);
    expect(send({ action: "cancel", order }).retcode).toBe(10009);
    expect(broker.order(order)).toMatchObject({ state: "cancelled", remaining: 0.6 });
    expect(broker.position(order)).toMatchObject({ volume: 0.4 });
  });

  it("fills an order out of turn by a spike, which takes nearer orders too and leaves the price where it was", () => {
    const { buy, broker } = openBroker();
    const before = broker.quote("EURUSD");
    const [near, raced, far] = [1.0995, 1.099, 1.0985].map((price) => buy(1, { type: "limit", price }).order);
    expect(broker.fillOrder(raced, 0.3)).toBe(0.3);
    expect([near, raced, far].map((order) => broker.order(order).remaining)).toEqual([0, 0.7, 1]);
    expect(broker.quote("EURUSD")).toEqual(before);
  });

  it("fills an FOK order whole in a spike", () => {
    const { buy, broker } = openBroker();
    expect(broker.fillOrder(buy(1, { type: "limit", price: 1.099, filling: "fok" }).order, 0.3)).toBe(1);
  });

  it("answers 10008 and fills later", () => {
    const { buy, wait, rows, deals } = openBroker();
    expect(buy(1, {}, { defer: { delayMs: 600 } }).retcode).toBe(10008);
    expect(rows("orders")).toMatchObject([{ state: "started" }]);
    wait(1000);
    expect(deals()).toMatchObject([{ at: 600, volume: 1 }]);
  });

  it("answers 10008 and rejects later, with the code on the event", () => {
    const { buy, wait, news, deals } = openBroker();
    buy(1, {}, { defer: { delayMs: 600, rejectWith: 10018 } });
    wait(1000);
    expect(news.at(-1)).toMatchObject({ retcode: 10018, order: { state: "rejected" } });
    expect(deals()).toEqual([]);
  });

  it("does not let a late close cross zero", () => {
    const { buy, send, wait, broker, rows } = openBroker({ venue: { account: "netting" } });
    const { position } = buy(4);
    const { order } = send({ action: "close", position }, { defer: { delayMs: 600 } });
    expect(send({ action: "close", position }).retcode).toBe(10039);
    broker.closePosition(position, 0.25, "client");
    wait(600);
    expect(broker.order(order)).toMatchObject({ state: "cancelled", remaining: 1 });
    expect(rows("positions")).toEqual([]);
  });
});

describe("positions", () => {
  it("stand side by side on a hedging account, and close by each other", () => {
    const { buy, sell, send, broker, rows, deals } = openBroker();
    const long = buy(1).position;
    broker.gap(110);
    const short = sell(0.4).position;
    expect(send({ action: "close-by", position: long, by: short }).retcode).toBe(10009);
    expect(deals().slice(2)).toMatchObject([
      { entry: "out-by", positionId: long, volume: 0.4, profit: 40 },
      { entry: "out-by", positionId: short, volume: 0.4, profit: 0 },
    ]);
    expect(rows("positions")).toMatchObject([{ ticket: long, volume: 0.6 }]);
  });

  it("merge on a netting account at the mean price, with the last order's stops", () => {
    const { buy, broker, rows } = openBroker({ venue: { account: "netting" } });
    const { position } = buy(1, { sl: 1.09, tp: 1.2 });
    broker.gap(40);
    expect(buy(3, { sl: 1.08 }).position).toBe(position);
    expect(rows("positions")).toMatchObject([{ volume: 4, openPrice: 1.1004, sl: 1.08, tp: undefined }]);
  });

  it("keep their identifier and change their ticket in a netting reversal", () => {
    const { buy, sell, send, rows, deals } = openBroker({ venue: { account: "netting" } });
    const first = buy(1).order;
    const second = sell(3).order;
    expect(deals()[1]).toMatchObject({ entry: "inout", volume: 3, profit: -10, positionId: first });
    expect(rows("positions")).toMatchObject([{ ticket: second, identifier: first, side: "sell", volume: 2 }]);
    expect(send({ action: "close", position: first }).retcode).toBe(10036);
  });

  it("close in part, and never by more than they hold", () => {
    const { buy, send, rows } = openBroker();
    const { position } = buy(0.3);
    expect(send({ action: "close", position, volume: 0.1 }).retcode).toBe(10009);
    expect(send({ action: "close", position, volume: 0.21 }).retcode).toBe(10038);
    expect(rows("positions")).toMatchObject([{ volume: 0.2 }]);
  });

  it("close all together by symbol", () => {
    const { buy, sell, send, rows } = openBroker();
    buy(0.1);
    sell(0.2);
    buy(1, { symbol: "GBPUSD" });
    expect(send({ action: "close-symbol", symbol: "EURUSD" })).toMatchObject({ retcode: 10009, volume: 0.3 });
    expect(rows("positions")).toMatchObject([{ symbol: "GBPUSD" }]);
    expect(send({ action: "close-symbol", symbol: "EURUSD" }).retcode).toBe(10036);
  });
});

describe("tags", () => {
  it("are cut to the broker's length, or rewritten", () => {
    const { buy, broker, deals } = openBroker({ venue: { commentLength: 4 } });
    buy(1, { comment: "abcdef", clientId: "123456" });
    broker.rewriteComments("x");
    buy(1, { comment: "abcdef", clientId: "123456", magic: 9 });
    expect(deals()).toMatchObject([
      { comment: "abcd", clientId: "1234" },
      { comment: "x", clientId: undefined, magic: 9 },
    ]);
  });
});
