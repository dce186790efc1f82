import type { Position, TradeRequest } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class CloseByOpposite extends ReferenceBot {
  /** On a hedging account this opens a second position. On a netting one it does so if the first has shrunk. */
  protected override closeRequest({ symbol, side, currentPrice }: Position, volume: number): TradeRequest {
    return {
      action: "open",
      type: "market",
      symbol,
      side: side === "buy" ? "sell" : "buy",
      volume,
      price: currentPrice,
      deviationPoints: 10,
    };
  }
}

export const closeByOpposite = flaw(
  "Closes a position with an opposite order that does not name it.",
  CloseByOpposite,
  ["close"],
);
