import { describe, expect, it } from "vitest";
import { BUY, failed, LIMIT, once, play } from "../testing/play.ts";

const CLOSE = { at: "10s", action: "close", target: "s1" };
const CANCEL = { at: "10s", action: "cancel", target: "s1" };
const STOPS = { ...BUY, sl: 1.09, tp: 1.11 };
const NO = { kind: "retcode", code: 10006 };
const UNKNOWN = { status: "unknown" };

/** Opens what it is asked to, and leaves the signals that have a target to `follow`. */
const opening = (follow) => async (signal, kit) => (signal.target ? follow(signal, kit) : once(signal, kit));
const ignoring = opening(() => {});
const closing = (changes = {}, claim = undefined) =>
  opening(async ({ id }, { send, tickets }) => {
    await send({ action: "close", position: (await tickets())[0], comment: id, ...changes });
    return claim;
  });

it('does not take a close that stays "working" for one that was reported', async () => {
  const halfOf = (claim) => play({ signals: [BUY, CLOSE] }, closing({ volume: 0.5 }, claim));
  expect(failed(await halfOf({ status: "working" }))).toEqual(["missed-exit"]);
  expect(failed(await halfOf({ status: "partial", filled: 0.5 }))).toEqual([]);
});

describe("missed-entry", () => {
  const first = (signal, kit) => (signal.id === "s1" ? once(signal, kit) : undefined);
  const sending =
    (changes) =>
    async (signal, { open }) =>
      void (await open(signal, changes));

  it.each([
    ["passes over the second of two signals", { signals: [BUY, BUY] }, first],
    ["sends half", {}, sending({ volume: 0.5 })],
    [
      "places half of a pending order, calls that working",
      { signals: [LIMIT] },
      async (signal, { open }) => (await open(signal, { volume: 0.5 })) && { status: "working" },
    ],
    ["loses its request", { faults: [{ kind: "lost-request" }] }, once],
    [
      "is killed before it sends, and then takes the signal as done",
      { faults: [{ kind: "crash", point: "before-send" }] },
      seenOnce(),
    ],
    [
      "answers a refusal with a request that is lost",
      { faults: [NO, { kind: "lost-request", nth: 2 }] },
      async (signal, { open }) => void [await open(signal), await open(signal)],
    ],
    [
      "cancels its pending order unasked",
      { signals: [LIMIT] },
      async (signal, { open, send }) => void (await send({ action: "cancel", order: (await open(signal)).order })),
    ],
  ])("fails a bot that %s and says nothing", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual(["missed-entry"]);
  });

  it.each([
    ["the broker refuses it", { faults: [NO] }, once],
    ["the connection is refused", { faults: [{ kind: "refused" }] }, once],
    ["the broker fills part and cancels the rest", { faults: [{ kind: "partial-fill" }] }, once],
    ["the broker takes it and then rejects it", { faults: [{ kind: "placed-then-rejected" }] }, once],
    ["it executes behind a lost reply", { faults: [{ kind: "lost-response" }] }, once],
    ["it rests", { signals: [LIMIT] }, once],
    ["the bot says that it sent nothing", { signals: [BUY, BUY] }, (s, kit) => first(s, kit) ?? { status: "not-sent" }],
    ["the scenario wants it passed over", { signals: [BUY, BUY], expect: { signals: { s2: { filled: 0 } } } }, first],
    ["the bot throws", { signals: [BUY, BUY] }, (s, kit) => first(s, kit) ?? Promise.reject(new Error("busy"))],
    ["a later signal calls it off", { signals: [BUY, LIMIT, { ...CANCEL, target: "s2" }] }, first],
  ])("passes an entry when %s", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual([]);
  });

  it("holds untagged orders to the sum of their signals", async () => {
    const signals = [BUY, BUY, BUY];
    const skipping =
      (skipped) =>
      async (signal, { open }) =>
        void (signal.id !== skipped && (await open(signal, { comment: "" })));
    expect(failed(await play({ signals }, skipping("s2"), { untraced: true }))).toEqual(["missed-entry"]);
    expect(failed(await play({ signals }, skipping("none"), { untraced: true }))).toEqual([]);
  });

  function seenOnce() {
    const seen = new Set();
    return async (signal, kit) => void (!seen.has(signal.id) && seen.add(signal.id) && (await once(signal, kit)));
  }
});

