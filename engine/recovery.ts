import type { EngineContext } from "./context.ts";
import type { Intent, LiveGeneration } from "./intents/intent.ts";
import type { IntentRecord } from "./intents/record.ts";
import { INTENT_PREFIX } from "./intents/register.ts";
import { attemptsOf, resultOf } from "./intents/result.ts";
import { isUnsettled } from "./intents/transition.ts";
import { deliver, tell } from "./orders/report.ts";
import { run } from "./orders/run.ts";
import { enlist } from "./policy/guards/one-position.ts";
import { DoublingDelay } from "./policy/retry/doubling.ts";
import { priorityRank } from "./policy/throttle/queue.ts";
import { sleep } from "./ports/index.ts";
import type { Controller } from "./protection/controller.ts";
import { CONTROLLER_PREFIX } from "./protection/controllers.ts";
import { BASELINE_KEY, type Baseline, type BookedDeal, DEAL_PREFIX } from "./reconcile/fill-store.ts";
import { type BrokerSnapshot, DEALS_MARK_KEY } from "./reconcile/reconciler.ts";

/** Rebuilds the context from the journal and resumes every intent. None sends until the broker has been read. */
export function recover(context: EngineContext, stored: ReadonlyMap<string, unknown>): void {
  const intents: Intent[] = [];
  for (const [key, value] of stored) {
    if (key.startsWith(INTENT_PREFIX)) intents.push(restore(context, value as IntentRecord));
    else if (key.startsWith(DEAL_PREFIX))
      context.fillStore.restoreDeal(Number(key.slice(DEAL_PREFIX.length)), value as BookedDeal);
    else if (key.startsWith(CONTROLLER_PREFIX)) context.controllers.restore(value as Controller);
    else if (key === BASELINE_KEY) context.fillStore.restoreBaseline(value as Baseline);
    else if (key === DEALS_MARK_KEY) context.reconciler.dealsReadToMs = value as number;
  }
  context.controllers.resume();
  if (intents.length === 0) return;
  context.recovering = true;
  void reconcileFirst(context);
  // Listeners may use the engine, so they hear nothing until `start` has returned it.
  context.clock.after(0, () => {
    for (const intent of intents) resume(context, intent);
  });
}

function restore(context: EngineContext, record: IntentRecord): Intent {
  const intent = context.register.add(record);
  context.controllers.startAfter(record.version);
  for (const generation of record.generations) {
    for (const attempt of generation.attempts) if (attempt.outcome === "sent") attempt.outcome = "unknown";
    const live: LiveGeneration = {
      intent,
      generation,
      ordinal: intent.generations.length + 1,
      lastSentAtMs: context.clock.monotonicMs(),
    };
    intent.generations.push(live);
    context.matcher.track(live);
  }
  intent.backedOffAt = attemptsOf(record);
  intent.judged = Boolean(record.ending || record.owesNews);
  if (record.ending && !record.owesNews) intent.told = resultOf(record);
  if (record.escalation) context.holds.update(intent);
  enlist(context, intent);
  return intent;
}

function resume(context: EngineContext, intent: Intent): void {
  const { ending, escalation } = intent.record;
  // Its deals may be too recent for the first look to show.
  if (ending && intent.record.resolvedUnits === undefined)
    for (const live of intent.generations) context.poller.follow(live);
  if (ending) deliver(context, intent);
  else if (escalation) tell(context, intent);
  if (!ending) void run(context, intent);
}

async function reconcileFirst(context: EngineContext): Promise<void> {
  const { escalateAfterMs } = context.settings.reconcile;
  let look: BrokerSnapshot | undefined;
  const overdue = context.clock.after(escalateAfterMs, () => {
    const reason = `${escalateAfterMs} ms after the restart the broker cannot be read, and nothing is sent until it can`;
    context.emit(undefined, { type: "alert", alert: "recovery" }, reason, look?.evidence);
  });
  for (const delay = new DoublingDelay(context.settings.reconcile); ; ) {
    look = await reconcileAll(context);
    if (look.answered) break;
    await sleep(context.clock, delay.take());
  }
  overdue.cancel();
  context.recovering = false;
  // The bucket has refilled meanwhile, and its tokens go to whoever asks first.
  const rankOf = ({ record }: Intent): number => priorityRank(record.request.priority ?? 0);
  for (const intent of [...context.register.live].sort((a, b) => rankOf(b) - rankOf(a))) intent.wake();
}

/** The stream does not repeat what it missed, and a look that failed during the break may work now. */
export function reconnect(context: EngineContext): void {
  context.reconnectedAtMs = context.clock.monotonicMs();
  void reconcileAll(context);
  for (const intent of context.register.live) if (intent.doubtSinceMs !== undefined) intent.wake();
}

/** One look for every open order, and for every deal that may not be booked. */
export function reconcileAll({ register, reconciler }: EngineContext): Promise<BrokerSnapshot> {
  const generations = [...register.live].flatMap((intent) =>
    intent.generations.filter(({ generation }) => isUnsettled(generation)),
  );
  return reconciler.look({ generations, everything: true });
}
