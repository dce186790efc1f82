import { expect, test } from "vitest";
import { BUY, bench, fault, LIMIT } from "../../testing/bench.ts";

test.each([
  [1, "filled"],
  [0.4, "cancelled"],
])("fill-race fills %d of the order ahead of its cancel", (fraction, state) => {
  const run = bench([fault("fill-race", { fraction })]);
  const order = run.trade(LIMIT).value?.order ?? 0;
  const cancel = run.trade({ action: "cancel", order });
  expect(cancel.value?.retcode === 10009).toBe(state === "cancelled");
  expect([run.dealt(), run.events("order").at(-1)?.order.state]).toEqual([[fraction], state]);
  expect([run.fired(), run.lies()]).toEqual([["fill-race"], []]);
});

test("price-gap moves the price as the request arrives", () => {
  const run = bench([fault("price-gap", { points: 300 })]);
  expect(run.trade().value?.price).toBe(1.1031);
  expect(run.fired()).toEqual(["price-gap"]);
});

test("price-gap fires only once its price touches something", () => {
  const run = bench([fault("price-gap", {}, { atMs: 0, symbol: "GBPUSD" })]);
  run.trade();
  expect(run.fired()).toEqual([]);
  expect(run.read("quote", { symbol: "GBPUSD" }).value?.bid).toBe(1.267);
  expect(run.fired()).toEqual(["price-gap"]);
});

test("wide-spread lasts for its window", () => {
  const run = bench([fault("wide-spread", { points: 200 }, { forMs: 50 })]);
  expect([run.trade().value?.price, run.trade().value?.price]).toEqual([1.102, 1.1001]);
  expect(run.fired()).toEqual(["wide-spread"]);
});

test("market-closed refuses for its window", () => {
  const run = bench([fault("market-closed", {}, { atMs: 100, forMs: 100 })]);
  expect([1, 2, 3].map(() => run.trade().value?.retcode)).toEqual([10009, 10018, 10009]);
  expect(run.fired()).toEqual(["market-closed"]);
});

test("outside-close closes the aimed open a second later", () => {
  const run = bench([fault("outside-close", { reason: "stop-out" })]);
  run.trade();
  run.pass(1000);
  expect(run.events("deal")[1]).toMatchObject({ at: 1010, deal: { entry: "out", reason: "stop-out", volume: 1 } });
});

test("outside-close shrinks a position just ahead of its close", () => {
  const run = bench([fault("outside-close", { fraction: 0.25 }, { op: "close" })]);
  const position = run.trade({ ...BUY, volume: 4 }).value?.position ?? 0;
  run.trade({ action: "close", position });
  expect(run.dealt()).toEqual([4, 1, 3]);
});

test("outside-close at a time closes the named signal's position alone", () => {
  const run = bench([fault("outside-close", {}, { atMs: 500, signal: "s2" })]);
  const kept = run.trade(BUY, undefined, "s1").value?.position;
  run.trade(BUY, undefined, "s2");
  run.pass(500);
  expect(run.read("positions").value).toMatchObject([{ ticket: kept }]);
});
