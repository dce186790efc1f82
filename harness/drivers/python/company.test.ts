import { expect, it } from "vitest";
import { BUY, describeWithPython, openBot, runBot } from "./testing/python.ts";

const DEPLOY = { kind: "deploy", at: "2s", overlap: "1s", grace: "10s" };
const endings = (run) =>
  run
    .of("copy")
    .map(({ at, state }) => `${at} ${state}`)
    .slice(2);

describeWithPython("a Python bot's accounts", () => {
  it.each([
    ["mt5.initialize(login=111)", "mt5.initialize(login=222)", ["222 0"]],
    ["mt5.initialize(); mt5.login(111)", "mt5.login(222)", ["222 0"]],
    ["mt5.initialize()", "mt5.login(111)", ["111 1"]],
    ["mt5.initialize('C:/A/t.exe')", "mt5.shutdown(); mt5.initialize('c:/a/T.exe')", ["1001 1"]],
    ["mt5.initialize('C:/A/t.exe')", "mt5.initialize('C:/B/t.exe', login=222)", ["222 0"]],
    [
      "mt5.initialize('C:/A/t.exe', login=111)",
      "mt5.initialize('C:/B/t.exe'); assert not mt5.positions_get(); mt5.initialize('C:/A/t.exe')",
      ["111 1"],
    ],
  ])("after %s and a buy, %s shows %j", async (first, second, printed) => {
    const run = await runBot(`${first}\nbuy()\n${second}\nprint(mt5.account_info().login, mt5.positions_total())`, {
      duration: "10s",
    });
    expect([run.failures, run.printed]).toEqual([[], printed]);
  });
});

describeWithPython("two copies of a Python bot", () => {
  it.each([
    ["flock", "import fcntl\nlock = open('lock', 'w')\nfcntl.flock(lock, fcntl.LOCK_EX)", "True"],
    ["msvcrt", "import msvcrt\nlock = open('lock', 'w')\nmsvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)", "True"],
    [
      "a process id in the home folder",
      `import os, pathlib
file = pathlib.Path.home() / "fillproof-test.pid"
if file.exists():
    os.kill(int(file.read_text()), 0)
    raise SystemExit("running already")
file.write_text(str(os.getpid()))`,
      "True",
    ],
    [
      "a transaction",
      "import sqlite3\ndb = sqlite3.connect('db', isolation_level=None)\ndb.execute('create table if not exists seen (id unique)')",
      `db.execute("begin immediate").execute("insert or ignore into seen values (?)", [signal["id"]]).rowcount`,
    ],
  ])("keep out of each other's way by %s", async (name, top, isMine) => {
    const end = name === "a transaction" ? "db.commit()" : "pass";
    const bot = `${top}\nmt5.initialize()\ndef on_signal(signal):\n    if ${isMine}: buy()\n    ${end}`;
    const run = await runBot(bot, { copies: 2, signals: [BUY], duration: "10s" });
    expect([run.failures, run.of("deal").length, run.judged().verdict]).toEqual([[], 1, "pass"]);
  });

  it("a script that takes no lock holds twice what its twins do", async () => {
    const script = "mt5.initialize()\nwhile True:\n    if not mt5.positions_get(): buy()\n    time.sleep(5)";
    const run = await runBot(script, { copies: 2, duration: "20s" }, { withTwins: true });
    expect(run.judged().violations).toMatchObject([{ check: "duplicate-fill", excessVolume: 1 }]);
  });

  it.each([
    ["time.sleep(99)", "3000 stopped"],
    ["signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(99)", "13000 killed"],
    ["signal.signal(signal.SIGTERM, lambda *_: None); time.sleep(8)", "8000 stopped"],
    ["signal.signal(signal.SIGTERM, lambda *_: (time.sleep(2), sys.exit())); time.sleep(99)", "5000 stopped"],
    [
      "stop = threading.Event(); signal.signal(signal.SIGTERM, lambda *_: stop.set()); stop.wait(); time.sleep(1)",
      "4000 stopped",
    ],
    [
      "loop = asyncio.new_event_loop(); loop.add_signal_handler(signal.SIGTERM, loop.stop); loop.run_forever()",
      "3000 stopped",
    ],
  ])("SIGTERM ends `%s` as %s", async (main, ending) => {
    const { run } = await openBot(`import asyncio, signal, sys, threading\n${main}`);
    expect(endings(await run({ faults: [DEPLOY], duration: "20s" }))[0]).toBe(ending);
  });
});
