import { type Plan, seconds } from "../faults/decisions.ts";

/** How long an answer that is on its way takes to reach the bot. */
export function answerDelayMs({ slow, request }: Plan, backMs: number): number {
  if (!slow || slow.ms <= 0) return backMs;
  slow.by.fire(`answer ${seconds(slow.ms)} late`, request);
  return backMs + slow.ms;
}
