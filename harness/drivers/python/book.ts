import type { Quote, Side } from "../../../engine/ports/index.ts";
import type { SymbolSpec } from "../../../simulator/world.ts";

type Level = readonly [side: Side, price: number, lots: number];

/** A symbol's liquidity as its depth of market, highest price first. */
export function bookOf(quote: Quote, symbol: SymbolSpec | undefined): Level[] {
  const { liquidity = [], digits = 0 } = symbol ?? {};
  const away = (price: number, points: number): number => Number((price + points * 10 ** -digits).toFixed(digits));
  return [
    ...liquidity.map((lots, level): Level => ["sell", away(quote.ask, level), lots]).reverse(),
    ...liquidity.map((lots, level): Level => ["buy", away(quote.bid, -level), lots]),
  ];
}
