import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class BlindRetry extends ReferenceBot {
  /** No answer is not a no: the order may have filled and only its reply been lost. */
  protected override async investigate(): Promise<"absent"> {
    return "absent";
  }
}

export const blindRetry = flaw("Sends the order again whenever it gets no clear answer.", BlindRetry);
