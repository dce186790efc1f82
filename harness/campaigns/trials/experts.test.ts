import { describe, expect, test } from "vitest";
import { folderWith } from "../../../mql5/testing/run.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import { packagePath } from "../../../scenarios/package-path.ts";
import { openMql5Driver } from "../../drivers/mql5/driver.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { withTrials } from "./trials.ts";

const RESTART = { kind: "terminal-restart", executes: true, for: "5s" };
const TIMEOUT = { kind: "timeout", op: "open", executes: true };
const LATE_FILL = { kind: "late-execution", delay: "15s" };
const LAG = { kind: "stale-read", lag: "3s" };

/** The trials of one fault, or of none, on an EA with these lines after its `CTrade`. */
async function tried(lines, fault?, expert = { symbol: "EURUSD", timeframe: "M1" }) {
  const bot = folderWith({ "a.mq5": `#include <Trade/Trade.mqh>\nCTrade trade;\n${lines}` })("a.mq5");
  const scenario = {
    name: "trial",
    scout: true,
    market: { EURUSD: { volatility: 30 } },
    venue: { balance: 100_000 },
    faults: fault ? [fault] : [],
  };
  const [cell] = cellsOf(scenario, { vocabulary: VOCABULARY });
  return withTrials(await openMql5Driver({ bot, driver: "mql5", expert })).run(cell, "1");
}

const buysWhen = (condition, order = "trade.Buy(0.1)") =>
  `void OnTick() { if (PositionsTotal() == 0 && ${condition}) ${order}; }`;

describe("an entry that needs a move of the price", () => {
  /** It buys at once, and would again if the price fell by 60 pips and then rose by 120 within two hours. */
  const onReturn = (guard) => `
    bool done = false, dipped = false;
    double level = 1.1;
    void OnTick() {
      double bid = SymbolInfoDouble(_Symbol, SYMBOL_BID);
      bool first = TimeCurrent() < D'2025.01.15 12:00:02';
      if (bid < level - 0.006) dipped = true;
      if (${guard} || TimeCurrent() > D'2025.01.15 14:00') return;
      if (first || (dipped && bid > level + 0.006)) { done = trade.Buy(0.1); dipped = false; }
    }`;

  test("fails a restart if only the EA's memory keeps it to one", async () => {
    const { violations, trial } = await tried(onReturn("done"), RESTART);
    expect([violations, trial.world.prices]).toMatchObject([[{ check: "duplicate-fill" }], { swingsFromMs: 500 }]);
  });

  test("passes if the EA also looks at its positions", async () => {
    expect((await tried(onReturn("done || PositionsTotal() > 0"), RESTART)).violations).toBeUndefined();
  });
});

test("one entry a bar fails a late fill that comes in the next bar, though its first entry is early in one", async () => {
  const source = `
    datetime traded = 0;
    void OnTick() {
      int second = (int)(TimeCurrent() % 36000);
      if (second > 600 && second < 20000) trade.PositionClose(_Symbol);
      if (PositionsTotal() > 0 || traded == iTime(NULL, 0, 0)) return;
      if (TimeCurrent() > D'2025.01.15 12:00:05' && (second < 50 || second > 80)) return;
      traded = iTime(NULL, 0, 0);
      trade.Buy(0.1);
    }`;
  expect((await tried(source, LATE_FILL)).violations).toMatchObject([{ check: "duplicate-fill" }]);
});

test("a resend fails though the account had no margin for it", async () => {
  // 60 lots tie up 66,000 of the 100,000.
  const { violations } = await tried(buysWhen("!trade.Buy(60)", "trade.Buy(60)"), TIMEOUT);
  expect(violations).toMatchObject([{ check: "duplicate-fill", excessVolume: 60 }]);
});

test("a late order whose stops the price has run past is tried again on prices that stay", async () => {
  const source = `void OnTick() {
    static bool done = false;
    double bid = SymbolInfoDouble(_Symbol, SYMBOL_BID);
    if (!done) trade.Buy(0.1, NULL, 0, bid - 25 * _Point, bid + 25 * _Point);
    done = true;
  }`;
  const { history } = await tried(source, { ...LATE_FILL, delay: "4m" });
  expect(history.some(({ type }) => type === "deal")).toBe(true);
});

