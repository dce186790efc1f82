import { expect, test } from "vitest";
import { BUY, LIMIT, NO_EVENTS, openAccount } from "../testing/account.ts";
import { fakeTime } from "../testing/time.ts";

const time = fakeTime();
const lastPosition = (account) => account.history("position").at(-1).position;

test("a close and a modify wait for a market order that is yet to fill", async () => {
  const account = await openAccount({ faults: [{ kind: "placed-then-filled", delay: "30s" }] });
  account.submit(BUY);
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.09 });
  account.submit({ action: "close", id: "c", target: "a", volume: 0.4 });
  await time.pass(40_000);
  expect(lastPosition(account)).toMatchObject({ volume: 0.6, sl: 1.09 });
  expect(account.engine.status().paused).toEqual([]);
});

test("closes on a merged position take no more than their target put in", async () => {
  const account = await openAccount({ venue: { account: "netting" } });
  account.submit({ ...BUY, id: "other", volume: 2 });
  account.submit(BUY);
  for (const id of "bc") account.submit({ action: "close", id, target: "a", volume: 0.7 });
  await time.pass(5000);
  expect(account.dealt()).toEqual([2, 1, -0.7, -0.3]);
});

test("a close takes what an earlier close in doubt cannot have, and the rest once that one is proven absent", async () => {
  const faults = [{ kind: "lost-request", op: "close" }] as const;
  const account = await openAccount({ faults, venue: { settleWithinMs: 30_000 }, config: { retry: { attempts: 1 } } });
  account.submit(BUY);
  account.submit({ action: "close", id: "b", target: "a", volume: 0.2 });
  account.submit({ action: "close", id: "c", target: "a" });
  await time.pass(29_000);
  expect([account.dealt(), account.engine.intent("c")?.outcome]).toEqual([[1, -0.8], "unknown"]);
  await time.pass(10_000);
  expect([account.dealt(), account.engine.intent("c")?.outcome]).toEqual([[1, -0.8, -0.2], "done"]);
});

test("a modify carries the stop of one that it takes over from", async () => {
  const account = await openAccount({ faults: [{ kind: "lost-request", op: "modify", times: 4 }] });
  account.submit(BUY);
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.09 });
  account.submit({ action: "modify", id: "c", target: "a", tp: 1.12 });
  await time.pass(60_000);
  expect(lastPosition(account)).toMatchObject({ sl: 1.09, tp: 1.12 });
});

test("a replacement subtracts what every order before it filled", async () => {
  const account = await openAccount({ faults: [{ kind: "fill-race", fraction: 0.5, times: 2 }, NO_EVENTS] });
  for (const request of [
    LIMIT,
    ...["b", "c"].map((id) => ({ action: "replace", id, target: "a", volume: 1 }) as const),
  ]) {
    account.submit(request);
    await time.pass(3000);
  }
  const volumes = account.sent().flatMap(({ body }) => (body.action === "open" ? [body.volume] : []));
  expect(volumes).toEqual([1, 0.5, 0.25]);
});

test("a cancel stops a target that is still retrying", async () => {
  const account = await openAccount({ faults: [{ kind: "refused", op: "open" }] });
  const calls = [account.submit(LIMIT)];
  await time.pass(100);
  calls.push(account.submit({ action: "cancel", id: "b", target: "a" }));
  await time.pass(5000);
  expect([calls.map(({ result }) => result?.outcome), account.sent().length]).toEqual([["cancelled", "done"], 1]);
});

test("a modify that a late one undoes is applied again", async () => {
  const account = await openAccount({ faults: [{ kind: "late-execution", op: "modify", delay: "20s" }] });
  account.submit(BUY);
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.08 });
  account.submit({ action: "modify", id: "c", target: "a", sl: 1.09 });
  await time.pass(120_000);
  expect(
    account
      .history("position")
      .map(({ position }) => position.sl)
      .filter(Boolean),
  ).toEqual([1.08, 1.09, 1.08, 1.09]);
});

test("a new take-profit keeps a stop that another intent has just put on the shared position", async () => {
  const account = await openAccount({ venue: { account: "netting" }, faults: [{ kind: "stale-read", lag: "3s" }] });
  account.submit(BUY);
  await time.pass(5000);
  account.submit({ ...BUY, id: "b", sl: 1.09 });
  account.submit({ action: "modify", id: "c", target: "a", tp: 1.12 });
  await time.pass(20_000);
  expect(lastPosition(account)).toMatchObject({ sl: 1.09, tp: 1.12 });
});

test.each([
  ["escalate", [1], "unprotected"],
  ["close", [1, -1], undefined],
] as const)(
  "a refused stop is tried four times, and then the policy is to %s",
  async (refusedStop, dealt, escalation) => {
    const account = await openAccount({
      config: { refusedStop },
      faults: [{ kind: "retcode", code: 10016, op: "modify", times: 9 }],
    });
    account.submit(BUY);
    const call = account.submit({ action: "modify", id: "b", target: "a", sl: 1.09 });
    await time.pass(10_000);
    expect(call.result).toMatchObject({ outcome: "refused", attempts: 4, escalation });
    expect([account.dealt(), account.alerts()]).toEqual([dealt, ["unprotected"]]);
  },
);

