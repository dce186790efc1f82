import { expect, test } from "vitest";
import { MemoryJournal } from "./index.ts";
import { BUY, LIMIT, NO_EVENTS, openAccount } from "./testing/account.ts";
import { fakeTime } from "./testing/time.ts";

const time = fakeTime();
const DAY_MS = 86_400_000;
const close = (id, target, volume?) => ({ action: "close", id, target, volume });

async function submitAll(account, requests) {
  const calls = [];
  for (const request of requests) {
    calls.push(account.submit(request));
    await time.pass(2000);
  }
  await time.pass(40_000);
  return calls.map(({ result }) => [result?.outcome, result?.filled]);
}

async function restartOn(account, journal = new MemoryJournal()) {
  account.crash();
  await account.restart(journal);
  return journal;
}

async function copyOf({ journal }) {
  const copy = new MemoryJournal();
  for (const [key, value] of await journal.load()) copy.put(key, value);
  return copy;
}

test.each([
  ["a market order", [BUY], {}],
  ["an order that rests", [LIMIT], {}],
  ["an entry and a partial close", [BUY, close("b", "a", 0.4)], { venue: { account: "netting" } }],
  ["an order that was taken at its second attempt", [BUY], { faults: [{ kind: "refused", op: "open" }] }],
  [
    "a topped-up order",
    [{ ...BUY, filling: "ioc" }],
    { faults: [{ kind: "partial-fill" }], config: { partialFill: "top-up" } },
  ],
  ["the one position allowed", [BUY], { config: { onePosition: true } }],
  [
    "an entry whose stop is now too near",
    [{ ...BUY, sl: 1.09 }],
    { faults: [{ kind: "price-gap", at: "30s", points: -2000 }] },
  ],
])("with its journal lost, the engine gives the same results for %s and sends nothing", async (_, requests, setup) => {
  const account = await openAccount(setup);
  const first = await submitAll(account, requests);
  const sent = account.sent().length;
  await restartOn(account);
  expect([await submitAll(account, requests), account.sent().length]).toEqual([first, sent]);
  expect(new Set(account.alerts())).toEqual(new Set(["journal-behind"]));
});

test("a replaced order is not placed again, and its replacement can still be cancelled", async () => {
  const account = await openAccount();
  const requests = [LIMIT, { action: "replace", id: "b", target: "a", volume: 1, price: 1.08 }];
  await submitAll(account, requests);
  await restartOn(account);
  const results = await submitAll(account, [...requests, { action: "cancel", id: "c", target: "b" }]);
  expect(results.map(([outcome]) => outcome)).toEqual(["cancelled", "working", "done"]);
  expect(account.sent().map(({ op }) => op)).toEqual(["open", "cancel", "open", "cancel"]);
});

test.each([0, 20_000])("an entry that was replaced before it was sent leaves no order (%i ms apart)", async (gapMs) => {
  const account = await openAccount();
  const replace = { action: "replace", id: "b", target: "a", volume: 1, price: 1.08 } as const;
  account.submit(LIMIT);
  await submitAll(account, [replace]);
  expect(account.sent()).toHaveLength(1);
  await restartOn(account);
  account.submit(LIMIT);
  await time.pass(gapMs);
  expect(await submitAll(account, [replace])).toEqual([["working", 0]]);
  const orders = new Map(account.history("order").map(({ order }) => [order.ticket, order]));
  expect([...orders.values()].filter(({ state }) => state === "placed")).toMatchObject([{ price: 1.08 }]);
});

test("an old backup does not send its queue again", async () => {
  const account = await openAccount({ config: { throttle: { capacity: 1, perSecond: 1 } } });
  for (const id of "abc") account.submit({ ...BUY, id });
  await time.pass(500);
  const backup = await copyOf(account);
  await time.pass(5000);
  await restartOn(account, backup);
  await time.pass(20_000);
  expect([account.dealt(), account.engine.intent("c")?.outcome]).toEqual([[1, 1, 1], "filled"]);
});

test.each([
  ["after another", "ab", undefined],
  ["with a magic number of its own", "ab", 7],
  ["and is the only one", "a", undefined],
])("an order that is on its way when the journal is lost, %s, is waited for", async (_, ids, magic) => {
  const faults = [{ kind: "late-execution", nth: ids.length, delay: "20s" }] as const;
  const account = await openAccount({ faults, venue: { settleWithinMs: 25_000 } });
  const requests = [...ids].map((id) => ({ ...BUY, id, magic }));
  for (const request of requests) account.submit(request);
  await time.pass(1000);
  const journal = await restartOn(account);
  await time.pass(2000);
  await account.engine.stop();
  await account.restart(journal);
  await submitAll(account, requests);
  expect(account.dealt()).toEqual(requests.map(() => 1));
});

test("an id that has traded is not called expired while the engine waits for lost orders", async () => {
  const account = await openAccount();
  const request = { ...BUY, ttlMs: 1000 };
  await submitAll(account, [request]);
  await restartOn(account);
  expect(await submitAll(account, [request])).toEqual([["filled", 1]]);
});

