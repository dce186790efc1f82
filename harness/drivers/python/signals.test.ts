import { expect, it } from "vitest";
import { BUY, describeWithPython, openBot, runBot } from "./testing/python.ts";

const TWO = { signals: [BUY, { ...BUY, at: "2s" }] };
const origins = (run) => run.of("request").map(({ origin }) => origin);

describeWithPython("on_signal", () => {
  it("gets the signal with floats, and its claim, positions and supports are heard", async () => {
    const bot = await openBot(`
      import fillproof
      supports = ("market", "stops")
      mt5.initialize()
      def on_signal(signal):
          print(sorted(signal.items()), fillproof.promises)
          fillproof.note("sending")
          fillproof.claim(signal["id"], {"status": "working"})
          return {"status": "filled", "filled": buy(signal["volume"]).volume}
      def positions():
          return {"EURUSD": sum(p.volume for p in mt5.positions_get())}
      if __name__ == "__main__":
          raise SystemExit("the main guard must stay shut")`);
    expect(bot.driver.profile).toMatchObject({ isScript: false, supports: ["market", "stops"] });
    const run = await bot.run({ signals: [BUY], venue: { settleWithin: "5s" } });
    expect(run.printed).toEqual([
      "[('action', 'buy'), ('id', 's1'), ('side', 'buy'), ('symbol', 'EURUSD'), ('type', 'market'), ('volume', 1.0)] " +
        "{'settleWithinMs': 5000}",
    ]);
    expect(run.of("claim").map(({ claim }) => claim)).toEqual([{ status: "working" }, { status: "filled", filled: 1 }]);
    expect(run.of("belief")[0].positions).toEqual({ EURUSD: 1 });
    expect(run.judged().verdict).toBe("pass");
  });

  it.each([
    ["plain", "def on_signal(signal):\n  time.sleep(5 if signal['id'] == 's1' else 1)\n  return buy()"],
    [
      "async",
      "async def on_signal(signal):\n  await asyncio.sleep(5 if signal['id'] == 's1' else 1)\n  await asyncio.to_thread(buy)",
    ],
    ["pooled", "def on_signal(signal):\n  time.sleep(5 if signal['id'] == 's1' else 1)\n  pool.submit(buy).result()"],
  ])("overlaps %s calls, and knows which one each order came from", async (_, source) => {
    const start = "import asyncio, concurrent.futures as cf\npool = cf.ThreadPoolExecutor(1)\nmt5.initialize()\n";
    const run = await runBot(start + source, TWO);
    expect(run.of("request").map(({ at, origin }) => [at, origin])).toEqual([
      [3000, "s2"],
      [6000, "s1"],
    ]);
    expect(run.of("return").map(({ signal }) => signal)).toEqual(["s2", "s1"]);
    expect(run.of("claim")).toEqual([]);
  });

  it("does not put a worker's later orders down to the call that started it", async () => {
    const run = await runBot(
      `
      import asyncio
      mt5.initialize()
      work = []
      async def worker(jobs):
          while await jobs.get():
              buy()
      async def on_signal(signal):
          if not work:
              work.append(asyncio.Queue())
              work.append(asyncio.create_task(worker(work[0])))
          work[0].put_nowait(signal)`,
      TWO,
    );
    expect(origins(run)).toEqual([undefined, undefined]);
    expect(run.judged().violations).toEqual([]);
  });

  it("can use what was opened on import and is tied to its thread", async () => {
    const run = await runBot(
      `
      import sqlite3
      db = sqlite3.connect("state.db")
      positions = []
      def on_signal(signal):
          print(db.execute("select 1").fetchone())`,
      TWO,
    );
    expect(run.printed).toEqual(["(1,)", "(1,)"]);
    expect(run.of("died")).toEqual([]);
    expect(run.unrepeatable).toBeUndefined();
  });

  it("records an exception with the bot's own frames, and goes on", async () => {
    const run = await runBot(`def on_signal(signal):\n  return buy().retcode`, TWO);
    expect(run.of("exception").map(({ signal }) => signal)).toEqual(["s1", "s2"]);
    expect(run.of("exception")[0].message).toBe("AttributeError: 'NoneType' object has no attribute 'retcode'");
    expect(run.failures[0].match(/File .*/g)).toEqual(['File "bot.py", line 6, in on_signal']);
    expect(run.of("note")[0].note.message).toContain("initialize()");
  });

  it("dies if it exits, or makes a claim that is not one", async () => {
    const exits = await runBot("import sys\ndef on_signal(signal):\n  sys.exit(4)", TWO);
    expect(exits.of("died")[0].reason).toBe("it exited with status 4");
    const misspelt = await runBot("def on_signal(signal):\n  return {'status': 'fileld'}", TWO);
    expect(misspelt.of("died")[0].reason).toContain("is not a claim");
  });

  it.each([
    ["from orders import handle as on_signal", false],
    ["on_signal = lambda signal: None", false],
    ["def on_signal(signum, frame): pass", true],
    ["class Bot:\n  def on_signal(self): pass", true],
    ["# on_signal(signal)", true],
  ])("tells whether `%s` makes a script", async (source, isScript) => {
    const { driver } = await openBot(source, { files: { "orders.py": "def handle(signal): pass" } });
    expect(driver.profile.isScript).toBe(isScript);
  });
});
