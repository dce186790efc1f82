import { expect, test } from "vitest";
import { sleep, systemClock, type Venue } from "../index.ts";
import { BUY, LIMIT, NO_EVENTS, openAccount } from "../testing/account.ts";
import { fakeTime } from "../testing/time.ts";

const time = fakeTime();
const LOST = { kind: "lost-request" } as const;
const KEYED = { idempotency: "keyed", keyTtlMs: 60_000 } as const;

test("with no promise, a lost order is reserved, escalated and never resent, until a person resolves it", async () => {
  const account = await openAccount({ faults: [LOST] });
  const call = account.submit(BUY);
  await time.pass(15_019);
  expect(call.result).toBeUndefined();
  await time.pass(1);
  expect([call.result?.outcome, account.alerts()]).toEqual(["unknown", ["unresolved"]]);
  expect(account.engine.exposure("EURUSD")).toEqual({ net: 0, reservedBuy: 1, reservedSell: 0, largest: 1 });
  const others = [account.submit({ ...BUY, id: "b" }), account.submit({ ...BUY, id: "c", symbol: "GBPUSD" })];
  await time.pass(60_000);
  expect(others.map(({ result }) => result?.outcome)).toEqual(["guarded", "filled"]);
  expect(await account.engine.resolve("a", { filled: 0 })).toMatchObject({ outcome: "cancelled", final: true });
  account.submit({ ...BUY, id: "d" });
  await time.pass(1000);
  expect(account.sent().map(({ options }) => options?.key)).toEqual(["a:g1", "c:g1", "d:g1"]);
  expect(time.timers()).toBe(0);
});

test("the pause can cover a strategy instead of a symbol", async () => {
  const account = await openAccount({ faults: [LOST], config: { reconcile: { pause: "strategy" } } });
  account.submit({ ...BUY, strategy: "x" });
  await time.pass(20_000);
  const calls = [
    { id: "b", strategy: "x", symbol: "GBPUSD" },
    { id: "c", strategy: "y" },
  ].map((changes) => account.submit({ ...BUY, ...changes }));
  await time.pass(1000);
  expect(calls.map(({ result }) => result?.outcome)).toEqual(["guarded", "filled"]);
});

test("a replay has the same key and body", async () => {
  const account = await openAccount({ faults: [LOST], venue: { ...KEYED, execution: "instant" } });
  account.submit(BUY);
  await time.pass(10_000);
  const [first, second] = account.sent();
  expect([second.body, second.options?.key, account.dealt()]).toEqual([first.body, "a:g1", [1]]);
});

test("a refused replay leaves the first attempt unknown", async () => {
  const account = await openAccount({
    faults: [LOST, { kind: "http-error", status: 400, nth: 2, times: 9 }],
    venue: KEYED,
  });
  const call = account.submit(BUY);
  await time.pass(60_000);
  expect(call.result).toMatchObject({ outcome: "unknown", attempts: 4 });
});

test("a key that aged while the engine was down is not replayed, though the wall clock went back", async () => {
  const account = await openAccount({ faults: [LOST], venue: KEYED });
  account.submit(BUY);
  await time.pass(1000);
  account.crash();
  await time.pass(30_000);
  time.jumpWall(-30_000);
  await account.restart();
  await time.pass(60_000);
  expect([account.sent().length, account.engine.intent("a")?.outcome]).toEqual([1, "unknown"]);
});

test("after a crash, the time to settle counts from the restart", async () => {
  const account = await openAccount({ faults: [LOST], venue: { settleWithinMs: 8000 } });
  account.submit(BUY);
  await time.pass(1000);
  account.crash();
  await time.pass(60_000);
  await account.restart();
  await time.pass(8000);
  expect(account.sent()).toHaveLength(1);
  await time.pass(1000);
  expect([account.sent()[1].options?.key, account.dealt()]).toEqual(["a:g2", [1]]);
});

