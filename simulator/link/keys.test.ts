import { describe, expect, test } from "vitest";
import { BUY, bench, fault, http, LIMIT } from "../testing/bench.ts";

const keyed = { idempotency: "keyed" } as const;

test("with no idempotency, a repeated key is a second order and replies have no outcome", () => {
  const run = bench();
  run.trade(BUY, "k");
  expect(run.trade(BUY, "k").value).not.toHaveProperty("outcome");
  expect(run.dealt()).toEqual([1, 1]);
});

test("an open-orders id is refused while its order is open, and accepted once it has filled", () => {
  const run = bench([fault("price-gap", { points: -2000 }, { atMs: 200 })], { idempotency: "open-orders" });
  run.trade({ ...LIMIT, clientId: "c" });
  expect(run.trade({ ...BUY, clientId: "c" }).answer).toEqual(http(409, { error: "duplicate_order" }));
  expect(run.trade({ ...BUY, clientId: "c" }).value?.retcode).toBe(10009);
  expect(run.dealt()).toEqual([1, 1]);
});

describe("keyed", () => {
  test("replays the stored result, whatever the order of the body's fields", () => {
    const run = bench([], keyed);
    const first = run.trade({ comment: "c", ...BUY }, "k").value;
    expect(first?.outcome).toBe("applied");
    expect(run.trade({ ...BUY, comment: "c", sl: undefined }, "k").value).toEqual({ ...first, replayed: true });
    expect(run.dealt()).toEqual([1]);
  });

  test("takes the client id for a key, unless there is a key", () => {
    const run = bench([], keyed);
    const replays = [undefined, undefined, "k"].map((key) => run.trade({ ...BUY, clientId: "c" }, key).value?.replayed);
    expect(replays).toEqual([undefined, true, undefined]);
  });

  test("refuses another body under the key, with no Retry-After", () => {
    const run = bench([], keyed);
    run.trade(BUY, "k");
    expect(run.trade({ ...BUY, sl: 1 }, "k").answer).toEqual(http(409, { error: "idempotency_conflict" }));
  });

  test("asks a repeat to wait while the first call runs", () => {
    const run = bench([fault("late-execution", { delayMs: 150 }), fault("timeout", { executes: true })], keyed);
    expect(run.trade(BUY, "k").value?.outcome).toBe("unknown");
    expect(run.trade(BUY, "k").answer).toEqual(http(409, { error: "idempotency_in_flight", retryAfterMs: 1000 }));
    expect(run.trade(BUY, "k").value).toMatchObject({ outcome: "applied", replayed: true });
  });

  test.each([
    [fault("lost-response"), "applied", true, [1]],
    [fault("timeout", { executes: true }), "applied", true, [1]],
    [fault("timeout"), "unknown", true, []],
    [fault("requote"), "rejected", true, []],
    [fault("partial-fill"), "partial", true, [0.5]],
    [fault("lost-request"), "applied", undefined, [1]],
    [fault("rate-limit"), "applied", undefined, [1]],
    [fault("disconnect", {}, { forMs: 50 }), "applied", undefined, [1]],
  ])("after %j a repeat is %s", (first, outcome, replayed, dealt) => {
    const run = bench([first], keyed);
    run.trade(BUY, "k");
    const repeat = run.trade(BUY, "k").value;
    expect([repeat?.outcome, repeat?.replayed, run.dealt(), run.lies()]).toEqual([outcome, replayed, dealt, []]);
  });

  test("closing a closed position is no change", () => {
    const run = bench([], keyed);
    const position = run.trade(BUY, "k").value?.position ?? 0;
    expect(["a", "b"].map((key) => run.trade({ action: "close", position }, key).value?.outcome)).toEqual([
      "applied",
      "no_change",
    ]);
  });

  test("forgets a key at the end of its lifetime, which is no lie", () => {
    const run = bench([], { ...keyed, keyTtlMs: 200 });
    expect([1, 2, 3, 4].map(() => run.trade(BUY, "k").value?.replayed)).toEqual([undefined, true, undefined, true]);
    expect(run.lies()).toEqual([]);
  });
});
