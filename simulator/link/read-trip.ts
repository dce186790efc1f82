import type { Failure } from "../../engine/ports/index.ts";
import { answerDelayMs } from "./answer-delay.ts";
import type { FaultTargets } from "./fault-targets.ts";
import { outageFailure, type Read, type Served, serveRead } from "./read-desk.ts";

/** Carries a read to the venue and its answer back, with what the link's faults and outages do on the way. */
export function carryRead(
  targets: FaultTargets,
  read: Read,
  trip: { readonly outMs: number; readonly backMs: number },
  deliver: (served: Served) => void,
): void {
  const { timeline, outages, twin } = targets;
  const { plan, name } = read;
  timeline.after(trip.outMs, () => {
    const outage = outages.current();
    let failure: Failure | "silence" | undefined;
    if (plan.answer?.from === "link") {
      failure = plan.answer.failure ?? "silence";
      plan.answer.by.fire(plan.answer.detail, plan.request);
    } else if (outage) {
      failure = outageFailure(outage, name);
      if (failure) outage.by.fire(outage.detail, plan.request);
    }
    if (failure === "silence" && !twin) return;
    const usualMs = answerDelayMs(plan, trip.backMs);
    const served: Served =
      typeof failure === "object" && !twin ? { answer: { ok: false, failure } } : serveRead(targets, read, outage);
    const delayMs = twin ? Math.max(trip.backMs, twin.takeDelayMs()) : usualMs;
    timeline.after(delayMs, () => deliver(served));
  });
}
