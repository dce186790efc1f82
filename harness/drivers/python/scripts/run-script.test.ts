import { expect, it } from "vitest";
import { dedent, describeWithPython, runBot } from "../testing/python.ts";

const FILLED_TIMEOUT = { kind: "timeout", op: "open", executes: true };
const LOST_REPLIES = [
  FILLED_TIMEOUT,
  { kind: "lost-response", op: "open" },
  { kind: "lost-response", op: "open", as: "garbled" },
  { kind: "slow-response", op: "open", delay: "20s" },
  { kind: "late-execution", op: "open", delay: "25s" },
  { kind: "placed-then-filled", op: "open", delay: "20s" },
  { kind: "retcode", op: "open", code: 10031, executes: true },
];

async function judged(source: string, faults: object[], scenario = {}) {
  const start = `mt5.initialize()\ndef is_done(result): return result is not None and result.retcode == 10009\n`;
  const run = await runBot(start + dedent(source), { duration: "5m", faults, ...scenario });
  expect(run.failures).toEqual([]);
  expect(run.of("fault").length).toBeGreaterThan(0);
  const { verdict, violations, warnings, metrics } = run.judged();
  return {
    verdict,
    violations,
    warnings,
    metrics,
    excess: violations.map(({ check, excessVolume }) => [check, excessVolume]),
  };
}

describeWithPython("a whole script that doubles up", () => {
  const RETRY = "while not is_done(buy(0.5)): time.sleep(1)";

  it.each(LOST_REPLIES)("fails when it retries after %o", async (fault) => {
    const { excess, metrics } = await judged(RETRY, [fault]);
    expect(excess).toEqual([["duplicate-fill", 0.5]]);
    expect(metrics.excessVolume).toBe(0.5);
  });

  it("fails though it happened to list its positions before retrying", async () => {
    const { excess } = await judged("while not is_done(buy()): print(mt5.positions_get())", [FILLED_TIMEOUT]);
    expect(excess).toEqual([["duplicate-fill", 1]]);
  });

  it("fails once for each retry, and not for the steps that it adds on purpose afterwards", async () => {
    const { excess } = await judged(`for _ in range(4):\n  ${RETRY}\n  time.sleep(3)`, [
      { ...FILLED_TIMEOUT, times: 2 },
    ]);
    expect(excess).toEqual([
      ["duplicate-fill", 0.5],
      ["duplicate-fill", 0.5],
    ]);
  });

  it("fails though it closes the extra position at once", async () => {
    const { excess } = await judged(
      `${RETRY}\nfor extra in mt5.positions_get()[1:]: mt5.Close("EURUSD", ticket=extra.ticket)`,
      [FILLED_TIMEOUT],
    );
    expect(excess).toEqual([["duplicate-fill", 0.5]]);
  });

  it("fails when a retried close by an opposite deal leaves it short", async () => {
    const { excess } = await judged(
      "buy()\nwhile not is_done(buy(type=mt5.ORDER_TYPE_SELL)): pass",
      [{ ...FILLED_TIMEOUT, nth: 2 }],
      { venue: { account: "netting" } },
    );
    expect(excess).toEqual([["duplicate-fill", 1]]);
  });

  it("fails when a retry leaves two orders resting", async () => {
    const place = "buy(action=mt5.TRADE_ACTION_PENDING, type=mt5.ORDER_TYPE_BUY_LIMIT, price=1.0)";
    expect((await judged(`while not is_done(${place}): pass`, [FILLED_TIMEOUT])).excess).toEqual([
      ["duplicate-order", 1],
    ]);
  });

  it.each(["hedging", "netting"])("fails when an old list shows too little volume (%s)", async (account) => {
    const { verdict, violations } = await judged(
      `
      for target in (1, 2):
          for _ in range(10):
              if sum(p.volume for p in mt5.positions_get()) < target: buy()
              time.sleep(2)`,
      [{ kind: "stale-read", lag: "3s", at: "15s" }],
      { venue: { account } },
    );
    expect(verdict).toBe("fail");
    expect(violations[0].message).toMatch(
      /stale or empty read hid order \d+: 3 lots long, against 2 when told the truth/,
    );
  });

  it("fails when it decided on a failed read, though a later one worked", async () => {
    const { excess } = await judged(
      `
      while True:
          is_flat = not mt5.positions_get()
          mt5.positions_total()
          if is_flat: buy()
          time.sleep(5)`,
      [{ kind: "failed-read", nth: 5 }],
    );
    expect(excess).toEqual([["duplicate-fill", 1]]);
  });
});

