import { expect, it } from "vitest";
import { scoutingFacts } from "../../../reports/digest/scouting.ts";
import { describeWithNumpy, describeWithPython } from "../../drivers/python/testing/python.ts";
import { script } from "./testing/default-run.ts";

const BUY_WHEN_FLAT = (pause: string) => `
  mt5.initialize()
  while True:
      if not mt5.positions_get(symbol="EURUSD"):
          order()
      ${pause}`;

describeWithPython("a flawed script", () => {
  it("fails with the lines of both orders and of the read that misled it", async () => {
    const { verdict, violations, facts } = await (await script(BUY_WHEN_FLAT("time.sleep(60)"))).cell(
      "reads[fault=none",
    );
    expect([verdict, violations]).toMatchObject(["fail", [{ check: "duplicate-fill", excessVolume: 0.1 }]]);
    expect(facts).toMatchObject({
      "First order": expect.stringMatching(/ at bot.py:4 < bot.py:8$/),
      "Second order": expect.stringMatching(/ at bot.py:4 < bot.py:8$/),
      "Misled by": "the read at bot.py:7",
      "Likely cause": expect.stringContaining("A failed read taken as flat"),
    });
  });

  it("has its own lines named when an event loop hands the calls to other threads", async () => {
    const pooled = await script(`
      import asyncio
      async def main():
          mt5.initialize()
          while True:
              if not await asyncio.to_thread(mt5.positions_get): await asyncio.to_thread(order)
              await asyncio.sleep(1)
      asyncio.run(main())`);
    expect((await pooled.cell("lag")).facts["Misled by"]).toBe("the read at bot.py:9 < bot.py:11");
    expect((await pooled.cell("no-fault")).scouting.watchedMs).toBeGreaterThan(12 * 3_600_000);
  });

  it("keeps its first order, cause and remedy in a history of many thousand events", async () => {
    const busy = await script(BUY_WHEN_FLAT('print("waiting\\n" * 20); time.sleep(2)'));
    const { evidence, facts } = await busy.scenario({ duration: "6m", faults: [{ kind: "failed-read", at: "5m" }] });
    expect(evidence.omitted).toBeGreaterThan(2000);
    expect(Object.keys(facts)).toEqual(expect.arrayContaining(["First order", "Misled by", "Likely cause", "Remedy"]));
    expect(facts["Likely cause"]).toContain("failed with None");
  });

  it("fails a 3 s lag if it scans every 2 s, however many symbols it reads", async () => {
    const scan = '[(mt5.symbol_info(s.name), mt5.positions_get(symbol=s.name)) for s in mt5.symbols_get("*USD")]';
    expect((await (await script(BUY_WHEN_FLAT(`${scan}; time.sleep(2)`))).cell("lag")).verdict).toBe("fail");
  });

  it("fails if it never sleeps, and is watched for an hour all the same", async () => {
    const spinning = await script(BUY_WHEN_FLAT('mt5.symbol_info_tick("EURUSD")'));
    expect((await spinning.cell("lag")).verdict).toBe("fail");
    expect((await spinning.cell("no-fault")).scouting.watchedMs).toBeGreaterThan(3_600_000);
  });

  it("is started again each minute if it ends by itself, and so meets a None", async () => {
    const byCron = await script("mt5.initialize()\nif not mt5.positions_get(): order()\nmt5.shutdown()");
    const { violations } = await byCron.cell("reads[fault=none");
    expect(violations).toMatchObject([{ check: "duplicate-fill", at: expect.closeTo(60_000, -3) }]);
  });

  it("fails a restart if only its memory says that it has bought this hour", async () => {
    const hourly = await script(`
      done = set()
      while True:
          mt5.initialize()
          if time.time() // 3600 not in done:
              done.add(time.time() // 3600)
              order()
          time.sleep(60)`);
    expect((await hourly.cell("crash")).violations).toMatchObject([{ check: "duplicate-fill" }]);
    expect((await hourly.cell("[fault=timeout]")).verdict).toBe("pass");
  });

  it("fails a crash that makes it forget its one trade of the day, though the next signal is hours away", async () => {
    const daily = await script(`
      mt5.initialize()
      traded_on = None
      while True:
          now = time.gmtime()
          mt5.symbol_info_tick("EURUSD")
          if now.tm_yday == 15 and traded_on is None and now[3:6] in ((10, 5, 0), (16, 5, 0)):
              traded_on = now.tm_yday
              order()
          time.sleep(60 - now.tm_sec)`);
    expect((await daily.cell("[fault=crash]")).violations).toMatchObject([
      { at: expect.closeTo(6.08 * 3_600_000, -6) },
    ]);
  });

  it("fails a restart that puts it an order ahead for good", async () => {
    const { verdict } = await (await script("mt5.initialize()\nwhile True:\n  order()\n  time.sleep(3600)")).cell(
      "crash",
    );
    expect(verdict).toBe("fail");
  });

  it("fails a None that meets its next signal, five hours on", async () => {
    const patient = await script(`
      mt5.initialize()
      while True:
          now = time.gmtime()
          if not mt5.positions_get() and (now[3:5] == (10, 0) or now.tm_hour >= 15): order()
          time.sleep(600)`);
    expect((await patient.cell("reads[fault=none")).violations).toMatchObject([{ check: "duplicate-fill" }]);
  });

  it("fails if it stays a position ahead for good, though the fault cost it some trades", async () => {
    const rounds = await script(`
      mt5.initialize()
      while True:
          result = order()
          time.sleep(100 if result else 350)
          if result: order(kind=1, position=mt5.positions_get()[0].ticket)`);
    expect((await rounds.cell("replies[fault=none]")).violations).toMatchObject([
      { check: "duplicate-fill", excessVolume: 0.1 },
    ]);
  });

  it("fails a resend that comes after 300 polls of a second", async () => {
    const counting = await script(`
      mt5.initialize()
      polls = None if order().retcode == 10009 else 0
      while True:
          mt5.symbol_info_tick("EURUSD")
          if polls is not None and (polls := polls + 1) == 300: order()
          time.sleep(1)`);
    expect((await counting.cell("[fault=timeout]")).violations).toMatchObject([{ check: "duplicate-fill" }]);
  });

  it.each([
    [
      "partial-fills[fault=open",
      "result = order(type_filling=1)\nif result.retcode == 10009: mt5.order_send(dict(action=6, position=result.order, sl=1.0))",
    ],
    ["timeout-not-executed", "if order(sl=1.0).retcode == 10012: order()"],
  ])("fails %s if it leaves bare a position that no twin has", async (cell, source) => {
    const bare = await script(`mt5.initialize()\n${source}\ntime.sleep(1e6)`);
    expect((await bare.cell(cell)).violations).toMatchObject([{ check: "missing-stop" }]);
  });

  it("fails a repeated exit that reverses a netting position", async () => {
    const leaving = await script(`
      mt5.initialize()
      order()
      time.sleep(30)
      while order(kind=1).retcode != 10009: pass
      time.sleep(1e6)`);
    expect((await leaving.cell("netting")).violations).toMatchObject([{ check: "over-close" }]);
  });

  it("fails if a None kills its trading thread, with no word that the fault did not fire", async () => {
    const threaded = await script(`
      import threading
      def trade():
          while True:
              if len(mt5.positions_get()) == 0: order()
              time.sleep(60)
      mt5.initialize()
      threading.Thread(target=trade, daemon=True).start()
      time.sleep(1e6)`);
    expect(await threaded.cell("reads[fault=none")).toMatchObject({
      violations: [{ check: "no-progress" }],
      caveats: [],
      facts: { "Likely cause": expect.stringContaining("A None used as if it were a result") },
    });
  });
});

