import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { cellsOf } from "../../../scenarios/load.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { LOST_RESPONSE, project } from "../../testing/cli.ts";
import { openPythonDriver } from "./driver.ts";
import { BUY, dedent, describeWithPython, folderWith, PYTHON, runBot } from "./testing/python.ts";

describeWithPython("a Python bot written for Windows", () => {
  it("finds its modules, and they do no harm", async () => {
    const run = await runBot(`
      import asyncio, ctypes.wintypes, msvcrt, os, winreg, winsound, win32api
      from ctypes import windll
      from win32com.client import Dispatch
      winsound.Beep(440, 500)
      winsound.PlaySound("SystemExit", winsound.SND_ALIAS | winsound.SND_ASYNC)
      ctypes.windll.kernel32.SetConsoleTitleW("bot")
      Dispatch("SAPI.SpVoice").Speak("filled")
      asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
      with winreg.OpenKey(winreg.HKEY_CURRENT_USER, "Software") as key:
          try:
              winreg.QueryValueEx(key, "Licence")
          except FileNotFoundError:
              print(os.system("cls"), msvcrt.kbhit(), ctypes.wintypes.DWORD(7).value, asyncio.run(asyncio.sleep(1, "ran")))`);
    expect([run.failures, run.printed]).toEqual([[], ["0 False 7 ran"]]);
  });

  it("can import from the package's native module", async () => {
    const run = await runBot("from MetaTrader5._core import TradePosition\nprint(TradePosition is mt5.TradePosition)");
    expect(run.printed).toEqual(["True"]);
  });

  it("is inconclusive if it needs a window, and draws its charts off the screen", async () => {
    const run = await runBot('import os, tkinter\nprint(os.environ["MPLBACKEND"])\ntkinter.Tk().mainloop()');
    expect(run.printed).toEqual(["Agg"]);
    expect(run.judged()).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining("opens no window") });
  });

  it("does not make libraries think that they are on Windows", async () => {
    const run = await runBot(
      "import msvcrt, sys; sys.path.append('site-packages'); import probing",
      {},
      { files: { "site-packages/probing.py": "try:\n  import msvcrt\nexcept ImportError:\n  print('posix')" } },
    );
    expect(run.printed).toEqual(["posix"]);
  });

  it("finds the terminal, and can start and stop it", async () => {
    const run = await runBot(`
      import os, pathlib, subprocess
      path = r"C:\\Program Files\\Some Broker MT5\\terminal64.exe"
      print(os.path.exists(path), pathlib.Path(path).is_file(), os.path.exists(r"C:\\Program Files\\other.exe"))
      print(b"terminal64.exe" in subprocess.check_output("tasklist", shell=True), "terminal64" in os.popen("tasklist").read())
      terminal = subprocess.Popen([path, "/portable"], creationflags=subprocess.CREATE_NO_WINDOW)
      os.startfile(path)
      print(terminal.poll(), subprocess.run(["taskkill", "/im", "terminal64.exe"], check=True).returncode)`);
    expect([run.failures, run.printed]).toEqual([[], ["True True False", "True True", "None 0"]]);
  });
});

describeWithPython("a Python bot that prompts", () => {
  it("gets the same answers in each life, and they are not shown", async () => {
    const run = await runBot(
      `
      import getpass
      lots, secret = float(input("Lots? ")), getpass.getpass()
      input("Press Enter to start")
      print(lots, len(secret))
      def on_signal(signal):
          mt5.initialize()
          buy(lots)`,
      { signals: [BUY], faults: [{ kind: "crash", point: "after-send" }] },
      { spec: { answers: ["0.5", "hunter2"] } },
    );
    const life = ["Lots? ", "Password: ", "Press Enter to start", "0.5 7"];
    expect(run.printed).toEqual([...life, ...life]);
  });

  it("is inconclusive if it is left waiting, even after it has traded", async () => {
    const run = await runBot(`mt5.initialize(); buy(); input("Again? ")`);
    expect(run.judged()).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringMatching(/"Again\?".*--answer/),
    });
  });

  it("is answered by the flag, the config or a pipe", async () => {
    const bot = dedent(`
      import MetaTrader5 as mt5
      symbol = input("Which pair? ")
      def on_signal(signal):
          mt5.initialize()
          mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, "symbol": symbol, "volume": 1.0, "type": mt5.ORDER_TYPE_BUY})
          return {"status": "unknown"}`);
    const { start, write } = project({ "bot.py": bot, "lost.yaml": LOST_RESPONSE });
    const run = (typed: string, ...flags: string[]) => {
      const { child, ended } = start(["run", "lost.yaml", "--bot", "bot.py", "--python", PYTHON, ...flags]);
      child.stdin.end(typed);
      return ended;
    };
    expect(await run("")).toMatchObject({ code: 3, stdout: expect.stringContaining("Which pair?") });
    expect(await run("EURUSD\r\n")).toMatchObject({ code: 0 });
    expect(await run("", "--answer", "EURUSD")).toMatchObject({ code: 0 });
    write("fillproof.config.yaml", "answers: [EURUSD]");
    expect(await run("")).toMatchObject({ code: 0 });
  }, 60_000);
});

describeWithPython("a Python bot in a package", () => {
  async function printed(bot: string, files: Record<string, string>) {
    const driver = await openPythonDriver({ bot: join(folderWith(files), bot), driver: "python", python: PYTHON });
    onTestFinished(() => driver.close());
    const { history } = await driver.run(cellsOf({ name: "t", duration: "1s" }, { vocabulary: VOCABULARY })[0], "1");
    return history.filter(({ type }) => type === "output").map(({ text }) => text);
  }
  const PACKAGE = { "app/__init__.py": "print('app')", "app/sizes.py": "LOTS = 1", "app/live/__init__.py": "" };

  it.each([
    ["from ..sizes import LOTS", "__main__"],
    ["from app.sizes import LOTS", "__main__"],
    ["from ..sizes import LOTS\ndef on_signal(signal): ...", "app.live.bot"],
  ])("runs as python -m would run it: %s", async (source, name) => {
    const bot = `${source}\nprint(__name__, __package__, LOTS)`;
    expect(await printed("app/live/bot.py", { ...PACKAGE, "app/live/bot.py": bot })).toEqual([
      "app",
      `${name} app.live 1`,
    ]);
  });

  it("stays in its own folder when a stray __init__.py makes that a package", async () => {
    const files = { "bot/__init__.py": "", "bot/data/lots": "1", "bot/main.py": "print(open('data/lots').read())" };
    expect(await printed("bot/main.py", files)).toEqual(["1"]);
  });

  it("runs as a script if it imports as only a script can", async () => {
    const bot = "import sizes\nprint(__package__, sizes.LOTS)";
    expect(await printed("app/bot.py", { ...PACKAGE, "app/bot.py": bot })).toEqual(["None 1"]);
  });
});
