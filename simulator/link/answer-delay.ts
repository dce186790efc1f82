import { type Plan, seconds } from "../faults/plan.ts";
import type { FaultTargets } from "./fault-targets.ts";

/**
 * How long an answer takes from now to reach the bot; undefined if it never does. A truthful run turns silence
 * and slowness into an answer just before the client would have given up, so that the bot's timing is kept.
 */
export function answerDelayMs(
  { timeline, truthful }: FaultTargets,
  plan: Plan,
  trip: { readonly sentAt: number; readonly backMs: number; readonly isSilent: boolean },
): number | undefined {
  const { slow, request } = plan;
  let delayMs = trip.backMs;
  if (slow && slow.ms > 0 && !trip.isSilent) {
    slow.by.fire(`answer ${seconds(slow.ms)} late`, request);
    delayMs += slow.ms;
  }
  if (!truthful) return trip.isSilent ? undefined : delayMs;
  if (truthful.clientTimeoutMs === undefined) return delayMs;
  const patienceMs = trip.sentAt + truthful.clientTimeoutMs - 1 - timeline.now();
  return trip.isSilent ? patienceMs : Math.min(delayMs, patienceMs);
}
