import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { InputError } from "../../../scenarios/input-error.ts";
import { packagePath } from "../../../scenarios/package-path.ts";
import { openPythonDriver } from "./driver.ts";
import { findPython } from "./find-python.ts";
import { describeWithPython, folderWith, openBot, PYTHON, runBot } from "./testing/python.ts";

function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan stays in the table until the system's first process collects it, which in a container may be never.
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

describe("the interpreter", () => {
  it("is found in a virtual environment", () => {
    const folder = folderWith({ "bin/python": "" });
    expect(findPython(folder)).toBe(join(folder, "bin", "python"));
    expect(() => findPython(join(folder, "bin"))).toThrow(/is not a Python environment/);
  });

  it("is named, with what to do, when it is missing", async () => {
    const folder = folderWith({ "bot.py": "" });
    const opening = openPythonDriver({
      bot: join(folder, "bot.py"),
      driver: "python",
      python: join(folder, "python9"),
    });
    await expect(opening).rejects.toThrow(InputError);
    await expect(opening).rejects.toThrow(/python9 could not be started[\s\S]*--python/);
  });
});

describeWithPython("a bot that cannot start", () => {
  it.each([
    [
      "import talib_of_mine",
      /line 5, in <module>[\s\S]*No module named 'talib_of_mine'[\s\S]*pip install talib_of_mine/,
    ],
    ["def broken(:", /File "bot.py", line 5[\s\S]*SyntaxError/],
    ["import os\nos.environ['MT5_LOGIN_OF_MINE']", /KeyError: 'MT5_LOGIN_OF_MINE'[\s\S]*--env/],
    ["import dotenv.of_mine", /pip install python-dotenv/],
    [
      "import argparse\np = argparse.ArgumentParser()\np.add_argument('lots')\np.parse_args()",
      /required: lots[\s\S]*FILLPROOF_ARGS/,
    ],
    ["raise SystemExit('no config')", /exited with status 1[\s\S]*no config/],
    ["def on_signal(s): pass\nwhile True: time.sleep(1)", /import never finishes[\s\S]*__main__/],
    ["def on_signal(s): pass\nsupports = ['markets']", /supports is \["markets"\]/],
  ])("says why: %s", async (source, message) => {
    const opening = openBot(source);
    await expect(opening).rejects.toThrow(InputError);
    await expect(opening).rejects.toThrow(message);
  });

  it("is told of --watchdog when it computes for too long", async () => {
    await expect(openBot("while True: pass", { spec: { watchdogMs: 4000 } })).rejects.toThrow(/spins[\s\S]*--watchdog/);
  });

  it("is not one that is given its command line", async () => {
    const spec = { env: { FILLPROOF_ARGS: "--lots 0.1 'my bot'" } };
    expect((await runBot("import sys\nprint(sys.argv[1:])", {}, { spec })).printed).toEqual([
      "['--lots', '0.1', 'my bot']",
    ]);
  });

  it("is not one that needs --env, a slow import or a symbol of the scenario's own", async () => {
    const run = await runBot(
      `
      import os
      mt5.initialize()
      digits = mt5.symbol_info(os.environ["SYMBOL"]).digits
      time.sleep(30)
      def on_signal(signal):
          print(digits)`,
      {
        symbols: { "USDJPY.m": { like: "USDJPY" } },
        signals: [{ at: "0s", action: "buy", symbol: "USDJPY.m", volume: 1 }],
      },
      { spec: { env: { SYMBOL: "USDJPY.m" } } },
    );
    expect(run.printed).toEqual(["3"]);
  });
});

