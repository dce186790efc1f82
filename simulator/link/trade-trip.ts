import type { Answer, TradeResult } from "../../engine/ports/index.ts";
import type { LinkAnswer } from "../faults/decisions.ts";
import type { TradePlan } from "../faults/plan.ts";
import type { FaultSchedule } from "../faults/schedule.ts";
import { answerDelayMs } from "./answer-delay.ts";
import { resultOf } from "./dealing.ts";
import { withOutcome } from "./keys.ts";
import type { Respond, TradeDesk } from "./trade-desk.ts";

function madeUp({ failure, retcode }: LinkAnswer): Answer<TradeResult> | undefined {
  if (retcode !== undefined) return { ok: true, value: resultOf(retcode) };
  return failure && { ok: false, failure };
}

/** Carries a trade to the venue and its answer back, with what the link's faults do on the way. */
export function carryTrade(
  plan: TradePlan,
  route: { readonly desk: TradeDesk; readonly faults: FaultSchedule; readonly outMs: number },
  deliver: (answer: Answer<TradeResult>) => void,
): void {
  const { targets, request, backMs } = plan;
  const { timeline } = targets;
  const link = plan.answer?.from === "link" ? plan.answer : undefined;
  if (link && !link.executes) link.by.fire(link.detail, request);
  if (plan.events) targets.stream.follow(plan);

  const respond: Respond = (given, newsDueAt) => {
    const answer = link?.executes ? madeUp(link) : given;
    if (link?.executes && (given || answer)) link.by.fire(link.detail, request);
    if (!answer) return;
    let delayMs = Math.max(answerDelayMs(plan, backMs), (plan.answerNotBeforeAt ?? 0) - timeline.now());
    if (plan.trail && newsDueAt !== undefined) {
      plan.trail.by.fire("its events arrive before its reply", request);
      delayMs = Math.max(delayMs, newsDueAt + Math.max(1, plan.trail.ms) - timeline.now());
    }
    const isKeyed = answer.ok && targets.venue.idempotency === "keyed";
    timeline.after(delayMs, () => deliver(isKeyed ? { ok: true, value: withOutcome(answer.value) } : answer));
  };

  timeline.after(route.outMs, () => {
    if (plan.onArrival) for (const episode of plan.onArrival) route.faults.begin(episode, targets);
    if (link && !link.executes) respond(madeUp(link));
    else route.desk.take(plan, respond);
    if (plan.onceTaken) for (const episode of plan.onceTaken) route.faults.begin(episode, targets);
  });
}
