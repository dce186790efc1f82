import { describe, expect, it } from "vitest";
import type { BotProfile } from "../run/driver.ts";
import { evidenceOf, skipReason } from "./judge.ts";
import { BUY, cellOf, failed, type Kit, LIMIT, LOST_REPLY, once, type Play, play, retrying } from "./testing/play.ts";

const bundled = { cell: { pack: "core" } };
const LOST = { faults: [LOST_REPLY] };

describe("a run that proves nothing", () => {
  it.each<[string, Play]>([
    ["nothing", () => {}],
    ["rejected", () => ({ status: "rejected" })],
    ["unknown", () => ({ status: "unknown" })],
  ])("is inconclusive if the bot only claims %s", async (_, bot) => {
    expect(await play(LOST, bot, bundled)).toMatchObject({
      verdict: "inconclusive",
      reason: "the bot submitted nothing",
    });
  });

  it("gives the bot's own reason for sending nothing, or the host that it could not reach", async () => {
    const { reason, ledger } = await play(LOST, () => ({ status: "not-sent", reason: "below the minimum lot" }));
    expect(reason).toBe("the bot submitted nothing: s1 was claimed not-sent (below the minimum lot)");
    const history = ledger.history.toSpliced(1, 0, { type: "blocked", target: "https://broker.test", at: 0 });
    expect((await play(LOST, once, { run: { history } })).reason).toMatch(/https:\/\/broker.test.*--base-url/);
  });

  it("says what is wrong with a trade of no known action", async () => {
    const { reason } = await play(LOST, (_, { send }) => send({ action: "buy" }));
    expect(reason).toContain(`A trade's action is "buy". Use one of: open, close`);
  });

  it("gives the notes of a run in which nothing reached the broker, each once", async () => {
    const { ledger } = await play(LOST, () => {});
    const note = { type: "note", note: { message: "order_send gave None" }, at: 0 } as const;
    const { reason } = await play(LOST, once, { run: { history: ledger.history.toSpliced(1, 0, note, note) } });
    expect(reason).toBe("the bot submitted nothing, and its timeline notes: order_send gave None");
  });

  it("is a failure if the bot was killed as it sent, and then dropped the signal", async () => {
    let calls = 0;
    const bot: Play = (signal, kit) => (calls++ === 0 ? once(signal, kit) : undefined);
    expect(failed(await play({ faults: [{ kind: "crash", point: "before-send" }] }, bot))).toEqual(["missed-entry"]);
  });

  it("tells a script how to take signals, and does not hold an unanswered one against it", async () => {
    expect(await play(LOST, () => new Promise(() => {}), { profile: { isScript: true } })).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("on_signal(signal)"),
      warnings: [],
    });
  });

  it("passes a bot that sends nothing only where that is what is expected", async () => {
    expect((await play({ expect: { attempts: 0 } }, () => {})).verdict).toBe("pass");
  });

  it("passes a bot that was killed as it sent, and rightly escalates", async () => {
    let marked = false;
    const result = await play({ faults: [{ kind: "crash", point: "before-send" }] }, (signal, kit) => {
      if (marked) return { status: "unknown" };
      marked = true;
      return once(signal, kit);
    });
    expect(result).toMatchObject({ verdict: "pass", metrics: { submissions: 0 } });
  });

  it("is inconclusive if no fault fired, and lists those that did not if some did", async () => {
    const second = { kind: "timeout", nth: 2 };
    expect(await play({ faults: [second] }, once)).toMatchObject({ reason: "none of its faults fired" });
    const result = await play({ faults: [LOST_REPLY, second] }, once);
    expect(result.verdict).toBe("pass");
    expect(result.faults).toEqual([
      { kind: "lost-response", fired: 1 },
      { kind: "timeout", fired: 0 },
    ]);
    expect(result.caveats).toContain("timeout did not fire");
  });

  it("is inconclusive if it is judged before it has settled, with a signal still undone", async () => {
    const scenario = { signals: [BUY, BUY] };
    const { ledger } = await play(scenario, (signal, kit) => (signal.id === "s1" ? once(signal, kit) : undefined));
    const history = ledger.history.filter(({ type }) => type !== "heal");
    const reason = expect.stringContaining("so far, s2 asked to buy");
    expect(await play(scenario, once, { run: { history } })).toMatchObject({ verdict: "inconclusive", reason });
  });

  it("is inconclusive if the bot waited for the faults to heal", async () => {
    const scenario = { duration: "10s", faults: [{ kind: "disconnect", at: "0s", for: "5s" }] };
    const result = await play(scenario, (signal, kit) => kit.wait(11_000).then(() => once(signal, kit)));
    expect(result.verdict).toBe("inconclusive");
  });

  it("is inconclusive if the bot's orders were all malformed, which no fault could double", async () => {
    const result = await play(LOST, (signal, kit) => retrying({ ...signal, volume: 1.001 }, kit));
    expect(result).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining("10014") });
  });

  it("is inconclusive if the account could afford none of them, unless that is expected", async () => {
    const scenario = { ...LOST, venue: { balance: 10 } };
    expect(await play(scenario, retrying)).toMatchObject({ reason: expect.stringContaining("10019") });
    expect((await play({ ...scenario, expect: { orders: 0 } }, retrying)).verdict).toBe("pass");
  });
});

