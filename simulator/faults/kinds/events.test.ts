import { expect, test } from "vitest";
import { bench, fault, LIMIT } from "../../testing/bench.ts";
import type { Fault } from "../fault.ts";

function afterOneBuy(...faults: Fault[]) {
  const run = bench(faults);
  const heard = run.listen();
  const call = run.send();
  run.pass(2000);
  return { run, heard, call };
}

const usual = () => afterOneBuy().heard;

test("with no fault, events follow the reply in the order they happened", () => {
  const { run, heard } = afterOneBuy();
  const truth = run.simulation.history.filter(({ type }) => type === "order" || type === "deal");
  expect(heard.map(({ type }) => type)).toEqual(truth.map(({ type }) => type));
  expect(run.events("news")[0]?.at).toBe(21);
});

test("duplicate-event repeats them", () => {
  const { heard, run } = afterOneBuy(fault("duplicate-event", { delayMs: 500 }));
  expect(heard).toEqual([...usual(), ...usual()]);
  expect([run.events("news").at(-1)?.at, run.fired()]).toEqual([521, ["duplicate-event"]]);
});

test("dropped-event drops those of its type", () => {
  expect(afterOneBuy(fault("dropped-event")).heard).toEqual([]);
  expect(afterOneBuy(fault("dropped-event", { event: "deal" })).heard).toEqual(
    usual().filter(({ type }) => type !== "deal"),
  );
});

test("reordered-events reverses them", () => {
  expect(afterOneBuy(fault("reordered-events")).heard).toEqual(usual().reverse());
});

test("early-event has the reply trail them", () => {
  const { run, call } = afterOneBuy(fault("early-event", { leadMs: 100 }));
  expect([run.events("news").at(-1)?.at, call.at]).toEqual([21, 121]);
});

test("a fault on a pending order's request hits its later fill", () => {
  const run = bench([fault("dropped-event", { event: "deal" }), fault("price-gap", { points: -2000 }, { atMs: 500 })]);
  const heard = run.listen();
  run.trade(LIMIT);
  run.pass(1000);
  expect(heard.at(-1)).toMatchObject({ order: { state: "filled" } });
  expect(heard.filter(({ type }) => type === "deal")).toEqual([]);
});

test("stream-outage tells of the break and never sends what it missed", () => {
  const { heard, call } = afterOneBuy(fault("stream-outage", {}, { forMs: 1000 }));
  expect(heard).toEqual([false, true].map((up) => ({ type: "stream", up })));
  expect(call.value?.retcode).toBe(10009);
});

test.each(["duplicate-event", "dropped-event", "reordered-events", "early-event", "stream-outage"])(
  "%s fires for a bot that listens, and for no other",
  (kind) => {
    expect(afterOneBuy(fault(kind)).run.fired()).toEqual([kind]);
    const deaf = bench([fault(kind)]);
    deaf.send();
    deaf.pass(2000);
    expect(deaf.fired()).toEqual([]);
  },
);

test("the queue holds 1,024 events and loses the oldest", () => {
  const run = bench();
  const heard = run.listen();
  const calls = Array.from({ length: 1100 }, () => run.send());
  run.pass(100);
  expect(heard).toHaveLength(1024);
  expect(heard.at(-1)).toMatchObject({ order: { ticket: calls.at(-1)?.value?.order } });
});
