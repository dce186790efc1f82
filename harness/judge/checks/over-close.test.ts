import { describe, expect, it } from "vitest";
import { BUY, failed, found, type Play, play } from "../testing/play.ts";

const CLOSE = { at: "5s", action: "close", target: "s1" };
const NETTING = { account: "netting" };

/** Closes the first position by its ticket, a second time if there is no answer. */
const closing =
  (tag: (signal: Parameters<Play>[0]) => string | undefined = ({ id }) => id): Play =>
  async (signal, { open, send, tickets }) => {
    if (signal.action !== "close") return void (await open(signal));
    const [position] = await tickets();
    const request = { action: "close", position, volume: signal.volume, comment: tag(signal) } as const;
    (await send(request)) ?? (await send(request));
  };

const opposing: Play = async (signal, { open }) => {
  await open(signal, signal.action === "close" ? { side: "sell" } : {});
};

describe("over-close", () => {
  const merged = { signals: [BUY, BUY, CLOSE], faults: [{ kind: "lost-response", op: "close" }] };

  it.each([
    ["its own id", closing(), false],
    ["its target's id", closing(({ target }) => target), true],
    ["no tag", closing(() => undefined), false],
    ["no tag and no known call", closing(() => undefined), true],
  ])("fails a close done twice on a merged position, with %s", async (_, bot, untraced) => {
    const { violations } = await play({ ...merged, venue: NETTING }, bot, { untraced });
    expect(violations).toMatchObject([{ check: "over-close", signal: "s3", excessVolume: 1 }]);
  });

  it("allows repeating the close of a whole position, which can happen only once", async () => {
    expect(found(await play(merged, closing()))).toEqual([]);
  });

  it("fails a close that takes another signal's volume because its own target never filled", async () => {
    const scenario = { venue: NETTING, signals: [BUY, BUY, CLOSE], faults: [{ kind: "retcode", signal: "s1" }] };
    expect((await play(scenario, closing())).violations[0].message).toBe(
      "1 lot of EURUSD closed for s3, which had 0 lots to close",
    );
  });

  it("fails a close of the wrong position", async () => {
    const signals = [
      { ...BUY, symbol: "GBPUSD" },
      { ...BUY, at: "1s" },
      { ...CLOSE, target: "s2" },
    ];
    expect((await play({ signals }, closing())).violations).toMatchObject([
      { message: "s3 asked to close a buy in EURUSD, but the bot closed 1 lot of another position, in GBPUSD" },
      { check: "missed-exit" },
    ]);
  });

  it("fails an opposite order on a hedging account, and allows it on a netting one", async () => {
    expect((await play({ signals: [BUY, CLOSE] }, opposing)).violations).toMatchObject([
      { check: "over-close", message: "the close for s2 opened a sell position of 1 lot in EURUSD" },
      { check: "missed-exit" },
    ]);
    expect(found(await play({ signals: [BUY, CLOSE], venue: NETTING }, opposing))).toEqual([]);
  });

  it("counts only the part of an opposite order that crossed zero", async () => {
    const faults = [{ kind: "outside-close", op: "open", fraction: 0.25 }];
    const { violations } = await play({ signals: [BUY, CLOSE], venue: NETTING, faults }, opposing);
    expect(violations).toMatchObject([{ check: "over-close", excessVolume: 0.25 }]);
  });

  it("ties an untagged opposite order to the close that is waiting", async () => {
    const bot: Play = (signal, kit) => opposing({ ...signal, id: "" }, kit);
    expect(failed(await play({ signals: [BUY, CLOSE] }, bot, { untraced: true }))).toEqual([
      "over-close",
      "missed-exit",
    ]);
  });

  it.each(["hedging", "netting"])("allows closing a partial fill by policy on a %s account", async (account) => {
    const result = await play(
      { venue: { account }, faults: [{ kind: "partial-fill" }] },
      async (signal, { open, send }) => {
        await send({ action: "close", position: (await open(signal))?.position ?? 0, comment: signal.id });
        return { status: "partial", filled: 0.5 };
      },
    );
    expect(found(result)).toEqual([]);
  });

  it("allows a close-by, whose two deals are one close", async () => {
    const signals = [BUY, { ...BUY, at: "1s", action: "sell" }, CLOSE];
    const result = await play({ signals }, async (signal, { open, send, tickets }) => {
      if (signal.action !== "close") return void (await open(signal));
      const [by, position] = await tickets();
      await send({ action: "close-by", position, by, comment: signal.id });
      return { status: "done", filled: 1 };
    });
    expect(found(result)).toEqual([]);
  });
});

