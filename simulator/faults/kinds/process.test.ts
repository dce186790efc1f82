import { expect, test } from "vitest";
import { BUY, bench, fault } from "../../testing/bench.ts";

test.each([
  ["before-send", 0, []],
  ["before-journal", 0, []],
  ["after-send", 0, [1]],
  ["after-reply", 20, [1]],
])("a crash %s leaves the bot without an answer", (point, at, dealt) => {
  const run = bench([fault("crash", { point, downtimeMs: 250 })]);
  expect(run.trade().answer).toBeUndefined();
  expect([run.connection.open, run.downtimes, run.dealt()]).toEqual([false, [250], dealt]);
  expect([run.events("crash")[0]?.at, run.events("request").length, run.events("reply")]).toEqual([
    at,
    dealt.length,
    [],
  ]);
  run.reconnect();
  expect(run.trade().value?.retcode).toBe(10009);
});

test("a request that was never sent is not counted by other faults", () => {
  const run = bench([fault("refused"), fault("crash", { point: "before-send" })]);
  run.trade();
  run.reconnect();
  expect(run.trade().answer?.ok).toBe(false);
});

test("before-journal waits for the sync that leads to the aimed request", () => {
  const run = bench([fault("crash", { point: "before-journal" }, { nth: 2 })]);
  run.connection.step("before-sync");
  run.announce("s1");
  run.connection.step("before-sync");
  run.connection.step("before-sync");
  run.trade();
  run.connection.step("before-sync");
  expect(run.connection.open).toBe(true);
  run.announce("s2");
  run.connection.step("before-sync");
  expect(run.connection.open).toBe(false);
  run.reconnect();
  run.connection.step("before-sync");
  expect(run.trade().value?.retcode).toBe(10009);
});

function script(run: ReturnType<typeof bench>) {
  run.listen();
  for (const step of ["signal", "before-sync", "after-sync"] as const) run.connection.step(step);
  run.trade();
  run.read("positions");
}

test("a crash can be put at each step that a run counts, and at no later one", () => {
  const plain = bench();
  script(plain);
  // Three marked steps, before and after the send, the reply, the read's reply, and each event.
  const steps = 7 + plain.events("news").length;
  expect(plain.simulation.steps()).toBe(steps);
  for (let nth = 1; nth <= steps + 1; nth++) {
    const run = bench([fault("crash", { point: "step" }, { nth })]);
    script(run);
    expect([run.simulation.steps(), run.downtimes.length]).toEqual(nth <= steps ? [nth, 1] : [steps, 0]);
  }
});

test("steps are counted across lives", () => {
  const run = bench([1, 3].map((nth) => fault("crash", { point: "step" }, { nth })));
  run.connection.step("signal");
  run.reconnect();
  run.connection.step("signal");
  expect(run.connection.open).toBe(true);
  run.connection.step("signal");
  expect(run.downtimes).toHaveLength(2);
});

test("no crash fires after the heal, or on a connection that cannot crash", () => {
  const healed = bench([fault("crash", { point: "after-reply" })]);
  const call = healed.send();
  healed.simulation.heal();
  healed.pass(100);
  expect(call.value?.retcode).toBe(10009);
  const run = bench([fault("crash")]);
  run.simulation.connect().trade({ body: BUY }, () => {});
  expect(run.fired()).toEqual([]);
});