describe("an EA that replaces its pending order each minute", () => {
  const replaces = (mayGoOn) => `
    ulong ticket = 0;
    datetime placed = 0;
    void OnTick() {
      if (TimeCurrent() < placed + 60) return;
      placed = TimeCurrent();
      if (ticket > 0 && !trade.OrderDelete(ticket) && !(${mayGoOn})) return;
      trade.BuyLimit(0.1, 1.0);
      ticket = trade.ResultOrder();
    }`;

  test("passes a cancel that lands just after the next order", async () => {
    const { violations, history } = await tried(replaces("true"), { ...LATE_FILL, op: "cancel" });
    expect([violations, history.some(({ type }) => type === "fault")]).toEqual([undefined, true]);
  });

  test("fails if it takes a timeout for a cancel that never lands", async () => {
    const source = replaces("trade.ResultRetcode() == TRADE_RETCODE_TIMEOUT");
    const { violations } = await tried(source, { kind: "timeout", op: "cancel" });
    expect(violations).toMatchObject([{ check: "duplicate-order", excessVolume: 0.1 }]);
  });
});

describe("an EA whose two stop orders cancel each other, when the link drops with the first", () => {
  const DISCONNECT = { kind: "disconnect", op: "open", executes: true, for: "10s" };
  /** Only the sell is near enough to fill. */
  const straddles = (sendSell, buyTicket) => `
    ulong buy = 0;
    bool placed = false;
    void OnTick() {
      if (!placed) {
        placed = true;
        trade.BuyStop(0.1, 1.2);
        buy = trade.ResultOrder();
        ${sendSell};
      } else if (PositionsTotal() > 0 && OrdersTotal() > 0 && ${buyTicket} > 0) trade.OrderDelete(${buyTicket});
    }`;
  const sell = "trade.SellStop(0.1, SymbolInfoDouble(_Symbol, SYMBOL_BID) - 30 * _Point)";

  test("passes if it keeps that one because the second was never placed", async () => {
    const { violations, history } = await tried(straddles(sell, "OrderGetTicket(0)"), DISCONNECT);
    expect([violations, history.some(({ type }) => type === "fault")]).toEqual([undefined, true]);
  });

  test("fails if it would have withdrawn that one though the second never filled", async () => {
    const source = `
      datetime began = 0;
      bool expiring = false;
      void OnTick() {
        if (began == 0) { began = TimeCurrent(); trade.BuyStop(0.1, 1.2); trade.SellStop(0.1, 1.0); }
        if (OrdersTotal() == 2 && TimeCurrent() > began + 180) expiring = true;
        if (expiring && OrdersTotal() > 0) trade.OrderDelete(OrderGetTicket(0));
      }`;
    expect((await tried(source, DISCONNECT)).violations).toMatchObject([{ check: "missed-exit" }]);
  });

  test("passes if a crash keeps it from ever asking for the second", async () => {
    const source = straddles(sell, "OrderGetTicket(0)")
      .replace("!placed", '!GlobalVariableCheck("placed")')
      .replace("placed = true;", 'GlobalVariableSet("placed", 1); GlobalVariablesFlush();');
    const { violations, history } = await tried(source, { kind: "crash", op: "open", point: "after-send" });
    expect([violations, history.some(({ type }) => type === "fault")]).toEqual([undefined, true]);
  });

  test("fails if it places the second after all, and has lost the first one's ticket", async () => {
    const { violations } = await tried(straddles(`while (!${sell}) Sleep(11000)`, "buy"), DISCONNECT);
    expect(violations).toMatchObject([{ check: "missed-exit" }]);
  });
});

test.each([
  ["fails", "ticket", [{ check: "missed-exit" }]],
  ["passes", "PositionGetTicket(0)", undefined],
])("an exit that comes five hours after an entry that timed out %s, if it is by %s", async (_, ticket, violations) => {
  const source = `
    datetime began = 0;
    ulong ticket = 0;
    void OnTick() {
      if (began == 0) { began = TimeCurrent(); if (trade.Buy(0.1)) ticket = trade.ResultOrder(); }
      if (TimeCurrent() > began + 5 * 3600 && PositionSelectByTicket(${ticket})) trade.PositionClose(${ticket});
    }`;
  expect((await tried(source, TIMEOUT)).violations?.map(({ check }) => ({ check }))).toEqual(violations);
});

