import { describe, expect, test } from "vitest";
import { MemoryJournal, OrderEngine, sleep, systemClock } from "./index.ts";
import { BUY, NO_EVENTS, openAccount } from "./testing/account.ts";
import { fakeTime } from "./testing/time.ts";

const time = fakeTime();
const DAY_MS = 86_400_000;

function breakDisk({ journal }): () => void {
  journal.sync = () => Promise.reject(new Error("disk full"));
  return () => delete journal.sync;
}

describe("a journal that cannot be written", () => {
  test("lets nothing be sent", async () => {
    const account = await openAccount();
    breakDisk(account);
    const call = account.submit(BUY);
    await time.pass(1000);
    expect([call.result?.outcome, account.sent(), account.alerts()[0]]).toEqual(["guarded", [], "journal"]);
  });

  async function queuedOnBrokenDisk() {
    const account = await openAccount({ config: { throttle: { capacity: 1 } } });
    account.submit(BUY);
    const call = account.submit({ ...BUY, id: "b" });
    await time.pass(100);
    const mend = breakDisk(account);
    await time.pass(1000);
    mend();
    return { account, call };
  }

  test("never calls final an intent that a restart would send", async () => {
    const { account, call } = await queuedOnBrokenDisk();
    expect(call.result).toMatchObject({ outcome: "unknown", final: false });
    account.crash();
    await account.restart();
    await time.pass(2000);
    expect(account.engine.intent("b")?.outcome).toBe("filled");
  });

  test("tells the ending once it is mended, and that ending outlasts a crash", async () => {
    const { account } = await queuedOnBrokenDisk();
    expect(account.engine.intent("b")?.final).toBe(false);
    await time.pass(5000);
    expect(account.events.at(-1)).toMatchObject({ intent: "b", result: { outcome: "guarded", final: true } });
    account.crash();
    await account.restart();
    await time.pass(2000);
    expect(account.dealt()).toEqual([1]);
  });
});

describe("starting", () => {
  const venue = { accountId: "demo", trade() {}, subscribe: () => () => {} };
  const options = () => ({ venue, journal: new MemoryJournal(), clock: systemClock });

  test("a journal serves one account, and one version of the records", async () => {
    const demo = options();
    await (await OrderEngine.start(demo)).stop();
    const live = { ...demo, venue: { ...venue, accountId: "live" } };
    await expect(OrderEngine.start(live)).rejects.toThrow(/belongs to account demo, and the venue is account live/);
    demo.journal.put("owner", { version: 3, account: "demo" });
    await expect(OrderEngine.start(demo)).rejects.toThrow(/version 3/);
  });

  test.each([
    [{ dryRun: true }, /no option "dryRun".*settings go in config/],
    [{ journal: Promise.resolve() }, /journal must be .* await SqliteJournal.open/],
    [{ clock: undefined }, /clock must be .* systemClock/],
  ])("with %j it says what is wrong", async (changes, message) => {
    await expect(OrderEngine.start({ ...options(), ...changes })).rejects.toThrow(message);
  });
});

describe("stopping", () => {
  test("a stopped engine holds no timers, answers whoever waits and takes no more", async () => {
    const account = await openAccount({ faults: [{ kind: "lost-request" }] });
    const { engine } = account;
    const call = account.submit(BUY);
    await time.pass(20_000);
    const reads = [engine.reconcile(), engine.refreshFills()];
    await engine.stop();
    await time.pass(100);
    expect([call.result?.outcome, time.timers()]).toEqual(["unknown", 0]);
    expect(await Promise.all([...reads, engine.reconcile()])).toEqual([false, false, false]);
    for (const late of [engine.submit(BUY), engine.resolve("a", {}), engine.prune({ olderThanMs: 0 })]) {
      await expect(late).rejects.toThrow(/stopped/);
    }
  });

  test("a read that comes back afterwards is neither journalled nor told", async () => {
    // The last page of the list is the slow one.
    const wrap = (venue) => ({
      deals: (query) => sleep(systemClock, query.offset ? 1000 : 0).then(() => venue.deals(query)),
    });
    const account = await openAccount({ faults: [NO_EVENTS], wrap });
    account.submit(BUY);
    await time.pass(100);
    void account.engine.refreshFills();
    await time.pass(500);
    await account.engine.stop();
    const [entries, heard] = [await account.journal.load(), account.events.length];
    await time.pass(2000);
    expect([await account.journal.load(), account.events.length]).toEqual([entries, heard]);
  });
});