test("a gateway that ignores the offset never proves an order absent", async () => {
  const wrap = (venue: Venue): Partial<Venue> => ({
    historyOrders: (query) => venue.historyOrders({ ...query, offset: 0 }),
  });
  const account = await openAccount({ faults: [{ ...LOST, nth: 2 }], venue: { settleWithinMs: 1000 }, wrap });
  for (const id of "ab") account.submit({ ...BUY, id });
  await time.pass(60_000);
  expect([account.sent().length, account.engine.intent("b")?.outcome]).toEqual([2, "unknown"]);
});

test("an order with a rewritten tag stays unknown, and a person can name its ticket so that it can be closed", async () => {
  const faults = [{ kind: "lost-response" }, { kind: "comment-rewrite" }] as const;
  const account = await openAccount({ faults, venue: { settleWithinMs: 1000 } });
  const call = account.submit(BUY);
  await time.pass(60_000);
  expect([call.result?.outcome, account.engine.positions()]).toEqual(["unknown", { EURUSD: 1 }]);
  await account.engine.resolve("a", { filled: 1, order: account.history("order")[0].order.ticket });
  account.submit({ action: "close", id: "b", target: "a" });
  await time.pass(1000);
  expect(account.dealt()).toEqual([1, -1]);
});

test("an order is found by its tag in a comment cut to 16 characters", async () => {
  const account = await openAccount({ faults: [{ kind: "lost-response" }, NO_EVENTS], venue: { commentLength: 16 } });
  const call = account.submit({ ...BUY, id: "стратегия/".repeat(20) });
  await time.pass(6000);
  expect(call.result).toMatchObject({ outcome: "filled", attempts: 1 });
});

test("a partial fill whose reply has no volume is read before it is topped up", async () => {
  const wrap = (venue: Venue): Partial<Venue> => ({
    async trade(request, options) {
      const answer = await venue.trade(request, options);
      return answer.ok ? { ok: true, value: { ...answer.value, volume: undefined, deal: undefined } } : answer;
    },
  });
  const faults = [{ kind: "partial-fill", fraction: 0.3 }, NO_EVENTS] as const;
  const account = await openAccount({ faults, wrap, config: { partialFill: "top-up" } });
  const call = account.submit({ ...BUY, filling: "ioc" });
  await time.pass(2000);
  expect([call.result?.outcome, account.dealt()]).toEqual(["filled", [0.3, 0.7]]);
});

test("an adapter that throws has said nothing", async () => {
  const account = await openAccount({ wrap: () => ({ trade: () => Promise.reject(new Error("bug")) }) });
  const call = account.submit(BUY);
  await time.pass(20_000);
  expect(call.result).toMatchObject({ outcome: "unknown", attempts: 1 });
});

test("looks begin 500 ms after the doubt and back off to 5 s, and read no list of an unhealthy venue", async () => {
  const looks: number[] = [];
  const wrap = (): Partial<Venue> => ({
    async health() {
      looks.push(performance.now());
      return { ok: true, value: { healthy: false, serverTimeMs: 0 } };
    },
    orders: () => expect.unreachable(),
  });
  const account = await openAccount({ faults: [LOST], venue: { settleWithinMs: 60_000 }, wrap });
  account.submit(BUY);
  await time.pass(23_000);
  // The request left at 20 ms and timed out at 5,020, so one look comes 500 ms before the escalation at 15,020.
  expect(looks.slice(1)).toEqual([5520, 6520, 8520, 12_520, 14_520, 19_520]);
  expect(account.events.findLast(({ type }) => type === "alert")?.evidence).toEqual(["health: not healthy"]);
});

test("a close and a cancel still go while new risk is paused", async () => {
  const account = await openAccount({ faults: [{ ...LOST, nth: 3 }] });
  for (const request of [BUY, { ...LIMIT, id: "b" }, { ...BUY, id: "lost" }]) {
    account.submit(request);
    await time.pass(1000);
  }
  await time.pass(20_000);
  const calls = [
    account.submit({ action: "close", id: "c", target: "a" }),
    account.submit({ action: "cancel", id: "d", target: "b" }),
  ];
  await time.pass(5000);
  expect(calls.map(({ result }) => result?.outcome)).toEqual(["done", "done"]);
  expect(account.engine.status().paused).toEqual([{ scope: "symbol EURUSD", intents: ["lost"] }]);
});

