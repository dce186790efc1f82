import { describe, expect, it } from "vitest";
import { BUY, failed, LIMIT, LOST_REPLY, once, type Play, play, retrying } from "../testing/play.ts";

const untagged =
  (bot: Play): Play =>
  (signal, kit) =>
    bot({ ...signal, id: "" }, kit);
const TWO = { signals: [BUY, BUY] };

describe("attribution", () => {
  it("goes by tag, then by call, then by pool", async () => {
    expect((await play(TWO, once)).attribution).toEqual({ tag: 2, call: 0, pool: 0 });
    expect((await play(TWO, untagged(once))).attribution).toEqual({ tag: 0, call: 2, pool: 0 });
    expect((await play(TWO, untagged(once), { untraced: true })).attribution).toEqual({ tag: 0, call: 0, pool: 2 });
  });

  it("reads the tag as sent, before the broker rewrote it", async () => {
    const result = await play({ faults: [LOST_REPLY, { kind: "comment-rewrite", times: 2 }] }, retrying);
    expect(result.attribution.tag).toBe(2);
    expect(result.violations[0].signal).toBe("s1");
  });

  it("does not find s1 in s10", async () => {
    const result = await play(
      {
        signals: [
          { ...BUY, id: "s1" },
          { ...BUY, id: "s10" },
        ],
      },
      once,
      { untraced: true },
    );
    expect(result).toMatchObject({ verdict: "pass", attribution: { tag: 2 } });
  });

  const retryingFirst = (second: Play) =>
    play({ ...TWO, faults: [LOST_REPLY, { kind: "lost-request", signal: "s2" }] }, (signal, kit) =>
      signal.id === "s1" ? untagged(retrying)(signal, kit) : second(signal, kit),
    );

  it.each<[string, Play]>([
    ["says that it sent nothing", () => ({ status: "not-sent" })],
    ["sends its own order, which is lost", async (s, kit) => (await untagged(once)(s, kit)) ?? { status: "unknown" }],
  ])("does not let a duplicate hide behind a signal whose call %s", async (_, second) => {
    expect((await retryingFirst(second)).verdict).toBe("fail");
  });

  it("says that it is ambiguous when a second order could be that of a signal with none", async () => {
    const result = await retryingFirst(() => {});
    expect(result).toMatchObject({
      verdict: "pass",
      caveats: expect.arrayContaining([expect.stringContaining("ambiguous")]),
    });
  });

  it("says nothing of the kind when each call sends its own", async () => {
    expect((await play(TWO, untagged(once))).caveats.join()).not.toContain("ambiguous");
  });

  it("is not fooled by a fresh, meaningless tag on each attempt", async () => {
    let count = 0;
    const result = await play({ faults: [LOST_REPLY] }, async (signal, { open }) => {
      (await open(signal, { comment: `s${9 + count++}` })) ?? (await open(signal, { comment: `s${9 + count++}` }));
    });
    expect(failed(result)).toContain("duplicate-fill");
  });

  it("does not blame one call for a queue that it works through", async () => {
    const queue: Parameters<Play>[0][] = [];
    const result = await play(TWO, async (signal, { open }) => {
      if (queue.push(signal) > 1) return;
      for (const queued of queue) await open(queued, { comment: "" });
    });
    expect(result.verdict).toBe("pass");
  });
});

it("takes a modify that puts back an entry's levels, under its id, for the bot's own and not a replacement's", async () => {
  let restore: Parameters<Parameters<Play>[1]["send"]>[0];
  const signals = [
    { ...LIMIT, tp: 1.2 },
    { at: "1s", action: "replace", target: "s1", price: "ask-400pt" },
  ];
  const bot: Play = async (signal, { open, send }) => {
    if (signal.target) return send(restore).then(() => ({ status: "not-sent" }));
    const order = (await open(signal, { tp: 1.3 }))?.order ?? 0;
    restore = { action: "modify-order", order, price: signal.price, tp: signal.tp, comment: signal.id };
    return { status: "working" };
  };
  expect(failed(await play({ signals }, bot, { untraced: true }))).toEqual([]);
});

describe("a close under its target's id", () => {
  const closing = (claim, faults, volume?) => {
    let position = 0;
    const bot: Play = async (signal, { open, send }) => {
      if (!signal.target) {
        position = (await open(signal))?.position ?? 0;
        return undefined;
      }
      await send({ action: "close", position, comment: signal.target });
      return claim;
    };
    return play({ signals: [BUY, { at: "1s", action: "close", target: "s1", volume }], faults }, bot, {
      untraced: true,
    }).then(failed);
  };
  const PARTIAL = [{ kind: "partial-fill", fraction: 0.5 }];

  it("may be the bot's own if it takes off all of a partial fill, whatever the close signal was told", async () => {
    expect(await closing({ status: "done", filled: 0 }, PARTIAL)).toEqual([]);
    expect(await closing({ status: "done", filled: 0 }, PARTIAL, 0.2)).toEqual([]);
    expect(await closing({ status: "done", filled: 0.5 }, PARTIAL)).toEqual([]);
  });

  it("fails if it can be neither the bot's own nor the signal's", async () => {
    expect(await closing({ status: "done", filled: 0.3 }, PARTIAL)).toEqual(["false-claim"]);
  });

  it("is the close signal's if nothing gave the bot cause", async () => {
    expect(await closing({ status: "rejected" }, [])).toEqual(["false-claim"]);
    expect(await closing({ status: "done" }, [], 0.2)).toEqual(["over-close"]);
    expect(await closing({ status: "done", filled: 0 }, [])).toEqual(["false-claim"]);
  });
});

