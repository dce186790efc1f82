import { join } from "node:path";
import { expect, it } from "vitest";
import { openScript, script } from "../../harness/campaigns/trials/testing/default-run.ts";
import { describeWithPython } from "../../harness/drivers/python/testing/python.ts";

const open = (name) => openScript(join(import.meta.dirname, name));
const FLAWS = [
  ["fault=timeout]", "duplicate-fill", "Blind retry"],
  ["fault=timeout-not-executed", "missed-exit", "outlived its original"],
];

/** It logs in to the follower only when there is something to copy. */
const copier = (close) => `
copied = set()
while True:
    mt5.initialize(login=111)
    originals = mt5.positions_get() or ()
    for p in originals:
        if p.ticket not in copied:
            copied.add(p.ticket)
            mt5.login(222)
            order(p.volume, p.type, p.symbol)
    if copied and not originals:
        mt5.login(222)
        copied.clear()
        for p in mt5.positions_get():
            ${close}
    time.sleep(5)
`;

describeWithPython("a copier", () => {
  it("is found by scouting, and the flawed one fails where the mended one passes", async () => {
    const [flawed, mended] = [await open("flawed.py"), await open("mended.py")];
    for (const [filter, check, cause] of FLAWS) {
      const { violations, facts, scouting } = await flawed.cell(filter);
      expect([violations[0], facts["Likely cause"]]).toMatchObject([
        { check, account: "222" },
        expect.stringContaining(cause),
      ]);
      expect(scouting.notes[0]).toMatch(/^It copies account 111 to account 222/);
      expect((await mended.cell(filter)).verdict).toBe("pass");
    }
  });

  it.each([
    ["order(p.volume, 1 - p.type, p.symbol, position=p.ticket)", []],
    ["order(p.volume, 1 - p.type, p.symbol)", ["missed-exit"]],
  ])("that closes with %s fails %j with no fault", async (close, checks) => {
    const { verdict, violations } = await (await script(copier(close))).cell("no-fault");
    expect([verdict, violations.map(({ check }) => check)]).toEqual([checks.length > 0 ? "fail" : "pass", checks]);
  });

  it("that takes a failed read for a flat leader closes its copy too soon", async () => {
    const bot = await script(copier("order(p.volume, 1 - p.type, p.symbol, position=p.ticket)"));
    const { violations, facts } = await bot.scenario({
      duration: "5m",
      outside: [
        { at: "10s", account: "111", action: "buy", symbol: "EURUSD", volume: 1 },
        { at: "3m", action: "close", target: "o1" },
      ],
      faults: [{ kind: "failed-read", account: "111", at: "1m", for: "4m" }],
    });
    expect([violations[0], facts["Likely cause"]]).toMatchObject([
      { check: "over-close", account: "222" },
      expect.stringContaining("closed while its original was open"),
    ]);
  });

  it("is not taken for one if it trades another account by its own lights", async () => {
    const bot = await script(
      "mt5.initialize(login=111)\nmt5.positions_get()\nmt5.login(222)\norder()\ntime.sleep(9999)",
    );
    const outside = [
      { account: "111", action: "buy", symbol: "EURUSD", volume: 1 },
      { at: "10s", action: "close", target: "o1" },
    ];
    const accounts = { 111: { position: { EURUSD: 0 } }, 222: { position: { EURUSD: 0.1 } } };
    expect((await bot.scenario({ duration: "10m", outside, expect: { accounts } })).verdict).toBe("pass");
  });

  it("and any other script is warned, in the default run, if it closes what others opened", async () => {
    const bot = await script(`
      mt5.initialize()
      while True:
          order(magic=7)
          time.sleep(60)
          for p in mt5.positions_get():
              order(p.volume, 1 - p.type, position=p.ticket)
    `);
    expect(await bot.cell("other-traders")).toMatchObject({
      verdict: "pass",
      warnings: [{ check: "interference" }, { check: "interference" }],
    });
  });
});