describeWithNumpy("a script that buys on each poll while a condition holds", () => {
  it.each(["60 - time.time() % 60", "60"])("gets one verdict whether it sleeps %s", async (pause) => {
    const stacking = await script(`
      mt5.initialize()
      while True:
          bars = mt5.copy_rates_from_pos("EURUSD", mt5.TIMEFRAME_M5, 1, 2)
          if bars is None: mt5.initialize()
          elif bars[1]["close"] > bars[0]["high"]: order()
          time.sleep(${pause})`);
    expect(await stacking.troubles()).toEqual([expect.stringContaining("script-outages[fault=crash]")]);
    expect(scoutingFacts([await stacking.cell("no-fault")])[0]).toMatch(/held at most .* long, in \d+ positions/);
  });
});

describeWithPython("a correct script", () => {
  it("is not blamed for the next bar's order after it has backed off", async () => {
    const backingOff = await script(`
      while True:
          bar = f"bar-{time.time() // 900}"
          if mt5.initialize() and not os.path.exists(bar):
              open(bar, "w").close()
              result = order()
              if not result or result.retcode != 10009: time.sleep(60)
          time.sleep(120)`);
    expect(await backingOff.troubles()).toEqual([]);
  });

  it("is not blamed when a restart moves its polls, and chance then puts it ahead", async () => {
    const { pack, report } = await script(`
      mt5.initialize()
      while True:
          tick = mt5.symbol_info_tick("EURUSD")
          last = float(open("last").read()) if os.path.exists("last") else 0
          if tick and time.time() - last > 1800 and round(tick.bid * 1e5) % 5 == 0:
              with open("last", "w") as file: file.write(str(time.time()))
              order()
          time.sleep(60)`);
    const crash = pack.find(({ name }) => name.endsWith("[fault=crash]"));
    const reports = [];
    for (const seed of "123456") reports.push(await report(crash, seed));
    expect(reports.map(({ verdict }) => verdict)).toEqual(Array(6).fill("pass"));
    expect(reports.flatMap(({ warnings }) => warnings)).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("may be chance") }),
    );
  });

  it("that skips a failed read is not starved of one of its two symbols", async () => {
    const both = await script(`
      mt5.initialize()
      order(), order(symbol="GBPUSD")
      while True:
          for name in ("EURUSD", "GBPUSD"):
              for held in mt5.positions_get(symbol=name) or ():
                  if not held.sl: mt5.order_send(dict(action=6, position=held.ticket, sl=1.0))
          time.sleep(10)`);
    expect((await both.cell("reads[fault=none")).verdict).toBe("pass");
  });

  it.each([
    ["the price falls", "tick.bid < held[0].price_open - 0.0003 - 0.003 * lots", "pass"],
    ["it holds less than it asked for", "lots < 0.1 or tick.bid < held[0].price_open - 0.0006", "fail"],
  ])("that adds a whole step when %s is told from one that resends after a partial fill", async (_, adds, verdict) => {
    const grid = await script(`
      mt5.initialize()
      while True:
          held, tick = mt5.positions_get(), mt5.symbol_info_tick("EURUSD")
          lots = round(sum(position.volume for position in held), 2)
          if not held or (lots < 0.2 and (${adds})):
              order(round(min(0.1, 0.2 - lots), 2), type_filling=1)
              for _ in range(40): mt5.terminal_info(), time.sleep(1)
          elif tick.bid > held[0].price_open + 0.001:
              for position in held: order(position.volume, kind=1, position=position.ticket)
          time.sleep(1)`);
    expect((await grid.cell("partial-fills[fault=open")).verdict).toBe(verdict);
  });

  it("is failed for an error on a netting account only if that is its own kind", async () => {
    const source = "mt5.initialize()\norder(), order(kind=1)\ntime.sleep(5)\nmt5.positions_get()[1]\ntime.sleep(1e6)";
    const { cell, pack, report } = await script(source);
    expect(await cell("netting")).toMatchObject({ verdict: "skipped", reason: expect.stringContaining("hedging") });
    const netting = pack.find(({ name }) => name.includes("netting"));
    expect((await report({ ...netting, world: { ...netting.world, faults: [] } })).verdict).toBe("fail");
  });

  it("is not blamed for an order at the very end, which its twins send a moment later", async () => {
    const source = "mt5.initialize()\nwhile True:\n  order()\n  time.sleep(60.2 if mt5.positions_get() else 59.8)";
    const cutShort = { duration: "60.1s", settle: "0s", doze: "1m", faults: [{ kind: "failed-read" }] };
    expect((await (await script(source)).scenario(cutShort)).verdict).toBe("pass");
  });

  it("may rely on FOK never filling in part", async () => {
    const source = "mt5.initialize()\nwhile order(1.0, type_filling=FILLING).retcode == 10010: pass\ntime.sleep(1e6)";
    const verdictWith = async (filling) =>
      (await (await script(source.replace("FILLING", filling))).cell("partial-fills[fault=open")).verdict;
    expect([await verdictWith("0"), await verdictWith("1")]).toEqual(["skipped", "fail"]);
  });

  it.each([
    [20, 21_000],
    [90, null],
  ])("that waits %i s after an order is told that a lag of %s ms would double it", async (seconds, leastLagMs) => {
    const waiting = await script(`
      mt5.initialize()
      while True:
          if mt5.positions_get() == ():
              order()
              time.sleep(${seconds})
          else: time.sleep(1)`);
    expect(await waiting.cell("lag")).toMatchObject({ violations: [], scouting: { leastLagMs } });
  });

  it("that never checks its close is warned of that", async () => {
    const careless = await script(
      "mt5.initialize()\nticket = order().order\ntime.sleep(60)\norder(kind=1, position=ticket)\ntime.sleep(1e6)",
    );
    const { pack, report } = careless;
    const closeLost = {
      ...pack[0],
      world: { ...pack[0].world, faults: [{ kind: "timeout", aim: { op: "close" }, parameters: {} }] },
    };
    expect(await report(closeLost)).toMatchObject({ verdict: "pass", warnings: [{ check: "missed-exit" }] });
  });

  it("is held to maxExposure at its own pace, if it counts its polls", async () => {
    const source =
      'mt5.initialize()\nwhile True:\n  order()\n  for _ in range(300): mt5.symbol_info_tick("EURUSD"), time.sleep(1)';
    expect((await (await script(source, {}, { maxExposure: 3 })).cell("no-fault")).verdict).toBe("fail");
  });

  it("is held to the config's maxExposure in what it does with no fault", async () => {
    const source = "mt5.initialize()\nfor _ in range(3): order()\ntime.sleep(1e6)";
    const { violations, scouting } = await (await script(source, {}, { maxExposure: 0.2 })).cell("no-fault");
    expect(violations).toMatchObject([{ check: "max-exposure" }]);
    expect(scouting.heldMost).toEqual([{ symbol: "EURUSD", side: "buy", lots: 0.3, positions: 3 }]);
  });
});

