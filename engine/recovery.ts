import type { EngineContext } from "./context.ts";
import { reached } from "./coverage.ts";
import type { Intent, LiveGeneration } from "./intents/intent.ts";
import type { IntentRecord } from "./intents/record.ts";
import { INTENT_PREFIX } from "./intents/register.ts";
import { attemptsOf, resultOf } from "./intents/result.ts";
import { isUnsettled } from "./intents/transition.ts";
import { damaged } from "./journal-error.ts";
import { UNTRADED_ACCOUNT } from "./options.ts";
import { adoptOrphans } from "./orders/adopt.ts";
import { deliver, tell } from "./orders/report.ts";
import { run } from "./orders/run.ts";
import type { LoadedJournal } from "./owner.ts";
import { enlist } from "./policy/guards/one-position.ts";
import { DoublingDelay } from "./policy/retry/doubling.ts";
import { priorityRank } from "./policy/throttle/queue.ts";
import { sleep } from "./ports/index.ts";
import type { Controller } from "./protection/controller.ts";
import { CONTROLLER_PREFIX } from "./protection/controllers.ts";
import { BASELINE_KEY, type Baseline, type BookedDeal, DEAL_PREFIX } from "./reconcile/fill-store.ts";
import { DOUBT_KEY, FORGOTTEN_KEY, ORPHAN_PREFIX, type Orphan } from "./reconcile/orphans.ts";
import { type BrokerSnapshot, DEALS_MARK_KEY } from "./reconcile/reconciler.ts";

/** Rebuilds the context from the journal and resumes every intent. None sends until the broker has been read. */
export function recover(context: EngineContext, { stored, isNew }: LoadedJournal): void {
  for (const [key, value] of stored) {
    try {
      restoreEntry(context, key, value);
    } catch (cause) {
      throw damaged(
        "The journal",
        `its entry ${JSON.stringify(key)} cannot be read (${(cause as Error).message})`,
        cause,
      );
    }
  }
  const intents = [...context.register.all()];
  context.controllers.resume();
  if (context.options[UNTRADED_ACCOUNT]) return;
  context.recovering = true;
  if (isNew) context.orphans.expectMore(true);
  void reconcileFirst(context);
  // Listeners may use the engine, so they hear nothing until `start` has returned it.
  context.clock.after(0, () => {
    for (const intent of intents) resume(context, intent);
  });
}

function restoreEntry(context: EngineContext, key: string, value: unknown): void {
  const { fillStore, orphans } = context;
  if (key.startsWith(INTENT_PREFIX)) restore(context, value as IntentRecord);
  else if (key.startsWith(DEAL_PREFIX))
    fillStore.restoreDeal(Number(key.slice(DEAL_PREFIX.length)), value as BookedDeal);
  else if (key.startsWith(CONTROLLER_PREFIX)) context.controllers.restore(value as Controller);
  else if (key.startsWith(ORPHAN_PREFIX)) orphans.restore(value as Orphan);
  else if (key === BASELINE_KEY) fillStore.restoreBaseline(value as Baseline);
  else if (key === DEALS_MARK_KEY) context.reconciler.dealsReadToMs = value as number;
  else if (key === FORGOTTEN_KEY) orphans.forgottenTicket = value as number;
  else if (key === DOUBT_KEY) orphans.mayBeMore = true;
}

function restore(context: EngineContext, record: IntentRecord): void {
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
}

function resume(context: EngineContext, intent: Intent): void {
  const { ending, escalation } = intent.record;
  // Its deals may be too recent for the first look to show.
  if (ending && intent.record.resolvedUnits === undefined)
    for (const live of intent.generations) context.poller.follow(live);
  if (!ending && intent.unsettled) reached("an unsettled order is resumed");
  if (ending) deliver(context, intent);
  else if (escalation) tell(context, intent);
  if (!ending) void run(context, intent);
}

async function reconcileFirst(context: EngineContext): Promise<void> {
  const { clock, promises, settings, register, orphans } = context;
  const startMs = clock.monotonicMs();
  await readBroker(context);
  // A lost order may still be on its way. With no promise no wait is sure, so a first start is spared a guess.
  const waitMs = promises.settleWithinMs ?? (orphans.isEmpty ? 0 : settings.requestTimeoutMs);
  if (orphans.mayBeMore && waitMs > 0) {
    reached("recovery waits for lost orders");
    await sleep(clock, Math.max(0, startMs + waitMs - clock.monotonicMs()));
    await readBroker(context);
  }
  orphans.expectMore(false);
  for (const intent of register.all()) adoptOrphans(context, intent);
  context.recovering = false;
  // The bucket has refilled meanwhile, and its tokens go to whoever asks first.
  const rankOf = ({ record }: Intent): number => priorityRank(record.request.priority ?? 0);
  for (const intent of [...context.register.live].sort((a, b) => rankOf(b) - rankOf(a))) intent.wake();
}

async function readBroker(context: EngineContext): Promise<void> {
  const { escalateAfterMs } = context.settings.reconcile;
  let look: BrokerSnapshot | undefined;
  const overdue = context.clock.after(escalateAfterMs, () => {
    const reason = `for ${escalateAfterMs} ms since the start the broker cannot be read, and nothing is sent until it can`;
    context.emit(undefined, { type: "alert", alert: "recovery" }, reason, look?.evidence);
  });
  for (const delay = new DoublingDelay(context.settings.reconcile); ; ) {
    look = await reconcileAll(context, { audit: true });
    if (look.answered) break;
    await sleep(context.clock, delay.take());
  }
  overdue.cancel();
}

/** The stream does not repeat what it missed, and a look that failed during the break may work now. */
export function reconnect(context: EngineContext): void {
  reached("the stream is back");
  context.reconnectedAtMs = context.clock.monotonicMs();
  void reconcileAll(context);
  for (const intent of context.register.live) if (intent.doubtSinceMs !== undefined) intent.wake();
}

/** One look for every open order, and for every deal that may not be booked. */
export function reconcileAll({ register, reconciler }: EngineContext, { audit = false } = {}): Promise<BrokerSnapshot> {
  const generations = [...register.live].flatMap((intent) =>
    intent.generations.filter(({ generation }) => isUnsettled(generation)),
  );
  return reconciler.look({ generations, everything: true, audit });
}
