import type { Claim } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class NoStopFallback extends ReferenceBot {
  /** True of the request, but the position stays open with no stop, and nobody is called to it. */
  protected override stopRefused(): Claim {
    return { status: "rejected" };
  }
}

export const noStopFallback = flaw("Treats a refused stop like any other refusal.", NoStopFallback, ["modify"]);
