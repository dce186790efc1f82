import type { TradeRequest } from "../../../engine/ports/index.ts";
import type { Claim, Signal } from "../../../simulator/signal.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { hasEnded, type Job } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class StopSentOnce extends ReferenceBot {
  /** If that request is lost or refused, the position stays open with no stop and nobody knows. */
  protected override async open(job: Job, wanted: number): Promise<Claim> {
    const { sl, tp } = job.signal;
    const claim = await super.open(job, wanted);
    for (const send of sl === undefined ? [] : job.sends.filter(({ result }) => result?.filled)) {
      const { positionId } = await this.record(send, hasEnded);
      await this.insist(job, { action: "modify-position", position: positionId, sl, tp }, 1);
    }
    return claim;
  }

  protected override openRequest(signal: Signal, volume: number): Promise<TradeRequest> {
    return super.openRequest({ ...signal, sl: undefined }, volume);
  }
}

export const stopSentOnce = flaw("Sets the stop in a second request, and does not look at the answer.", StopSentOnce, [
  "stops",
]);
