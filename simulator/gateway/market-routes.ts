/** Symbols, prices, candles and margin. */

import { z } from "zod";
import type { Quote } from "../../engine/ports/index.ts";
import { specOf } from "../market/market.ts";
import type { Bar, BarQuery } from "../market/price-query.ts";
import { type Call, get, type Route, read, readSymbol, records } from "./call.ts";
import { pageQuery, utcMs } from "./query.ts";
import { Refusal } from "./responses.ts";
import { parseJson } from "./trade-schema.ts";
import type { WireRecord } from "./wire.ts";

const DEFAULT_CANDLES = 1000;

const TIMEFRAMES = new Map<string, BarQuery["period"]>([
  ...[1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30].map((minutes) => [`${minutes}m`, minutes] as const),
  ...[1, 2, 3, 4, 6, 8, 12].map((hours) => [`${hours}h`, hours * 60] as const),
  ["1d", 1440],
  ["1w", "week"],
  ["1mn", "month"],
]);

function candles(
  call: Call,
  { symbol, timeframe, ...span }: { symbol: string; timeframe: string; count: number; toTimeMs?: number },
  shape: (candles: WireRecord[]) => unknown,
): Promise<Response> {
  const period = TIMEFRAMES.get(timeframe);
  if (!period)
    throw new Refusal(400, `There is no timeframe ${timeframe}. Use one of ${[...TIMEFRAMES.keys()].join(", ")}.`);
  const write = ({ timeMs, spreadPoints, ...prices }: Bar): WireRecord => ({
    symbol,
    timeframe,
    ...records(call).times(timeMs),
    ...prices,
    spread: spreadPoints,
    volume: 0,
  });
  return readSymbol(call, "bars", { symbol, period, ...span }, (bars) => shape(bars.map(write)));
}

/** They are counted back from `startTime`, and listed oldest first. */
function pastCandles(call: Call, symbol: string, timeframe: string): Promise<Response> {
  const start = call.search.get("startTime");
  const toTimeMs = start === null ? undefined : utcMs("startTime", start) + call.simulation.world.venue.timeZoneMs;
  return candles(
    call,
    { symbol, timeframe, count: pageQuery(call.search).limit ?? DEFAULT_CANDLES, toTimeMs },
    (all) => all,
  );
}

/** The symbol's levels of liquidity, a point apart, from the highest offer down. Where it has no limit, one level a side. */
function book(call: Call, { symbol, bid, ask, timeMs }: Quote): WireRecord {
  const { digits = 0, volumeMax, liquidity = [volumeMax] } = specOf(call.simulation.world, symbol) ?? {};
  const side = (type: string, best: number, direction: number): WireRecord[] =>
    liquidity.map((volume, depth) => ({
      type,
      price: Number((best + direction * depth * 10 ** -digits).toFixed(digits)),
      volume,
    }));
  return {
    symbol,
    ...records(call).times(timeMs),
    book: [...side("BOOK_TYPE_SELL", ask, 1).reverse(), ...side("BOOK_TYPE_BUY", bid, -1)],
  };
}

const marginOrder = z.strictObject({
  symbol: z.string(),
  type: z.enum(["ORDER_TYPE_BUY", "ORDER_TYPE_SELL"]),
  volume: z.number().positive(),
  openPrice: z.number().positive(),
});

async function margin(call: Call): Promise<Response> {
  const { symbol, type, volume, openPrice } = parseJson(await call.request.text(), marginOrder);
  const side = type === "ORDER_TYPE_BUY" ? "buy" : "sell";
  return readSymbol(call, "symbol", { symbol }, () => ({
    margin: call.simulation.brokerTruth.margin(symbol, side, volume, openPrice),
  }));
}

export const MARKET_ROUTES: readonly Route[] = [
  get("/symbols", (call) => read(call, "symbols", undefined, (symbols) => symbols.map(({ name }) => name))),
  get("/symbols/{symbol}/specification", (call, symbol) =>
    readSymbol(call, "symbol", { symbol }, records(call).specification),
  ),
  get("/symbols/{symbol}/current-price", (call, symbol) => readSymbol(call, "quote", { symbol }, records(call).price)),
  get("/symbols/{symbol}/current-tick", (call, symbol) => readSymbol(call, "quote", { symbol }, records(call).tick)),
  get("/symbols/{symbol}/current-book", (call, symbol) =>
    readSymbol(call, "quote", { symbol }, (quote) => book(call, quote)),
  ),
  get("/symbols/{symbol}/current-candles/{timeframe}", (call, symbol, timeframe) =>
    candles(call, { symbol, timeframe, count: 1 }, ([last]) => last),
  ),
  get("/historical-market-data/symbols/{symbol}/timeframes/{timeframe}/candles", pastCandles, ["startTime", "limit"]),
  { method: "POST", path: "/calculate-margin", serve: margin },
];