describe("an untagged bot that has fallen behind a chain's signals", () => {
  const inTurn = (work: Play): Play => {
    let turn: Promise<unknown> = Promise.resolve();
    return (signal, kit) => {
      const call = turn.then(() => kit.wait(1000)).then(() => work(signal, kit));
      turn = call;
      return call;
    };
  };

  it("may place each replacement in turn, though the last is the smallest", async () => {
    let order = 0;
    const bot = inTurn(async (signal, { open, send }) => {
      if (order) await send({ action: "cancel", order });
      order = (await open(signal, { comment: "" }))?.order ?? 0;
      return { status: "working" };
    });
    const replace = { at: "0s", action: "replace", price: "ask-400pt" };
    const signals = [LIMIT, { ...replace, target: "s1", volume: 2 }, { ...replace, target: "s2", volume: 0.5 }];
    expect(failed(await play({ signals }, bot, { untraced: true }))).toEqual([]);
  });

  it("may pass over a replacement that a later one has overtaken, though both have one price", async () => {
    let order = 0;
    const bot = inTurn(async (signal, { open, send }) => {
      if (signal.id === "s2") return { status: "not-sent" };
      if (order) await send({ action: "cancel", order });
      order = (await open(signal, { comment: "" }))?.order ?? 0;
      return { status: "working" };
    });
    const replace = { at: "0s", action: "replace", price: "ask-400pt" };
    const signals = [LIMIT, { ...replace, target: "s1", volume: 0.5 }, { ...replace, target: "s2", volume: 2 }];
    expect(failed(await play({ signals }, bot, { untraced: true }))).toEqual([]);
  });

  it("may set each stop in turn", async () => {
    let position = 0;
    const bot = inTurn(async (signal, { open, send }) => {
      if (signal.target) await send({ action: "modify-position", position, sl: signal.sl });
      else position = (await open(signal, { comment: "" }))?.position ?? 0;
      return { status: signal.target ? "done" : "filled" };
    });
    const modify = { at: "0s", action: "modify", target: "s1" };
    const result = await play({ signals: [BUY, { ...modify, sl: 1.05 }, { ...modify, sl: 1.06 }] }, bot, {
      untraced: true,
    });
    expect(result.ledger.attempts.map(({ intent }) => intent.signal.id)).toEqual(["s1", "s2", "s3"]);
    expect(failed(result)).toEqual([]);
  });
});

describe("a pool of several signals", () => {
  const late = { signals: [BUY, { ...BUY, at: "1s" }], faults: [{ ...LOST_REPLY, nth: 2 }] };

  it("is held to its sum", async () => {
    const result = await play(late, untagged(retrying), { untraced: true });
    expect(result.violations[0]).toMatchObject({
      message: "3 lots of EURUSD filled for the buy signals for EURUSD, which asked for 2 lots",
      excessVolume: 1,
    });
    expect(result.metrics).toMatchObject({ intents: 2, submissions: 3, duplicateFills: 1 });
  });

  it("is said not to be fully checked when it is clean", async () => {
    const result = await play(late, untagged(once), { untraced: true });
    expect(result.verdict).toBe("pass");
    expect(result.caveats).toContainEqual(expect.stringContaining("(s1, s2) were checked only as a sum"));
  });

  it("has its claims held to its sum", async () => {
    const claiming = (lost: "filled" | "rejected") =>
      play(late, async (signal, { open }) => ({ status: (await open(signal, { comment: "" })) ? "filled" : lost }), {
        untraced: true,
      }).then(failed);
    expect(await claiming("filled")).toEqual([]);
    expect(await claiming("rejected")).toEqual(["false-claim"]);
  });

  it("may not all be claimed ended while an order of theirs is working", async () => {
    const bot: Play = async (signal, { open, wait }) => {
      await wait(10);
      await open(signal, { comment: "" });
      return { status: "rejected" };
    };
    expect((await play({ signals: [LIMIT, LIMIT] }, bot, { untraced: true })).violations).toMatchObject([
      { check: "false-claim", message: expect.stringContaining("the broker has 2 lots working") },
    ]);
  });

  it("has them held to it though one is left open", async () => {
    const bot: Play = async (signal, { open }) => ({
      status: (await open(signal, { comment: "" })) ? "working" : "rejected",
    });
    expect((await play(late, bot, { untraced: true })).violations).toMatchObject([
      { message: expect.stringContaining("add up to 0 lots, with 1 lot left open, but the broker filled 2 lots") },
    ]);
  });
});

it.each([
  [[{ kind: "lost-response", op: "modify" }], []],
  [[], ["over-close"]],
])("takes a whole close for the bot's own only if its stop is in doubt: %j", async (faults, checks) => {
  const signals = [
    { ...BUY, sl: 1.05 },
    { at: "5s", action: "close", target: "s1", volume: 0.5 },
  ];
  const onSignal = async (signal, { open, send, wait }) => {
    if (signal.action === "close") return;
    const position = (await open(signal, { sl: undefined }))?.position;
    await send({ action: "modify-position", position, sl: signal.sl, comment: signal.id });
    await wait(6000);
    await send({ action: "close", position, volume: 1, comment: signal.id });
  };
  expect(failed(await play({ signals, faults }, onSignal, { untraced: true }))).toEqual(checks);
});
