import { describe, expect, it } from "vitest";
import { BUY, failed, LOST_REPLY, once, type Play, play, retrying } from "../judge/testing/play.ts";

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

  it("is not fooled by a duplicate that hides behind a missed signal", async () => {
    const result = await play({ ...TWO, faults: [LOST_REPLY] }, (signal, kit) =>
      signal.id === "s1" ? untagged(retrying)(signal, kit) : undefined,
    );
    expect(result.violations[0]).toMatchObject({ check: "duplicate-fill", signal: "s1" });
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

  it("has them held to it though one is left open", async () => {
    const bot: Play = async (signal, { open }) => ({
      status: (await open(signal, { comment: "" })) ? "working" : "rejected",
    });
    expect((await play(late, bot, { untraced: true })).violations).toMatchObject([
      { message: expect.stringContaining("add up to 0 lots, with 1 lot left open, but the broker filled 2 lots") },
    ]);
  });
});