test("two escalated intents that are proven absent together both fill", async () => {
  const account = await openAccount({ faults: [{ ...LOST, times: 2 }], venue: { settleWithinMs: 30_000 } });
  for (const id of "ab") account.submit({ ...BUY, id });
  await time.pass(40_000);
  expect([account.alerts(), account.dealt()]).toEqual([
    ["unresolved", "unresolved"],
    [1, 1],
  ]);
});

test("an order placed by hand meanwhile is a trace, so the lost one is not sent again", async () => {
  const account = await openAccount({
    faults: [LOST],
    venue: { settleWithinMs: 30_000 },
    wrap: () => ({
      historyOrders: async (query) => ({
        ok: true,
        value: query.offset
          ? []
          : [{ ticket: 7, symbol: "EURUSD", side: "buy", reason: "client", setupTimeMs: Infinity }],
      }),
    }),
  });
  account.submit(BUY);
  await time.pass(60_000);
  expect([account.sent().length, account.engine.intent("a")?.outcome]).toEqual([1, "unknown"]);
});

test("a key that aged while the machine was suspended is not replayed", async () => {
  const suspendedMs = () => (performance.now() < 1000 ? 0 : 100_000);
  const account = await openAccount({
    faults: [LOST],
    venue: KEYED,
    clock: { wallMs: () => Date.now() + suspendedMs() },
    wrap: () => ({
      health: async () => ({ ok: true, value: { healthy: true, serverTimeMs: Date.now() + suspendedMs() } }),
    }),
  });
  account.submit(BUY);
  await time.pass(20_000);
  expect([account.sent().length, account.engine.intent("a")?.outcome]).toEqual([1, "unknown"]);
});

test("a jump of the wall clock alone does not cost a replay", async () => {
  const clock = { wallMs: () => Date.now() + (performance.now() < 1000 ? 0 : 100_000) };
  const account = await openAccount({ faults: [LOST], venue: KEYED, clock });
  account.submit(BUY);
  await time.pass(20_000);
  expect(account.dealt()).toEqual([1]);
});

test("a look that failed during an outage is made again as soon as the stream is back", async () => {
  const faults = [LOST, { kind: "disconnect", at: "5s", for: "8s" }] as const;
  const account = await openAccount({ faults, venue: { settleWithinMs: 1000 } });
  const call = account.submit(BUY);
  await time.pass(14_000);
  expect(call.result).toMatchObject({ outcome: "filled", attempts: 2 });
});

test("once escalated, a look that has 2,000 rows to read comes every 20 s", async () => {
  const stopped = Array.from({ length: 2000 }, (_, index) => ({ ticket: index + 1, symbol: "GBPUSD", reason: "sl" }));
  const looks: number[] = [];
  const wrap = (): Partial<Venue> => ({
    async historyOrders({ offset }) {
      if (offset === 0) looks.push(performance.now());
      return { ok: true, value: stopped.slice(offset, offset + 1000) };
    },
  });
  const account = await openAccount({ faults: [LOST], wrap });
  account.submit(BUY);
  await time.pass(100_000);
  expect(Math.round((looks.at(-1) - looks.at(-2)) / 1000)).toBe(20);
});

test("the first order is dated even if the broker's clock is slow to read, and so is replayed after a crash", async () => {
  const wrap = (venue: Venue): Partial<Venue> => ({ health: () => sleep(systemClock, 100).then(() => venue.health()) });
  const account = await openAccount({ faults: [LOST], venue: KEYED, wrap });
  account.submit(BUY);
  await time.pass(1000);
  account.crash();
  await account.restart();
  await time.pass(5000);
  expect(account.dealt()).toEqual([1]);
});

test("an order that stays in doubt keeps within MetaApi's quota of reads", async () => {
  // It allows 180,000 credits in an hour and 432,000 in six, and its pages show 50 for a read.
  const account = await openAccount({ faults: [LOST] });
  account.submit(BUY);
  await time.pass(3_600_000);
  expect(account.history("read").length * 50).toBeLessThan(180_000);
  await time.pass(5 * 3_600_000);
  expect(account.history("read").length * 50).toBeLessThan(432_000);
  expect(account.engine.intent("a").outcome).toBe("unknown");
});
