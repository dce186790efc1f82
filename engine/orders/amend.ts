/** Sending cancels and modifies. They name a ticket and absolute values, so a repeat adds no volume. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import { isAccepted, placesOrder, statusOf } from "../intents/transition.ts";
import { METAAPI_CODE, RETCODE } from "../ports/index.ts";
import { keyProtects, settledAtMs } from "./resend-rules.ts";
import { type Draft, send, sendNew } from "./send.ts";
import { lastCodeOf, takeTurn } from "./turn.ts";

/** Sends it, as a replay where a key can keep an attempt in doubt from executing a second time. */
export async function amend(
  context: EngineContext,
  intent: Intent,
  draft: Draft,
  { stillWanted, mayReplay = true }: { readonly stillWanted: () => boolean; readonly mayReplay?: boolean },
): Promise<Ending | undefined> {
  const heldBack = await takeTurn(context, intent, { replay: intent.generations.length > 0 });
  if (heldBack || !stillWanted()) return heldBack;
  const last = intent.generations.at(-1);
  const replayable =
    mayReplay &&
    last !== undefined &&
    statusOf(last.generation) === "doubt" &&
    !last.generation.stuck &&
    keyProtects(context, last) &&
    JSON.stringify(last.generation.request) === JSON.stringify(draft.request);
  return replayable ? send(context, last, stillWanted) : sendNew(context, intent, draft, stillWanted);
}

/** Whether the broker refused as it does for an order that has ended. */
export function saysEnded(generation: Generation): boolean {
  const code = lastCodeOf(generation);
  return code === RETCODE.INVALID || code === RETCODE.INVALID_ORDER || code === METAAPI_CODE.ERR_TRADE_ORDER_NOT_FOUND;
}

/** Whether it refused because the position is gone. */
export function saysClosed(generation: Generation): boolean {
  const code = lastCodeOf(generation);
  return (
    statusOf(generation) === "void" &&
    (code === RETCODE.POSITION_CLOSED || code === METAAPI_CODE.ERR_TRADE_POSITION_NOT_FOUND)
  );
}

/** Whether a cancel or modify may have been executed, or may still be. */
export function isInDoubt({ generation }: LiveGeneration): boolean {
  return !placesOrder(generation) && statusOf(generation) === "doubt";
}

/** Whether it could still reach the broker after this moment. */
export function mayStillLand(context: EngineContext, live: LiveGeneration, atMs: number): boolean {
  return isInDoubt(live) && atMs < settledAtMs(context, live);
}

export function wasAccepted(generations: readonly LiveGeneration[]): boolean {
  return generations.some(({ generation }) => isAccepted(generation));
}
