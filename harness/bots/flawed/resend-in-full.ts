import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class ResendInFull extends ReferenceBot {
  /** What filled the first time stays filled. */
  protected override remainder(wanted: number): number {
    return wanted;
  }
}

export const resendInFull = flaw("Follows a partial fill with the whole volume again.", ResendInFull);
