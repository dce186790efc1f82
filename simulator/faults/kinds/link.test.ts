import { describe, expect, test } from "vitest";
import { BUY, bench, failed, fault, http } from "../../testing/bench.ts";

const NOT_CONNECTED = http(503, { error: "not_connected" });

test.each([
  ["refused", {}, failed({ kind: "refused" }), []],
  ["lost-request", {}, undefined, []],
  ["lost-request", { as: "reset" }, failed({ kind: "reset" }), []],
  ["lost-response", {}, undefined, [1]],
  ["lost-response", { as: "garbled" }, failed({ kind: "garbled" }), [1]],
  ["http-error", {}, http(502), []],
  ["http-error", { status: 504, executes: true }, http(504), [1]],
  ["http-error", { status: 503, error: "busy", retryAfterMs: 5 }, http(503, { error: "busy", retryAfterMs: 5 }), []],
])("%s %j decides the first answer and execution, and spares the second", (kind, parameters, answer, dealt) => {
  const run = bench([fault(kind, parameters)]);
  expect(run.trade().answer).toEqual(answer);
  expect(run.dealt()).toEqual(dealt);
  expect(run.trade().value?.retcode).toBe(10009);
  expect(run.fired()).toEqual([kind]);
  expect(run.lies()).toEqual([]);
});

test("slow-response delays the answer and not the fill", () => {
  const run = bench([fault("slow-response", { delayMs: 3000 })]);
  const call = run.send();
  run.pass(4000);
  expect([run.events("deal")[0]?.at, call.at]).toEqual([10, 3020]);
});

test("late-execution delays the fill, and the answer waits for it", () => {
  const run = bench([fault("late-execution", { delayMs: 3000 })]);
  const call = run.send();
  run.pass(4000);
  expect([run.events("deal")[0]?.at, call.at, call.value?.retcode]).toEqual([3010, 3020, 10009]);
});

test.each([fault("timeout", { executes: true }), fault("lost-response", { as: "reset" })])(
  "$kind comes on time though the execution is late",
  (failure) => {
    const run = bench([failure, fault("late-execution", { delayMs: 3000 })]);
    const call = run.send();
    run.pass(4000);
    expect([call.at, run.events("deal")[0]?.at]).toEqual([20, 3010]);
    expect(run.events("reply")).toHaveLength(1);
  },
);

test("link faults hit reads when aimed at them", () => {
  const run = bench([
    fault("refused", {}, { op: "read" }),
    fault("slow-response", { delayMs: 50 }, { op: "read", nth: 2 }),
  ]);
  expect(run.trade().value?.retcode).toBe(10009);
  expect(run.read("account", undefined).answer).toEqual(failed({ kind: "refused" }));
  expect(run.read("positions").at).toBe(270);
});

describe("disconnect", () => {
  test("fails trades and reads, spoils health and breaks the stream for its window only", () => {
    const run = bench([fault("disconnect", {}, { atMs: 1000, forMs: 1000 })]);
    const heard = run.listen();
    run.pass(1000);
    expect(run.trade().answer).toEqual(NOT_CONNECTED);
    expect(run.read("orders").answer).toEqual(NOT_CONNECTED);
    expect(run.read("health", undefined).value?.healthy).toBe(false);
    run.pass(700);
    expect(run.read("health", undefined).value?.healthy).toBe(true);
    expect(heard).toEqual([false, true].map((up) => ({ type: "stream", up })));
    expect(run.trade().value?.retcode).toBe(10009);
  });

  test.each([
    ["no-connection-code", { ok: true, value: expect.objectContaining({ retcode: 10031 }) }],
    ["refused", failed({ kind: "refused" })],
    ["silence", undefined],
  ])("as %s", (as, answer) => {
    const run = bench([fault("disconnect", { as })]);
    expect(run.trade().answer).toEqual(answer);
    expect(run.dealt()).toEqual([]);
  });

  test.each([
    ["none", 10031],
    ["keyed", 10009],
  ] as const)("mid-order on a %s venue answers %i, as a keyed gateway looks in the terminal", (idempotency, code) => {
    const run = bench([fault("disconnect", { executes: true })], { idempotency });
    expect(run.trade(BUY, "k").value?.retcode).toBe(code);
    expect(run.trade(BUY, "other").answer).toEqual(NOT_CONNECTED);
    expect(run.dealt()).toEqual([1]);
  });

  test("does not fire if nobody meets it", () => {
    const run = bench([fault("disconnect", {}, { atMs: 0, forMs: 50 })]);
    run.pass(100);
    run.trade();
    expect(run.fired()).toEqual([]);
  });

  test("ends at the heal", () => {
    const run = bench([fault("disconnect", {}, { atMs: 0, forMs: 60_000 })]);
    const heard = run.listen();
    run.simulation.heal();
    expect(run.trade().value?.retcode).toBe(10009);
    expect(heard).toContainEqual({ type: "stream", up: true });
  });
});

describe("terminal-restart", () => {
  test("leaves the key unknown, though the order filled, and stays unhealthy while it resyncs", () => {
    const run = bench([fault("terminal-restart", { resyncMs: 2000 }, { forMs: 1000 })], { idempotency: "keyed" });
    expect(run.trade(BUY, "k").value).toMatchObject({ retcode: 10031, outcome: "unknown" });
    expect(run.simulation.terminal(run.connection).status()).toMatchObject({ restarts: 1, isRestarting: true });
    run.pass(2000);
    expect(run.simulation.terminal(run.connection).status()).toMatchObject({ restarts: 1, isRestarting: false });
    expect(run.read("health", undefined).value?.healthy).toBe(false);
    run.pass(1000);
    expect(run.read("health", undefined).value?.healthy).toBe(true);
    expect(run.trade(BUY, "k").value).toMatchObject({ outcome: "unknown", replayed: true });
    expect(run.dealt()).toEqual([1]);
  });

  test("loses track of an order that was already under way", () => {
    const faults = [
      fault("late-execution", { delayMs: 1000 }),
      fault("terminal-restart", { resyncMs: 0 }, { atMs: 200, forMs: 100 }),
    ];
    const run = bench(faults, { idempotency: "keyed" });
    const call = run.send(BUY, "k");
    run.pass(2000);
    expect(call.value?.outcome).toBe("unknown");
    expect(run.trade(BUY, "k").value).toMatchObject({ outcome: "unknown", replayed: true });
    expect(run.dealt()).toEqual([1]);
  });

  test("can serve empty lists while it resyncs", () => {
    const run = bench([fault("terminal-restart", { emptyLists: true }, { forMs: 50 })]);
    run.trade();
    expect(run.read("positions").value).toEqual([]);
    run.pass(2000);
    expect(run.read("positions").value).toHaveLength(1);
  });
});