describeWithPython("a script's end", () => {
  const TRADE = "mt5.initialize()\nbuy()\n";

  it("is no failure when it exits, and a warning when it gives up", async () => {
    const done = await runBot(`import atexit\natexit.register(print, "bye")\n${TRADE}`);
    expect(done.printed).toEqual(["bye"]);
    expect(done.judged()).toMatchObject({ verdict: "pass", warnings: [] });
    const givenUp = await runBot(`${TRADE}raise SystemExit(2)`, {}, { withTwins: true });
    expect(givenUp.judged()).toMatchObject({ verdict: "pass", warnings: [{ check: "no-progress" }] });
  });

  it.each([
    ["has traded", TRADE, [0, 60_000, 120_000]],
    ["has not", "mt5.initialize()\n", [0]],
  ])("is followed by a new start at each whole minute if it %s", async (_, source, starts) => {
    const run = await runBot(`print("started")\n${source}time.sleep(7)`, { duration: "3m" });
    expect(run.of("output").map(({ at }) => at)).toEqual(starts);
  });

  it("is no failure when it waits for Enter", async () => {
    expect((await runBot(`${TRADE}input("Press Enter to exit")`)).judged().verdict).toBe("pass");
  });

  it.each([
    ["pass", [/never called initialize\(\) again/]],
    ["mt5.initialize()", []],
  ])("is a warning when it stays cut off from the terminal: %s", async (remedy, warnings) => {
    const source = `${TRADE}while True:\n  if mt5.account_info() is None: ${remedy}\n  time.sleep(10)`;
    const run = await runBot(source, { faults: [{ kind: "terminal-restart", at: "5s", for: "2s" }] });
    expect(run.judged().warnings.map(({ message }) => message)).toEqual(warnings.map((w) => expect.stringMatching(w)));
  });

  it("is not its own error if a symbol that we lack caused it", async () => {
    const run = await runBot(`${TRADE}mt5.symbol_info_tick("Boom 500 Index").bid`);
    const reason = expect.stringMatching(/asked for Boom 500 Index.*"symbols"/);
    expect(run.judged()).toMatchObject({ verdict: "inconclusive", violations: [], reason });
  });

  it.each([
    ["len(mt5.positions_get())", "TypeError"],
    ["import threading\nthreading.Thread(target=lambda: len(mt5.positions_get())).start()", "TypeError"],
  ])("is a failure when nothing catches an exception: %s", async (source, name) => {
    const run = await runBot(TRADE + source, { faults: [{ kind: "failed-read" }] });
    expect(run.judged().violations).toMatchObject([{ check: "no-progress", message: expect.stringContaining(name) }]);
  });

  it.each([true, false])("is the watchdog when it spins, and the next run is unharmed (fork: %s)", async (fork) => {
    const bot = await openBot(`${TRADE}while mt5.positions_get() is None:\n  while True: pass`, {
      options: { fork },
      spec: { watchdogMs: 4000 },
    });
    const stuck = await bot.run({ faults: [{ kind: "failed-read" }] });
    expect(stuck.of("died")[0].reason).toMatch(/^it spins: 4 s of real time/);
    if (process.platform !== "win32") expect(stuck.printed.join("\n")).toMatch(/File "bot.py", line 8/);
    expect((await bot.run()).judged().verdict).toBe("pass");
  });

  it("is reported when the interpreter itself dies", async () => {
    const run = await runBot(
      `${TRADE}import os, signal\nos.write(2, b"last words")\nos.kill(os.getpid(), signal.SIGTERM)`,
    );
    expect(run.of("died")[0].reason).toMatch(/^the interpreter (was killed by SIGTERM|exited)/);
  });
});

describeWithPython("the Python process", () => {
  it.each([true, false])("does not outlive a command that is killed, even while it spins (fork: %s)", async (fork) => {
    const temporary = folderWith({});
    const folder = folderWith({
      "bot.py": `
        import json, os
        with open("report.json", "w") as file:
            json.dump([os.getpid(), os.getppid(), os.getcwd()], file)
        while True: pass`,
    });
    const spec = { bot: join(folder, "bot.py"), driver: "python", python: PYTHON };
    const script = `const { openPythonDriver } = await import("./dist/harness/drivers/python/driver.js");
      await openPythonDriver(${JSON.stringify(spec)}, { fork: ${fork && process.platform === "linux"} });`;
    const command = spawn(process.execPath, ["--input-type=module", "-e", script], {
      cwd: packagePath(),
      env: { ...process.env, TMPDIR: temporary },
    });
    onTestFinished(() => void command.kill("SIGKILL"));
    const patiently = { timeout: 60_000 };
    const report = () => readdirSync(temporary, { recursive: true }).find((name) => name.endsWith("report.json"));
    const read = () => JSON.parse(readFileSync(join(temporary, report()), "utf8"));
    const [pid, parent, copy] = await vi.waitFor(read, patiently);
    expect(isRunning(pid)).toBe(true);
    command.kill("SIGKILL");
    await vi.waitFor(
      () => expect([isRunning(pid), isRunning(parent), existsSync(copy)]).toEqual([false, false, false]),
      patiently,
    );
  });
});
