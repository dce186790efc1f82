import type { TradeRequest } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class AlwaysBuys extends ReferenceBot {
  /** MT5's ORDER_TYPE_BUY is 0, which is what an order type that was never set comes out as. */
  protected override openRequest(signal: Signal, volume: number): Promise<TradeRequest> {
    return super.openRequest({ ...signal, side: "buy" }, volume);
  }
}

export const alwaysBuys = flaw("Sends every order as a buy.", AlwaysBuys);
