import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HOUR_MS, NOON_MS, openBroker, path } from "../broker/testing/open-broker.ts";
import { monthOf, monthStartMs } from "./calendar.ts";

const symbol = "EURUSD";
const lively = (seed) => openBroker({ seed, eurusd: { volatilityPoints: 20 } });

describe("the seeded price", () => {
  it("starts at the symbol's price and depends on the seed, not on who has looked", () => {
    const [watched, alone, other] = [lively("a"), lively("a"), lively("b")];
    expect(watched.broker.quote(symbol)).toEqual({ symbol, bid: 1.1, ask: 1.1001, timeMs: NOON_MS });
    const query = { symbol, period: 15, count: 10 };
    for (let minute = 0; minute < 60; minute++) {
      watched.broker.bars(query);
      watched.wait(60_000);
    }
    alone.wait(HOUR_MS);
    other.wait(HOUR_MS);
    expect(watched.broker.bars(query)).toEqual(alone.broker.bars(query));
    expect(other.broker.bars(query)).not.toEqual(alone.broker.bars(query));
  });

  it("moves by about its volatility in a minute", () => {
    const bars = lively("a").broker.bars({ symbol, period: 1, count: 2000 });
    const variance = bars.reduce((total, bar) => total + ((bar.close - bar.open) * 1e5) ** 2, 0) / bars.length;
    expect(Math.sqrt(variance)).toBeGreaterThan(18);
    expect(Math.sqrt(variance)).toBeLessThan(22);
  });
});

describe("bars", () => {
  it("are exactly the ticks, through the start, a gap and a closure", () => {
    const check = (seed, scripted, period) => {
      const script = path([7000, 1.1003], [61_000, 1.0991, 1.0995], [200_000, 1.1], [400_000, 1.102]);
      const { broker, wait } = openBroker({
        seed,
        eurusd: { volatilityPoints: 20, path: scripted ? script : undefined },
      });
      wait(70_250);
      broker.gap(300);
      wait(30_000);
      broker.closeMarket(250_000);
      wait(400_000);
      const fromTimeMs = NOON_MS - 600_000;
      const ticks = broker.ticks({ symbol, fromTimeMs });
      expect(broker.ticks({ symbol, count: ticks.length })).toEqual(ticks);
      const bars = broker.bars({ symbol, period, fromTimeMs });
      expect(broker.bars({ symbol, period, count: bars.length })).toEqual(bars);
      for (const bar of bars) {
        const bids = ticks
          .filter(({ timeMs }) => timeMs >= bar.timeMs && timeMs < bar.timeMs + period * 60_000)
          .map(({ bid }) => bid);
        // A scripted tick holds until the next, so a bar opens at the price carried into it.
        if (scripted) bids.unshift(bar.open);
        expect(bar).toMatchObject({ open: bids[0], high: Math.max(...bids), low: Math.min(...bids) });
        if (!scripted) expect(bar.close).toBe(bids.at(-1));
      }
      expect(bars.at(-1).close).toBe(broker.quote(symbol).bid);
    };
    fc.assert(fc.property(fc.string(), fc.boolean(), fc.constantFrom(1, 5), check), { seed: 1, numRuns: 30 });
  });

  it("of a day hold those of its hours", () => {
    const { broker } = lively("a");
    const [day] = broker.bars({ symbol, period: 1440, count: 2 });
    const hours = broker.bars({ symbol, period: 60, fromTimeMs: day.timeMs, count: 24 });
    expect(day).toMatchObject({
      open: hours[0].open,
      close: hours[23].close,
      high: Math.max(...hours.map((bar) => bar.high)),
      low: Math.min(...hours.map((bar) => bar.low)),
    });
  });

  it.each([
    [1440, ["2025-01-10", "2025-01-13", "2025-01-14", "2025-01-15"]],
    ["week", ["2024-12-22", "2024-12-29", "2025-01-05", "2025-01-12"]],
    ["month", ["2024-10-01", "2024-11-01", "2024-12-01", "2025-01-01"]],
  ])("of period %s follow the calendar and skip weekends", (period, days) => {
    const bars = lively("a").broker.bars({ symbol, period, count: 4 });
    expect(bars.map((bar) => bar.timeMs)).toEqual(days.map((day) => Date.parse(day)));
  });

  it("reach back ten years, and not into the future", () => {
    const { broker } = lively("a");
    expect(broker.bars({ symbol, period: "month", count: 500 })).toHaveLength(120);
    expect(broker.bars({ symbol, period: 1, fromTimeMs: NOON_MS + 1 })).toEqual([]);
    expect(broker.bars({ symbol: "NOPE", period: 1 })).toBeUndefined();
  });
});

it("quotes stand still over the weekend, and requests are refused", () => {
  const { broker, wait, buy } = lively("a");
  wait(60 * HOUR_MS - 1);
  const friday = broker.quote(symbol);
  expect(buy(1).retcode).toBe(10009);
  wait(48 * HOUR_MS);
  expect(broker.quote(symbol)).toEqual(friday);
  expect([buy(1).retcode, buy(1, { symbol: "BTCUSD" }).retcode]).toEqual([10018, 10009]);
  wait(1);
  expect(buy(1).retcode).toBe(10009);
});

it("a restored market has its spread and hours back", () => {
  const { broker, wait, buy } = openBroker();
  broker.widenSpread(80, Infinity);
  wait(10);
  broker.closeMarket(Infinity);
  wait(10);
  expect(buy(1)).toMatchObject({ retcode: 10018, ask: 1.1008 });
  broker.restoreMarket();
  expect(buy(1)).toMatchObject({ retcode: 10009, price: 1.1001 });
});

it("months agree with the platform's calendar", () => {
  for (let month = -24; month < 1700; month++) {
    const startMs = Date.UTC(1970, month);
    expect([monthStartMs(month), monthOf(startMs), monthOf(startMs - 1)]).toEqual([startMs, month, month - 1]);
  }
});
