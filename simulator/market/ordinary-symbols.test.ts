import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { openBroker } from "../broker/testing/open-broker.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../defaults.ts";
import { Market } from "./market.ts";
import { aliasesOf, ORDINARY_NAMES, ordinarySymbol } from "./ordinary-symbols.ts";

const lively = Object.values(SHIPPED_SYMBOLS).map((spec) => [spec.name, { ...spec, volatilityPoints: 30 }]);
const WORLD = { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols: Object.fromEntries(lively), faults: [] };
const bidOf = (market, symbol, at) => market.feed(symbol).toPrice(market.feed(symbol).touchAt(at).bid);

it("has all 28 pairs of the major currencies", () => {
  expect(ORDINARY_NAMES.filter((name) => /^(EUR|GBP|AUD|NZD|USD|CAD|CHF|JPY){2}$/.test(name))).toHaveLength(28);
});

it.each(ORDINARY_NAMES)("%s trades, and its profit is in the account's money", (symbol) => {
  const { broker, buy } = openBroker();
  const { volumeMin, price, contractSize, profitCurrency } = ordinarySymbol(symbol);
  expect(buy(volumeMin, { symbol }).retcode).toBe(10009);
  const isConverted = Math.abs(broker.profit(symbol, "buy", 1, price, 2 * price) / (price * contractSize) - 1) > 0.01;
  expect(isConverted).toBe(profitCurrency !== "USD");
});

it("are all in the manual, with their aliases", () => {
  const page = readFileSync(new URL("../../docs/simulator.md", import.meta.url), "utf8");
  const isCross = (name) => /^(EUR|GBP|AUD|NZD|CAD|CHF|JPY){2}$/.test(name);
  const names = ORDINARY_NAMES.filter((name) => !isCross(name)).flatMap((name) => [name, ...aliasesOf(name)]);
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(page))).toEqual([]);
});

describe("a cross", () => {
  const market = new Market(WORLD, "crosses");

  it.each([0, 90_500, 86_400_000, 8 * 86_400_000])("agrees with its dollar pairs to half a point at %i ms", (at) => {
    const bid = (symbol) => bidOf(market, symbol, at);
    expect(Math.abs(bid("EURGBP") - bid("EURUSD") / bid("GBPUSD"))).toBeLessThanOrEqual(0.5e-5);
    expect(Math.abs(bid("GBPJPY") - bid("GBPUSD") * bid("USDJPY"))).toBeLessThanOrEqual(0.5e-3);
    expect(Math.abs(bid("CADCHF") - bid("USDCHF") / bid("USDCAD"))).toBeLessThanOrEqual(0.5e-5);
  });

  it("has bars and crossings that are exactly those of its ticks", () => {
    const feed = market.feed("EURJPY");
    const bids = Array.from({ length: 7200 }, (_, tick) => feed.touchAt(tick * 500).bid);
    const [bar] = market.bars({ symbol: "EURJPY", period: 60, count: 1 }, 3_599_999);
    expect([bar.low, bar.high].map((price) => feed.toPoints(price))).toEqual([Math.min(...bids), Math.max(...bids)]);
    const band = { bidLow: bids[0] - 60, bidHigh: bids[0] + 60, askLow: -Infinity, askHigh: Infinity };
    expect(feed.nextExit(0, band)).toBe(500 * bids.findIndex((bid) => Math.abs(bid - bids[0]) >= 60));
  });
});

it("a run that skips ahead meets the prices and bars that a longer one would have", () => {
  const skipMs = 5 * 3_600_000;
  const whole = new Market(WORLD, "skip");
  const late = new Market({ ...WORLD, startMs: WORLD.startMs + skipMs, prices: { skipMs } }, "skip");
  for (const symbol of ["EURUSD", "AUDCAD"]) {
    expect(bidOf(late, symbol, 7000)).toBe(bidOf(whole, symbol, skipMs + 7000));
    const query = { symbol, period: 15, count: 40 };
    expect(late.bars(query, 7000)).toEqual(whole.bars(query, skipMs + 7000));
  }
});
