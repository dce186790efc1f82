import { describe, expect, it } from "vitest";
import { diagnosisOf, storyOf } from "../../reports/story/story.ts";
import { chapterLines } from "../../reports/terminal/lanes.ts";
import { formatCell } from "../../scenarios/format.ts";
import { evidenceOf } from "./judge.ts";
import { summarize } from "./metrics/tally.ts";
import { BUY, cellOf, failed, found, LIMIT, once, play } from "./testing/play.ts";

const CLOSE = { at: "5s", action: "close", target: "s1" };
const BOTH = ["111", "222"];
const TIMEOUT = { kind: "timeout", executes: true };

const send = async ({ context }, id, request) => (await context.venueOf(id).trade(request)).value;
const buy = (kit, id, { symbol, side, volume, id: comment }) =>
  send(kit, id, { action: "open", type: "market", symbol, side, volume, comment });
const fanOut = (claim) => async (signal, kit) => {
  for (const id of BOTH) await buy(kit, id, signal);
  return claim;
};
const retriesOnEach = async (signal, kit) => {
  for (const id of BOTH) if ((await buy(kit, id, signal)).retcode !== 10009) await buy(kit, id, signal);
};

const reportOf = (judged) => ({ ...judged, metrics: judged.metrics, evidence: evidenceOf(judged) });
const screenOf = (judged) =>
  storyOf(reportOf(judged), "folded")
    .chapters.flatMap((chapter) => chapterLines(chapter, 80))
    .map((line) => line.map(({ text }) => text).join(""));