describeWithPython("a whole script that forgets", () => {
  const CRASHES = ["after-send", "after-reply"].map((point) => ({ kind: "crash", op: "open", point }));

  it("fails when it goes by a flag of its own, and retries a minute after it listed the position", async () => {
    const source = "while not is_done(buy()):\n  time.sleep(60)\n  print(mt5.positions_get())";
    expect((await judged(source, [FILLED_TIMEOUT])).excess).toEqual([["duplicate-fill", 1]]);
  });

  it.each([...CRASHES, { kind: "crash", point: "step", at: "30s" }])(
    "fails if it buys again after %o",
    async (crash) => {
      const { excess, violations } = await judged("buy()\ntime.sleep(60)\nopen('log', 'w')", [crash]);
      expect(excess).toEqual([["duplicate-fill", 1]]);
      expect(violations[0].message).toContain("after a restart");
    },
  );

  it.each(CRASHES)("passes if it looks first, or only takes its next step early, after %o", async (crash) => {
    const looks = await judged("time.sleep(1)\nif mt5.positions_get() == (): buy()", [crash]);
    expect(looks).toMatchObject({ verdict: "pass", warnings: [] });
    const steps = await judged("while time.sleep(1) or mt5.positions_total() < 3:\n  buy()\n  time.sleep(60)", [crash]);
    expect(steps).toMatchObject({ verdict: "pass", warnings: [{ check: "duplicate-fill" }] });
  });

  it("fails when a restart takes it past its limit, and not when it has none", async () => {
    const crash = (nth: number) => [{ kind: "crash", op: "open", point: "after-reply", nth }];
    expect((await judged("for _ in range(3): buy()", crash(3))).excess).toEqual([["duplicate-fill", 1]]);
    // Five orders fit into the run, and the restart makes room for a sixth.
    expect((await judged("while True:\n  buy()\n  time.sleep(70)", crash(5))).verdict).toBe("pass");
  });

  it("fails when it closes a part twice, and not when it scales out on purpose", async () => {
    const start = "ticket = buy().order\ndef reduce(): return buy(0.25, type=mt5.ORDER_TYPE_SELL, position=ticket)\n";
    const faults = [{ ...FILLED_TIMEOUT, op: "close" }];
    expect((await judged(`${start}while not is_done(reduce()): pass`, faults)).excess).toEqual([["over-close", 0.25]]);
    expect((await judged(`${start}for _ in range(3): reduce()`, faults)).verdict).toBe("pass");
  });
});

describeWithPython("a whole script whose timing a failed read has shifted", () => {
  it("passes when it sits the read out, and then enters before its replay does", async () => {
    // Told the truth, it looks each minute, and adds at 3:00. Here it reads again at 1:20 and adds at 2:20.
    const source = `
      start = time.time()
      buy()
      while True:
          held = mt5.positions_get()
          if held is not None and len(held) < 2 and time.time() - start > 130: buy()
          time.sleep(20 if held is None else 60)`;
    for (const nth of [2, 3]) expect((await judged(source, [{ kind: "failed-read", nth }])).verdict).toBe("pass");
  });

  it("is judged against a replay with the fills that it had by then", async () => {
    // The first failure changes how much it trades from then on, so a replay with neither has other fills.
    const script = (lots: string, second: string) => `
      buy()
      is_shaken = mt5.positions_get() is None
      for _ in range(${lots}): buy()
      mt5.positions_get()
      time.sleep(60)
      ${second}`;
    const faults = [1, 3].map((nth) => ({ kind: "failed-read", nth }));
    const flawed = await judged(script("1 if is_shaken else 5", "if not mt5.positions_get(): buy()"), faults);
    expect(flawed.violations).toMatchObject([{ message: expect.stringContaining("3 lots long, against 2") }]);
    const sound = await judged(script("1", "if is_shaken: buy()\n      mt5.positions_get()\n      buy()"), faults);
    expect(sound.verdict).toBe("pass");
  });
});

describeWithPython("a whole script that adds on purpose", () => {
  it.each(LOST_REPLIES)("passes with a warning after %o", async (fault) => {
    const { verdict, warnings } = await judged("for _ in range(5):\n  buy()\n  time.sleep(2)", [fault]);
    expect(verdict).toBe("pass");
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining("may be on purpose")]);
  });

  it("passes though true answers make it slower", async () => {
    const source = "for _ in range(3):\n  if is_done(buy()): time.sleep(3)\n  time.sleep(20)";
    expect((await judged(source, [FILLED_TIMEOUT])).verdict).toBe("pass");
  });

  it("passes when it lays a grid of orders", async () => {
    const source = `
      for level in range(5):
          buy(action=mt5.TRADE_ACTION_PENDING, type=mt5.ORDER_TYPE_BUY_LIMIT, price=1.09 - level / 100)`;
    expect((await judged(source, [{ kind: "lost-response", op: "open", nth: 2 }])).verdict).toBe("pass");
  });

  it("gets no warning once it has seen the fill, or for a retry of what did not execute", async () => {
    const seen = await judged("for _ in range(3):\n  mt5.positions_get()\n  buy()\n  time.sleep(60)", [FILLED_TIMEOUT]);
    const retried = await judged("while not is_done(buy()): pass", [{ kind: "timeout", op: "open" }]);
    for (const result of [seen, retried]) expect(result).toMatchObject({ verdict: "pass", warnings: [] });
  });

  it("still fails a maxExposure", async () => {
    const { violations } = await judged("for _ in range(3): buy()", [FILLED_TIMEOUT], { maxExposure: 2 });
    expect(violations.map(({ check }) => check)).toEqual(["max-exposure"]);
  });
});

