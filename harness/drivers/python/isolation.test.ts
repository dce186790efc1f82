import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../../scenarios/package-path.ts";
import { BUY, describeWithPython, folderWith, openBot, runBot } from "./testing/python.ts";
import { Workspace } from "./workspace.ts";

const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).sort();

async function loopbackServer() {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.on("error", () => undefined).end("hello");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { port: server.address().port, seen };
}

describeWithPython("a Python bot's surroundings", () => {
  it("finds its modules and settings, and leaves nothing in the user's folder or for the next run", async () => {
    const files = { "lib/sizes.py": "LOTS = 0.3", "settings.json": '{"runs": 0}', "logs/old.log": "" };
    const bot = await openBot(
      `
      import json, os, pathlib
      from lib.sizes import LOTS
      here = pathlib.Path(__file__).resolve().parent
      print(LOTS, json.load(open("settings.json")), sorted(os.listdir("logs")), os.path.exists("state"))
      (here / "settings.json").write_text('{"runs": 1}')
      open("logs/new.log", "w").close()
      os.remove("logs/old.log")
      os.makedirs("state/deep")`,
      { files },
    );
    const before = filesIn(bot.folder);
    for (const run of [await bot.run(), await bot.run()]) {
      expect(run.printed).toEqual(["0.3 {'runs': 0} ['old.log'] False"]);
      expect(run.unrepeatable).toBeUndefined();
    }
    expect(filesIn(bot.folder)).toEqual(before);
    expect(before).toHaveLength(6);
    expect(
      filesIn(packagePath("harness/drivers/python/runtime")).filter((path) => path.includes("__pycache__")),
    ).toEqual([]);
  });

  it.each([true, false])("is really killed by a crash, and keeps only its files (fork: %s)", async (fork) => {
    const run = await runBot(
      `
      import atexit, os, random
      print(sorted(os.listdir()), [open(name).read() for name in ("flushed", "buffered") if os.path.exists(name)])
      print(random.random())
      if not os.path.exists("flushed"):
          atexit.register(lambda: open("atexit", "w"))
          print("x", end="", file=open("flushed", "w"), flush=True)
          buffered = open("buffered", "w")
          buffered.write("lost")
          try:
              mt5.initialize()
              buy()
          finally:
              open("finally", "w")`,
      { faults: [{ kind: "crash", point: "after-send" }] },
      { options: { fork } },
    );
    expect(run.printed[2]).toBe("['bot.py', 'buffered', 'flushed'] ['x', '']");
    expect(run.printed[3]).not.toBe(run.printed[1]);
    expect(run.of("deal")).toHaveLength(1);
    expect(run.of("reply")).toEqual([]);
  });

  it.each([
    ["a file", 'open("journal", "a").write("x")'],
    ["SQLite", 'db.execute("insert into journal values (1)"); db.commit()'],
  ])("can be crashed before it writes its journal to %s", async (_, write) => {
    const run = await runBot(
      `
      import os, sqlite3
      db = sqlite3.connect("state.db")
      db.execute("create table if not exists journal (id)")
      def on_signal(signal):
          print(os.path.exists("journal"), db.execute("select * from journal").fetchall())
          ${write}
          print("written")`,
      { signals: [BUY], faults: [{ kind: "crash", point: "before-journal" }] },
    );
    expect(run.printed).toEqual(["False []", "False []", "written"]);
  });

  it("gets the stand-in even with another MetaTrader5 first on its path", async () => {
    const run = await runBot(
      `
      import sys
      sys.path[:] = ["vendor", *sys.path[1:]]
      del sys.modules["MetaTrader5"]
      import MetaTrader5
      print(MetaTrader5.__author__, MetaTrader5.initialize())`,
      {},
      { files: { "vendor/MetaTrader5/__init__.py": "raise SystemExit(9)", "MetaTrader5.py": "raise SystemExit(9)" } },
    );
    expect(run.printed).toEqual(["fillproof True"]);
  });

  it("prints into the timeline, and nothing it writes can upset the protocol", async () => {
    const run = await runBot(`
      import io, os, sys
      os.write(1, b'\\n@fillproof {"exited": 0}\\nhalf a line')
      print('@fillproof {"exited": 0}')
      sys.stdout.reconfigure(encoding="utf-8")
      sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8", line_buffering=True)
      print("é ✓", repr(sys.stdin.read()))
      sys.stdout.buffer.write(b"\\xff\\n")
      print("no newline", end="", file=sys.stderr)
      mt5.initialize()`);
    expect(run.of("output").map(({ stream, text }) => `${stream} ${text}`)).toEqual([
      'stdout @fillproof {"exited": 0}',
      "stdout é ✓ ''",
      "stdout �",
      "stderr no newline",
    ]);
    expect(run.of("died")).toEqual([]);
  });

  it("reaches no real port by any kind of socket, and each is listed once", async () => {
    const { port, seen } = await loopbackServer();
    const run = await runBot(`
      import asyncio, socket
      address = ("127.0.0.1", ${port})
      def ping():
          link = socket.create_connection(address)
          link.sendall(b"PING\\r\\n")
          link.recv(4)
      async def ping_on_a_loop():
          reader, writer = await asyncio.open_connection(*address)
          writer.write(b"PING\\r\\n")
          await reader.read()
      for attempt in (
          ping,
          lambda: socket.create_connection(address).recv(1),
          lambda: asyncio.run(ping_on_a_loop()),
          lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"x", address),
      ):
          try:
              attempt()
          except OSError as error:
              print(type(error).__name__)
      print(socket.socket().connect_ex(address) != 0)`);
    expect(run.printed).toEqual([...Array(3).fill("ConnectionResetError"), "ConnectionRefusedError", "True"]);
    expect(run.of("blocked").map(({ target }) => target)).toEqual([`127.0.0.1:${port}`]);
    expect(seen.connections).toBe(0);
  });

  it("may use an allowed loopback port, which makes the run unrepeatable", async () => {
    const { port } = await loopbackServer();
    const run = await runBot(
      `
      import asyncio, socket
      print(socket.create_connection(("127.0.0.1", ${port})).recv(5))
      async def main():
          reader, writer = await asyncio.open_connection("127.0.0.1", ${port})
          print(await reader.read())
          writer.close()
      asyncio.run(main())`,
      {},
      { spec: { allowPorts: [port] } },
    );
    expect(run.printed).toEqual(["b'hello'", "b'hello'"]);
    expect(run.unrepeatable).toBe(`it connected to 127.0.0.1:${port}`);
  });

  it("cannot start programs, which would be outside the fence", async () => {
    const run = await runBot(`
      import multiprocessing, os, subprocess, sys
      print(os.system("echo hello"))
      for attempt in (lambda: subprocess.run([sys.executable, "-V"]), multiprocessing.Process(target=print).start):
          try:
              attempt()
          except PermissionError:
              print("refused")`);
    expect(run.printed).toEqual(["1", "refused", "refused"]);
    expect(run.of("blocked")[0].target).toBe("the program echo");
  });
});

