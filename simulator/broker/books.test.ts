import fc from "fast-check";
import { expect, it } from "vitest";
import { toUnits } from "../../engine/ports/index.ts";
import { trade, trading } from "./testing/trading.ts";

const holds = (check) =>
  fc.assert(
    fc.property(trading, (plan) => void check(trade(plan), plan)),
    { seed: 3, numRuns: 250 },
  );
const sum = (rows, amount) => rows.reduce((total, row) => total + amount(row), 0);
const signed = ({ side, volume }) => (side === "buy" ? 1 : -1) * toUnits(volume);
const ended = (order) => ["filled", "cancelled", "rejected", "expired"].includes(order.state);

it("each position equals the sum of its deals", () => {
  holds(({ deals, rows }, { account }) => {
    const net = new Map();
    for (const deal of deals()) net.set(deal.positionId, (net.get(deal.positionId) ?? 0) + signed(deal));
    const positions = rows("positions");
    expect(new Map(positions.map((position) => [position.identifier, signed(position)]))).toEqual(
      new Map([...net].filter(([, units]) => units !== 0)),
    );
    if (account === "netting") expect(new Set(positions.map(({ symbol }) => symbol)).size).toBe(positions.length);
  });
});

it("the balance equals the sum of profits, and equity adds those of the positions", () => {
  holds(({ deals, rows, broker }, plan) => {
    const { balance, equity, margin } = broker.account();
    const positions = rows("positions");
    expect(Math.round(balance * 100)).toBe(plan.balance * 100 + sum(deals(), (deal) => Math.round(deal.profit * 100)));
    expect(Math.abs(equity - balance - sum(positions, (position) => position.profit))).toBeLessThan(
      0.01 * (positions.length + 1),
    );
    expect(margin > 0).toBe(positions.length > 0);
  });
});

it("profit in the account's own currency equals what was sold less what was bought", () => {
  holds(({ deals, rows, broker }) => {
    const euro = ({ symbol }) => symbol === "EURUSD";
    const made = deals().filter(euro);
    const held = rows("positions").filter(euro);
    const { bid, ask } = broker.quote("EURUSD");
    const traded = made.filter((deal) => deal.entry !== "out-by");
    const cash =
      sum(traded, (deal) => -signed(deal) * deal.price) +
      sum(held, (position) => signed(position) * (position.side === "buy" ? bid : ask));
    const booked = sum([...made, ...held], (row) => row.profit);
    expect(Math.abs(cash / 1000 - booked)).toBeLessThan(0.01 * (made.length + 1));
  });
});

it("order volume is conserved at every event, and nothing follows an order's end", () => {
  holds(({ history }) => {
    const filled = new Map();
    const last = new Map();
    for (const { type, order, deal } of history) {
      if (type === "deal") {
        expect(ended(last.get(deal.order))).toBe(false);
        // A close-by makes one deal of its whole volume for each of its two positions.
        filled.set(
          deal.order,
          (filled.get(deal.order) ?? 0) + toUnits(deal.volume) / (deal.entry === "out-by" ? 2 : 1),
        );
      } else if (type === "order") {
        expect(last.has(order.ticket) && ended(last.get(order.ticket))).toBe(false);
        expect(toUnits(order.remaining) + (filled.get(order.ticket) ?? 0)).toBe(toUnits(order.volume));
        expect(order.remaining).toBeGreaterThanOrEqual(0);
        expect(order.state === "filled").toBe(order.remaining === 0);
        last.set(order.ticket, order);
      }
    }
  });
});

it("a list as of any moment is the history replayed up to it, however it is paged", () => {
  holds(({ history, broker, clock }, { steps }) => {
    const lagMs = Math.floor((clock.monotonicMs() * steps[0].pick) / 50);
    const replay = (until) => {
      const lists = { positions: new Map(), orders: new Map(), "history-orders": new Map(), deals: new Map() };
      for (const { order, deal, position } of history.filter(({ at }) => at <= until)) {
        if (deal) lists.deals.set(deal.ticket, deal.volume);
        if (position) lists.positions.set(position.ticket, position.volume);
        if (position?.volume === 0) lists.positions.delete(position.ticket);
        if (order) lists[ended(order) ? "history-orders" : "orders"].set(order.ticket, order.remaining);
        if (order && ended(order)) lists.orders.delete(order.ticket);
      }
      return lists;
    };
    const truth = replay(Infinity);
    for (const [view, expected] of Object.entries(replay(clock.monotonicMs() - lagMs))) {
      const pages = [{ limit: 2 }, { offset: 2 }].map((query) => broker.list(view, query, { lagMs }));
      expect(pages.flatMap(({ rows }) => rows.map((row) => [row.ticket, row.remaining ?? row.volume]))).toEqual([
        ...expected,
      ]);
      expect(pages[0].shown.total).toBe(expected.size);
      expect(new Set(pages[0].shown.hidden)).toEqual(
        new Set([...truth[view].keys()].filter((ticket) => !expected.has(ticket))),
      );
    }
  });
});

it("the generated runs reach every kind of deal and order ending", () => {
  const seen = new Set();
  holds(({ history }) => {
    for (const { deal, order } of history) seen.add(deal?.entry).add(deal?.reason).add(order?.state);
  });
  const kinds = [
    "in",
    "out",
    "inout",
    "out-by",
    "sl",
    "tp",
    "stop-out",
    "client",
    "partial",
    "cancelled",
    "rejected",
    "expired",
  ];
  expect(kinds.filter((kind) => !seen.has(kind))).toEqual([]);
});
