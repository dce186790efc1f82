import type { Simulation } from "./contract.ts";
import { specOf } from "./market/market.ts";
import type { PlannedPrice, PlannedSignal, Signal } from "./signal.ts";

type Prices = Pick<Simulation, "world" | "quote">;

function absolutePrice(price: PlannedPrice, symbol: string, prices: Prices): number {
  if (typeof price === "number") return price;
  const scale = 10 ** (specOf(prices.world, symbol)?.digits ?? 0);
  return (Math.round(prices.quote(symbol)[price.from] * scale) + price.points) / scale;
}

/** The signal as it is when it falls due now. */
export function withAbsolutePrices({ atMs: _, price, sl, tp, ...rest }: PlannedSignal, prices: Prices): Signal {
  const signal: { -readonly [Key in keyof Signal]: Signal[Key] } = rest;
  if (price !== undefined) signal.price = absolutePrice(price, rest.symbol, prices);
  if (sl !== undefined) signal.sl = absolutePrice(sl, rest.symbol, prices);
  if (tp !== undefined) signal.tp = absolutePrice(tp, rest.symbol, prices);
  return signal;
}