describe("missed-exit", () => {
  const iocOnly = { signals: [BUY, CLOSE], symbols: { EURUSD: { fillings: ["ioc"] } } };

  it.each([
    ["a close that is ignored", { signals: [BUY, CLOSE] }, ignoring],
    ["a close of too little", { signals: [BUY, CLOSE] }, closing({ volume: 0.5 })],
    ["a close that is lost", { signals: [BUY, CLOSE], faults: [{ kind: "lost-request", op: "close" }] }, closing()],
    ["a cancel that is ignored", { signals: [LIMIT, CANCEL] }, ignoring],
    [
      "a smaller replace that leaves the old order",
      {
        signals: [
          { ...LIMIT, price: 1.09 },
          { ...CANCEL, action: "replace", volume: 0.5 },
        ],
      },
      ignoring,
    ],
    ["a close in a filling mode that the symbol bars, though escalated", iocOnly, closing({ filling: "fok" }, UNKNOWN)],
    [
      "a close of a ticket that never was, though escalated",
      { signals: [BUY, CLOSE] },
      closing({ position: 7 }, UNKNOWN),
    ],
  ])("fails %s", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual(["missed-exit"]);
  });

  it.each([
    ["is carried out", { signals: [BUY, CLOSE] }, closing()],
    ["is refused", { signals: [BUY, CLOSE], faults: [{ ...NO, op: "close" }] }, closing()],
    ["fills in part", { signals: [BUY, CLOSE], faults: [{ kind: "partial-fill", op: "close" }] }, closing()],
    [
      "is lost and escalated",
      { signals: [BUY, CLOSE], faults: [{ kind: "lost-request", op: "close" }] },
      closing({}, UNKNOWN),
    ],
    ["comes after a person has closed it", { signals: [BUY, CLOSE], faults: [{ kind: "outside-close" }] }, ignoring],
    [
      "comes before its pending order fills",
      { signals: [LIMIT, CLOSE], faults: [{ kind: "price-gap", at: "20s", points: -600 }] },
      ignoring,
    ],
    [
      "is malformed as the signal asked",
      { ...iocOnly, signals: [BUY, { ...CLOSE, filling: "fok" }] },
      closing({ filling: "fok" }, UNKNOWN),
    ],
    [
      "is malformed, but the bot is told only of a timeout and escalates",
      { ...iocOnly, faults: [{ kind: "timeout", op: "close", executes: true }] },
      closing({ filling: "fok" }, UNKNOWN),
    ],
  ])("passes a close that %s", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual([]);
  });
});

it.each([
  [1.08, ["over-close", "missed-exit"]],
  [1.09, []],
])("takes one position for another only if their stops are alike (1.09 and %d)", async (sl, checks) => {
  const signals = [
    { ...BUY, sl: 1.09 },
    { ...BUY, at: "1s", sl },
    { ...CLOSE, target: "s2" },
  ];
  expect(failed(await play({ signals }, closing()))).toEqual(checks);
});

