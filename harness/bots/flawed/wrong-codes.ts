import type { Answer, TradeResult } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import type { Verdict } from "../reference/codes.ts";
import { flaw } from "./flaw.ts";

class WrongCodes extends ReferenceBot {
  /** Meant as "no connection", "timeout" and "too many requests". They are a rejection, a partial fill and a bad filling. */
  protected override classify(answer: Answer<TradeResult>): Verdict {
    return answer.ok && [10006, 10010, 10030].includes(answer.value.retcode) ? "retry" : super.classify(answer);
  }
}

export const wrongCodes = flaw("Retries on a list of return codes whose numbers are wrong.", WrongCodes);