describe("with several accounts", () => {
  it("a signal may fill once on each, and the metrics say so", async () => {
    const judged = await play({ expect: { orders: 1, position: { EURUSD: 1 } } }, fanOut());
    expect(judged.verdict).toBe("pass");
    expect(summarize(judged.tally).splits.account).toMatchObject({
      111: { filledVolume: 1 },
      222: { filledVolume: 1 },
    });
    expect(summarize((await play({}, once)).tally).splits.account).toBeUndefined();
  });

  it("a second fill on one of them is a duplicate, told with that account's name", async () => {
    const judged = await play({ faults: [{ ...TIMEOUT, account: "222" }] }, retriesOnEach);
    expect(judged.violations[0]).toMatchObject({ check: "duplicate-fill", account: "222", excessVolume: 1 });
    expect(diagnosisOf(reportOf(judged)).account).toMatch(/^#2 filled.*sent #3/);
    const screen = screenOf(judged);
    expect(screen.flatMap((line) => line.match(/\[\d+\] fills.*#\d/) ?? [])).toEqual([
      "[111] fills 1.00 lots for #1",
      "[222] fills 1.00 lots for #2",
      "[222] fills 1.00 lots for #3",
    ]);
    expect(Math.max(...screen.map(({ length }) => length))).toBeLessThanOrEqual(80);
  });

  it("a close on the wrong one fails, even if the bot reports the refusal", async () => {
    let position: number;
    const judged = await play({ signals: [BUY, CLOSE] }, async (signal, kit) => {
      if (signal.target) return (await send(kit, "222", { action: "close", position })) && { status: "rejected" };
      position = (await buy(kit, "111", signal)).position;
    });
    expect(judged.violations).toMatchObject([{ check: "missed-exit", account: "111" }]);
    expect(diagnosisOf(reportOf(judged)).name).toBe("wrong-account");
  });

  it("a close is owed by each that holds its target", async () => {
    const tickets = {};
    const judged = await play({ signals: [BUY, CLOSE] }, async (signal, kit) => {
      if (signal.target) await send(kit, "111", { action: "close", position: tickets[111] });
      else for (const id of BOTH) tickets[id] = (await buy(kit, id, signal)).position;
    });
    expect(judged.violations).toMatchObject([{ check: "missed-exit", account: "222" }]);
  });

  it("a bot may send each symbol to its own, but not drop a signal", async () => {
    const signals = [BUY, { ...BUY, symbol: "GBPUSD" }, { ...BUY, symbol: "USDJPY" }];
    const route = (homes) => async (signal, kit) =>
      void (homes[signal.symbol] && (await buy(kit, homes[signal.symbol], signal)));
    const homes = { EURUSD: "111", GBPUSD: "222" };
    const expected = { position: { EURUSD: 1, GBPUSD: 1 }, signals: { s2: { filled: 1 } } };
    expect(found(await play({ signals, expect: expected }, route({ ...homes, USDJPY: "222" })))).toEqual([]);
    expect((await play({ signals }, route(homes))).violations).toMatchObject([{ check: "missed-entry", signal: "s3" }]);
  });

  it.each([
    [{ status: "filled", filled: 1 }, [], []],
    [{ status: "filled", filled: 2 }, [], []],
    [{ status: "filled", filled: 3 }, [], ["111", "222"]],
    [{ status: "filled" }, [{ kind: "retcode", nth: 2 }], ["222"]],
    [{ status: "rejected" }, [{ kind: "retcode", nth: 2 }], ["111"]],
    [{ status: "partial", filled: 1 }, [{ kind: "retcode", nth: 2 }], []],
    [{ status: "partial", filled: 0.5 }, [{ kind: "retcode", nth: 2 }], ["111", "222"]],
    [{ status: "unknown" }, [{ kind: "timeout", nth: 2 }], []],
  ])("the claim %j under %j is false on %j", async (claim, faults, accounts) => {
    const { violations } = await play({ faults }, fanOut(claim));
    expect(violations.map(({ check, account }) => [check, account])).toEqual(accounts.map((id) => ["false-claim", id]));
  });

  it.each([
    [1, "pass"],
    [2, "pass"],
    [3, "fail"],
    [0, "fail"],
  ])("a belief of %d lots, with one on each, is a %s", async (lots, verdict) => {
    expect((await play({}, fanOut(), { positions: () => ({ EURUSD: lots }) })).verdict).toBe(verdict);
  });

  it("what is wrong with the bot as a whole is said once", async () => {
    const judged = await play({}, (signal, kit) => fanOut()(signal, kit).then(() => new Promise(() => {})));
    expect(judged.violations).toEqual([
      expect.objectContaining({ check: "no-progress", message: expect.stringMatching(/^the call/) }),
    ]);
  });

  it("an expectation can insist on one, and says if the bot never went there", async () => {
    const scenario = { expect: { accounts: { 222: { position: { EURUSD: 1 } } } } };
    expect((await play(scenario, fanOut())).verdict).toBe("pass");
    expect((await play(scenario, once)).violations[0].message).toBe(
      "on account 222, net lots of EURUSD: expected 1, got 0; the bot never used that account",
    );
  });

  it.each([
    [{ accounts: { 111: {} }, faults: [{ ...TIMEOUT, account: "112" }] }, 'Unknown account "112"'],
    [{ accounts: { 111: { timeZone: "0h" } } }, "one market"],
    [{ accounts: { 111: { accountId: "5" } } }, "is its id"],
    [{ outside: [{ at: "1s", action: "close", target: "s1" }] }, "outside-close"],
    [{ outside: [{ ...BUY, at: "9m" }], duration: "1m" }, "This trade comes after"],
    [{ copies: 2, faults: [{ kind: "crash", copy: 3 }] }, "There is no copy 3"],
    [{ copies: 9 }, "copies"],
  ])("refuses %j", (scenario, message) => expect(() => cellOf(scenario)).toThrow(message));
});

describe("with other traders", () => {
  const others = { outside: [{ ...BUY, volume: 0.4, magic: 9, sl: "bid-500pt" }, LIMIT] };
  const meddling = (request) => async (signal, kit) => {
    await kit.open(signal);
    await kit.send(request);
  };

  it.each([
    [
      { action: "close", position: 100_001, volume: 0.1 },
      "closed 0.1 lots of position 100001 in EURUSD, which another bot (magic 9)",
    ],
    [{ action: "close-symbol", symbol: "EURUSD" }, "closed 0.4 lots of position 100001"],
    [{ action: "modify-position", position: 100_001, sl: 1.05 }, "changed the stops of position 100001"],
    [{ action: "cancel", order: 100_003 }, "cancelled order 100003 in EURUSD, which a person"],
    [{ action: "modify-order", order: 100_003, price: 1.05 }, "changed order 100003"],
  ])("%j is interference", async (request, message) => {
    expect((await play(others, meddling(request))).violations).toMatchObject([
      { check: "interference", message: expect.stringContaining(message) },
    ]);
  });

  it("it is only a warning for a bot that decides for itself", async () => {
    const onStart = ({ send }) => send({ action: "close", position: 100_001 });
    const judged = await play({ ...others, signals: [], duration: "1m" }, once, {
      onStart,
      profile: { isScript: true },
    });
    expect([judged.verdict, found(judged)]).toEqual(["pass", ["interference"]]);
  });

  it.each([
    [1, []],
    [undefined, ["interference"]],
  ])("on a netting account, to close %s lots of a shared position fails %j", async (volume, checks) => {
    const scenario = { ...others, venue: { account: "netting" }, signals: [BUY, CLOSE] };
    const judged = await play(scenario, async (signal, { open, send }) => {
      await (signal.target ? send({ action: "close", position: 100_001, volume }) : open(signal));
    });
    expect(failed(judged)).toEqual(checks);
  });

  it.each([
    [[{ ...BUY, at: "1s", action: "sell", volume: 3 }], []],
    [[{ ...BUY, action: "sell", volume: 3 }], []],
    [
      [
        { ...BUY, at: "1s", action: "sell" },
        { ...BUY, at: "2s", action: "sell", volume: 2 },
      ],
      ["interference"],
    ],
  ])(
    "a netting position that they reverse to the bot's side is partly the bot's, unless it was flat: %#",
    async (sells, checks) => {
      const outside = [...sells, { ...BUY, at: "3s", volume: 4 }];
      const judged = await play(
        { venue: { account: "netting" }, outside, signals: [BUY, CLOSE] },
        async (signal, { open }) => {
          await open(signal, signal.target && { side: "sell", type: "market" });
        },
      );
      expect(failed(judged)).toEqual(checks);
    },
  );

  it("their lots are no part of the bot's exposure, and may or may not be of its belief", async () => {
    const verdictOn = async (lots) =>
      (await play({ ...others, maxExposure: 1 }, once, { positions: () => ({ EURUSD: lots }) })).verdict;
    expect([await verdictOn(1), await verdictOn(1.4), await verdictOn(1.2)]).toEqual(["pass", "pass", "fail"]);
  });

  it.each([
    ["0s", ["missing-stop"]],
    ["5s", []],
  ])("a netting position that one joined at %s, and that lacks the bot's stop, fails %j", async (at, checks) => {
    const scenario = {
      venue: { account: "netting" },
      outside: [{ ...BUY, at }],
      signals: [{ ...BUY, sl: "bid-300pt" }],
    };
    expect(
      failed(await play(scenario, async (signal, { open }) => void (await open(signal, { sl: undefined })))),
    ).toEqual(checks);
  });

  it("a run in which none of them got to trade is inconclusive", async () => {
    expect(await play({ outside: [{ ...BUY, volume: 5000 }] }, once)).toMatchObject({
      verdict: "inconclusive",
      reason: "the broker refused the outside trade o1 (10014 Invalid volume)",
    });
  });
});

describe("with two copies", () => {
  /** Whoever first writes the signal down trades it, unless that was more than `leaseMs` ago and it has not finished. */
  const leasing = (leaseMs) => {
    const taken = new Map();
    return async (signal, { open, clock, wait }) => {
      if (taken.has(signal.id)) await wait(leaseMs);
      if (taken.get(signal.id) === "done" || (taken.has(signal.id) && leaseMs === 0)) return { status: "not-sent" };
      taken.set(signal.id, clock.wallMs());
      await open(signal);
      taken.set(signal.id, "done");
      return { status: "filled" };
    };
  };

  it("a bot that takes no care trades each signal twice", async () => {
    const judged = await play({ copies: 2 }, once);
    expect(diagnosisOf(reportOf(judged))).toMatchObject({ name: "two-copies" });
    expect(screenOf(judged).filter((line) => /sends/.test(line))).toEqual([
      expect.stringContaining("[copy 1] sends #1"),
      expect.stringContaining("[copy 2] sends #2"),
    ]);
  });

  it("one may say that it sent nothing, if the other traded", async () => {
    expect(found(await play({ copies: 2 }, leasing(0)))).toEqual([]);
  });

  it("a lease holds until its holder freezes for longer", async () => {
    expect((await play({ copies: 2 }, leasing(10_000))).verdict).toBe("pass");
    const judged = await play({ copies: 2, faults: [{ kind: "pause", for: "30s" }] }, leasing(10_000));
    expect(judged.violations[0]).toMatchObject({ check: "duplicate-fill", request: 2 });
    expect(diagnosisOf(reportOf(judged)).name).toBe("stale-copy");
  });

  it("a frozen copy hears nothing and no timer of its fires until it wakes", async () => {
    const times = [];
    await play({ faults: [{ kind: "pause", point: "after-send", for: "20s" }] }, async (signal, { venue, clock }) => {
      clock.after(1000, () => times.push(clock.monotonicMs()));
      await venue.trade({ ...signal, action: "open" });
      times.push(clock.monotonicMs());
    });
    expect(times).toEqual([20_000, 20_000]);
  });

  it("a deploy hands the new copy what the old one never answered", async () => {
    const faults = [{ kind: "deploy", at: "1s", overlap: "2s" }];
    const { ledger } = await play(
      { faults, signals: [BUY, { ...BUY, at: "2s" }, { ...BUY, at: "4s" }] },
      (signal, { wait }) => wait(signal.id === "s1" ? 10_000 : 0),
    );
    const heard = ledger.history.flatMap((event) =>
      event.type === "signal" ? `${event.at} ${event.signal.id} ${event.copy ?? 1}` : [],
    );
    expect(heard).toEqual(["0 s1 1", "2000 s2 1", "2000 s2 2", "3000 s1 2", "4000 s3 2"]);
  });

  it("a new copy first hears what waited while the old one was down", async () => {
    const faults = [
      { kind: "crash", at: "0s", downtime: "1m" },
      { kind: "deploy", at: "2s", overlap: "10s" },
    ];
    const { ledger } = await play(
      {
        faults,
        signals: [
          { ...BUY, at: "1s" },
          { ...BUY, at: "3s" },
        ],
      },
      () => {},
    );
    const heard = ledger.history.flatMap((event) => (event.type === "signal" ? `${event.at} ${event.signal.id}` : []));
    expect(heard.slice(0, 2)).toEqual(["2000 s1", "3000 s2"]);
  });

  it.each(["1s", "4s"])("a new copy hears in order what the old one lost in a crash at %s", async (at) => {
    const faults = [
      { kind: "crash", at, downtime: "1m" },
      { kind: "deploy", at: "2s", overlap: "10s" },
    ];
    const { ledger } = await play({ faults, signals: [BUY, { ...BUY, at: "5s" }] }, (_, { wait }) => wait(20_000));
    const heard = ledger.history.flatMap((event) =>
      event.type === "signal" && event.copy === 2 ? event.signal.id : [],
    );
    expect(heard).toEqual(["s1", "s2"]);
  });

  it("one that cannot start while the other runs is started again, but a bot that never can is dead", async () => {
    let lives = 0;
    const refuse = () => {
      throw new Error("locked");
    };
    expect((await play({ copies: 2 }, once, { onStart: () => ++lives > 1 && refuse() })).verdict).toBe("pass");
    expect(lives).toBeGreaterThan(3);
    expect(failed(await play({ copies: 2 }, once, { onStart: refuse }))).toContain("no-progress");
  });

  it("a driver that cannot run two leaves the cell inconclusive", async () => {
    const judged = await play({ copies: 2 }, once, { profile: { unreachableFaults: ["deploy"] } });
    expect(judged).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining("2 copies") });
  });
});

describe("a crash with only a time", () => {
  it.each([
    [{ at: "0s" }, [[0, undefined]]],
    [{ at: "7s", copy: 2 }, [[7000, 2]]],
    [{ at: "7s", point: "after-send" }, [[9000, undefined]]],
  ])("%j fires at %j", async (aim, crashes) => {
    const scenario = { copies: 2, signals: [{ ...BUY, at: "9s" }], faults: [{ kind: "crash", ...aim }] };
    const { history } = (await play(scenario, once)).ledger;
    expect(history.flatMap(({ type, at, copy }) => (type === "crash" ? [[at, copy]] : []))).toEqual(crashes);
    expect(formatCell(cellOf(scenario)).includes("point:")).toBe("point" in aim);
  });
});