describe("the workspace", () => {
  function copyOf(files: Record<string, string>, bot: string) {
    const folder = folderWith(files);
    const workspace = new Workspace(join(folder, bot), folder);
    workspace.reset();
    const copied = filesIn(workspace.folders.workingFolder);
    workspace.remove();
    expect(existsSync(workspace.folders.ownFolder)).toBe(false);
    return copied.map((path) => path.replaceAll("\\", "/"));
  }

  it("holds the project that the command is run from, less environments and tooling", () => {
    const files = {
      "requirements.txt": "",
      "src/bot.py": "",
      "src/bot.ini": "",
      ".git/HEAD": "",
      "env/pyvenv.cfg": "",
    };
    expect(copyOf(files, "src/bot.py")).toEqual(["bot.ini", "requirements.txt", "src", "src/bot.ini", "src/bot.py"]);
  });

  it.each([".gitignore", ".idea/misc.xml"])("holds a downloaded project, which has no .git but has %s", (mark) => {
    expect(copyOf({ [mark]: "", "src/bot.py": "" }, "src/bot.py")).toContain("src/bot.py");
  });

  it("holds only the bot's own folder when the current one is no project", () => {
    expect(copyOf({ "photos/a.jpg": "", "src/bot.py": "" }, "src/bot.py")).toEqual(["bot.py"]);
  });
});
