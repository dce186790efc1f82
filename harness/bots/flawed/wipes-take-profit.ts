import type { TradeRequest } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import type { Verdict } from "../reference/codes.ts";
import type { Job } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class WipesTakeProfit extends ReferenceBot {
  /** MT5 sets both stops at once, and removes one that the request leaves out. */
  protected override insist(job: Job, request: TradeRequest): Promise<Verdict> {
    return super.insist(job, request.action === "modify-position" ? { ...request, tp: job.signal.tp } : request);
  }
}

export const wipesTakeProfit = flaw("Moves a stop-loss without sending the take-profit along.", WipesTakeProfit, [
  "stops",
  "modify",
]);
