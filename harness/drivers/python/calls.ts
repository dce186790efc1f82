import type { HistoryQuery, Side, TradeRequest, TradeResult } from "../../../engine/ports/index.ts";
import type { PriceQuery, Reads } from "../../../simulator/contract.ts";
import type { View } from "../../../simulator/world.ts";

/** `closingSide` is the side of a deal that names a position. */
export type Order = { readonly symbol: string; readonly origin?: string | null } & (
  | { readonly body: TradeRequest; readonly closingSide?: Side }
  | { readonly refusal: TradeResult }
);

interface Calculation {
  readonly symbol: string;
  readonly side: Side;
  readonly volume: number;
  readonly price: number;
}

/** The stand-in package's calls, with their arguments as it sends them once it has checked them. */
export type Call =
  | { readonly name: "initialize" | "shutdown" | "version" | "health" | "account" | "symbols" }
  | { readonly name: "symbol" | "quote" | "book"; readonly symbol: string }
  | { readonly name: "list"; readonly view: View; readonly query: HistoryQuery }
  | ({ readonly name: "bars" } & Reads["bars"][0])
  | ({ readonly name: "ticks" } & PriceQuery)
  | ({ readonly name: "trade" | "check" } & Order)
  | ({ readonly name: "margin" } & Calculation)
  | ({ readonly name: "profit"; readonly closePrice: number } & Calculation);
