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
