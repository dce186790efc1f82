/** Sending cancels and modifies. They name a ticket and absolute values, so a repeat adds no volume. */
import type { EngineContext } from "../context.ts";
import type { Chain, Intent, LiveLeg } from "../intents/intent.ts";
import type { Ending, Leg } from "../intents/record.ts";
import { isAccepted, legStatus, placesOrder } from "../intents/transition.ts";
import { RETCODE, type TradeRequest } from "../ports/index.ts";
import { keyProtects, settledAtMs } from "./resend-rules.ts";
import { send, sendNew } from "./send.ts";
import { takeTurn } from "./turn.ts";

/** Sends it, as a replay where a key can keep an attempt in doubt from executing a second time. */
export async function amend(
  context: EngineContext,
  intent: Intent,
  request: TradeRequest,
  stillWanted: () => boolean,
): Promise<Ending | undefined> {
  const heldBack = await takeTurn(context, intent, { replay: intent.legs.length > 0 });
  if (heldBack || !stillWanted()) return heldBack;
  const last = intent.legs.at(-1);
  const replayable =
    last !== undefined &&
    legStatus(last.leg) === "doubt" &&
    !last.leg.stuck &&
    keyProtects(context, last) &&
    JSON.stringify(last.leg.request) === JSON.stringify(request);
  return replayable ? send(context, last, stillWanted) : sendNew(context, intent, request, stillWanted);
}

/** Whether the broker refused as it does for an order that has ended. */
export function saysEnded(leg: Leg): boolean {
  const code = leg.attempts.at(-1)?.code;
  return code === RETCODE.INVALID || code === RETCODE.INVALID_ORDER;
}

/** Whether a cancel or modify may have been executed, or may still be. */
export function isInDoubt({ leg }: LiveLeg): boolean {
  return !placesOrder(leg) && legStatus(leg) === "doubt";
}

/** Whether it could still reach the broker after this moment. */
export function mayStillLand(context: EngineContext, live: LiveLeg, atMs: number): boolean {
  return isInDoubt(live) && atMs < settledAtMs(context, live);
}

export function wasAccepted(legs: readonly LiveLeg[]): boolean {
  return legs.some(({ leg }) => isAccepted(leg));
}

/** Whether a modify before that place in the chain may still be on its way to the broker. */
export function strayMayLand(context: EngineContext, chain: Chain, place: number): boolean {
  const nowMs = context.clock.monotonicMs();
  for (const live of chain.strays) {
    if (!mayStillLand(context, live, nowMs)) chain.strays.delete(live);
    else if (live.intent.place < place) return true;
  }
  return false;
}
