import type { EngineContext } from "../context.ts";
import type { LiveLeg } from "../intents/intent.ts";
import { isAccepted, learn, legFilledUnits, legStatus } from "../intents/transition.ts";
import { Inquiry } from "./inquiry.ts";
import { clearDoubt, decide, reportWorking } from "./report.ts";
import { gapInProof, keyProtects, settledAtMs } from "./resend-rules.ts";
import { send } from "./send.ts";
import { takeTurn, triesLeft } from "./turn.ts";

/** Stays with an order until it is over or certainly never was, however long that takes. */
export async function settle(context: EngineContext, live: LiveLeg): Promise<void> {
  const { intent, leg } = live;
  const inquiry = new Inquiry(context, intent);
  // What is known so far must outlast a crash: a ticket from a reply may be the only link to the order.
  if (legStatus(leg) === "doubt" || !rests(context, live, inquiry)) {
    context.register.store(intent);
    if (leg.orders.length > 0) await context.sync(intent);
  }
  while (legStatus(leg) === "doubt") await resolveDoubt(context, live, inquiry);
  while (legStatus(leg) === "working" && !rests(context, live, inquiry)) {
    const look = await inquiry.next({ legs: [live] }, `it is not known how order ${leg.orders[0]?.ticket} ended`);
    if (look && legStatus(leg) === "working") inquiry.keepLooking("the order is accepted, and its outcome is to come");
  }
  for (let toldUnits = -1; legStatus(leg) === "working"; ) {
    context.poller.follow(live);
    if (toldUnits === legFilledUnits(leg)) {
      await intent.wait(context.clock);
    } else {
      toldUnits = legFilledUnits(leg);
      await reportWorking(context, intent);
    }
  }
  clearDoubt(context, intent);
}

/** A pending order rests once accepted. A market order does if its remainder is kept, or it lingers in the list. */
function rests(context: EngineContext, { leg, intent }: LiveLeg, { latest }: Inquiry): boolean {
  const { request } = leg;
  if (request.action === "open" && request.type !== "market") return true;
  const shown = leg.orders.map(({ ticket }) => latest?.active.get(ticket)).find(Boolean);
  if (!shown) return false;
  if (shown.state === "partial" && shown.filling === "return") return true;
  const doubtMs = context.clock.monotonicMs() - (intent.doubtSinceMs ?? Infinity);
  return doubtMs >= context.settings.reconcile.escalateAfterMs;
}

/** One step: wait for news or a look, then apply whichever rule holds. */
async function resolveDoubt(context: EngineContext, live: LiveLeg, inquiry: Inquiry): Promise<void> {
  const { intent, leg } = live;
  const provable = !isAccepted(leg) && context.matcher.traceOf(live) === undefined;
  const provableAtMs = provable ? settledAtMs(context, live) : Infinity;
  const prove = context.clock.monotonicMs() >= provableAtMs;
  const look = await inquiry.next({ legs: [live], prove }, "it is not known whether the order executed", provableAtMs);
  if (!look || legStatus(leg) !== "doubt") return;
  const { evidence } = look;
  const gap = gapInProof(context, live, look);
  if (gap === undefined) {
    learn(leg, { type: "absent" });
    decide(context, intent, "absent", { reason: "the order is proven absent", evidence });
    context.heard(live);
  } else if (look.healthy && mayReplay(context, live)) {
    decide(context, intent, "replay", { reason: "the key makes it safe to ask again", evidence });
    const stillWanted = (): boolean => legStatus(leg) === "doubt" && !isAccepted(leg) && keyProtects(context, live);
    const heldBack = await takeTurn(context, intent, { replay: true, onRelease: stillWanted });
    if (!heldBack && stillWanted()) await send(context, live, stillWanted);
  } else {
    inquiry.keepLooking(gap);
  }
}

function mayReplay(context: EngineContext, live: LiveLeg): boolean {
  const { intent, leg } = live;
  if (context.recovering || isAccepted(leg) || !keyProtects(context, live)) return false;
  if (context.promises.settleWithinMs === undefined) return triesLeft(context, intent) > 0;
  // Each replay puts off the proof of absence, and that proof is no use without an attempt in hand.
  return !leg.stuck && triesLeft(context, intent) > 1;
}

/**
 * Rule 4 takes volumes from terminal records alone. Deals can show an order to be full, but more is sent on
 * the strength of it only once its record has come. Undefined if there is nothing to wait for.
 */
export function awaitRecords(
  context: EngineContext,
  waiter: LiveLeg["intent"],
  legs: readonly LiveLeg[],
): Promise<void> | undefined {
  const lacking = (): LiveLeg[] => legs.filter(({ leg }) => leg.orders.some(({ end }) => !end));
  if (lacking().length === 0) return undefined;
  return (async () => {
    const inquiry = new Inquiry(context, waiter);
    while (lacking().length > 0) await inquiry.next({ legs: lacking() }, "an earlier order has no terminal record");
    clearDoubt(context, waiter);
  })();
}
