import { describe, expect, test } from "vitest";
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

  test("a malformed request is an error that names its cause", async () => {
    const { engine } = await openAccount();
    await expect(engine.submit({ ...BUY, volume: Number.NaN })).rejects.toThrow(/"a": volume must be/);
    await expect(engine.submit({ ...BUY, type: "limit" })).rejects.toThrow(/limit order needs a price/);
  });

  test("nothing is sent if the journal cannot be written", async () => {
    const account = await openAccount();
    account.journal.sync = () => Promise.reject(new Error("disk full"));
    const call = account.submit(BUY);
    await time.pass(1000);
    expect([call.result?.outcome, account.sent(), account.alerts()[0]]).toEqual(["guarded", [], "journal"]);
  });

  test("a stopped engine holds no timers and takes no more", async () => {
    const account = await openAccount({ faults: [{ kind: "lost-request" }] });
    const call = account.submit(BUY);
    await time.pass(1000);
    await account.engine.stop();
    expect([call.result?.outcome, time.timers()]).toEqual(["unknown", 0]);
    await expect(account.engine.submit(BUY)).rejects.toThrow(/stopped/);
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
});

describe("before sending", () => {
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

describe("restarts", () => {
  test("the queue carries on, after the broker has been read", async () => {
    const account = await openAccount({ config: { throttle: { capacity: 1 } } });
    for (const id of "abc") account.submit({ ...BUY, id });
    await time.pass(100);
    account.crash();
    await account.restart();
    expect(account.engine.status().recovering).toBe(true);
    await time.pass(5000);
    expect([account.dealt(), account.engine.positions()]).toEqual([[1, 1, 1], { EURUSD: 3 }]);
  });

  test("pruning forgets closed chains and old deals, and keeps the position", async () => {
    const account = await openAccount({ faults: [NO_EVENTS] });
    account.submit(BUY);
    account.submit({ action: "close", id: "b", target: "a" });
    await time.pass(2 * 86_400_000);
    account.submit({ ...BUY, id: "c", volume: 2 });
    await time.pass(10_000);
    void account.engine.reconcile();
    await time.pass(1000);
    expect(await account.engine.prune({ olderThanMs: 0 })).toBe(2);
    const keys = [...(await account.journal.load()).keys()];
    expect([
      keys.filter((key) => key.startsWith("intent/")),
      keys.filter((key) => key.startsWith("deal/")).length,
    ]).toEqual([["intent/c"], 1]);
    account.crash();
    await account.restart();
    await time.pass(1000);
    expect(account.engine.positions()).toEqual({ EURUSD: 2 });
  });
});
