import type { Answer, TradeResult } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import type { Verdict } from "../reference/codes.ts";
import { flaw } from "./flaw.ts";

class TimeoutAsRejection extends ReferenceBot {
  /** It never doubles an order itself, but its caller is told that a live position does not exist. */
  protected override classify(answer: Answer<TradeResult>): Verdict {
    const verdict = super.classify(answer);
    return verdict === "unknown" ? "refused" : verdict;
  }
}

export const timeoutAsRejection = flaw("Takes a timeout for a rejection, and forgets the order.", TimeoutAsRejection);
