import { expect, it } from "vitest";
import { DEFAULT_START_MS } from "../../../simulator/defaults.ts";
import { describeWithNumpy, describeWithPython, openBot, runBot } from "./testing/python.ts";

const timed = (run) => run.of("output").map(({ at, text }) => `${at} ${text}`);

describeWithPython("virtual time", () => {
  it("moves every clock with sleep, and nothing else", async () => {
    const run = await runBot(
      `
      import datetime as dt, logging, pickle, sys
      from datetime import datetime, date, timezone
      start = time.monotonic(), time.perf_counter()
      time.sleep(86400.25)
      print(time.time(), time.time_ns())
      print(round(time.monotonic() - start[0], 6), round(time.perf_counter() - start[1], 6))
      print(datetime.now(), datetime.now(timezone(dt.timedelta(hours=2))), date.today(), datetime.today())
      print(datetime.utcnow(), time.strftime("%d %H:%M"), time.gmtime().tm_mday, time.ctime())
      print(type(pickle.loads(pickle.dumps(datetime.now()))) is type(datetime.min))
      logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(message)s")
      logging.warning("logged")`,
      { duration: "25h" },
    );
    const ms = DEFAULT_START_MS + 86_400_250;
    const then = "2025-01-16 10:00:00.250000";
    expect(run.printed.filter((line) => !/utcnow|Deprecat/.test(line))).toEqual([
      `${ms / 1000} ${ms}000000`,
      "86400.25 86400.25",
      `${then} 2025-01-16 12:00:00.250000+02:00 2025-01-16 ${then}`,
      `${then} 16 10:00 16 Thu Jan 16 10:00:00 2025`,
      "True",
      "2025-01-16 10:00:00,250 logged",
    ]);
  });

  it("makes the bot's wall clock jump with a skew, but not its monotonic clock", async () => {
    const run = await runBot(
      `
      wall, steady = time.time(), time.monotonic()
      time.sleep(10)
      print(time.time() - wall, time.monotonic() - steady)`,
      { faults: [{ kind: "clock-skew", clock: "bot", by: "-1m", at: "5s" }] },
    );
    expect(run.printed).toEqual(["-50.0 10.0"]);
  });

  it.each([
    ["the clock", "while time.time() < end: pass"],
    ["a call", "while mt5.symbol_info_tick('EURUSD') is None and time.time() < end: pass"],
    ["sleep(0)", "while time.time() < end: time.sleep(0)"],
    ["an event", "e = threading.Event(); threading.Timer(30, e.set).start()\nwhile not e.is_set(): pass"],
  ])("advances a loop that is busy with %s", async (_, loop) => {
    const run = await runBot(`import threading\nend = time.time() + 30\n${loop}\nprint("out")`);
    const [{ at }] = run.of("output");
    expect(at).toBeGreaterThanOrEqual(30_000);
    expect(at).toBeLessThan(30_500);
  });

  it("runs asyncio's timers, timeouts and worker threads", async () => {
    const run = await runBot(`
      import asyncio
      async def after(seconds):
          await asyncio.sleep(seconds)
          print(seconds)
      async def main():
          await asyncio.gather(after(3), after(1), after(0.1 + 0.2))
          try:
              await asyncio.wait_for(asyncio.Event().wait(), 7)
          except asyncio.TimeoutError:
              print("timeout")
          await asyncio.gather(asyncio.to_thread(time.sleep, 5), after(2))
          print("joined")
          await asyncio.to_thread(mt5.initialize)
          return (await asyncio.to_thread(buy)).retcode
      assert asyncio.run(main()) == 10009`);
    expect(timed(run)).toEqual([
      "300 0.30000000000000004",
      "1000 1",
      "3000 3",
      "10000 timeout",
      "12000 2",
      "15000 joined",
    ]);
    expect(run.of("deal")).toHaveLength(1);
    expect(run.failures).toEqual([]);
  });

  it("runs threading's waits and timers, queues, futures and sched", async () => {
    const run = await runBot(`
      import concurrent.futures as cf, queue, sched, threading
      print(threading.Event().wait(1))
      box = queue.Queue()
      threading.Timer(2, box.put, ["timer"]).start()
      print(box.get())
      try:
          queue.SimpleQueue().get(timeout=1)
      except queue.Empty:
          print("empty")
      lock = threading.Lock()
      lock.acquire()
      print(lock.acquire(timeout=1))
      with cf.ThreadPoolExecutor(2) as pool:
          naps = [pool.submit(lambda s=s: time.sleep(s) or s) for s in (4, 1, 2)]
          for nap in cf.as_completed(naps):
              print(nap.result())
      sleeper = threading.Thread(target=lambda: (time.sleep(10), print("outlives main")))
      sleeper.start()
      sleeper.join(1)
      print(sleeper.is_alive())
      plan = sched.scheduler()
      plan.enter(2, 1, print, ["sched"])
      plan.run()`);
    expect(timed(run)).toEqual([
      "1000 False",
      "3000 timer",
      "4000 empty",
      "5000 False",
      "6000 1",
      "8000 2",
      "9000 4",
      "10000 True",
      "12000 sched",
      "19000 outlives main",
    ]);
    expect(run.of("exit")).toMatchObject([{ at: 19_000, status: 0 }]);
  });

  const RACY = `
    import os, random, secrets, tempfile, threading, uuid
    mt5.initialize()
    def work(name):
        for _ in range(3):
            time.sleep(random.random())
            print(name, buy().order, uuid.uuid4(), secrets.token_hex(2), random.Random().random(), {"a", "b", "c"})
    for name in "abc":
        threading.Thread(target=work, args=name).start()
    print(os.getcwd(), __file__, tempfile.mkdtemp())`;

  it.each([
    "input('Press Enter to stop')",
    "import signal; getattr(signal, 'pause', input)()",
    "import select; select.select([], [], [], 600)",
    "while True: pass",
    "import multiprocessing; multiprocessing.SimpleQueue().get()",
    "import multiprocessing; multiprocessing.get_context().Event().wait()",
  ])("lets other threads trade while one waits in %s", async (wait) => {
    const run = await runBot(`import threading\nmt5.initialize()\nthreading.Timer(60, buy).start()\n${wait}`);
    expect(run.of("request").map(({ at }) => Math.floor(at / 1000))).toEqual([60]);
  });

  it("repeats a run with threads and randomness, forked or not, and differs on another seed", async () => {
    const [forked, spawned] = [await openBot(RACY), await openBot(RACY, { options: { fork: false } })];
    const first = await forked.run();
    expect(first.printed).toHaveLength(10);
    expect(first.unrepeatable).toBeUndefined();
    expect((await forked.run()).history).toEqual(first.history);
    expect((await spawned.run()).history).toEqual(first.history);
    expect((await forked.run({}, "2")).printed).not.toEqual(first.printed);
  });
});

describeWithNumpy("numpy's randomness", () => {
  it("is seeded, and the same whether or not an earlier run had imported numpy", async () => {
    const bot = await openBot(`
      import random, uuid
      time.sleep(10)
      import numpy as np
      print(np.random.rand(), np.random.default_rng().random(), random.random(), uuid.uuid4())`);
    const first = await bot.run();
    expect(first.printed).toHaveLength(1);
    expect((await bot.run()).history).toEqual(first.history);
  });
});
