import type { EngineContext } from "../context.ts";
import { reached } from "../coverage.ts";
import type { LiveGeneration } from "../intents/intent.ts";
import { isAccepted, learn, statusOf, unitsFilledBy } from "../intents/transition.ts";
import { Inquiry } from "./inquiry.ts";
import { clearDoubt, decide, reportWorking } from "./report.ts";
import { gapInProof, keyProtects, settledAtMs } from "./resend-rules.ts";
import { send } from "./send.ts";
import { takeTurn, triesLeft } from "./turn.ts";

/** Stays with an order until it is over or certainly never was, however long that takes. */
export async function settle(context: EngineContext, live: LiveGeneration): Promise<void> {
  const { intent, generation } = live;
  const inquiry = new Inquiry(context, intent);
  // What is known so far must outlast a crash: a ticket from a reply may be the only link to the order.
  if (statusOf(generation) === "doubt" || !rests(context, live, inquiry)) {
    context.register.store(intent);
    if (generation.orders.length > 0) await context.sync(intent);
  }
  while (statusOf(generation) === "doubt") await resolveDoubt(context, live, inquiry);
  while (statusOf(generation) === "working" && !rests(context, live, inquiry)) {
    const look = await inquiry.next(
      { generations: [live] },
      `it is not known how order ${generation.orders[0]?.ticket} ended`,
    );
    if (look && statusOf(generation) === "working")
      inquiry.keepLooking("the order is accepted, and its outcome is to come");
  }
  for (let toldUnits = -1; statusOf(generation) === "working"; ) {
    context.poller.follow(live);
    if (toldUnits === unitsFilledBy(generation)) {
      await intent.wait(context.clock);
    } else {
      toldUnits = unitsFilledBy(generation);
      await reportWorking(context, intent);
    }
  }
  clearDoubt(context, intent);
}

/** A pending order rests once accepted. A market order does if its remainder is kept, or it lingers in the list. */
function rests(context: EngineContext, { generation, intent }: LiveGeneration, { latest }: Inquiry): boolean {
  const { request } = generation;
  if (request.action === "open" && request.type !== "market") return true;
  const shown = generation.orders.map(({ ticket }) => latest?.active.get(ticket)).find(Boolean);
  if (!shown) return false;
  if (shown.state === "partial" && shown.filling === "return") return true;
  const doubtMs = context.clock.monotonicMs() - (intent.doubtSinceMs ?? Infinity);
  return doubtMs >= context.settings.reconcile.escalateAfterMs;
}

/** One step: wait for news or a look, then apply whichever rule holds. */
async function resolveDoubt(context: EngineContext, live: LiveGeneration, inquiry: Inquiry): Promise<void> {
  const { intent, generation } = live;
  const provable = !isAccepted(generation) && context.matcher.traceOf(live) === undefined;
  const provableAtMs = provable ? settledAtMs(context, live) : Infinity;
  const prove = context.clock.monotonicMs() >= provableAtMs;
  const look = await inquiry.next(
    { generations: [live], prove },
    "it is not known whether the order executed",
    provableAtMs,
  );
  if (!look || statusOf(generation) !== "doubt") return;
  const { evidence } = look;
  const gap = gapInProof(context, live, look);
  if (gap === undefined) {
    learn(generation, { type: "absent" });
    decide(context, intent, "absent", { reason: "the order is proven absent", evidence });
    context.heard(live);
  } else if (look.healthy && mayReplay(context, live)) {
    decide(context, intent, "replay", { reason: "the key makes it safe to ask again", evidence });
    const stillWanted = (): boolean =>
      statusOf(generation) === "doubt" && !isAccepted(generation) && keyProtects(context, live);
    const heldBack = await takeTurn(context, intent, { replay: true, onRelease: stillWanted });
    if (!heldBack && stillWanted()) await send(context, live, stillWanted);
  } else {
    inquiry.keepLooking(gap);
  }
}

function mayReplay(context: EngineContext, live: LiveGeneration): boolean {
  const { intent, generation } = live;
  if (context.recovering || isAccepted(generation) || !keyProtects(context, live)) return false;
  if (context.promises.settleWithinMs === undefined) return triesLeft(context, intent) > 0;
  // Each replay puts off the proof of absence, and that proof is no use without an attempt in hand.
  return !generation.stuck && triesLeft(context, intent) > 1;
}

/**
 * Rule 4 takes volumes from terminal records alone. Deals can show an order to be full, but more is sent on
 * the strength of it only once its record has come. Undefined if there is nothing to wait for.
 */
export function awaitRecords(
  context: EngineContext,
  waiter: LiveGeneration["intent"],
  generations: readonly LiveGeneration[],
): Promise<void> | undefined {
  const lacking = (): LiveGeneration[] =>
    generations.filter(({ generation }) => generation.orders.some(({ end }) => !end));
  if (lacking().length === 0) return undefined;
  reached("an earlier order lacks its last record");
  return (async () => {
    const inquiry = new Inquiry(context, waiter);
    while (lacking().length > 0)
      await inquiry.next({ generations: lacking() }, "an earlier order has no terminal record");
    clearDoubt(context, waiter);
  })();
}