test("a request through SafeOrder.mqh is known by the EA's own line", async () => {
  const source = `#include "${packagePath("mql5", "SafeOrder.mqh")}"\nCSafeTrade safe;\n${buysWhen("true", "safe.Buy(0.1)")}`;
  const { history } = await tried(source);
  expect(history.find(({ type }) => type === "request").calledFrom).toEqual([expect.stringMatching(/a\.mq5:5$/)]);
});

describe("a lag that spares an EA some modifies", () => {
  /** Ten modifies take longer than a tick, so each position that it sees slows it down. */
  const addsWhile = (condition) => `
    int sent = 0;
    void OnTick() {
      for (int i = 0; i < PositionsTotal() && sent < 12; i++)
        for (int step = 0; step < 10; step++) trade.PositionModify(PositionGetTicket(i), 1.0 + step * _Point, 0);
      if (sent < 12 && ${condition} && trade.Buy(0.1)) sent++;
    }`;

  test("is no duplicate if it adds on every tick whatever the list says", async () => {
    const { violations, history } = await tried(addsWhile("true"), LAG);
    expect([violations, history.filter(({ type }) => type === "deal").length]).toEqual([undefined, 12]);
  });

  test("is one if the list is what holds it back", async () => {
    expect((await tried(addsWhile("PositionsTotal() < 2"), LAG)).violations).toMatchObject([
      { check: "duplicate-fill" },
    ]);
  });
});

describe("order code that never ran", () => {
  const closesAll = "if (PositionsTotal() > 0) trade.PositionClose(PositionGetTicket(0));";

  test("makes an EA inconclusive if it only looked after a person's trades, and has an entry of its own", async () => {
    const { untried } = await tried(`void OnTick() { ${closesAll}\nif (Bars(NULL, 0) < 0) trade.Buy(0.1); }`);
    expect(untried).toMatchObject({ verdict: "inconclusive", reason: expect.stringMatching(/a\.mq5:4 went untested/) });
  });

  test("is named beside a pass", async () => {
    const { untried, scouting } = await tried(`${buysWhen("true")}\nvoid OnTimer() { ${closesAll} }`);
    expect([untried, scouting.notes.at(-1)]).toEqual([undefined, expect.stringMatching(/^Not tested.*a\.mq5:4\.$/)]);
  });
});

describe("scouting gets an order from an EA that", () => {
  const shock = "iClose(NULL, 0, 2) - iClose(NULL, 0, 1) > 30 * (iHigh(NULL, 0, 2) - iLow(NULL, 0, 2))";
  test.each([
    ["waits for a fall of 30 times the last bar's range", buysWhen(shock)],
    ["is written for a small account", buysWhen("AccountInfoDouble(ACCOUNT_BALANCE) < 11000")],
    ["takes no limit on volume for a limit of 0", buysWhen("SymbolInfoDouble(_Symbol, SYMBOL_VOLUME_LIMIT) > 0")],
    [
      "takes 150 million steps to start",
      `double sum;\nvoid OnInit() { for (int i = 0; i < 150000000; i++) sum += i; }\n${buysWhen("true")}`,
    ],
    [
      "computes a lot on each tick, and trades only from 02:00 to 03:00",
      `double sum;
      bool Computed() { for (int i = 0; i < 300000; i++) sum += i; return true; }
      ${buysWhen("Computed() && TimeCurrent() % 86400 / 3600 == 2")}`,
    ],
    ["needs more leverage", buysWhen("true", "trade.Buy(100)")],
  ])("%s", async (_, source) => expect((await tried(source)).scouting.heldMost).toHaveLength(1));

  test("closes a person's position once it has lost 1% of the account", async () => {
    const { scouting } = await tried(`void OnTick() {
      for (int i = 0; i < PositionsTotal(); i++)
        if (PositionGetTicket(i) > 0 && PositionGetDouble(POSITION_PROFIT) < -1000) trade.PositionClose(PositionGetTicket(i));
    }`);
    expect(scouting.moments).toEqual([expect.stringMatching(/^close at .*a\.mq5:5$/)]);
  });

  test("needs months of bars, by putting it on an hourly chart", async () => {
    const { scouting } = await tried(buysWhen("TimeCurrent() - iTime(NULL, 0, 2000) > 60 * 86400"), undefined, {});
    expect(scouting.notes[0]).toContain("EURUSD, H1");
  });
});