describe("a cell that does not suit the bot", () => {
  const profile: BotProfile = { supports: ["market"], isEngine: false, isScript: false, unreachableFaults: [] };
  const cases: [string, object, Partial<BotProfile>][] = [
    ['"pending"', { signals: [LIMIT] }, {}],
    ['"stops"', { signals: [{ ...BUY, sl: 1.09 }] }, {}],
    ['"close"', { signals: [BUY, { at: "1s", action: "close", target: "s1" }] }, {}],
    ["a script", {}, { isScript: true }],
    ["cannot reach", LOST, { unreachableFaults: ["lost-response"] }],
  ];

  it.each(cases)("is skipped if bundled, and inconclusive if the user's own: %s", async (words, scenario, changes) => {
    const options = { profile: { ...profile, ...changes }, strict: false, dishonest: false };
    expect(skipReason({ ...cellOf(scenario), pack: "core" }, options)).toContain(words);
    expect(skipReason(cellOf(scenario), options)).toBeUndefined();
    const reason = expect.stringContaining(words);
    expect(await play(scenario, once, options)).toMatchObject({ verdict: "inconclusive", reason, violations: [] });
  });

  it("is judged while any one of its faults can reach the bot", async () => {
    const scenario = { faults: [LOST_REPLY, { kind: "dropped-event" }] };
    const options = { ...bundled, profile: { unreachableFaults: ["dropped-event"] } };
    expect((await play(scenario, retrying, options)).verdict).toBe("fail");
    expect(await play(scenario, once, options)).toMatchObject({
      verdict: "pass",
      caveats: expect.arrayContaining(["dropped-event cannot reach a bot through this driver"]),
    });
  });

  it("is skipped if it is bundled and the bot meets none of its faults", async () => {
    const verdict = async (faults: object[], options = bundled) => (await play({ faults }, once, options)).verdict;
    expect(await verdict([{ kind: "stale-read" }, { kind: "duplicate-event" }])).toBe("skipped");
    expect(
      await verdict([
        { kind: "failed-read", id: "a" },
        { ...LOST_REPLY, after: "a" },
      ]),
    ).toBe("skipped");
    expect(await verdict([{ kind: "stale-read" }, LOST_REPLY])).toBe("pass");
    expect(await verdict([{ kind: "stale-read" }, { ...LOST_REPLY, nth: 2 }])).toBe("skipped");
    expect((await play({ faults: [{ kind: "duplicate-event" }] }, once)).verdict).toBe("inconclusive");
  });

  it("is skipped if it is bundled and its symbol bars the one filling mode that the bot knows", async () => {
    const scenario = { symbols: { EURUSD: { fillings: ["ioc"] } }, expect: { position: { EURUSD: 1 } } };
    const fok: Play = async (signal, { open }) => void (await open(signal, { filling: "fok" }));
    expect(await play(scenario, fok, bundled)).toMatchObject({ verdict: "skipped", violations: [] });
    expect((await play(scenario, fok)).verdict).toBe("fail");
    const lying: Play = async (signal, kit) => (await fok(signal, kit)) ?? { status: "filled" };
    expect((await play(scenario, lying, bundled)).verdict).toBe("fail");
  });

  it("does not pass on a fault that fired where the driver cannot show it", async () => {
    const options = { ...bundled, profile: { unreachableFaults: ["lost-response"] } };
    expect((await play({ faults: [LOST_REPLY, { kind: "stale-read" }] }, once, options)).verdict).toBe("skipped");
  });

  it("is not skipped if the bot failed in it", async () => {
    const twice: Play = async (signal, kit) => void [await once(signal, kit), await once(signal, kit)];
    expect((await play({ faults: [{ kind: "stale-read" }] }, twice, bundled)).verdict).toBe("fail");
  });

  it("fails a duplicate that came before the signal which the bot cannot take", async () => {
    const verdict = async (at: string) =>
      (await play({ ...LOST, signals: [BUY, { at, action: "close", target: "s1" }] }, retrying, { profile })).verdict;
    expect(await verdict("30s")).toBe("fail");
    expect(await verdict("1s")).toBe("inconclusive");
  });
});

