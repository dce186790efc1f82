/** On a netting account many chains share a position, and a modify of one can undo a stop-loss that another set. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import { isDenied } from "../intents/transition.ts";
import { mayStillLand } from "../orders/amend.ts";

/** Whether an attempt has undone the position's stop, or would by landing late. */
export function threatensStop({ stops }: EngineContext, { chain, generations }: Intent): boolean {
  return [...chain.strays, ...generations].some((live) => !isDenied(live.generation) && stops.wouldUndo(live));
}

/** Whether that could yet turn out so: an attempt is in transit, or named no stop while another's is not yet known. */
export function mayThreatenStop(context: EngineContext, intent: Intent): boolean {
  const nowMs = context.clock.monotonicMs();
  return intent.generations.some((live) => {
    const { request } = live.generation;
    if (request.action !== "modify-position" || isDenied(live.generation)) return false;
    return mayStillLand(context, live, nowMs) || (!request.sl && hasRival(context, intent));
  });
}

/** Whether another chain's order or modify may have given the position a stop unseen. */
function hasRival({ register, poller, stops }: EngineContext, { chain, record: { symbol, side } }: Intent): boolean {
  const isRival = ({ intent, generation: { request, orders } }: LiveGeneration): boolean =>
    intent.chain !== chain &&
    intent.record.symbol === symbol &&
    intent.record.side === side &&
    Boolean(("sl" in request && request.sl) || orders.some(({ ticket }) => stops.get(ticket, side)));
  return [...poller.followed].some(isRival) || [...register.live].some(({ generations }) => generations.some(isRival));
}

export async function isShared({ reader }: EngineContext): Promise<boolean> {
  return (await reader.accountMode()) !== "hedging";
}