describe("restarts", () => {
  test("the queue carries on by priority, after the broker has been read", async () => {
    const account = await openAccount({ config: { throttle: { capacity: 1 } } });
    for (const [priority, id] of [..."abc"].entries()) account.submit({ ...BUY, id, priority });
    await time.pass(100);
    account.crash();
    await time.pass(1000);
    await account.restart();
    expect(account.engine.status().recovering).toBe(true);
    await time.pass(5000);
    expect(account.sent().map(({ options }) => options?.key)).toEqual(["a:g1", "c:g1", "b:g1"]);
    expect(account.engine.positions()).toEqual({ EURUSD: 3 });
  });

  test("while the broker cannot be read it sends nothing, says so, and lets intents expire or be dequeued", async () => {
    const account = await openAccount({ faults: [{ kind: "failed-read", view: "deals", at: "1s", for: "30s" }] });
    account.submit(BUY);
    await time.pass(2000);
    account.crash();
    await account.restart();
    const calls = [{ id: "b", ttlMs: 5000 }, { id: "c" }, { id: "d" }].map((changes) =>
      account.submit({ ...BUY, ...changes }),
    );
    await time.pass(10_000);
    expect(account.engine.dequeue("c")).toBe(true);
    await time.pass(1);
    expect([calls.map(({ result }) => result?.outcome), account.alerts()]).toEqual([
      ["expired", "cancelled", undefined],
      ["recovery"],
    ]);
    await time.pass(30_000);
    expect(account.dealt()).toEqual([1, 1]);
  });

  test("a fill whose deal is still to show is reserved, and booked when it does", async () => {
    const account = await openAccount({ faults: [NO_EVENTS, { kind: "stale-read", lag: "20s" }] });
    account.submit(BUY);
    await time.pass(1000);
    account.crash();
    await account.restart();
    await time.pass(1000);
    expect(account.engine.exposure("EURUSD").largest).toBe(1);
    await time.pass(60_000);
    expect(account.engine.positions()).toEqual({ EURUSD: 1 });
  });
});

describe("pruning", () => {
  async function pruneAfterDays(account, days: number): Promise<number> {
    await time.pass(days * DAY_MS);
    account.submit({ ...BUY, id: `at ${Date.now()}`, symbol: "GBPUSD" });
    await time.pass(10_000);
    void account.engine.reconcile();
    await time.pass(1000);
    return account.engine.prune({ olderThanMs: DAY_MS });
  }

  async function keys({ journal }, prefix: string): Promise<string[]> {
    return [...(await journal.load()).keys()].filter((key) => key.startsWith(prefix));
  }

  test("it forgets closed chains and old deals, and keeps the position", async () => {
    const account = await openAccount({ faults: [NO_EVENTS] });
    account.submit(BUY);
    account.submit({ action: "close", id: "b", target: "a" });
    expect(await pruneAfterDays(account, 2)).toBe(2);
    expect([(await keys(account, "intent/")).length, (await keys(account, "deal/")).length]).toEqual([1, 1]);
    account.crash();
    await account.restart();
    await time.pass(1000);
    expect(account.engine.positions()).toEqual({ GBPUSD: 1 });
  });

  test("it forgets a chain that has closed its share of a position that lives on", async () => {
    const account = await openAccount({ venue: { account: "netting" } });
    account.submit({ ...BUY, id: "core" });
    account.submit(BUY);
    account.submit({ action: "close", id: "b", target: "a" });
    expect(await pruneAfterDays(account, 2)).toBe(2);
  });

  test("a position that a forgotten chain opened is still known to be closed, after a restart too", async () => {
    const account = await openAccount({ venue: { account: "netting" } });
    account.submit(BUY);
    await time.pass(1.1 * DAY_MS);
    account.submit({ ...BUY, id: "b" });
    await time.pass(1000);
    account.submit({ action: "close", id: "c", target: "a" });
    expect(await pruneAfterDays(account, 1.1)).toBe(2);
    account.crash();
    await account.restart();
    account.submit({ ...BUY, id: "d", side: "sell" });
    await time.pass(1000);
    const call = account.submit({ action: "close", id: "e", target: "b" });
    await time.pass(20_000);
    expect(call.result).toMatchObject({ outcome: "done", filled: 0, attempts: 0 });
  });
});
