/**
 * A twin is a run with its faults replaced by a plain delay. An order does at the broker what it did, whole; the bot
 * hears the truth, late; nothing crashes or goes down. Faults of the market are the truth, and stay.
 */
import { RETCODE } from "../../engine/ports/index.ts";
import { certaintyOfCode } from "../certainty.ts";
import type { ArmedFault } from "./armed-fault.ts";
import type { BrokerAnswer, TradeDecisions } from "./decisions.ts";
import type { FaultDescription } from "./fault.ts";

function refusal(by: ArmedFault, retcode: number = RETCODE.REJECT): BrokerAnswer {
  return { from: "broker", by, executes: false, retcode, detail: "refused, in place of the fault" };
}

export function isReplacedInTwin({ kind }: { readonly kind?: FaultDescription }): boolean {
  return kind?.family !== "market" && kind?.family !== "identity";
}

export class Twin {
  hasSpared = false;
  private isDelayOwed = false;

  constructor(private readonly delayMs: number) {}

  /** A fault would have struck now, so the bot's present call, or else its next, is answered late. */
  spare(): void {
    this.isDelayOwed = this.hasSpared = true;
  }

  takeDelayMs(): number {
    const delayMs = this.isDelayOwed ? this.delayMs : 0;
    this.isDelayOwed = false;
    return delayMs;
  }

  /** Takes out of a plan all that would hide its outcome. */
  rewrite(plan: TradeDecisions): void {
    const { answer, handling, deferral } = plan;
    // Other episodes, such as a deploy, start as the order arrives and let it through.
    const outage = plan.onArrival?.find(({ kind }) => kind.family === "link");
    if (answer?.executes) plan.answer = undefined;
    else if (answer && certaintyOfCode(answer.retcode ?? 0) !== "no") plan.answer = refusal(answer.by);
    else if (!answer && outage) plan.answer = refusal(outage);
    if (deferral) plan.late ??= deferral;
    if (deferral && handling?.defer?.rejectWith) plan.answer ??= refusal(deferral.by, handling.defer.rejectWith);
    plan.onArrival = plan.onArrival?.filter((episode) => !isReplacedInTwin(episode));
    plan.handling = plan.slow = plan.trail = plan.events = plan.onceTaken = undefined;
    plan.answerNotBeforeAt = plan.sentAt + this.takeDelayMs();
  }
}