test("ids that come back in another order leave a position's stop where it is", async () => {
  const account = await openAccount({ venue: { account: "netting" } });
  const requests = [
    { ...BUY, sl: 1.08 },
    { ...BUY, id: "b", sl: 1.095 },
  ];
  await submitAll(account, requests);
  await restartOn(account);
  await time.pass(20_000);
  await submitAll(account, requests.toReversed());
  expect([account.sent().length, account.history("position").at(-1)?.position.sl]).toEqual([2, 1.095]);
});

test.each(["hedging", "netting"].flatMap((mode) => [30, 70, 110, 20_000].map((afterMs) => [mode, afterMs])))(
  "on a %s account, a prune %i ms after a start forgets no lost order of an open position",
  async (mode, afterMs) => {
    const account = await openAccount({ venue: { account: mode } });
    const requests = [BUY, { ...BUY, id: "b" }];
    await submitAll(account, requests);
    await time.pass(2 * DAY_MS);
    await restartOn(account);
    await time.pass(afterMs);
    await account.engine.prune({ olderThanMs: DAY_MS });
    await submitAll(account, requests);
    expect(account.dealt()).toEqual([1, 1]);
  },
);

test("an id that is used again after a prune does not take its namesake's order for its own", async () => {
  const account = await openAccount({ venue: { account: "netting" } });
  await submitAll(account, [BUY, close("b", "a")]);
  await account.engine.prune({ olderThanMs: 0 });
  await submitAll(account, [{ ...BUY, id: "other" }, BUY]);
  await restartOn(account, account.journal);
  await time.pass(1000);
  expect(await submitAll(account, [close("b", "a")])).toEqual([["done", 1]]);
  expect([account.engine.positions(), account.alerts()]).toEqual([{ EURUSD: 1 }, []]);
});

test("what the broker showed is remembered after later reads have moved on", async () => {
  const account = await openAccount();
  await submitAll(account, [BUY]);
  const journal = await restartOn(account);
  await time.pass(1.5 * DAY_MS);
  await submitAll(account, [{ ...BUY, id: "later", volume: 2 }]);
  void account.engine.reconcile();
  await time.pass(1000);
  await account.engine.stop();
  await account.restart(journal);
  await submitAll(account, [BUY]);
  expect(account.dealt()).toEqual([1, 2]);
});

test("an engine with another magic number may use the same ids", async () => {
  const account = await openAccount();
  await submitAll(account, [{ ...BUY, magic: 7 }]);
  await restartOn(account);
  await submitAll(account, [BUY]);
  expect([account.dealt(), account.alerts()]).toEqual([[1, 1], []]);
});

test("a close does not take another's share of a position that a lost close had reduced", async () => {
  const account = await openAccount({ venue: { account: "netting" } });
  await submitAll(account, [{ ...BUY, id: "other" }, BUY, close("b", "a", 0.4)]);
  await restartOn(account);
  await time.pass(10_000);
  const results = await submitAll(account, [BUY, close("c", "a"), close("b", "a", 0.4), close("d", "a")]);
  expect(results.slice(1)).toEqual([
    ["guarded", 0],
    ["done", 0.4],
    ["done", 0.6],
  ]);
});

test("pruned intents are not taken for lost ones", async () => {
  const account = await openAccount();
  await submitAll(account, [BUY, close("b", "a")]);
  expect(await account.engine.prune({ olderThanMs: 0 })).toBe(2);
  await restartOn(account, account.journal);
  await time.pass(20_000);
  expect(account.alerts()).toEqual([]);
});

test("a record that makes no sense is named", async () => {
  const account = await openAccount();
  account.journal.put("intent/x", { request: { action: "close", id: "x", target: "gone" }, generations: [] });
  await expect(account.restart()).rejects.toMatchObject({
    name: "JournalError",
    message: expect.stringMatching(/"intent\/x".*target is missing/),
  });
});

test.each(["hedging", "netting"])("on a %s account the journal levels off while a position is held", async (mode) => {
  const account = await openAccount({ venue: { account: mode }, faults: [NO_EVENTS] });
  await submitAll(account, [
    { ...BUY, id: "core", tp: 1.2 },
    { ...LIMIT, id: "order", symbol: "GBPUSD" },
  ]);
  const sizes = [];
  for (let week = 0, order = "order"; week < 8; week++) {
    const id = (name) => `${name}${week}`;
    await submitAll(account, [
      { action: "modify", id: id("trail"), target: "core", sl: 1.05 + week / 1000 },
      { action: "replace", id: id("move"), target: order, volume: 1, price: 1.1 + week / 100 },
      { ...BUY, id: id("in") },
      mode === "netting" ? { ...BUY, id: id("out"), side: "sell" } : close(id("out"), id("in")),
    ]);
    order = id("move");
    await account.engine.prune({ olderThanMs: 10_000 });
    await time.pass(1000);
    await account.engine.stop();
    sizes.push((await account.journal.load()).size);
    await time.pass(7 * DAY_MS);
    await account.restart();
  }
  expect(sizes.slice(4)).toEqual(sizes.slice(4).map(() => sizes[3]));
  expect(account.history("position").findLast(({ position }) => position.tp).position).toMatchObject({
    sl: 1.057,
    tp: 1.2,
  });
  const results = await submitAll(account, [close("end", "core"), { action: "cancel", id: "off", target: "move7" }]);
  expect([results, account.engine.positions(), account.alerts()]).toEqual([
    [
      ["done", 1],
      ["done", 0],
    ],
    {},
    [],
  ]);
});