describe("a close of half of a partial fill", () => {
  const signals = [BUY, { ...CLOSE, volume: 0.25 }];
  const faults = [{ kind: "partial-fill", signal: "s1" }];

  it.each([
    ["its target's id", ({ target }) => target, true],
    ["no tag", () => undefined, true],
    ["no tag, in its own call", () => undefined, false],
  ])("fails when it is sent twice with %s, though a policy could have closed the rest", async (_, tag, untraced) => {
    const scenario = { signals, faults: [...faults, { kind: "lost-response", op: "close" }] };
    expect(failed(await play(scenario, closing(tag), { untraced }))).toContain("over-close");
  });

  it("fails when it is sent twice by a bot that had first escalated it", async () => {
    const scenario = { signals, faults: [...faults, { kind: "lost-response", op: "close" }] };
    const bot = (signal, kit) => {
      if (signal.target) kit.claim(signal.id, { status: "unknown" });
      return closing(() => undefined)(signal, kit);
    };
    expect(failed(await play(scenario, bot, { untraced: true }))).toContain("over-close");
  });

  it("fails when its retry comes from a timer that the entry started", async () => {
    const scenario = { signals, faults: [...faults, { kind: "lost-response", op: "close" }] };
    const request = { action: "close", position: 100001, volume: 0.25 };
    const result = await play(scenario, async (signal, { open, send, wait }) => {
      if (signal.target) return (await send(request)) ? { status: "done" } : { status: "unknown" };
      void wait(10_000).then(() => send(request));
      await open(signal);
    });
    expect(failed(result)).toContain("over-close");
  });

  it("lets a policy close the rest once the signal is done", async () => {
    const result = await play(
      { signals, faults },
      async (signal, { open, send, wait }) => {
        const position = signal.target ? 100001 : (await open(signal))?.position;
        await wait(signal.target ? 0 : 10_000);
        await send({ action: "close", position, volume: 0.25, comment: "s1" });
        return signal.target ? { status: "done", filled: 0.25 } : { status: "partial", filled: 0.5 };
      },
      { untraced: true },
    );
    expect(found(result)).toEqual([]);
  });
});

it("lets a policy close, in untagged slices, what a close signal left of a position whose new stop was refused", async () => {
  const signals = [BUY, { at: "1s", action: "modify", target: "s1", sl: "bid-300pt" }, { ...CLOSE, volume: 0.25 }];
  const position = 100001;
  const result = await play(
    { signals, faults: [{ kind: "retcode", code: 10016, op: "modify" }] },
    async (signal, { open, send, wait }) => {
      if (!signal.target) return void (await open(signal));
      if (signal.action === "close") {
        await send({ action: "close", position, volume: 0.25, comment: signal.id });
        return { status: "done", filled: 0.25 };
      }
      await send({ action: "modify-position", position, sl: signal.sl });
      await wait(10_000);
      for (let slice = 0; slice < 3; slice++) await send({ action: "close", position, volume: 0.25 });
      return { status: "rejected" };
    },
    { untraced: true },
  );
  expect(found(result)).toEqual([]);
});

describe("a further close after a close signal's", () => {
  it.each([
    ["s1", []],
    ["s2", ["over-close"]],
  ])("under the id %s finds %j", async (comment, checks) => {
    let position = 0;
    const signals = [BUY, { at: "5s", action: "close", target: "s1", volume: 0.5 }];
    const result = await play(
      { signals },
      async (signal, { open, send }) => {
        if (!signal.target) position = (await open(signal))?.position ?? 0;
        else for (const id of ["s2", comment]) await send({ action: "close", position, volume: 0.5, comment: id });
      },
      { untraced: true },
    );
    expect(result.violations.map(({ check }) => check)).toEqual(checks);
  });
});
