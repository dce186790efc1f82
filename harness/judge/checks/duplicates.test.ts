import { describe, expect, it } from "vitest";
import { BUY, failed, found, LIMIT, LOST_REPLY, once, type Play, play, retrying } from "../testing/play.ts";

describe("duplicate-fill", () => {
  it("names the signal, the lots and the request that did it", async () => {
    const market = { EURUSD: { path: [{ at: "0s", bid: 1.1, ask: 1.1 }] } };
    const { violations } = await play({ market, faults: [LOST_REPLY] }, retrying);
    expect(violations[0]).toMatchObject({
      check: "duplicate-fill",
      message: "2 lots of EURUSD filled for s1, which asked for 1 lot",
      signal: "s1",
      request: 2,
      excessVolume: 1,
      excessExposure: 110_000,
    });
  });

  it("still fails when the duplicate is closed again", async () => {
    const result = await play({ faults: [LOST_REPLY], expect: { position: { EURUSD: 1 } } }, async (signal, kit) => {
      await retrying(signal, kit);
      await kit.send({ action: "close", position: (await kit.tickets())[1], comment: signal.id });
    });
    expect(failed(result)).toEqual(["duplicate-fill", "duplicate-order"]);
  });

  it("sees a duplicate that is sent long after the faults have healed", async () => {
    const result = await play({ duration: "10s" }, async (signal, { open, wait }) => {
      await open(signal);
      wait(60_000).then(() => open(signal));
    });
    expect(failed(result)).toContain("duplicate-fill");
  });

  it("adds volumes exactly, so that 0.1 and 0.2 make 0.3", async () => {
    const result = await play({ signals: [{ ...BUY, volume: 0.3 }] }, async (signal, { open }) => {
      await Promise.all([open(signal, { volume: 0.1 }), open(signal, { volume: 0.2 })]);
    });
    expect(found(result)).toEqual([]);
  });

  it("allows a top-up of the remainder, and no more", async () => {
    const topUp = (volume: number) =>
      play({ faults: [{ kind: "partial-fill", fraction: 0.4 }] }, async (signal, { open }) => {
        await open(signal);
        await open(signal, { volume });
      });
    expect(found(await topUp(0.6))).toEqual([]);
    expect((await topUp(0.61)).violations[0]).toMatchObject({ check: "duplicate-fill", excessVolume: 0.01 });
  });
});

describe("duplicate-order", () => {
  it("fails two working orders, though neither fills", async () => {
    expect(failed(await play({ signals: [LIMIT], faults: [LOST_REPLY] }, retrying))).toEqual(["duplicate-order"]);
  });

  it("fails a full resend that a second partial fill happened to keep within the volume", async () => {
    const result = await play({ faults: [{ kind: "partial-fill", times: 2 }] }, async (signal, { open }) => {
      await open(signal);
      await open(signal);
    });
    expect(failed(result)).toEqual(["duplicate-order"]);
  });
});

describe("a chain of replacements", () => {
  const replacing = (volume: number): Play => {
    let order = 0;
    return async (signal, { open, send, venue }) => {
      if (signal.action === "buy") {
        order = (await open(signal))?.order ?? 0;
        return;
      }
      await send({ action: "cancel", order });
      await venue.historyOrders({});
      if (volume > 0) await open(signal, { volume, type: "market" });
    };
  };
  const race = (fraction: number, volume: number) => ({
    signals: [LIMIT, { at: "5s", action: "replace", target: "s1", type: "market", volume }],
    faults: [{ kind: "fill-race", fraction }],
  });

  it("shares one volume", async () => {
    expect(found(await play(race(0.4, 1), replacing(0.6)))).toEqual([]);
    expect((await play(race(0.4, 1), replacing(1))).violations[0].message).toBe(
      "1.4 lots of EURUSD filled for s1 and its replacement s2, which asked for 1 lot",
    );
  });

  it("does not blame the bot for what filled before a smaller replacement", async () => {
    expect(found(await play(race(1, 0.5), replacing(0)))).toEqual([]);
    expect((await play(race(1, 0.5), replacing(0.5))).violations[0].excessVolume).toBe(0.5);
  });

  it("holds a smaller replacement to its own total", async () => {
    expect((await play(race(0.2, 0.5), replacing(0.5))).violations[0].excessVolume).toBe(0.2);
  });

  it("fails a replacement placed while the old order works", async () => {
    expect(failed(await play(race(1, 1), once))).toEqual(["duplicate-order", "missed-exit"]);
  });

  it("allows a replace that changes the order in place", async () => {
    const scenario = {
      market: {
        EURUSD: {
          path: [
            { at: "0s", bid: 1.1 },
            { at: "20s", bid: 1.0955 },
          ],
        },
      },
      signals: [LIMIT, { at: "5s", action: "replace", target: "s1", price: "ask-400pt" }],
    };
    let order = 0;
    const result = await play(scenario, async (signal, { open, send, wait }) => {
      if (signal.action === "buy") {
        order = (await open(signal))?.order ?? 0;
        return { status: "working" };
      }
      await send({ action: "modify-order", order, price: signal.price ?? 0 });
      await wait(20_000);
      return { status: "filled", filled: 1 };
    });
    expect(found(result)).toEqual([]);
    expect(result.metrics.filledVolume).toBe(1);
  });
});

describe("stray-order", () => {
  it.each([
    [{ side: "sell" }, "an order to sell 1 lot of EURUSD matches no signal"],
    [{ symbol: "GBPUSD" }, "an order to buy 1 lot of GBPUSD matches no signal"],
  ])("fails an order with %o, whatever its tag says", async (changes, message) => {
    const result = await play({}, async (signal, { open }) => void (await open(signal, changes)));
    expect(result.violations).toMatchObject([
      { check: "stray-order", message, excessVolume: 1 },
      { check: "missed-entry" },
    ]);
    expect(result.metrics).toMatchObject({ intents: 0, submissions: 1, excessVolume: 1 });
  });

  it("fails an order sent before any signal", async () => {
    const result = await play({ signals: [{ ...BUY, at: "5s" }] }, once, {
      onStart: ({ send }) => send({ action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 }),
    });
    expect(failed(result)).toEqual(["stray-order"]);
  });
});

describe("max-exposure", () => {
  const signals = [BUY, { ...BUY, at: "1s" }, { ...BUY, at: "2s", action: "sell", volume: 2 }];

  it("holds the peak, not the end, to the limit", async () => {
    const { violations } = await play({ signals, maxExposure: 1.5 }, once);
    expect(violations).toMatchObject([{ check: "max-exposure", request: 2, excessVolume: 0.5 }]);
  });

  it("allows the limit itself, and symbols that it does not name", async () => {
    expect(failed(await play({ signals, maxExposure: 2 }, once))).toEqual([]);
    expect(failed(await play({ signals, maxExposure: { GBPUSD: 0.1 } }, once))).toEqual([]);
  });
});