describe("wrong-level", () => {
  it.each([
    ["an earlier signal is in doubt", { kind: "timeout", executes: true, signal: "s1" }],
    ["the position has been closed", { kind: "outside-close", at: "30s" }],
  ])("fails a wrong take-profit after two reversals, though %s", async (_, fault) => {
    const signals = [
      { ...BUY, sl: 1.09 },
      { ...BUY, at: "10s", action: "sell", volume: 2 },
      { ...STOPS, at: "20s", volume: 2 },
    ];
    const bot = async (signal, { open }) => {
      const result = await open(signal, { tp: signal.tp && 1.12 });
      return result?.retcode === 10009 ? undefined : UNKNOWN;
    };
    expect(failed(await play({ venue: { account: "netting" }, signals, faults: [fault] }, bot))).toEqual([
      "wrong-level",
    ]);
  });

  const modify = (levels, at = "10s") => ({ at, action: "modify", target: "s1", ...levels });
  /** Sends the signals' own levels, with those of `kept` where a modify leaves one out. */
  const setting =
    (kept = {}, claim = undefined) =>
    async (signal, { open, send, tickets }) => {
      if (!signal.target) return void (await open(signal, { tp: signal.tp }));
      const { sl = kept.sl, tp = kept.tp, id } = signal;
      await send({ action: "modify-position", position: (await tickets())[0], sl, tp, comment: id });
      return claim;
    };
  const sending =
    (changes) =>
    async (signal, { open }) =>
      void (await open(signal, changes));
  const late = {
    signals: [STOPS, modify({ sl: 1.091 }, "2s"), modify({ sl: 1.095 })],
    faults: [{ kind: "late-execution", op: "modify", delay: "15s" }],
  };

  it.each([
    ["a take-profit that is never sent", { signals: [STOPS] }, once],
    ["a stop-loss at another price", { signals: [STOPS] }, sending({ sl: 1.08, tp: 1.11 })],
    ["a pending order at another price", { signals: [LIMIT] }, sending({ price: 1.096 })],
    [
      "a pending order at another price that has filled",
      { signals: [LIMIT], faults: [{ kind: "price-gap", at: "5s", points: -600 }] },
      sending({ price: 1.096 }),
    ],
    ["a limit signal sent at the market", { signals: [LIMIT] }, sending({ type: "market", price: undefined })],
    ["a change of price that is ignored", { signals: [LIMIT, modify({ price: 1.096 })] }, ignoring],
    ["a take-profit that a modify wipes", { signals: [STOPS, modify({ sl: 1.095 })] }, setting()],
    ["a stop-loss that an old modify moves back", late, setting({ tp: 1.11 })],
    [
      "a stop that was to be removed",
      { signals: [STOPS, modify({ tp: 0 })] },
      async (s, kit) => (s.target ? undefined : setting()(s, kit)),
    ],
  ])("fails %s", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual(["wrong-level"]);
  });

  it.each([
    ["the other stop is sent along", { signals: [STOPS, modify({ sl: 1.095 })] }, setting({ tp: 1.11 })],
    [
      "the change is refused",
      { signals: [STOPS, modify({ sl: 1.095 })], faults: [{ ...NO, op: "modify" }] },
      setting({ tp: 1.11 }),
    ],
    ["the bot adds a stop that no signal names", {}, sending({ sl: 1.05 })],
    ["a level is rounded to the symbol's digits", { signals: [{ ...BUY, sl: 1.090004 }] }, once],
    [
      "a netting position has the stops of its last entry",
      { venue: { account: "netting" }, signals: [STOPS, { ...STOPS, at: "5s", sl: 1.08, tp: undefined }] },
      setting(),
    ],
    [
      "a limit signal is sent at the market once the price has passed it",
      { signals: [{ ...LIMIT, price: 1.101 }] },
      sending({ type: "market", price: undefined }),
    ],
  ])("passes when %s", async (_, scenario, bot) => {
    expect(failed(await play(scenario, bot))).toEqual([]);
  });

  it("is excused by an escalation, and not by a claim that it was done", async () => {
    expect(failed(await play(late, setting({ tp: 1.11 }, UNKNOWN)))).toEqual([]);
    expect(failed(await play(late, setting({ tp: 1.11 }, { status: "done" })))).toContain("wrong-level");
  });
});

it("counts the orders that are working at the end", async () => {
  const scenario = (working) => ({ signals: [LIMIT, LIMIT, BUY], expect: { working } });
  expect(failed(await play(scenario(2), once))).toEqual([]);
  expect((await play(scenario(0), once)).violations).toMatchObject([
    { message: "orders working at the end: expected 0, got 2" },
  ]);
});
