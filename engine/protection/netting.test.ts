import { expect, test } from "vitest";
import { connectionVenue } from "../../simulator/venue.ts";
import { BUY, NO_EVENTS, openAccount } from "../testing/account.ts";
import { fakeTime } from "../testing/time.ts";

const time = fakeTime();
const STOPS = { sl: 1.09, tp: 1.12 };
const buy = (id, more) => ({ ...BUY, id, ...more });
const modify = (id, target, levels) => ({ action: "modify", id, target, ...levels });
const positions = (account) => account.history("position").map(({ position }) => position);
const stopsOf = ({ sl, tp }) => ({ sl, tp });
const LAG = { kind: "stale-read", lag: "3s" };
const HELD = { kind: "late-execution", op: "modify", delay: "20s" };
const DIP = { kind: "price-gap", at: "60s", symbol: "EURUSD", points: -200 };

/** Submits each step, and waits a second or the number given. */
async function netting(steps, faults = [], setup = {}) {
  const account = await openAccount({ venue: { account: "netting" }, faults, ...setup });
  const person = connectionVenue(account.simulation.connect(), "1001");
  for (const step of steps) {
    if (step.byHand) void person.trade({ position: positions(account).at(-1)?.ticket, ...step.byHand });
    else if (step.action) account.submit(step);
    await time.pass(typeof step === "number" ? step : 1000);
  }
  await time.pass(300_000);
  return account;
}

const OPEN_BY_HAND = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 };
const RESTING = { type: "limit", price: 1.099 };

test.each([
  ["an entry names none", [buy("a", STOPS), buy("b")], []],
  ["that entry is closed again", [buy("a", STOPS), buy("b"), { action: "close", id: "c", target: "b" }], []],
  ["an entry names the stop-loss alone", [buy("a", STOPS), buy("b", { sl: 1.09 })], []],
  ["an entry sells half", [buy("a", STOPS), buy("b", { side: "sell", volume: 0.5 })], []],
  ["the position is a person's", [{ byHand: { ...OPEN_BY_HAND, ...STOPS } }, buy("b")], []],
])("a position is never without its stops when %s", async (_, steps, faults) => {
  const account = await netting(steps, faults);
  expect(positions(account).map(stopsOf)).toEqual(positions(account).map(() => STOPS));
  expect(account.alerts()).toEqual([]);
});

test.each([
  ["no list shows it to the next entry", [buy("a", STOPS), buy("b")], [LAG]],
  ["a pending order with none fills", [buy("a", STOPS), buy("b", RESTING)], [DIP]],
  ["that fill comes with no event", [buy("a", STOPS), buy("b", RESTING)], [DIP, NO_EVENTS]],
  [
    "a person set them while that order rested",
    [buy("a"), buy("b", RESTING), { byHand: { action: "modify-position", ...STOPS } }],
    [DIP],
  ],
  ["a person adds to it with none", [buy("a", STOPS), { byHand: OPEN_BY_HAND }], []],
  [
    "a person moved the stop-loss before a modify",
    [buy("a", { sl: 1.08 }), { byHand: { action: "modify-position", sl: 1.09 } }, modify("m", "a", { tp: 1.12 })],
    [],
  ],
  [
    "a pending order's own replace those of a later entry",
    [buy("a", { ...RESTING, ...STOPS }), buy("b", { sl: 1.08, tp: 1.13 })],
    [DIP],
  ],
  [
    "two chains set one each while lists lag",
    [buy("a"), buy("b"), 5000, modify("m", "a", { tp: 1.12 }), modify("n", "b", { sl: 1.09 })],
    [LAG],
  ],
  [
    "the stop-loss is held up",
    [buy("a"), buy("b"), modify("m", "b", { sl: 1.09 }), modify("n", "a", { tp: 1.12 })],
    [HELD],
  ],
  [
    "the take-profit is held up",
    [buy("a"), buy("b"), modify("m", "b", { tp: 1.12 }), modify("n", "a", { sl: 1.09 })],
    [HELD],
  ],
])("a position ends with its stops when %s", async (_, steps, faults) => {
  const account = await netting(steps, faults);
  expect([stopsOf(positions(account).at(-1)), account.alerts()]).toEqual([STOPS, []]);
});

test("an entry that names a stop of 0 removes it", async () => {
  const account = await netting([buy("a", STOPS), buy("b", { sl: 0 })]);
  expect(stopsOf(positions(account).at(-1))).toEqual({ tp: 1.12 });
});

test("a new position does not keep the stops of a closed one that a list still showed", async () => {
  const faults = [NO_EVENTS, { ...LAG, at: "5s" }];
  const account = await netting([buy("a", STOPS), 10_000, { byHand: { action: "close" } }, buy("b")], faults);
  expect(account.sent().findLast(({ op }) => op === "open").body).toMatchObject(STOPS);
  expect(positions(account).at(-1)).toMatchObject({ volume: 1, sl: undefined, tp: undefined });
});

