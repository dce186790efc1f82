import { describe, expect, test } from "vitest";
import { DEFAULT_START_MS, DEFAULT_VENUE } from "../simulator/defaults.ts";
import { sleep, systemClock } from "./index.ts";
import { BUY, LIMIT, NO_EVENTS, openAccount } from "./testing/account.ts";
import { fakeTime } from "./testing/time.ts";

const time = fakeTime();

describe("intents", () => {
  test("a plain order fills, is described in one event, and leaves no timer behind", async () => {
    const account = await openAccount();
    const call = account.submit({ ...BUY, strategy: "trend" });
    await time.pass(100);
    expect(call.result).toMatchObject({ outcome: "filled", state: "filled", filled: 1, attempts: 1, final: true });
    expect(account.engine.positions()).toEqual({ EURUSD: 1 });
    expect(account.sent()[0]).toMatchObject({ body: { filling: "fok" }, options: { key: "a:g1", actor: "trend" } });
    const attempts = account.events.filter((event) => event.type === "attempt");
    expect(attempts).toMatchObject([
      { intent: "a", attempt: 1, strategy: "trend", symbol: "EURUSD", code: 10009, filled: 1 },
    ]);
    expect(attempts[0].finishMs - attempts[0].startMs).toBe(20);
    expect(time.timers()).toBe(0);
  });

  test("the same id joins the first, whatever its quote, and is refused with other parameters", async () => {
    const account = await openAccount();
    const calls = [BUY, { ...BUY, price: 1.2 }, { ...BUY, volume: 2 }].map(account.submit);
    await time.pass(100);
    calls.push(account.submit(BUY));
    await time.pass(100);
    expect(calls.map(({ result }) => result?.outcome)).toEqual(["filled", "filled", "guarded", "filled"]);
    expect(account.dealt()).toEqual([1]);
  });

  test.each([
    [{ ...BUY, volume: Number.NaN }, /"a": volume must be/],
    [{ ...BUY, volume: "1" }, /volume must be/],
    [{ ...BUY, side: undefined }, /side must be one of buy, sell/],
    [{ ...BUY, type: "limit" }, /limit order needs a price/],
    [{ ...LIMIT, type: "stop-limit" }, /needs stopLimit/],
    [{ ...BUY, stopLoss: 1.09 }, /open has no field "stopLoss"; it takes .* sl, tp/],
    [{ ...BUY, filling: "FOK" }, /filling must be one of fok/],
    [{ ...BUY, magic: 1.5 }, /magic must be a whole number/],
    [{ ...BUY, id: "a/auto-close" }, /the engine's own/],
    [{ ...BUY, action: "buy" }, /action must be one of/],
    [{ action: "close", id: "b", target: "a", lots: 0.1 }, /close has no field "lots"/],
    [{ action: "modify", id: "b", target: "a" }, /give a price, sl or tp/],
    [undefined, /must be an object/],
  ])("%j is an error that names its cause", async (request, message) => {
    const { engine } = await openAccount();
    await expect(engine.submit(request)).rejects.toThrow(message);
  });

  test("an attempt's event says who sent what, when, and what came of it", async () => {
    const account = await openAccount();
    account.submit(BUY);
    await time.pass(100);
    const { order } = account.history("order")[0];
    const attempt = account.events.find(({ type }) => type === "attempt");
    expect(attempt).toMatchObject({
      account: DEFAULT_VENUE.accountId,
      venue: expect.stringMatching(/./),
      key: "a:g1",
      payloadHash: expect.stringMatching(/^\w{12}$/),
      startMs: DEFAULT_START_MS + 20,
      transport: expect.stringMatching(/reply|overtaken/),
      verdict: "accepted",
      tickets: { order: order.ticket },
    });
    expect(Math.abs(attempt.brokerTimeMs - order.setupTimeMs)).toBeLessThanOrEqual(20);
  });

  test("no event repeats a venue's free text, which could quote a token", async () => {
    const answers = [
      { ok: false, failure: { kind: "http", status: 429, error: "secret" } },
      { ok: true, value: { retcode: 10006, message: "secret" } },
    ];
    const account = await openAccount({ wrap: () => ({ trade: async () => answers.shift() }) });
    const call = account.submit(BUY);
    await time.pass(1000);
    expect(call.result).toMatchObject({ outcome: "refused", attempts: 2 });
    expect(JSON.stringify(account.events)).not.toContain("secret");
  });

  test("a deal is booked once, from events and reads together, and through a restart", async () => {
    const account = await openAccount({ faults: [{ kind: "duplicate-event" }] });
    account.submit(BUY);
    await time.pass(5000);
    await account.engine.stop();
    await account.restart();
    void account.engine.refreshFills();
    await time.pass(1000);
    expect(account.events.filter(({ type }) => type === "fill")).toHaveLength(1);
    expect(account.engine.positions()).toEqual({ EURUSD: 1 });
  });

  test("a volume echoed for an order that is only placed is no fill", async () => {
    const wrap = (venue) => ({
      async trade(request, options) {
        const { value } = await venue.trade(request, options);
        return { ok: true, value: { ...value, volume: request.volume } };
      },
    });
    const account = await openAccount({ faults: [{ kind: "placed-then-rejected" }], wrap });
    const call = account.submit(BUY);
    await time.pass(20_000);
    expect(call.result).toMatchObject({ outcome: "refused", filled: 0 });
  });
});

describe("retries", () => {
  test("a certain no is tried four times, 200, 400 and 800 ms apart, under new keys", async () => {
    const account = await openAccount({ faults: [{ kind: "retcode", code: 10021, times: 9 }] });
    const call = account.submit(BUY);
    await time.pass(1500);
    const sends = account.sent().map(({ at, options }) => `${at} ${options?.key}`);
    expect(sends).toEqual(["20 a:g1", "240 a:g2", "660 a:g3", "1480 a:g4"]);
    expect(call.result).toMatchObject({ outcome: "exhausted", code: 10021 });
    expect(account.alerts()).toEqual(["no-effect"]);
  });

  test("small requotes cannot add up to more than the slippage limit", async () => {
    const faults = [{ kind: "requote", points: 6, times: 9 }] as const;
    const account = await openAccount({ venue: { execution: "instant" }, faults });
    const call = account.submit(BUY);
    await time.pass(5000);
    expect(account.sent().map(({ body }) => body)).toMatchObject([
      { price: 1.1001, deviationPoints: 10 },
      { price: 1.10016, deviationPoints: 4 },
    ]);
    expect(call.result?.outcome).toBe("guarded");
  });

  test("news during a back-off cancels the retry, and a false refusal pauses the symbol", async () => {
    const account = await openAccount({ faults: [{ kind: "retcode", code: 10021, executes: true }] });
    account.submit(BUY);
    await time.pass(1000);
    const next = account.submit({ ...BUY, id: "b" });
    await time.pass(1000);
    expect([account.dealt(), account.alerts(), next.result?.outcome]).toEqual([[1], ["mismatch"], "guarded"]);
  });

  test("five exhausted intents open the breaker, final refusals do not, and it outlasts a crash", async () => {
    const faults = [
      { kind: "retcode", code: 10019, times: 6 },
      { kind: "refused", op: "open", times: 99 },
    ] as const;
    const account = await openAccount({ faults, config: { retry: { attempts: 1 } } });
    const outcomes: unknown[] = [];
    for (let index = 0; index < 12; index++) {
      const call = account.submit({ ...BUY, id: `i${index}` });
      await time.pass(1000);
      outcomes.push(call.result?.outcome);
    }
    expect(outcomes).toEqual([...Array(6).fill("refused"), ...Array(5).fill("exhausted"), "circuit-open"]);
    account.crash();
    await account.restart();
    expect(account.engine.status().breaker).toMatchObject({ state: "open", failures: 5 });
  });

  test("an unknown outcome counts against the breaker, which lets it be reconciled and lets a close through", async () => {
    const faults = [{ kind: "late-execution", nth: 2, delay: "20s" }, NO_EVENTS] as const;
    const account = await openAccount({ faults, config: { breaker: { failures: 1 } } });
    account.submit(BUY);
    account.submit({ ...BUY, id: "b" });
    await time.pass(16_000);
    const calls = [
      { ...BUY, id: "c", symbol: "GBPUSD" },
      { action: "close", id: "d", target: "a" },
    ].map(account.submit);
    await time.pass(14_000);
    expect(calls.map(({ result }) => result?.outcome)).toEqual(["circuit-open", "done"]);
    expect([account.engine.intent("b")?.outcome, account.engine.breaker.state]).toEqual(["filled", "open"]);
  });

  test("a partial fill is a success to the breaker", async () => {
    const faults = [
      { kind: "refused", op: "open" },
      { kind: "partial-fill", nth: 2, fraction: 0.5 },
    ] as const;
    const account = await openAccount({ faults, config: { retry: { attempts: 1 } } });
    const seen = [];
    for (const id of "ab") {
      const call = account.submit({ ...BUY, id, filling: "ioc" });
      await time.pass(2000);
      seen.push([call.result?.outcome, account.engine.breaker.status().failures]);
    }
    expect(seen).toEqual([
      ["exhausted", 1],
      ["partial", 0],
    ]);
  });

  test("a probe that is stuck behind another intent gives up its place", async () => {
    const config = { breaker: { failures: 1, cooldownMs: 1000 }, reconcile: { pause: "strategy" } } as const;
    const account = await openAccount({ faults: [{ kind: "lost-request" }], config });
    account.submit({ ...LIMIT, strategy: "x" });
    await time.pass(20_000);
    account.submit({ action: "replace", id: "b", target: "a", volume: 1, strategy: "y" });
    await time.pass(20_000);
    const call = account.submit({ ...BUY, id: "c", strategy: "z" });
    await time.pass(1000);
    expect(call.result?.outcome).toBe("filled");
  });
});

describe("before sending", () => {
  test("a retry takes a token too", async () => {
    const config = { throttle: { capacity: 1, perSecond: 1 } };
    const account = await openAccount({ faults: [{ kind: "retcode", code: 10021 }], config });
    account.submit(BUY);
    await time.pass(2000);
    expect(account.sent().map(({ at }) => at)).toEqual([20, 1020]);
  });

  test("an order just like a queued one can be refused", async () => {
    const account = await openAccount({ config: { throttle: { capacity: 1, refuseSimilar: true } } });
    const calls = [BUY, { ...BUY, id: "b" }, { ...BUY, id: "c" }, { ...BUY, id: "d", volume: 2 }].map(account.submit);
    await time.pass(2000);
    expect(calls.map(({ result }) => result?.outcome)).toEqual(["filled", "filled", "guarded", "filled"]);
  });

  test("an intent can be dequeued before it has asked for a token", async () => {
    const account = await openAccount();
    const call = account.submit(BUY);
    expect([account.engine.dequeue("a"), account.engine.dequeue("nobody")]).toEqual([true, false]);
    await time.pass(1000);
    expect([call.result?.outcome, account.sent()]).toEqual(["cancelled", []]);
  });

  test("a hook that dequeues another intent does not spend one token twice", async () => {
    const onRelease = ({ id }) => void (id === "b" && account.engine.dequeue("c"));
    const account = await openAccount({ config: { throttle: { capacity: 1, perSecond: 1 } }, onRelease });
    for (const id of "abcd") account.submit({ ...BUY, id });
    await time.pass(3000);
    expect(account.sent().map(({ at }) => at)).toEqual([20, 1020, 2020]);
  });

  test("a time to live that runs out while the price is read stops the order", async () => {
    const wrap = (venue) => ({ quote: (symbol) => sleep(systemClock, 2000).then(() => venue.quote(symbol)) });
    const account = await openAccount({ wrap });
    const call = account.submit({ ...LIMIT, ttlMs: 1000 });
    await time.pass(5000);
    expect([call.result?.outcome, account.sent()]).toEqual(["expired", []]);
  });

  test("tokens granted during an outage of prices are not all spent when it ends", async () => {
    const down = { ok: false, failure: { kind: "reset" } };
    const wrap = (venue) => ({ quote: async (symbol) => (performance.now() < 6000 ? down : venue.quote(symbol)) });
    const config = { throttle: { capacity: 1, perSecond: 1 }, retry: { maxDelayMs: 200 } };
    const account = await openAccount({ wrap, config });
    for (const id of "abcde") account.submit({ ...LIMIT, id });
    await time.pass(20_000);
    const times = account.sent().map(({ at }) => at);
    expect(times).toHaveLength(5);
    expect(Math.min(...times.slice(1).map((at, index) => at - times[index]))).toBeGreaterThanOrEqual(1000);
  });

  test("the queue tells apart full, expired, dequeued and vetoed, and its hook can refresh a price", async () => {
    const account = await openAccount({
      config: { throttle: { capacity: 1, queueSize: 4 } },
      onRelease: ({ id }) => (id === "fresh" ? { price: 1.08 } : id !== "vetoed"),
    });
    const ids = ["first", "stale", "dequeued", "vetoed", "fresh", "extra"];
    const calls = ids.map((id) => account.submit({ ...LIMIT, id, ttlMs: id === "stale" ? 200 : undefined }));
    await time.pass(100);
    expect(["dequeued", "first"].map((id) => account.engine.dequeue(id))).toEqual([true, false]);
    await time.pass(1000);
    expect(calls.map(({ result }) => result?.outcome)).toEqual([
      "working",
      "expired",
      "cancelled",
      "guarded",
      "working",
      "queue-full",
    ]);
    expect(account.sent().map(({ body }) => body)).toMatchObject([{ price: 1.09 }, { price: 1.08 }]);
  });

  test.each([
    [{ volume: 0.015 }, {}, "guarded"],
    [{ sl: 1.2 }, {}, "guarded"],
    [{ symbol: "NOPE" }, {}, "guarded"],
    [{}, { dryRun: true }, "dry-run"],
  ])("%j with %j is not sent", async (changes, config, outcome) => {
    const account = await openAccount({ config });
    const call = account.submit({ ...BUY, ...changes });
    await time.pass(1000);
    expect([call.result?.outcome, account.sent()]).toEqual([outcome, []]);
  });

  test("one position means one, even while no list shows it, until it is closed", async () => {
    const account = await openAccount({ config: { onePosition: true }, faults: [{ kind: "stale-read", lag: "60s" }] });
    for (const request of [
      BUY,
      { ...BUY, id: "b" },
      { action: "close", id: "c", target: "a" } as const,
      { ...BUY, id: "d" },
    ]) {
      account.submit(request);
      await time.pass(1000);
    }
    expect(account.engine.intent("b")?.outcome).toBe("guarded");
    expect(account.dealt()).toEqual([1, -1, 1]);
  });
});
