import { expect, test } from "vitest";
import { BUY, bench, fault, http, LIMIT } from "../../testing/bench.ts";

test.each([
  ["timeout", {}, 10012, []],
  ["timeout", { executes: true }, 10012, [1]],
  ["retcode", {}, 10006, []],
  ["retcode", { code: 10031, executes: true }, 10031, [1]],
  ["rate-limit", {}, 10024, []],
])("%s %j answers %i and gives no ticket away", (kind, parameters, retcode, dealt) => {
  const run = bench([fault(kind, parameters)]);
  expect(run.trade().value).toEqual({ retcode, message: expect.any(String) });
  expect(run.dealt()).toEqual(dealt);
  expect(run.fired()).toEqual([kind]);
});

test("code 0 on a real fill comes with its tickets", () => {
  const run = bench([fault("retcode", { code: 0, executes: true })]);
  expect(run.trade().value).toMatchObject({ retcode: 0, deal: run.events("deal")[0]?.deal.ticket });
});

test("rate-limit with a retryAfter is a 429", () => {
  expect(bench([fault("rate-limit", { retryAfterMs: 2000 })]).trade().answer).toEqual(
    http(429, { retryAfterMs: 2000 }),
  );
});

test.each([
  ["buy", 1.10003, 1.10013],
  ["sell", 1.09997, 1.10007],
] as const)("requote moves the price against a %s and quotes it", (side, bid, ask) => {
  const run = bench([fault("requote", { points: 3 })]);
  expect(run.trade({ ...BUY, side }).value).toMatchObject({ retcode: 10004, bid, ask });
  expect(run.dealt()).toEqual([]);
});

test("partial-fill fills its share", () => {
  const run = bench([fault("partial-fill", { fraction: 0.3 })]);
  expect(run.trade().value).toMatchObject({ retcode: 10010, volume: 0.3 });
  expect(run.events("fault")).toMatchObject([{ detail: "0.3 of 1 lots filled", request: 1 }]);
});

test("partial-fill does not fire on an order too small to split", () => {
  const run = bench([fault("partial-fill")]);
  run.trade({ ...BUY, volume: 0.01 });
  expect([run.dealt(), run.fired()]).toEqual([[0.01], []]);
});

test("placed-then-filled answers first and fills later, here in part", () => {
  const run = bench([fault("placed-then-filled"), fault("partial-fill")]);
  expect(run.trade().value?.retcode).toBe(10008);
  run.pass(1000);
  expect(run.events("deal")).toMatchObject([{ at: 610, deal: { volume: 0.5 } }]);
  expect(run.fired()).toEqual(["placed-then-filled", "partial-fill"]);
});

test("placed-then-rejected gives its second code in an event", () => {
  const run = bench([fault("placed-then-rejected", { code: 10018 })]);
  const heard = run.listen();
  expect(run.trade().value?.retcode).toBe(10008);
  run.pass(1000);
  expect(heard.at(-1)).toMatchObject({ order: { state: "rejected" }, retcode: 10018 });
  expect([run.dealt(), run.fired(), run.lies()]).toEqual([[], ["placed-then-rejected"], []]);
});

test("false-cancel shows a live order as cancelled in the reply, the stream and the lists, until the heal", () => {
  const run = bench([fault("false-cancel")]);
  const heard = run.listen();
  const order = run.trade(LIMIT).value?.order ?? 0;
  expect(run.trade({ action: "cancel", order }).value?.retcode).toBe(10009);
  expect(heard.at(-1)).toMatchObject({ order: { state: "cancelled" } });
  expect(run.read("orders").value).toEqual([]);
  run.simulation.heal();
  expect(run.read("orders").value).toMatchObject([{ ticket: order, state: "placed" }]);
});

test("false-cancel stands aside when there is no live order", () => {
  const run = bench([fault("false-cancel")]);
  expect(run.trade({ action: "cancel", order: 1 }).value?.retcode).not.toBe(10009);
  expect(run.fired()).toEqual([]);
});