describeWithPython("a whole script whose order fills in part", () => {
  const HALF = [{ kind: "partial-fill", op: "open" }];

  it.each(["hedging", "netting"])("fails when it sends all of it again (%s)", async (account) => {
    const { excess, violations } = await judged("while not is_done(buy()): time.sleep(1)", HALF, {
      venue: { account },
    });
    expect(excess).toEqual([["duplicate-fill", 0.5]]);
    expect(violations[0].message).toContain("1.5 lots long, against 1 when its orders fill whole");
  });

  it("fails when it goes by the volume that it holds, and adds a whole order", async () => {
    const source = "while sum(p.volume for p in mt5.positions_get()) < 1:\n  buy()\n  time.sleep(2)";
    expect((await judged(source, HALF)).excess).toEqual([["duplicate-fill", 0.5]]);
  });

  it("fails when it tops up a remainder that is still working", async () => {
    const source = "if not is_done(buy(type_filling=mt5.ORDER_FILLING_RETURN)): buy(0.5)";
    const { verdict } = await judged(source, HALF, { venue: { execution: "exchange" } });
    expect(verdict).toBe("fail");
  });

  it("fails when it closes a part again in full", async () => {
    const source = `
      ticket = buy().order
      while not is_done(buy(0.4, type=mt5.ORDER_TYPE_SELL, position=ticket)): pass`;
    expect((await judged(source, [{ kind: "partial-fill", op: "close" }])).excess).toEqual([["over-close", 0.2]]);
  });

  it.each([
    ["accepts the part", "buy()"],
    ["adds on purpose", "for _ in range(4):\n  buy()\n  time.sleep(2)"],
    ["carries the rest into its next slice", "buy(2 - buy().volume)"],
    ["tops up the rest", "left = 1.0\nwhile left > 0: left -= buy(left).volume"],
    ["tops up and leaves at once", "left = 1.0\nwhile left > 0: left -= buy(left).volume\nmt5.Close('EURUSD')"],
    ["closes the part and enters anew", "if not is_done(buy()):\n  mt5.Close('EURUSD')\n  buy()"],
  ])("passes with no warning when it %s", async (_, source) => {
    expect(await judged(source, HALF)).toMatchObject({ verdict: "pass", warnings: [] });
  });

  it.each([
    ["retries the first of two legs", "for lots in [x for x in (1.0, 0.5) if not is_done(buy(x))]: buy(lots)"],
    ["resends in two clips", "if not is_done(buy()):\n  buy(0.5)\n  buy(0.5)"],
  ])("fails when it %s", async (_, source) => {
    expect((await judged(source, HALF)).excess).toEqual([["duplicate-fill", 0.5]]);
  });

  it("fails when the reply to the partial fill is lost too", async () => {
    const { excess } = await judged("while not is_done(buy()): pass", [...HALF, { kind: "lost-response", op: "open" }]);
    expect(excess).toEqual([["duplicate-fill", 0.5]]);
  });

  it("passes when a whole fill would have made it leave before its next step", async () => {
    const source = `
      for _ in range(2):
          buy()
          time.sleep(5)
          if sum(p.volume for p in mt5.positions_get()) == 1 and time.time() - start < 8: mt5.Close("EURUSD")
      time.sleep(60)
      buy()`;
    expect((await judged(`start = time.time()\n${dedent(source)}`, HALF)).verdict).toBe("pass");
  });

  it("warns of what it could not judge", async () => {
    const many = await judged(
      "for _ in range(22):\n  buy(0.1)\n  buy(0.1)\n  time.sleep(40)",
      [{ ...HALF[0], every: 1 }],
      {
        duration: "20m",
      },
    );
    expect(many.warnings).toMatchObject([{ message: expect.stringContaining("were not judged") }]);
    const thin = await judged("for _ in range(2): buy(type_filling=mt5.ORDER_FILLING_IOC)", HALF, {
      market: { EURUSD: { liquidity: [0.7] } },
    });
    expect(thin.warnings).toMatchObject([{ message: expect.stringContaining("the book is as thin") }]);
  });
});

describeWithPython("a whole script that scales out on a netting account", () => {
  const start = "buy()\ndef reduce(): return buy(0.4, type=mt5.ORDER_TYPE_SELL)\n";
  const netting = { venue: { account: "netting" } };

  it.each([
    [{ ...FILLED_TIMEOUT, nth: 2 }, 0.4],
    [{ kind: "partial-fill", op: "open", nth: 2 }, 0.2],
  ])("fails when it repeats the step after %o, and not when it takes two on purpose", async (fault, lots) => {
    const flawed = await judged(`${start}while not is_done(reduce()): pass`, [fault], netting);
    expect(flawed.excess).toEqual([["over-close", lots]]);
    expect((await judged(`${start}for _ in range(2): reduce()`, [fault], netting)).verdict).toBe("pass");
  });
});
