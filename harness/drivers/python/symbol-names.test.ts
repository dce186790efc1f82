import { expect, it } from "vitest";
import { MarketWatch } from "../../../simulator/terminal/market-watch.ts";
import { describeWithPython, runBot } from "./testing/python.ts";

it.each([
  ["EURUSD", "EURUSD"],
  ["EURUSDm", "EURUSD"],
  ["EURUSD.pro", "EURUSD"],
  ["EURUSD+", "EURUSD"],
  ["#EURUSD", "EURUSD"],
  ["US30.cash", "US30"],
  ["EURUSD.r", "EURUSD.r"],
  ["GOLD", "XAUUSD"],
  ["Gold", "XAUUSD"],
  ["GOLD#", "XAUUSD"],
  ["USTECm", "NAS100"],
  ["DE40", "DE40"],
  ["EURGBP.a", "EURGBP"],
  ["EURUSDT", undefined],
  ["US300", undefined],
  ["eurusd", undefined],
  ["constructor", undefined],
])("takes %s to be %s", (asked, name) => {
  expect(new MarketWatch({ EURUSD: {}, "EURUSD.r": {}, DE40: {} }).resolve(asked)).toBe(name);
});

describeWithPython("a symbol with a broker's mark", () => {
  it("trades as the scenario's own, and shows under the bot's name, after a crash too", async () => {
    const run = await runBot(
      `
      mt5.initialize()
      time.sleep(1)
      held = mt5.positions_get(symbol="EURUSD.m") or buy(symbol="EURUSD.m")
      print(held[0].symbol, mt5.symbol_info("EURUSD.m").name, mt5.Close("EURUSD.m"), mt5.positions_total())`,
      { faults: [{ kind: "crash", op: "open", point: "after-reply" }] },
    );
    expect(run.printed).toEqual(["EURUSD.m EURUSD.m True 0"]);
    expect(run.of("deal").map(({ deal }) => deal.symbol)).toEqual(["EURUSD", "EURUSD"]);
  });
});
