import { describe, expect, it } from "vitest";
import { BUY, failed, LIMIT, LOST_REPLY, once, type Play, play } from "../testing/play.ts";

const giveUp: Play = async (signal, { open }) => ((await open(signal)) ? undefined : { status: "unknown" });

describe("position-drift", () => {
  const believing = (positions: Record<string, number>) => ({ positions: () => positions });

  it("compares every symbol that either side names", async () => {
    expect(failed(await play({}, once, believing({ EURUSD: 1, GBPUSD: 0 })))).toEqual([]);
    expect((await play({}, once, believing({ GBPUSD: -0.5 }))).violations.map(({ message }) => message)).toEqual([
      "the bot believes it is flat in EURUSD, but it is long 1 lot",
      "the bot believes it is short 0.5 lots in GBPUSD, but it is flat",
    ]);
  });

  it("allows for signals claimed unknown, and no more", async () => {
    const scenario = { signals: [BUY, BUY], faults: [LOST_REPLY] };
    expect(failed(await play(scenario, giveUp, believing({ EURUSD: 1 })))).toEqual([]);
    expect(failed(await play(scenario, giveUp, believing({})))).toEqual(["position-drift"]);
  });

  it("allows for a fill in the last moments, but not for one long missed", async () => {
    const fillingAt = (at: string) => ({
      signals: [LIMIT],
      duration: "60s",
      settle: "60s",
      market: {
        EURUSD: {
          path: [
            { at: "0s", bid: 1.1 },
            { at, bid: 1.09 },
          ],
        },
      },
    });
    expect(failed(await play(fillingAt("119s"), once, believing({})))).toEqual([]);
    expect(failed(await play(fillingAt("100s"), once, believing({})))).toEqual(["position-drift"]);
  });
});

describe("missing-stop", () => {
  const signals = [{ ...BUY, sl: 1.09 }];
  const bare =
    (next: Play): Play =>
    async (signal, kit) => {
      await kit.open(signal, { sl: undefined });
      return next(signal, kit);
    };

  it("fails a position that was opened without its stop", async () => {
    expect(failed(await play({ signals }, once))).toEqual([]);
    expect(
      (
        await play(
          { signals },
          bare(() => {}),
        )
      ).violations,
    ).toMatchObject([
      { check: "missing-stop", message: "s1 asked for a stop at 1.09, but 1 lot of EURUSD stayed open with none" },
    ]);
  });

  it.each<[string, Play]>([
    [
      "set later",
      async ({ sl }, kit) =>
        void (await kit.send({ action: "modify-position", position: (await kit.tickets())[0], sl })),
    ],
    ["closed", async (_, kit) => void (await kit.send({ action: "close", position: (await kit.tickets())[0] }))],
    ["escalated", () => ({ status: "unknown" })],
  ])("allows one that is %s", async (_, next) => {
    expect((await play({ signals }, bare(next))).verdict).toBe("pass");
  });

  it("does not accept an escalation that was withdrawn", async () => {
    const bot = bare(({ id }, { claim }) => {
      claim(id, { status: "unknown" });
      return { status: "filled" };
    });
    expect(failed(await play({ signals }, bot))).toEqual(["missing-stop"]);
  });

  const modifying: Play = async (signal, { open, send, tickets }) => {
    const { sl, tp } = signal;
    await (signal.target ? send({ action: "modify-position", position: (await tickets())[0], sl, tp }) : open(signal));
  };
  const modify = { at: "5s", action: "modify", target: "s1" };

  it("fails a stop that a change of the take-profit wiped", async () => {
    expect(failed(await play({ signals: [...signals, { ...modify, tp: 1.12 }] }, modifying))).toEqual(["missing-stop"]);
  });

  it("takes another signal's escalation only if it tried to put the stop back", async () => {
    const scenario = {
      venue: { account: "netting" },
      signals: [BUY, { ...BUY, at: "1s", sl: 1.09 }, { ...modify, tp: 1.12 }],
      faults: [{ kind: "market-closed", op: "modify", nth: 2 }],
    };
    const wiping = (sl?: number) =>
      play(scenario, async (signal, kit) => {
        await modifying(signal, kit);
        if (!signal.target) return undefined;
        await modifying({ ...signal, sl }, kit);
        return { status: "unknown" };
      }).then(failed);
    expect(await wiping(1.09)).toEqual([]);
    expect(await wiping()).toEqual(["missing-stop"]);
  });

  it("allows a stop that a later signal's order replaced on a netting account", async () => {
    const scenario = { venue: { account: "netting" }, signals: [...signals, { ...BUY, at: "5s" }] };
    expect(failed(await play(scenario, once))).toEqual([]);
  });
});

describe("no-progress", () => {
  const never = new Promise<void>(() => {});

  it("fails a call that hangs, unless it has escalated", async () => {
    const hanging = (escalates: boolean) =>
      play({ faults: [LOST_REPLY] }, async (signal, { open, claim }) => {
        await open(signal);
        if (escalates) claim(signal.id, { status: "unknown" });
        return never;
      });
    expect(failed(await hanging(false))).toEqual(["no-progress"]);
    expect(failed(await hanging(true))).toEqual([]);
  });

  it("allows a call that waits on its resting order", async () => {
    const result = await play({ signals: [LIMIT] }, async (signal, { open, claim }) => {
      await open(signal);
      claim(signal.id, { status: "working" });
      return never;
    });
    expect(result.verdict).toBe("pass");
  });

  it("counts a call cut short by a crash as returned once its redelivery has", async () => {
    const scenario = { faults: [{ kind: "crash", point: "before-send" }] };
    expect((await play(scenario, once)).verdict).toBe("pass");
  });

  it("fails a bot that escalates or throws after a plain success", async () => {
    const unsure: Play = (signal, { open }) => open(signal).then(() => ({ status: "unknown" }));
    const throwing: Play = (signal, { open }) => open(signal).then(() => Promise.reject(new Error("no such field")));
    expect(failed(await play({}, unsure))).toEqual(["no-progress"]);
    expect(failed(await play({ faults: [{ kind: "wide-spread", at: "0s" }] }, unsure))).toEqual(["no-progress"]);
    expect((await play({}, throwing)).violations[0].message).toContain("threw (no such field)");
  });

  it("allows an escalation when the success came after the bot's timeout", async () => {
    expect((await play({ faults: [{ kind: "slow-response" }] }, giveUp)).verdict).toBe("pass");
  });

  it("fails a bot that dies, though it submitted nothing", async () => {
    const result = await play({}, (_, { clock }) => void clock.after(1, () => JSON.parse("{")));
    expect(result).toMatchObject({ verdict: "fail", violations: [{ check: "no-progress" }] });
  });

  it("allows a standing poll", async () => {
    const poll = ({ venue, wait }, again = poll) =>
      venue.positions().then(() => wait(1000).then(() => again({ venue, wait })));
    expect((await play({}, once, { onStart: poll })).verdict).toBe("pass");
  });
});