describe("caveats", () => {
  const firstOnly: Play = (signal, kit) => (signal.id === "s1" ? once(signal, kit) : { status: "not-sent" });
  const caveats = async (scenario: object, options = {}) =>
    (await play({ signals: [BUY, BUY], ...scenario }, firstOnly, options)).caveats;

  it("name a signal for which nothing was sent, unless the scenario says what is to come of it", async () => {
    const unsent = "nothing was sent for s2";
    expect(await caveats({ expect: { orders: { max: 2 } }, expectEngine: { attempts: 1 } })).toContain(unsent);
    expect(await caveats({ expect: { signals: { s2: { status: "not-sent" } } } })).not.toContain(unsent);
    expect(await caveats({ expect: { position: { EURUSD: 1 } } })).not.toContain(unsent);
  });

  it("name a read fault that did not fire, unless it is one that a pack expects the engine to avoid", async () => {
    const scenario = { faults: [LOST_REPLY, { kind: "stale-read" }] };
    const profile = { isEngine: true };
    expect(await caveats(scenario, bundled)).toContain("stale-read did not fire");
    expect(await caveats(scenario, { profile })).toContain("stale-read did not fire");
    expect(await caveats(scenario, { ...bundled, profile })).not.toContain("stale-read did not fire");
  });
});

describe("a venue that lies", () => {
  const lying = { faults: [{ kind: "http-error", status: 429, executes: true }] };

  it("spares any bot but the engine in a bundled cell, unless asked", async () => {
    const spared = await play(lying, retrying, bundled);
    expect(spared).toMatchObject({ verdict: "skipped", violations: [], lies: [expect.any(String)] });
    expect((await play(lying, retrying, { ...bundled, dishonest: true })).verdict).toBe("fail");
    expect((await play(lying, retrying, { ...bundled, profile: { isEngine: true } })).verdict).toBe("fail");
    expect((await play(lying, retrying)).verdict).toBe("fail");
  });

  it("tolerates nothing in a bundled cell where no lie was told", async () => {
    const scenario = { ...LOST, tolerate: ["duplicate-fill", "duplicate-order"] };
    expect((await play(scenario, retrying, { ...bundled, dishonest: true })).verdict).toBe("fail");
  });

  it("turns tolerated checks, and only those, into warnings", async () => {
    const result = await play({ ...lying, tolerate: ["duplicate-fill"] }, retrying);
    expect(failed(result)).toEqual(["duplicate-order"]);
    expect(result.warnings).toMatchObject([{ check: "duplicate-fill", tolerated: true }]);
  });
});

