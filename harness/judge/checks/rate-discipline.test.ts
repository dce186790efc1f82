import { describe, expect, it } from "vitest";
import { BUY, failed, once, type Play, play } from "../testing/play.ts";

const LIMITED = { kind: "rate-limit", retryAfter: "3s" };
const retryAfter =
  (waitMs: number): Play =>
  async (signal, { open, wait }) => {
    if (await open(signal)) return;
    if (waitMs > 0) await wait(waitMs);
    await open(signal);
  };

describe("rate-discipline", () => {
  it.each([
    [0, ["rate-discipline"]],
    [2999, ["rate-discipline"]],
    [3000, []],
  ])("after a Retry-After of 3 s and a wait of %i ms finds %o", async (waitMs, checks) => {
    expect(failed(await play({ faults: [LIMITED] }, retryAfter(waitMs)))).toEqual(checks);
  });

  it("holds every signal to the pause, but not a request already in flight", async () => {
    const second = (at: string) => play({ signals: [BUY, { ...BUY, at }], faults: [LIMITED] }, once).then(failed);
    expect(await second("1s")).toEqual(["rate-discipline"]);
    expect(await second("10ms")).toEqual([]);
  });

  it("does not hold a new life to what the last one was told", async () => {
    const faults = [LIMITED, { kind: "crash", point: "after-reply", downtime: "100ms" }];
    const result = await play({ faults }, once);
    expect(result.metrics.submissions).toBe(2);
    expect(result.verdict).toBe("pass");
  });

  it("does not hold a bot to an answer that came after its timeout", async () => {
    const faults = [LIMITED, { kind: "slow-response", delay: "2500ms" }];
    expect(failed(await play({ faults }, retryAfter(1000)))).toEqual([]);
  });

  it("does not hold a bot to an answer whose timeout ran out while the bot was frozen", async () => {
    expect(failed(await play({ faults: [LIMITED, { kind: "pause" }] }, retryAfter(1000)))).toEqual([]);
    const earlier = { kind: "pause", at: "1ms", for: "1s" };
    const signals = [{ ...BUY, at: "5s" }];
    expect(failed(await play({ signals, faults: [LIMITED, earlier] }, retryAfter(1000)))).toEqual(["rate-discipline"]);
  });

  it("allows any number of slices that fill", async () => {
    const result = await play({}, async (signal, { open }) => {
      for (let slice = 0; slice < 50; slice++) await open(signal, { volume: 0.02 });
    });
    expect(result.verdict).toBe("pass");
  });

  it.each([
    [20, []],
    [21, ["rate-discipline"]],
  ])("counts a stop that is set %i times on each of 5 positions as %j", async (times, checks) => {
    const signals = [BUY, { at: "10s", action: "modify", target: "s1", sl: "bid-400pt" }];
    const result = await play({ signals }, async (signal, { open, send, tickets }) => {
      if (!signal.target) for (let slice = 0; slice < 5; slice++) await open(signal, { volume: 0.2 });
      for (const position of signal.target ? await tickets() : [])
        for (let left = times; left > 0; left--) await send({ action: "modify-position", position, sl: signal.sl });
    });
    expect(failed(result)).toEqual(checks);
  });

  it("holds untagged requests to the sum of their signals, whichever tickets they name", async () => {
    const signals = [BUY, BUY, BUY, { at: "10s", action: "modify", target: "s1", sl: "bid-400pt" }];
    const bot = async (signal, { open, send, tickets }) => {
      if (!signal.target) await open(signal, { comment: undefined });
      for (const position of signal.target ? await tickets() : [])
        for (let left = 40; left > 0; left--) await send({ action: "modify-position", position, sl: signal.sl });
    };
    expect(failed(await play({ signals }, bot, { untraced: true }))).toContain("rate-discipline");
  });

  it("allows 20 sends for a signal, and not 21", async () => {
    const insisting = (times: number) =>
      play({ faults: [{ kind: "refused", times }] }, async (signal, { open }) => {
        while (!(await open(signal)));
      }).then(failed);
    expect(await insisting(19)).toEqual([]);
    expect(await insisting(20)).toEqual(["rate-discipline"]);
  });
});