test("a new take-profit keeps the stop that a pending order was given before it filled", async () => {
  const account = await openAccount({ faults: [{ kind: "price-gap", at: "5s", symbol: "EURUSD", points: -1000 }] });
  account.submit({ ...LIMIT, price: 1.095, sl: 1.07 });
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.08 });
  await time.pass(20_000);
  account.submit({ action: "modify", id: "c", target: "a", tp: 1.12 });
  await time.pass(20_000);
  expect(lastPosition(account)).toMatchObject({ sl: 1.08, tp: 1.12 });
});

test("late news of an entry does not bring back its first stop", async () => {
  const account = await openAccount({ faults: [NO_EVENTS] });
  account.submit({ ...BUY, sl: 1.07 });
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.08 });
  await time.pass(20_000);
  account.submit({ action: "modify", id: "c", target: "a", tp: 1.12 });
  await time.pass(20_000);
  expect(lastPosition(account)).toMatchObject({ sl: 1.08, tp: 1.12 });
});

test("a modify is still watched after a later one is refused", async () => {
  const faults = [
    { kind: "late-execution", op: "modify", delay: "60s" },
    { kind: "retcode", op: "modify", signal: "d", code: 10006 },
  ] as const;
  const account = await openAccount({ faults });
  account.submit(BUY);
  account.submit({ action: "modify", id: "b", target: "a", sl: 1.08 });
  account.submit({ action: "modify", id: "c", target: "a", sl: 1.09 });
  await time.pass(30_000);
  const refused = account.submit({ action: "modify", id: "d", target: "a", tp: 1.05 });
  await time.pass(120_000);
  expect([refused.result?.outcome, lastPosition(account).sl]).toEqual(["refused", 1.09]);
});

test("a position is not taken for closed while a deal that went into it is missing", async () => {
  const dropSecondDeal = (venue) => ({
    subscribe(listener) {
      let deals = 0;
      return venue.subscribe((event) => (event.type === "deal" && ++deals === 2) || listener(event));
    },
  });
  const faults = [{ kind: "stale-read", lag: "60s" }] as const;
  const account = await openAccount({ venue: { account: "netting" }, faults, wrap: dropSecondDeal });
  const closes = [
    { action: "close", id: "c", target: "a" },
    { action: "close", id: "d", target: "b" },
  ];
  for (const request of [BUY, { ...BUY, id: "b" }, ...closes]) {
    account.submit(request);
    await time.pass(1000);
  }
  await time.pass(70_000);
  expect(account.dealt()).toEqual([1, 1, -1, -1]);
});

test("a caller's own close, whatever its id, is not taken for the policy's", async () => {
  const account = await openAccount({
    faults: [{ kind: "partial-fill", fraction: 0.5 }],
    config: { partialFill: "close" },
  });
  account.submit({ ...BUY, filling: "ioc" });
  account.submit({ action: "close", id: "a/close", target: "a", volume: 0.1 });
  await time.pass(5000);
  expect(account.dealt()).toEqual([0.5, -0.1, -0.4]);
});

test("an order that comes back to life many replacements later is subtracted from the next", async () => {
  const account = await openAccount({
    faults: [{ kind: "false-cancel" }, { kind: "price-gap", at: "10s", symbol: "EURUSD", points: -1000 }],
  });
  account.submit({ ...LIMIT, price: 1.095 });
  for (const id of "bcd") {
    await time.pass(2000);
    account.submit({ action: "replace", id, target: "a", volume: 1, price: 1.05 });
  }
  await time.pass(10_000);
  void account.engine.resolve("a", {});
  account.submit({ action: "replace", id: "e", target: "a", volume: 1.5 });
  await time.pass(5000);
  expect(account.sent().at(-1).body).toMatchObject({ action: "open", volume: 0.5, price: 1.05 });
});

test("levels are sent to the symbol's digits, so one modify is enough", async () => {
  const account = await openAccount();
  account.submit({ ...LIMIT, price: 1.0900049, sl: 1.0800051 });
  const call = account.submit({ action: "modify", id: "b", target: "a", tp: 1.1234567 });
  await time.pass(5000);
  expect(call.result).toMatchObject({ outcome: "done", attempts: 1 });
  expect(account.sent().map(({ body }) => body)).toMatchObject([
    { price: 1.09, sl: 1.08001 },
    { price: 1.09, sl: 1.08001, tp: 1.12346 },
  ]);
});

test("an order is not cancelled for a replacement whose volume the symbol would refuse", async () => {
  const account = await openAccount();
  account.submit(LIMIT);
  await time.pass(1000);
  const call = account.submit({ action: "replace", id: "b", target: "a", volume: 0.305 });
  await time.pass(5000);
  expect([call.result?.outcome, account.engine.intent("a")?.outcome]).toEqual(["guarded", "working"]);
});

test("a close finds the rest of an order in another intent's position", async () => {
  const faults = [
    { kind: "fill-race", op: "modify", fraction: 0.5 },
    { kind: "fill-race", op: "cancel" },
  ] as const;
  const account = await openAccount({ venue: { account: "netting" }, faults });
  for (const request of [
    LIMIT,
    { action: "modify", id: "move", target: "a", price: 1.089 },
    { action: "close", id: "b", target: "a" },
    { ...BUY, id: "other", volume: 2 },
    { action: "cancel", id: "c", target: "a" },
    { action: "close", id: "d", target: "a" },
  ]) {
    account.submit(request);
    await time.pass(2000);
  }
  expect(account.dealt()).toEqual([0.5, -0.5, 2, 0.5, -0.5]);
});
