import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class ReplaceInFull extends ReferenceBot {
  /** The old order can fill at any time up to the moment that the cancel arrives. */
  protected override replacementVolume(total: number): number {
    return total;
  }
}

export const replaceInFull = flaw("Replaces an order without subtracting what it had filled.", ReplaceInFull, [
  "pending",
  "replace",
]);
