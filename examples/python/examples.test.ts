import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithPython, PYTHON } from "../../harness/drivers/python/testing/python.ts";
import { project } from "../../harness/testing/cli.ts";
import { DEFAULT_VENUE } from "../../simulator/defaults.ts";

function withExamples() {
  const user = project();
  cpSync(import.meta.dirname, user.dir, { recursive: true });
  return { ...user, run: (...args) => user.run(...args, "--python", PYTHON) };
}

const verdicts = (report) => Object.fromEntries(report.cells.map(({ name, verdict }) => [name, verdict]));

describeWithPython("the Python examples", () => {
  it("catches the retry loop on 10012, and replays it", async () => {
    const user = withExamples();
    expect((await user.run("run", "timeout.yaml", "--bot", "retry_loop.py")).code).toBe(1);
    expect(user.report().metrics).toMatchObject({ submissions: 2, duplicateFills: 1, excessVolume: 1 });
    const { code, stdout } = await user.run("replay", "timeout.yaml", "--bot", "retry_loop.py");
    expect([code, stdout]).toEqual([1, expect.stringContaining("order failed, trying again: 10012")]);
  });

  it("catches the polling script on one None", async () => {
    const user = withExamples();
    expect((await user.run("run", "one-none.yaml", "--bot", "polling.py")).code).toBe(1);
    expect(user.report().cells).toMatchObject([
      { faults: [{ kind: "failed-read", fired: 1 }], violations: [{ check: "duplicate-fill", excessVolume: 0.1 }] },
    ]);
    const { stdout } = await user.run("replay", "one-none.yaml", "--bot", "polling.py");
    expect(stdout).toContain("reads positions: fails with None");
    expect(stdout).not.toMatch(/(fails|failed) with HTTP/);
  });

  it("finds that the polling script doubles up once positions lag by more than its pause", async () => {
    const user = withExamples();
    expect((await user.run("run", "lag.yaml", "--bot", "polling.py")).code).toBe(1);
    const { code, stdout } = await user.run("margin", "lag.yaml", "--bot", "polling.py");
    expect(code).toBe(1);
    // From the fill to the next read: the reply's way back, and the 2 s of sleep.
    const { minMs, maxMs } = DEFAULT_VENUE.latency;
    const lagMs = 1000 * Number(/first duplicate-fill at ([\d.]+)s of positions lag/.exec(stdout)[1]);
    expect(lagMs).toBeGreaterThanOrEqual(2000 + minMs);
    expect(lagMs).toBeLessThanOrEqual(2010 + maxMs);
  });

  it("has explore find a failure of the retry loop, which replays", async () => {
    const user = withExamples();
    expect((await user.run("explore", "--bot", "retry_loop.py", "--runs", "20")).code).toBe(1);
    const [saved] = readdirSync(join(user.dir, "fillproof-out/failures"));
    expect((await user.run("replay", `fillproof-out/failures/${saved}`, "--bot", "retry_loop.py")).code).toBe(1);
  });

  it("passes the pyramiding script in the default pack", { timeout: 300_000 }, async () => {
    const user = withExamples();
    expect((await user.run("run", "--bot", "pyramiding.py")).code).toBe(0);
    expect(verdicts(user.report())).toMatchObject({
      "script-lost-replies[fault=timeout]": "pass",
      "script-lost-replies[fault=late-fill]": "pass",
      "script-outages[fault=crash]": "pass",
      "script-partial-fills[fault=open]": "pass",
    });
  });

  it.each([
    [0.1, "fail"],
    [0.01, "skipped"],
  ])("gives a script that resends %d lots until it is done a %s for partial fills", async (volume, verdict) => {
    const user = withExamples();
    const order = `{"action": mt5.TRADE_ACTION_DEAL, "symbol": "EURUSD", "volume": ${volume}, "type_filling": mt5.ORDER_FILLING_IOC}`;
    const source = `import MetaTrader5 as mt5\nmt5.initialize()\nwhile mt5.order_send(${order}).retcode != 10009: pass\n`;
    writeFileSync(join(user.dir, "resends.py"), source);
    await user.run("run", "--bot", "resends.py", "--filter", "script-partial-fills");
    expect(verdicts(user.report())).toEqual({
      "script-partial-fills[fault=open]": verdict,
      "script-partial-fills[fault=several]": verdict,
      "script-partial-fills[fault=close]": "skipped",
    });
  });

  it("passes the corrected bot in the default packs, even with --strict", { timeout: 600_000 }, async () => {
    const user = withExamples();
    expect((await user.run("run", "timeout.yaml", "--bot", "corrected.py")).code).toBe(0);
    expect(user.report().metrics).toMatchObject({ submissions: 1, filledVolume: 1, recoveryRate: 1 });
    const { code, stdout } = await user.run("run", "--bot", "corrected.py", "--strict");
    expect(code, stdout).toBe(0);
  });
});

describeWithPython("fillproof init --python", () => {
  it("writes a project that passes, in which the suggested retry is caught", { timeout: 600_000 }, async () => {
    const user = project();
    expect((await user.run("init", "--python")).code).toBe(0);
    const { code, stdout } = await user.run("run", "--python", PYTHON);
    expect(code, stdout).toBe(0);
    expect(user.report()).toMatchObject({ bot: "fillproof/bot.py", driver: "python" });

    const bot = user.read("fillproof/bot.py");
    const [, careless] = /try `(.*)`/.exec(bot);
    user.write("fillproof/bot.py", bot.replace("filled = send(signal)", `filled = ${careless}`));
    expect((await user.run("run", "--python", PYTHON, "--filter", "my-lost-reply")).code).toBe(1);
    expect(user.report().metrics).toMatchObject({ duplicateFills: 1, excessVolume: 1 });
  });
});
