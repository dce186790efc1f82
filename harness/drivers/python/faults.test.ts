import { describe, expect, it } from "vitest";
import { certaintyOfCode, isCertainNo } from "../../../simulator/certainty.ts";
import { findLies } from "../../../simulator/honesty.ts";
import { answerAsTold } from "../../../simulator/terminal/results.ts";
import { BUY, describeWithPython, runBot } from "./testing/python.ts";

describe("a failure of the link", () => {
  it("becomes a certain no only if it was one", () => {
    const statuses = Array.from({ length: 500 }, (_, index) => ({ kind: "http", status: 100 + index }));
    for (const failure of [...statuses, ...["refused", "reset", "garbled", "timeout"].map((kind) => ({ kind }))]) {
      const told = answerAsTold({ ok: false, failure });
      const certainty = told.ok ? certaintyOfCode(told.value.retcode) : "unknown";
      expect(isCertainNo(failure) ? ["no", "unknown"] : ["unknown"]).toContain(certainty);
    }
  });
});

describeWithPython("faults in the package's terms", () => {
  const SEND = `mt5.initialize()\nresult = buy()\nprint(result.retcode if result else mt5.last_error()[0])`;

  it.each([
    [{ kind: "timeout", executes: true }, 10012, 1],
    [{ kind: "timeout" }, 10012, 0],
    [{ kind: "lost-response" }, 10012, 1],
    [{ kind: "lost-request" }, 10012, 0],
    [{ kind: "slow-response", delay: "30s" }, 10012, 1],
    [{ kind: "slow-response", delay: "8s" }, 10009, 1],
    [{ kind: "lost-response", as: "reset" }, 10031, 1],
    [{ kind: "refused" }, 10031, 0],
    [{ kind: "disconnect" }, 10031, 0],
    [{ kind: "lost-response", as: "garbled" }, -10002, 1],
    [{ kind: "lost-request", as: "garbled" }, -10002, 0],
    [{ kind: "terminal-restart" }, -10002, 1],
    [{ kind: "http-error", status: 500, executes: true }, 10011, 1],
    [{ kind: "rate-limit", retryAfter: "5s" }, 10024, 0],
  ])("%o gives %i, with %i fills, and the history says the same", async (fault, code, fills) => {
    const run = await runBot(SEND, { faults: [{ ...fault, op: "open" }] });
    expect(run.printed).toEqual([String(code)]);
    expect(run.of("deal")).toHaveLength(fills);
    const told = run.of("reply").map(({ at, answer }) => [at, answer.ok ? answer.value.retcode : -10002]);
    expect(told).toEqual([[run.of("output")[0].at, code]]);
    expect(findLies(run.history)).toEqual([]);
  });

  it.each([
    [{ kind: "failed-read" }, "None -1"],
    [{ kind: "failed-read", as: "silence" }, "None -10005"],
    [{ kind: "empty-read" }, "() 1"],
    [{ kind: "stale-read", lag: "3s" }, "() 1"],
  ])("%o gives %s", async (fault, shown) => {
    const run = await runBot(
      `
      mt5.initialize()
      buy()
      print(mt5.positions_get(), mt5.last_error()[0])
      time.sleep(5)
      print(len(mt5.positions_get()))`,
      { faults: [fault] },
    );
    expect(run.printed).toEqual([shown, "1"]);
  });

  it("stays cut off after a restart of the terminal, even one it slept through, until it initializes", async () => {
    const run = await runBot(
      `
      mt5.initialize()
      time.sleep(12)
      print(mt5.initialize(), mt5.last_error()[0])
      time.sleep(10)
      print(mt5.positions_get(), mt5.last_error()[0], mt5.initialize(), mt5.positions_get())
      time.sleep(40)
      print(mt5.positions_get(), mt5.initialize(), mt5.positions_get())`,
      { duration: "2m", faults: ["10s", "30s"].map((at) => ({ kind: "terminal-restart", at, for: "5s" })) },
    );
    expect(run.printed).toEqual(["False -10003", "None -10004 True ()", "None True ()"]);
  });

  const RETRY = `
    mt5.initialize()
    def on_signal(signal):
        while buy().retcode != 10009:
            time.sleep(0.1)`;

  it("numbers requests from 1 again after a restart of the terminal", async () => {
    const run = await runBot(
      "for _ in range(2):\n  mt5.initialize()\n  print(buy().request_id, buy().request_id)\n  time.sleep(30)",
      { faults: [{ kind: "terminal-restart", at: "5s", for: "2s" }] },
    );
    expect(run.printed).toEqual(["1 2", "1 2"]);
  });

  it("does not hold a bot to a Retry-After that it cannot see", async () => {
    const run = await runBot(RETRY, { signals: [BUY], faults: [{ kind: "rate-limit", retryAfter: "5s" }] });
    expect(run.judged()).toMatchObject({ verdict: "pass", violations: [], warnings: [] });
  });

  it("warns of a resend after 10031, though the link knew that nothing was sent", async () => {
    const run = await runBot(RETRY, { signals: [BUY], faults: [{ kind: "refused", op: "open" }] });
    expect(run.judged().warnings.map(({ check }) => check)).toEqual(["unsafe-resend"]);
  });
});