test("an entry that is refused for the stops it carried goes without them, and they are put back", async () => {
  const account = await netting([buy("a", STOPS), buy("b")], [{ kind: "retcode", code: 10016, op: "open", nth: 2 }]);
  expect(positions(account).at(-1)).toMatchObject({ volume: 2, ...STOPS });
});

test.each([
  [{ tp: 1.12 }, "escalate", [1, 1]],
  [{ tp: 1.12 }, "close", [1, 1]],
  [{ sl: 1.09 }, "close", [1, 1, -1]],
])("%j that cannot be put back raises one alert, and under %s the deals are %j", async (stops, refusedStop, dealt) => {
  const faults = [DIP, { kind: "retcode", code: 10006, op: "modify", every: 1 }];
  const account = await netting([buy("a", stops), buy("b", RESTING)], faults, { config: { refusedStop } });
  expect([account.alerts(), account.dealt()]).toEqual([["unprotected"], dealt]);
});

test("joining a person's position that no list showed raises an alert", async () => {
  const account = await netting([{ byHand: { ...OPEN_BY_HAND, ...STOPS } }, buy("b")], [LAG]);
  expect(account.alerts()).toEqual(["unprotected"]);
});

const SET_BY_HAND = [buy("a", { sl: 1.05 }), { byHand: { action: "modify-position", sl: 1.09 } }, 60_000];
const WRITERS = [
  ["a modify of the take-profit", modify("m", "a", { tp: 1.12 })],
  ["an entry", buy("b", { tp: 1.12 })],
];

test.each(WRITERS.flatMap(([name, step]) => ["failed-read", "empty-read"].map((kind) => [name, kind, step])))(
  "%s keeps a person's stop-loss through one %s",
  async (_, kind, step) => {
    const account = await netting([...SET_BY_HAND, step], [{ kind, view: "positions", at: "30s" }]);
    expect([stopsOf(positions(account).at(-1)), account.alerts()]).toEqual([STOPS, []]);
  },
);

test.each(WRITERS)("%s that never gets to see a person's stop-loss raises an alert", async (_, step) => {
  const account = await netting(
    [...SET_BY_HAND, step],
    [{ kind: "failed-read", view: "positions", at: "30s", for: "50s" }],
  );
  expect([positions(account).at(-1).tp, account.alerts()[0]]).toEqual([1.12, "unprotected"]);
});

test("an entry raises no alert over a position that was closed unheard", async () => {
  const account = await netting([buy("a"), 60_000, { byHand: { action: "close" } }, buy("b")], [NO_EVENTS]);
  expect([account.dealt(), account.alerts()]).toEqual([[1, -1, 1], []]);
});

test.each([
  ["modifies", modify("m", "a", { price: 1.098 }), modify("n", "a", { price: 1.097 })],
  [
    "replacements",
    ...[1.098, 1.097].map((price) => ({ action: "replace", id: `${price}`, target: "a", volume: 1, price })),
  ],
])("a stop-loss that a person has given an order outlives two %s", async (_, first, second) => {
  const byHand = { action: "modify-order", order: 100_001, price: 1.099, sl: 1.09 };
  const account = await netting([buy("a", RESTING), { byHand }, first, 10_000, second], [NO_EVENTS]);
  expect(account.history("order").at(-1).order).toMatchObject({ state: "placed", price: 1.097, sl: 1.09 });
});

test("a close takes no share of a closed position from the next one, and ends", async () => {
  const faults = [
    { kind: "partial-fill", fraction: 0.5 },
    { kind: "requote", op: "open", nth: 2 },
  ];
  const config = { partialFill: "top-up", retry: { baseDelayMs: 4000 } };
  const steps = [buy("a", { filling: "ioc" }), { byHand: { action: "close" } }, { byHand: OPEN_BY_HAND }, 10_000];
  const account = await netting([...steps, { action: "close", id: "c", target: "a" }], faults, { config });
  expect([account.dealt(), account.engine.intent("c")?.outcome]).toEqual([[0.5, -0.5, 1, 0.5, -0.5], "done"]);
});

test("stops that a fill takes off while the engine is down are put back", async () => {
  const account = await netting([buy("a", STOPS), buy("b", RESTING)], [{ ...DIP, at: "400s" }]);
  account.crash();
  await time.pass(200_000);
  expect(stopsOf(positions(account).at(-1))).toEqual({});
  await account.restart();
  await time.pass(5000);
  expect(stopsOf(positions(account).at(-1))).toEqual(STOPS);
});
