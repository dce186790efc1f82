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

  it.each([
    ["before it was placed", "0s", "if False", ["over-close"]],
    ["after it was placed", "1m", "if False", ["over-close"]],
    ["and places it again", "1m", "if True", []],
  ])("that cancels a pending copy on reads that begin to fail %s", async (_, at, forgets, checks) => {
    const bot = await script(`
      copies, seen = {}, set()
      while True:
          mt5.initialize(login=111)
          originals = {o.ticket: o for o in mt5.orders_get() or ()}
          mt5.login(222)
          for ticket, o in originals.items():
              if ticket not in seen:
                  seen.add(ticket)
                  copies[ticket] = order(0.1, o.type, action=mt5.TRADE_ACTION_PENDING, price=o.price_open).order
          for ticket in copies.keys() - originals.keys():
              mt5.order_send({"action": mt5.TRADE_ACTION_REMOVE, "order": copies.pop(ticket)})
              ${forgets}: seen.remove(ticket)
          time.sleep(5)
    `);
    const { violations } = await bot.scenario({
      duration: "5m",
      outside: [
        { at: "7s", account: "111", action: "buy", type: "limit", price: "bid-2000pt", symbol: "EURUSD", volume: 1 },
        { at: "3m", action: "cancel", target: "o1" },
      ],
      faults: [{ kind: "failed-read", account: "111", at, for: "1m", every: 3 }],
    });
    expect(violations.map(({ check }) => check)).toEqual(checks);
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
