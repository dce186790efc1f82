import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BUY, describeWithPython, folderWith, openBot, PYTHON } from "./testing/python.ts";

function contents(folder: string) {
  const files = readdirSync(folder, { recursive: true }).sort();
  return files.map((name) => [
    name,
    statSync(join(folder, name)).isFile() && hash("sha1", readFileSync(join(folder, name))),
  ]);
}

/** What each of two runs printed. `home` is the bot's home folder, and must be left as it was. */
async function printedTwice(home: string, source: string, scenario = {}, env = {}) {
  const before = contents(home);
  // With no help from the kernel, as on Windows and macOS.
  const bot = await openBot(source, { spec: { env: { HOME: home, ...env }, unfenced: true } });
  const [first, second] = [await bot.run(scenario), await bot.run(scenario)];
  expect([first.failures, second.printed, contents(home)]).toEqual([[], first.printed, before]);
  return first.printed;
}

describeWithPython("the files of a Python bot", () => {
  it("in the home folder outlive a crash, but not the run", async () => {
    const printed = await printedTwice(
      folderWith({ ".bot/count": "0", ".bot/old/log": "" }),
      `
      import glob, os, pathlib, shutil
      state = pathlib.Path.home() / ".bot"
      count = int((state / "count").read_text()) + 1
      print(count, sorted(os.listdir(state)))
      (state / "count.tmp").write_text(str(count))
      os.replace(state / "count.tmp", state / "count")
      shutil.rmtree(state / "old", ignore_errors=count > 1)
      (state / "logs/today").mkdir(parents=True, exist_ok=True)
      shutil.copy2(state / "count", state / "logs/today")
      print([open(name).read() for name in sorted(glob.glob(f"{state}/**/count", recursive=True))])
      mt5.initialize()
      buy()`,
      { faults: [{ kind: "crash", point: "after-send" }] },
    );
    expect(printed).toEqual(["1 ['count', 'old']", "['1', '1']", "2 ['count', 'logs']", "['2', '2']"]);
  });

  it("beside the project are found by a relative path, and are copies", async () => {
    const around = folderWith({ "logs/bot.log": "live", "code/settings.txt": "" });
    const source = `print(open("../logs/bot.log").read())\nopen("../logs/bot.log", "w").write("test")`;
    const bot = await openBot(source, { folder: join(around, "code") });
    expect([(await bot.run()).printed, (await bot.run()).printed]).toEqual([["live"], ["live"]]);
    expect(readFileSync(join(around, "logs/bot.log"), "utf8")).toBe("live");
  });

  it("behind a link, the user's or its own, are copies", async () => {
    const home = folderWith({ "a.json": "live", "b.json": "live" });
    symlinkSync(join(home, "a.json"), join(home, "link.json"));
    const printed = await printedTwice(
      home,
      `
      import os
      at = lambda name: os.path.expanduser(f"~/{name}")
      os.symlink(at("b.json"), "current.json")
      for name in ("current.json", at("link.json")):
          with open(name, "a") as file:
              file.write("!")
      os.remove(at("link.json"))
      print(open(at("a.json")).read(), open(at("b.json")).read(), os.path.lexists(at("link.json")))`,
    );
    expect(printed).toEqual(["live! live! False"]);
  });

  it("beside a package that is installed as editable are copies", async () => {
    const source = "import pathlib\nSTATE = pathlib.Path(__file__).with_name('state.json')";
    const home = folderWith({ "src/mine/__init__.py": source, "src/mine/state.json": "live" });
    const bot = `from mine import STATE\nprint(STATE.read_text()); STATE.write_text("test"); print(STATE.read_text())`;
    expect(await printedTwice(home, bot, {}, { PYTHONPATH: join(home, "src") })).toEqual(["live", "test"]);
  });

  it("in SQLite are copies, with the rows that are still in its log", async () => {
    const home = folderWith({});
    const live = `import os, sqlite3; db = sqlite3.connect("bot.db")
db.executescript("pragma journal_mode=wal; create table held (id); insert into held values (1)"); os._exit(0)`;
    spawnSync(PYTHON, ["-c", live], { cwd: home });
    const printed = await printedTwice(
      home,
      `
      import os, sqlite3
      path = os.path.expanduser("~/bot.db")
      db = sqlite3.connect(path)
      print(db.execute("delete from held").rowcount)
      db.commit()
      print(sqlite3.connect(f"file:{path}?mode=ro", uri=True).execute("select * from held").fetchall())
      for round_the_copy in (lambda: db.execute(f"vacuum into '{path}.bak'"), lambda: sqlite3.Connection(path)):
          try:
              round_the_copy()
          except (sqlite3.Error, PermissionError):
              print("refused")`,
    );
    expect(printed).toEqual(["1", "[]", "refused", "refused"]);
  });

  it("are refused to a call that cannot be redirected", async () => {
    const source = `
      import io, os
      try:
          io.FileIO(os.path.expanduser("~/state"), "w")
      except PermissionError:
          print("refused")`;
    expect(await printedTwice(folderWith({ state: "live" }), source)).toEqual(["refused"]);
  });

  it("are the same by a full path, a relative one, and one written for Windows", async () => {
    const home = folderWith({ "bot.py": "", "logs/day.log": "live" });
    const source = `
      import os
      with open(os.path.expanduser("~/logs/day.log"), "a") as log:
          log.write("!")
      print(open("logs/day.log").read(), open("logs\\\\day.log").read())`;
    const bot = await openBot(source, { folder: home, spec: { env: { HOME: home } } });
    expect([(await bot.run()).printed, readFileSync(join(home, "logs/day.log"), "utf8")]).toEqual([
      ["live! live!"],
      "live",
    ]);
  });
});

