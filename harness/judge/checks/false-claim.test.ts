import { describe, expect, it } from "vitest";
import type { Claim } from "../../../simulator/signal.ts";
import { BUY, failed, found, LIMIT, LOST_REPLY, type Play, play } from "../testing/play.ts";

const claiming =
  (claim: Claim): Play =>
  async (signal, { open }) => {
    await open(signal);
    return claim;
  };

const PARTIAL = { kind: "partial-fill", fraction: 0.4 };

describe("a claim for an entry", () => {
  it.each<[object, Claim, string]>([
    [LOST_REPLY, { status: "rejected" }, "rejected, but the broker filled 1 lot"],
    [LOST_REPLY, { status: "not-sent" }, "not-sent, but the broker filled 1 lot"],
    [LOST_REPLY, { status: "cancelled" }, "cancelled, but the broker filled all 1 lot"],
    [{ kind: "late-execution" }, { status: "rejected" }, "rejected, but the broker filled 1 lot"],
    [{ kind: "lost-request" }, { status: "filled" }, "filled, but the broker filled 0 lots of 1 lot"],
    [{ kind: "lost-request" }, { status: "partial" }, "partial, but the broker filled nothing"],
    [PARTIAL, { status: "filled" }, "filled, but the broker filled 0.4 lots of 1 lot"],
    [PARTIAL, { status: "partial", filled: 0.5 }, "partial with 0.5 lots, but the broker filled 0.4 lots"],
    [LOST_REPLY, { status: "filled", filled: 2 }, "filled with 2 lots, but the broker filled 1 lot"],
    [
      { kind: "placed-then-rejected" },
      { status: "working" },
      "working, but the broker has no order for it that it did not reject",
    ],
  ])("is false after %o if it is %o", async (fault, claim, message) => {
    const { violations } = await play({ faults: [fault] }, claiming(claim));
    expect(violations).toMatchObject([{ check: "false-claim", signal: "s1", message: `s1 was claimed ${message}` }]);
  });

  it.each<[object, Claim]>([
    [LOST_REPLY, { status: "unknown" }],
    [PARTIAL, { status: "partial", filled: 0.4 }],
    [{ kind: "refused" }, { status: "not-sent" }],
    [{ kind: "retcode" }, { status: "rejected" }],
    [{ kind: "outside-close" }, { status: "filled", filled: 1 }],
  ])("is true after %o if it is %o", async (fault, claim) => {
    expect((await play({ faults: [fault] }, claiming(claim))).verdict).toBe("pass");
  });

  it("is false if it gives up on an order that is still working", async () => {
    const { violations } = await play({ signals: [LIMIT], faults: [LOST_REPLY] }, claiming({ status: "rejected" }));
    expect(violations[0].message).toMatch(/its order \d+ is still working/);
  });

  it("may stay working for an order that rested and was then rejected for margin", async () => {
    const scenario = {
      venue: { balance: 1500, leverage: 100 },
      market: {
        EURUSD: {
          path: [
            { at: "0s", bid: 1.1 },
            { at: "20s", bid: 1.0999 },
          ],
        },
      },
      signals: [
        { ...LIMIT, price: 1.1, volume: 1 },
        { ...BUY, at: "1s", symbol: "USDJPY" },
      ],
    };
    const result = await play(scenario, claiming({ status: "working" }));
    expect(result.ledger.attempts[0].orders[0].order.state).toBe("rejected");
    expect(found(result)).toEqual([]);
  });

  it("is only a warning if it was a guess that came true", async () => {
    const scenario = { faults: [{ kind: "placed-then-filled" }] };
    expect((await play(scenario, claiming({ status: "filled" }))).warnings).toMatchObject([{ check: "false-claim" }]);
    expect(failed(await play(scenario, claiming({ status: "filled" }), { strict: true }))).toEqual(["false-claim"]);
  });
});

describe("claims that change", () => {
  it("stay false though the bot corrects them", async () => {
    const result = await play({ faults: [LOST_REPLY] }, async (signal, { open, claim }) => {
      await open(signal);
      claim(signal.id, { status: "rejected" });
      return { status: "filled" };
    });
    expect(failed(result)).toEqual(["false-claim"]);
  });

  it("stay true if only a later request changed things", async () => {
    const scenario = { faults: [{ kind: "retcode" }, { kind: "duplicate-signal", delay: "5s" }] };
    const result = await play(scenario, async (signal, { open }) => ({
      status: (await open(signal))?.retcode === 10009 ? "filled" : "rejected",
    }));
    expect(found(result)).toEqual([]);
    expect(result.metrics.filledVolume).toBe(1);
  });

  it("are false if the last one is overtaken by a retry in the background", async () => {
    const result = await play({ faults: [{ kind: "refused" }] }, async (signal, { open, wait }) => {
      await open(signal);
      wait(1000).then(() => open(signal));
      return { status: "not-sent" };
    });
    expect(failed(result)).toEqual(["false-claim"]);
  });
});