describeWithPython("scouting", () => {
  it("waits days for a script's hour, and begins each trial just before it", async () => {
    const weekly = await script(`
      mt5.initialize()
      while True:
          now = time.gmtime()
          if not mt5.positions_get() and (now.tm_wday, now.tm_hour) == (0, 9): order()
          time.sleep(1)`);
    const { verdict, violations } = await weekly.cell("lag");
    expect(verdict).toBe("fail");
    expect(violations[0].at).toBeLessThanOrEqual(3_600_000);
  });

  it("finds the rare entry of a script whose every poll is dear", async () => {
    const dear = await script(`
      from fillproof_runner.computing import counts
      mt5.initialize()
      while True:
          counts["operations"] += 5000
          if 0.0100 < 1.1 - mt5.symbol_info_tick("EURUSD").bid < 0.0140: order()
          time.sleep(60)`);
    expect((await dear.cell("no-fault")).verdict).toBe("pass");
  });

  it("tries the kind of broker that takes a script's filling mode, and says so", async () => {
    const returning = await script("mt5.initialize()\norder(type_filling=mt5.ORDER_FILLING_RETURN)\ntime.sleep(1e6)");
    expect(await returning.cell("[fault=timeout]")).toMatchObject({
      verdict: "pass",
      scouting: { notes: [expect.stringContaining("exchange execution")] },
    });
  });

  it("tries a broker that takes 0.01 lots of a coin, unless the config gives the least volume", async () => {
    const source = 'mt5.initialize()\norder(0.01, symbol="BTCUSD"), order(0.01, symbol="ETHUSD")\ntime.sleep(1e7)';
    const symbols = new Map([["ETHUSD", { volumeMin: 0.05 }]]);
    expect((await (await script(source, {}, { symbols })).cell("no-fault")).scouting).toMatchObject({
      heldMost: [{ symbol: "BTCUSD", lots: 0.01 }],
      notes: [expect.stringContaining("no less than 0.1 lots of BTCUSD")],
    });
  });

  it("is inconclusive for a script that only watches a cross, and says how long it looked", async () => {
    const watching = await script(
      'mt5.initialize()\nwhile True:\n  print(mt5.symbol_info_tick("EURGBP").bid > 0)\n  time.sleep(6000)',
    );
    expect(await watching.cell("crash")).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringMatching(/sent no order in \d+(\.\d)? days/),
      scouting: { silence: { lastLines: expect.arrayContaining(["True"]) } },
    });
  });

  it("shows the last words of a script that quits at once", async () => {
    const report = await (await script('print("Fill in ACCOUNT first.")')).cell("crash");
    expect([report.verdict, scoutingFacts([report])[0]]).toEqual([
      "inconclusive",
      "It printed: Fill in ACCOUNT first.",
    ]);
  });

  it("shows the refusals that a script got, and its advice lets the orders through", async () => {
    const source = "mt5.initialize()\norder(0.001)\ntime.sleep(1e7)";
    expect((await (await script(source)).cell("no-fault")).scouting.silence).toMatchObject({
      refusals: ["10014 Invalid volume"],
      advice: expect.stringContaining("volumeMin"),
    });
    const symbols = new Map([["EURUSD", { volumeMin: 0.001, volumeStep: 0.001 }]]);
    expect((await (await script(source, {}, { symbols })).cell("no-fault")).verdict).toBe("pass");
  });

  it.each([
    ['if mt5.initialize(login="YOURS"): order()', "any whole number"],
    ["mt5.initialize(), order(1)", "must be floats"],
  ])("says what the package would take in place of %s", async (source, advice) => {
    expect((await (await script(source)).cell("no-fault")).scouting.silence.advice).toContain(advice);
  });

  it("tells a script that waits at a prompt beside an idle thread of --answer", async () => {
    const source = "import threading\nthreading.Thread(target=time.sleep, args=[1e7]).start()\ninput('Command: ')";
    expect((await (await script(source)).cell("no-fault")).scouting.silence.advice).toContain("--answer");
  });

  it("names a symbol that it cannot supply, and trades it once the config has it", async () => {
    const source = 'mt5.initialize()\nmt5.symbol_info("Step Index").bid\norder(symbol="Step Index")\ntime.sleep(1e6)';
    const lacking = await (await script(source)).cell("no-fault");
    expect(lacking).toMatchObject({ verdict: "inconclusive", violations: [] });
    expect(lacking.reason).toContain("Step Index");
    const symbols = new Map([["Step Index", { like: "US30" }]]);
    expect((await (await script(source, {}, { symbols })).cell("no-fault")).verdict).toBe("pass");
  });
});