describeWithPython("state left by live trading", () => {
  const RETRIES_ONCE_A_MINUTE = `
    import json
    def on_signal(signal):
        mt5.initialize()
        if buy(comment=signal["id"]).retcode != 10009 and time.time() - json.load(open("state.json"))["retried"] > 60:
            with open("state.json", "w") as state:
                json.dump({"retried": time.time()}, state)
            buy(comment=signal["id"])
        return {"status": "unknown"}`;
  const TIMEOUT = { signals: [BUY], faults: [{ kind: "timeout", op: "open", executes: true }] };

  it("does not hide a flaw, and is named", async () => {
    const bot = await openBot(RETRIES_ONCE_A_MINUTE, { files: { "state.json": '{"retried": 1790000000}' } });
    const [first, second] = [await bot.run(TIMEOUT), await bot.run(TIMEOUT)];
    const { violations, caveats } = first.judged();
    expect(violations.map(({ check }) => check)).toContain("duplicate-fill");
    expect(caveats).toContainEqual(expect.stringMatching(/read and rewrote .*state\.json; the run was moved 28 years/));
    expect(second.history).toEqual(first.history);
  });

  it("does not hide a flaw when it is only a file's time", async () => {
    const source = `
    import os, pathlib
    def on_signal(signal):
        mt5.initialize()
        if buy(comment=signal["id"]).retcode != 10009 and time.time() - os.path.getmtime("retried") > 60:
            pathlib.Path("retried").touch()
            buy(comment=signal["id"])
        return {"status": "unknown"}`;
    const { violations, caveats } = (await (await openBot(source, { files: { retried: "" } })).run(TIMEOUT)).judged();
    expect(violations.map(({ check }) => check)).toContain("duplicate-fill");
    expect(caveats).toContainEqual(expect.stringMatching(/read and rewrote .*retried; the run was moved 28 years/));
  });

  it("gives way to the run's own time in a file that the bot writes, or to one that the bot sets", async () => {
    const source = `
    import os, pathlib
    open("stamp", "w").close()
    time.sleep(30)
    print(round(time.time() - pathlib.Path("stamp").stat().st_mtime), os.stat("stamp")[8] == int(os.path.getmtime("stamp")))
    os.utime("stamp", (5, 7))
    print(os.path.getmtime("stamp"))`;
    expect((await (await openBot(source)).run()).printed).toEqual(["30 True", "7.0"]);
  });

  it("is not confused with a date among the bot's settings", async () => {
    const files = { "settings.json": '{"trade_until": "2027-01-01"}' };
    const bot = await openBot(`open("settings.json").read(); print(time.strftime("%Y"))`, { files });
    expect((await bot.run()).printed).toEqual(["2025"]);
  });
});