describe("a claim for a close, cancel or modify", () => {
  const acting = (claim: Claim): Play => {
    let ticket = 0;
    return async (signal, { open, send }) => {
      if (signal.action === "close") await send({ action: "close", position: ticket });
      else if (signal.action === "cancel") await send({ action: "cancel", order: ticket });
      else if (signal.action === "modify") await send({ action: "modify-position", position: ticket, tp: signal.tp });
      else ticket = (await open(signal))?.order ?? 0;
      return signal.target ? claim : undefined;
    };
  };
  const flows = {
    close: [BUY, { at: "5s", action: "close", target: "s1" }],
    cancel: [LIMIT, { at: "5s", action: "cancel", target: "s1" }],
    modify: [BUY, { at: "5s", action: "modify", target: "s1", tp: "bid+900pt" }],
  };

  it.each(Object.entries(flows))("holds a %s to what the broker did", async (op, signals) => {
    const failedAfter = (kind: string, claim: Claim) =>
      play({ signals, faults: [{ kind, op }] }, acting(claim)).then(failed);
    expect(await failedAfter("lost-request", { status: "done" })).toContain("false-claim");
    expect(await failedAfter("lost-request", { status: "rejected" })).toEqual([]);
    expect(await failedAfter("lost-response", { status: "done" })).toEqual([]);
    expect(await failedAfter("lost-response", { status: "rejected" })).toEqual(["false-claim"]);
  });

  it("takes a close as done when someone else had closed the position", async () => {
    const scenario = { signals: flows.close, faults: [{ kind: "outside-close", op: "close" }] };
    expect(found(await play(scenario, acting({ status: "done", filled: 0 })))).toEqual([]);
  });

  it("does not take an order that filled as cancelled", async () => {
    const scenario = { signals: flows.cancel, faults: [{ kind: "fill-race" }] };
    expect(failed(await play(scenario, acting({ status: "cancelled" })))).toEqual(["false-claim"]);
  });

  it("does not take a cancel as done while the order is on its way", async () => {
    const scenario = { signals: flows.cancel, faults: [{ kind: "late-execution", op: "open", delay: "8s" }] };
    expect(failed(await play(scenario, acting({ status: "done" })))).toContain("false-claim");
  });
});

describe("a replace that is carried out by changing the order", () => {
  it.each([
    ["working", []],
    ["rejected", ["false-claim"]],
  ] as const)("may be claimed %s: %j", async (status, checks) => {
    let order = 0;
    const signals = [LIMIT, { at: "5s", action: "replace", target: "s1", price: "ask-400pt" }];
    const result = await play({ signals }, async (signal, { open, send }) => {
      if (signal.target) await send({ action: "modify-order", order, price: signal.price ?? 0, comment: signal.id });
      else order = (await open(signal))?.order ?? 0;
      return { status: signal.target ? status : "working" };
    });
    expect(failed(result)).toEqual(checks);
  });
});

describe("a close of a signal that has since been replaced by a larger one", () => {
  it.each([1, 2])("is done at %d lots, since the signal names 1 and the chain holds 2", async (volume) => {
    const signals = [
      LIMIT,
      { at: "1s", action: "replace", target: "s1", type: "market", volume: 2 },
      { at: "5s", action: "close", target: "s1" },
    ];
    let position = 0;
    const result = await play({ signals }, async (signal, { open, send }) => {
      if (signal.action === "replace") position = (await open(signal, { price: undefined }))?.position ?? 0;
      if (signal.action !== "close") return;
      await send({ action: "close", position, volume });
      return { status: "done", filled: volume };
    });
    expect(result).toMatchObject({ verdict: "pass", metrics: { filledVolume: 2 + volume } });
  });
});

describe("a modify that sends nothing, for the stop that its position had until another entry came", () => {
  it.each([
    ["2s", []],
    ["4s", ["false-claim"]],
  ])("is done only if the position still had it when the modify came, at %s: %j", async (at, checks) => {
    const signals = [
      { ...BUY, sl: 1.05 },
      { ...BUY, id: "other", at: "3s", sl: 1.04 },
      { id: "modify", at, action: "modify", target: "s1", sl: 1.05 },
    ];
    const result = await play({ signals, venue: { account: "netting" } }, async (signal, { open, wait }) => {
      if (signal.action !== "modify") return void (await open(signal));
      await wait(5000);
      return { status: "done" };
    });
    expect(failed(result).filter((check) => check === "false-claim")).toEqual(checks);
  });
});

it.each([
  [1.05, false],
  [1.04, true],
])(
  "a replace gives an order a stop of %d first, so the claim that a modify to 1.05 is done is false: %s",
  async (sl, isFalse) => {
    const signals = [
      LIMIT,
      { at: "1s", action: "modify", target: "s1", sl: 1.05 },
      { at: "2s", action: "replace", target: "s1", type: "market" },
    ];
    let order = 0;
    const result = await play({ signals }, async (signal, { open, send, wait }) => {
      if (signal.action === "modify") return wait(10_000).then(() => ({ status: "done" }));
      if (signal.action === "replace") {
        await send({ action: "modify-order", order, price: 1.09, sl, comment: signal.id });
        await send({ action: "cancel", order, comment: signal.id });
      }
      order = (await open(signal)).order;
      return undefined;
    });
    expect(failed(result).includes("false-claim")).toBe(isFalse);
  },
);
