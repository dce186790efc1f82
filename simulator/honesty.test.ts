import { describe, expect, test } from "vitest";
import { DEFAULT_VENUE } from "./defaults.ts";
import { BUY, bench, fault, LIMIT } from "./testing/bench.ts";

const lie = (pattern: RegExp) => [expect.stringMatching(pattern)];

describe("answers", () => {
  test.each([
    [[fault("retcode", { code: 10006, executes: true })], /10006, but it executed/],
    [[fault("http-error", { status: 429, executes: true })], /HTTP 429, but it executed/],
    [[fault("http-error", { status: 503, error: "not_connected", executes: true })], /it executed/],
    [[fault("retcode", { code: 10021, executes: true }), fault("late-execution")], /it executed/],
    [[fault("retcode", { code: 10009 })], /did not execute/],
    [[fault("retcode", { code: 10008 })], /did not execute/],
    [[fault("retcode", { code: 10009, executes: true }), fault("partial-fill")], /true result was 10010/],
    [[fault("retcode", { code: 10009, executes: true }), fault("late-execution")], /not yet executed/],
  ])("%j lies", (faults, pattern) => {
    const run = bench(faults);
    run.send();
    run.pass(10_000);
    expect(run.lies()).toEqual(lie(pattern));
  });

  test.each([
    fault("retcode", { code: 10006 }),
    fault("retcode", { code: 10099, executes: true }),
    fault("retcode", { code: 10008, executes: true }),
    fault("http-error", { status: 503, executes: true }),
    fault("http-error", { status: 409, executes: true }),
    fault("late-execution"),
  ])("%j is honest", (only) => {
    const run = bench([only]);
    run.send();
    run.pass(10_000);
    expect([run.fired(), run.lies()]).toEqual([[only.kind], []]);
  });

  test("calling an open position closed is a lie", () => {
    const run = bench([fault("retcode", { code: 10036 }, { op: "close" })]);
    const position = run.trade().value?.position ?? 0;
    for (let sent = 0; sent < 3; sent++) run.trade({ action: "close", position });
    expect(run.lies()).toEqual(lie(/Request 2 .* the position was open/));
  });

  test("so is replaying that answer to a bot that missed it", () => {
    const faults = [fault("retcode", { code: 10036 }, { op: "close" }), fault("crash", {}, { op: "close" })];
    const run = bench(faults, { idempotency: "keyed" });
    const position = run.trade().value?.position ?? 0;
    run.trade({ action: "close", position }, "k");
    run.reconnect();
    run.trade({ action: "close", position }, "k");
    expect(run.lies()).toEqual(lie(/Request 3 .* the position was open/));
  });

  test("a false cancel lies through whichever channel reaches the bot", () => {
    const run = bench([fault("false-cancel"), fault("crash", {}, { op: "cancel" })]);
    run.trade({ action: "cancel", order: run.trade(LIMIT).value?.order ?? 0 });
    expect(run.lies()).toEqual([]);
    run.reconnect();
    run.read("history-orders");
    expect(run.lies()).toEqual(lie(/shown as ended/));
  });

  test("a false refusal that is replayed lies, though the first reply was never seen", () => {
    const run = bench([fault("retcode", { executes: true }), fault("crash")], { idempotency: "keyed" });
    run.trade(BUY, "k");
    run.reconnect();
    run.trade(BUY, "k");
    expect(run.lies()).toEqual(lie(/Request 2 .* it executed/));
  });
});

describe("keys", () => {
  test("one dropped early is a lie", () => {
    const run = bench([fault("key-expiry")], { idempotency: "keyed" });
    run.trade(BUY, "k");
    run.trade(BUY, "k");
    expect(run.lies()).toEqual(lie(/Requests 1 and 2/));
  });

  test("so is sitting on a timely repeat until the key has expired", () => {
    const rateLimit = { max: 1, perMs: 2000, scope: "account", excess: "delay" } as const;
    const run = bench([], { idempotency: "keyed", keyTtlMs: 1000, rateLimit });
    run.trade(BUY, "k");
    run.send(BUY, "k");
    run.pass(3000);
    expect(run.lies()).toEqual(lie(/Requests 1 and 2/));
  });
});

