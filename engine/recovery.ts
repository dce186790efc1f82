import type { Desk } from "./desk.ts";
import type { Intent, LiveLeg } from "./intents/intent.ts";
import { type IntentRecord, isWatched } from "./intents/record.ts";
import { INTENT_PREFIX } from "./intents/register.ts";
import { attemptsOf, resultOf } from "./intents/result.ts";
import { isUnsettled } from "./intents/transition.ts";
import { deliver, tell } from "./orders/report.ts";
import { guardModify, run } from "./orders/run.ts";
import { enlist } from "./policy/guards/one-position.ts";
import { priorityRank } from "./policy/throttle/queue.ts";
import { sleep } from "./ports/index.ts";
import { BASELINE_KEY, type Baseline, type BookedDeal, DEAL_PREFIX } from "./reconcile/book.ts";
import { DEALS_MARK_KEY, type Look } from "./reconcile/reconciler.ts";

/** Rebuilds the desk from the journal and resumes every intent. None sends until the broker has been read. */
export function recover(desk: Desk, stored: ReadonlyMap<string, unknown>): void {
  const intents: Intent[] = [];
  for (const [key, value] of stored) {
    if (key.startsWith(INTENT_PREFIX)) intents.push(restore(desk, value as IntentRecord));
    else if (key.startsWith(DEAL_PREFIX))
      desk.book.restoreDeal(Number(key.slice(DEAL_PREFIX.length)), value as BookedDeal);
    else if (key === BASELINE_KEY) desk.book.restoreBaseline(value as Baseline);
    else if (key === DEALS_MARK_KEY) desk.reconciler.dealsReadToMs = value as number;
  }
  if (intents.length === 0) return;
  desk.recovering = true;
  void reconcileFirst(desk);
  // Listeners may use the engine, so they hear nothing until `start` has returned it.
  desk.clock.after(0, () => {
    for (const intent of intents) resume(desk, intent);
  });
}

function restore(desk: Desk, record: IntentRecord): Intent {
  const intent = desk.register.add(record);
  for (const leg of record.legs) {
    for (const attempt of leg.attempts) if (attempt.outcome === "sent") attempt.outcome = "unknown";
    const live: LiveLeg = { intent, leg, generation: intent.legs.length + 1, lastSentAtMs: desk.clock.monotonicMs() };
    intent.legs.push(live);
    desk.matcher.track(live);
    desk.index(live);
  }
  intent.backedOffAt = attemptsOf(record);
  intent.judged = Boolean(record.ending || record.owesNews);
  if (record.ending && !record.owesNews) intent.told = resultOf(record);
  if (record.escalation) desk.holds.update(intent);
  enlist(desk, intent);
  return intent;
}

function resume(desk: Desk, intent: Intent): void {
  const { ending, escalation } = intent.record;
  // Its deals may be too recent for the first look to show.
  if (ending && intent.record.resolvedUnits === undefined) for (const live of intent.legs) desk.poller.follow(live);
  if (ending) deliver(desk, intent);
  else if (escalation) tell(desk, intent);
  if (!ending) void run(desk, intent);
  else if (isWatched(intent.record)) void guardModify(desk, intent);
}

async function reconcileFirst(desk: Desk): Promise<void> {
  const { firstDelayMs, maxDelayMs, escalateAfterMs } = desk.settings.reconcile;
  let look: Look | undefined;
  const overdue = desk.clock.after(escalateAfterMs, () => {
    const reason = `${escalateAfterMs} ms after the restart the broker cannot be read, and nothing is sent until it can`;
    desk.emit(undefined, { type: "alert", alert: "recovery" }, reason, look?.evidence);
  });
  for (let delayMs = firstDelayMs; ; delayMs = Math.min(2 * delayMs, maxDelayMs)) {
    look = await reconcileAll(desk);
    if (look.answered) break;
    await sleep(desk.clock, delayMs);
  }
  overdue.cancel();
  desk.recovering = false;
  // The bucket has refilled meanwhile, and its tokens go to whoever asks first.
  const rankOf = ({ record }: Intent): number => priorityRank(record.request.priority ?? 0);
  for (const intent of [...desk.register.live].sort((a, b) => rankOf(b) - rankOf(a))) intent.wake();
}

/** The stream does not repeat what it missed, and a look that failed during the break may work now. */
export function reconnect(desk: Desk): void {
  desk.reconnectedAtMs = desk.clock.monotonicMs();
  void reconcileAll(desk);
  for (const intent of desk.register.live) if (intent.doubtSinceMs !== undefined) intent.wake();
}

/** One look for every open order, and for every deal that may not be booked. */
export function reconcileAll({ register, reconciler }: Desk): Promise<Look> {
  const legs = [...register.live].flatMap((intent) => intent.legs.filter(({ leg }) => isUnsettled(leg)));
  return reconciler.look({ legs, everything: true });
}
