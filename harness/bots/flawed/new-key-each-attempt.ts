import type { TradeRequest } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class NewKeyEachAttempt extends ReferenceBot {
  private attempts = 0;

  /** The venue can only recognise a repeat that has the first one's key. */
  protected override keyOf({ clientId }: TradeRequest): string {
    return `${clientId}.${this.attempts++}`;
  }
}

export const newKeyEachAttempt = flaw(
  "Retries on a keyed venue, but makes a new idempotency key for each attempt.",
  NewKeyEachAttempt,
);
