import { expect, it } from "vitest";
import { NOON_MS, openBroker } from "../testing/open-broker.ts";

const VIEWS = ["positions", "orders", "history-orders", "deals"];
const counts = ({ rows }, distortion) => VIEWS.map((view) => rows(view, {}, distortion).length);

it("keeps a filled market order in transit before its position shows", () => {
  const desk = openBroker({ venue: { transitMs: 300 } });
  desk.buy(1);
  desk.wait(299);
  expect(desk.rows("orders")).toMatchObject([{ state: "started", positionId: 0 }]);
  expect(counts(desk)).toEqual([0, 1, 0, 1]);
  expect(counts(desk, { truthful: true })).toEqual([1, 0, 1, 1]);
  desk.wait(1);
  expect(counts(desk)).toEqual([1, 0, 1, 1]);
});

it("lags each view on its own, so that an order can be in neither list", () => {
  const desk = openBroker({ venue: { lagMs: { "history-orders": 500, positions: 200, deals: 100 } } });
  const { order } = desk.buy(1);
  desk.wait(100);
  expect(counts(desk)).toEqual([0, 0, 0, 1]);
  expect(desk.broker.list("history-orders", {}).shown).toEqual({
    tickets: [],
    total: 0,
    servedAt: 100,
    asOf: -400,
    hidden: [order],
  });
  desk.wait(400);
  expect(counts(desk)).toEqual([1, 0, 1, 1]);
});

it("shows an order in both lists when the active one lags", () => {
  const desk = openBroker({ venue: { lagMs: { orders: 500 } } });
  const { order } = desk.buy(1, { type: "limit", price: 1.09 });
  desk.wait(1000);
  desk.send({ action: "cancel", order });
  expect(counts(desk)).toEqual([0, 1, 1, 0]);
});

it("prices stale positions as of their moment", () => {
  const { buy, wait, broker, rows } = openBroker();
  buy(1);
  wait(1000);
  broker.gap(110);
  expect(rows("positions")).toMatchObject([{ currentPrice: 1.1011, profit: 100 }]);
  expect(rows("positions", {}, { lagMs: 1 })).toMatchObject([{ currentPrice: 1.1, profit: -10 }]);
});

it("pages, and says what an empty list hid", () => {
  const { buy, broker } = openBroker();
  const tickets = Array.from({ length: 1002 }, () => buy(0.01).order);
  for (const view of ["positions", "history-orders"]) {
    expect(broker.list(view, { limit: 5000 }).rows).toHaveLength(1000);
    expect(broker.list(view, { offset: 1000 }).shown).toMatchObject({ tickets: tickets.slice(1000), total: 1002 });
    expect(broker.list(view, { offset: 3 }, { pageSize: 2 }).shown.tickets).toEqual(tickets.slice(3, 5));
    expect(broker.list(view, {}, { empty: true }).shown).toMatchObject({ total: 0, hidden: tickets });
  }
});

it("filters history in broker time, start inclusive and end exclusive, even after the clock is set back", () => {
  const { buy, wait, broker, rows, send } = openBroker();
  const first = buy(1).order;
  wait(1000);
  send({ action: "close", position: first, volume: 0.5 });
  const volumes = (query) => rows("deals", query).map((deal) => deal.volume);
  expect(volumes({ fromTimeMs: NOON_MS, toTimeMs: NOON_MS + 1000 })).toEqual([1]);
  expect(volumes({ toTimeMs: NOON_MS - 7_200_000 + 60_000 })).toEqual([]);
  expect(volumes({ order: first })).toEqual([1]);
  expect(volumes({ positionId: first, fromTimeMs: NOON_MS + 1 })).toEqual([0.5]);
  broker.skewClock(-5000);
  buy(2);
  expect(volumes({ toTimeMs: NOON_MS + 1 })).toEqual([1, 2]);
});

it("shows a working order as cancelled only for as long as it is feigned", () => {
  const desk = openBroker();
  const { order } = desk.buy(1, { type: "limit", price: 1.09 });
  desk.broker.feignCancel(order, 1000);
  expect(desk.broker.list("orders", {}).shown).toMatchObject({ tickets: [], hidden: [order] });
  expect(desk.rows("history-orders", { order })).toMatchObject([{ state: "cancelled" }]);
  expect(counts(desk, { truthful: true })).toEqual([0, 1, 0, 0]);
  desk.wait(1000);
  expect(counts(desk)).toEqual([0, 1, 0, 0]);
});
