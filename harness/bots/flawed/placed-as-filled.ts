import type { TradeResult } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import type { Send } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class PlacedAsFilled extends ReferenceBot {
  /** The broker can still reject an order that it has placed. */
  protected override onTaken(send: Send, result: TradeResult): void {
    super.onTaken(send, result);
    const { request } = send;
    if (result.retcode === 10008 && request.action === "open") send.result = { filled: request.volume, ended: true };
  }
}

export const placedAsFilled = flaw(
  "Takes 10008, which says only that the order was placed, for a fill.",
  PlacedAsFilled,
);
