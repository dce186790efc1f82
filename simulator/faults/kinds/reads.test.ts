import { expect, test } from "vitest";
import { bench, failed, fault, http } from "../../testing/bench.ts";

test("stale-read holds its view back for the whole fault phase, and fires only when that shows", () => {
  const run = bench([fault("stale-read", { lagMs: 1000, view: "positions" })]);
  run.read("positions");
  expect(run.fired()).toEqual([]);
  run.trade();
  expect(run.read("positions").value).toEqual([]);
  expect(run.read("snapshot", undefined).value?.positions).toEqual([]);
  expect(run.read("deals").value).toHaveLength(1);
  run.pass(1000);
  expect(run.read("positions").value).toHaveLength(1);
  expect(run.fired()).toEqual(["stale-read", "stale-read"]);
  run.trade();
  run.simulation.heal();
  expect(run.read("positions").value).toHaveLength(2);
});

test("empty-read counts only reads of its view", () => {
  const run = bench([fault("empty-read", { view: "deals" })]);
  run.trade();
  expect((["positions", "deals", "deals"] as const).map((view) => run.read(view).value?.length)).toEqual([1, 0, 1]);
});

test("empty-read of an empty list does not fire", () => {
  const run = bench([fault("empty-read")]);
  run.read("orders");
  expect(run.fired()).toEqual([]);
});

test.each([
  [{}, http(500)],
  [{ as: "reset" }, failed({ kind: "reset" })],
  [{ as: "silence" }, undefined],
])("failed-read %j fails the first list and spares a quote", (parameters, answer) => {
  const run = bench([fault("failed-read", parameters)]);
  expect(run.read("quote", { symbol: "EURUSD" }).value?.bid).toBe(1.1);
  expect(run.read("orders").answer).toEqual(answer);
  expect(run.read("orders").value).toEqual([]);
});

test("short-page caps every page, and offsets reach every row", () => {
  const run = bench([fault("short-page", { size: 2 })]);
  const tickets = [1, 2, 3, 4, 5].map(() => run.trade().value?.order);
  const pages = [0, 2, 4, 5].map((offset) => run.read("history-orders", { offset }).value?.map(({ ticket }) => ticket));
  expect(pages).toEqual([tickets.slice(0, 2), tickets.slice(2, 4), tickets.slice(4), []]);
  expect(run.fired()).toHaveLength(2);
  expect(run.read("snapshot", undefined).value?.positions).toHaveLength(5);
});