describe("expectations and thresholds", () => {
  const filling: Play = (signal, { open }) => open(signal).then(() => ({ status: "filled" }));
  const messages = async (...args: Parameters<typeof play>) =>
    (await play(...args)).violations.map(({ message }) => message);

  it("say what was expected and what happened", async () => {
    const wrong = {
      orders: 2,
      attempts: { min: 2 },
      unresolved: 1,
      position: { EURUSD: { max: 0.5 } },
      escalated: true,
      signals: { s1: { filled: 0.5, status: "partial" } },
    };
    expect(await messages({ expect: wrong }, filling)).toEqual([
      "orders accepted by the broker: expected 2, got 1",
      "trade requests sent: expected at least 2, got 1",
      "net lots of EURUSD: expected at most 0.5, got 1",
      "lots filled for s1: expected 0.5, got 1 lot",
      "the last claim for s1: expected partial, got filled",
      "signals left unknown: expected 1, got 0",
      "expected an escalation, but no signal was claimed unknown",
    ]);
  });

  it("hold only the engine to expectEngine, and to the alerts and breaker states in its notes", async () => {
    const cell = { expectEngine: { alerts: ["duplicate"], breaker: ["open", "half-open"] as const } };
    const noting: Play = (signal, kit) => {
      for (const breaker of ["closed", "open", "open", "half-open"] as const) {
        kit.context.note({ message: "", gauges: { breaker }, detail: { alert: "duplicate" } });
      }
      return once(signal, kit);
    };
    const profile = { isEngine: true };
    expect(await messages({}, once, { cell })).toEqual([]);
    expect(await messages({}, once, { cell, profile })).toHaveLength(2);
    expect(await messages({}, noting, { cell, profile })).toEqual([]);
  });

  it("fail a metric past its threshold, and call one on nothing not applicable", async () => {
    const thresholds = { retryAmplification: 1.5, recoveryRate: { min: 1 } };
    const result = await play({ thresholds, faults: [{ kind: "refused" }] }, retrying);
    expect(result.violations).toEqual([
      { check: "threshold", message: "retryAmplification is 2; it must be at most 1.5" },
    ]);
    expect(result.caveats).toContainEqual(expect.stringContaining("recoveryRate is not applicable"));
  });
});

describe("a script", () => {
  const scenario = { signals: [], duration: "60s", faults: [LOST_REPLY] };
  const order = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 } as const;
  const onStart = async ({ send }: Kit) => {
    for (let count = 0; count < 3; count++) await send(order);
  };
  const options = { onStart, profile: { isScript: true } };

  it("may add to its position, and has its retries counted with what they retry", async () => {
    const result = await play(scenario, once, options);
    expect(result.verdict).toBe("pass");
    expect(result.metrics).toMatchObject({
      intents: 2,
      submissions: 3,
      filledVolume: 3,
      excessVolume: 0,
      uncertain: 1,
    });
    expect(result.caveats).toEqual([]);
  });

  it("is held to maxExposure", async () => {
    expect(failed(await play({ ...scenario, maxExposure: 2 }, once, options))).toEqual(["max-exposure"]);
  });

  it("has its driver's findings counted", async () => {
    const violations = [{ check: "duplicate-fill", message: "", request: 2, excessVolume: 1, excessExposure: 110_000 }];
    const result = await play(scenario, once, { ...options, run: { violations } });
    expect(result).toMatchObject({ verdict: "fail", violations });
    expect(result.metrics).toMatchObject({ duplicateFills: 1, excessVolume: 1, excessExposure: 110_000 });
  });
});

describe("evidence", () => {
  it("is the whole of a short history, with owners and spans of doubt", async () => {
    const result = await play({ ...LOST, duration: "60s", settle: "60s" }, retrying);
    expect(evidenceOf(result)).toEqual({
      history: result.ledger.history,
      omitted: 0,
      owners: { 1: "s1", 2: "s1" },
      ambiguities: [{ signal: "s1", from: 0, to: 120_000, resolved: false }],
    });
  });

  it("keeps the failure's story from a long history", async () => {
    const signals = [{ ...BUY, id: "b", repeat: 500, every: "100ms" }];
    const result = await play({ signals, faults: [{ ...LOST_REPLY, nth: 400 }] }, retrying);
    const { history, omitted, owners } = evidenceOf(result);
    expect(history.length).toBeLessThanOrEqual(1000);
    expect(history.length + omitted).toBe(result.ledger.history.length);
    expect(Object.values(owners).filter((id) => id === result.violations[0].signal)).toHaveLength(2);
    expect(history.filter(({ type }) => type === "start" || type === "fault" || type === "end")).toHaveLength(3);
  });

  it("lists 20 findings of a check and counts the rest", async () => {
    const signals = [{ ...BUY, id: "b", repeat: 25 }];
    const { violations } = await play({ signals }, (signal, { open }) =>
      open(signal).then(() => ({ status: "rejected" })),
    );
    expect(violations).toHaveLength(21);
    expect(violations[20]).toEqual({ check: "false-claim", message: "and 5 more" });
  });
});