describe("settleWithin", () => {
  const promise = { settleWithinMs: 1000 };
  const lags = (lagMs: object) => ({ ...promise, lagMs: { ...DEFAULT_VENUE.lagMs, ...lagMs } });

  function liesAfter(run: ReturnType<typeof bench>, waitMs: number, body = BUY, views = ["orders", "history-orders"]) {
    run.send(body);
    run.pass(waitMs);
    for (const view of views) run.read(view as "orders");
    return run.lies();
  }

  test("an execution on the deadline keeps it, and one a millisecond later breaks it", () => {
    expect(liesAfter(bench([fault("late-execution", { delayMs: 990 })], promise), 2000)).toEqual([]);
    expect(liesAfter(bench([fault("late-execution", { delayMs: 991 })], promise), 2000)).toEqual(lie(/1001 ms/));
  });

  test.each([BUY, LIMIT])("two honest delays can add up to a lie for a $type order", (body) => {
    const faults = [fault("late-execution", { delayMs: 700 }), fault("stale-read", { lagMs: 700 })];
    for (const alone of faults) expect(liesAfter(bench([alone], promise), 1000, body)).toEqual([]);
    expect(liesAfter(bench(faults, promise), 1000, body)).toEqual(lie(/missing/));
  });

  test.each([BUY, LIMIT])("an empty list lies about a $type order only after the deadline", (body) => {
    const empty = fault("empty-read", {}, { times: 2 });
    expect(liesAfter(bench([empty], promise), 500, body)).toEqual([]);
    expect(liesAfter(bench([empty], promise), 1000, body)).toEqual(lie(/missing/));
    expect(liesAfter(bench([empty]), 1000, body)).toEqual([]);
  });

  test("stale history lies about a filled order even if the active list is never read", () => {
    expect(liesAfter(bench([fault("stale-read")], promise), 1000, BUY, ["history-orders"])).toEqual(lie(/missing/));
  });

  const fillsAt2s = fault("price-gap", { points: -2000 }, { atMs: 2000 });

  test("the invisible window breaks it when a resting order fills", () => {
    expect(liesAfter(bench([fillsAt2s], lags({ "history-orders": 500 })), 2000, LIMIT)).toEqual(lie(/missing/));
  });

  test("lists that lag alike keep it, even for a bot that reads them in the wrong order and misses the order", () => {
    const alike = lags({ orders: 500, "history-orders": 500 });
    expect(liesAfter(bench([fillsAt2s], alike), 2000, LIMIT)).toEqual([]);
    const run = bench([fillsAt2s], alike);
    expect(liesAfter(run, 2450, LIMIT, ["history-orders", "orders"])).toEqual([]);
    expect(run.events("read-reply").map(({ page }) => page?.tickets)).toEqual([[], []]);
  });

  test("an order in transit shows in the active list, which is enough", () => {
    expect(liesAfter(bench([], { ...promise, transitMs: 5000 }), 2000)).toEqual([]);
  });

  test("a cancel must show too", () => {
    const run = bench([fault("stale-read", { lagMs: 3000 })], promise);
    const order = run.trade(LIMIT).value?.order ?? 0;
    run.pass(5000);
    run.trade({ action: "cancel", order });
    run.read("orders");
    expect(run.lies()).toEqual([]);
    run.pass(1000);
    run.read("orders");
    expect(run.lies()).toEqual(lie(/request 2 did/));
  });

  test("stale positions, short pages, failed reads and rewritten comments promise nothing", () => {
    const faults = [
      fault("stale-read", { view: "positions" }),
      fault("short-page"),
      fault("failed-read"),
      fault("comment-rewrite"),
    ];
    const run = bench(faults, promise);
    run.trade({ ...BUY, comment: "s1" });
    expect(liesAfter(run, 1000, BUY, ["orders", "orders", "history-orders", "positions"])).toEqual([]);
    expect(new Set(run.fired()).size).toBe(4);
  });
});
