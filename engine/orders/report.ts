/** How a flow tells its caller, the breaker and the journal where an intent stands. */

import type { EngineContext } from "../context.ts";
import type { Decision } from "../events.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending, IntentRecord } from "../intents/record.ts";
import { attemptsOf, type IntentResult, resultOf } from "../intents/result.ts";
import { filledUnitsOf, isDenied, stateOf } from "../intents/transition.ts";
import type { BreakerVerdict } from "../policy/breaker/breaker.ts";

export function decide(
  context: EngineContext,
  intent: Intent,
  decision: Decision,
  why: { readonly reason: string; readonly evidence?: readonly string[]; readonly delayMs?: number },
): void {
  const attempt = attemptsOf(intent.record);
  context.emit(intent, { type: "decision", decision, attempt, delayMs: why.delayMs }, why.reason, why.evidence);
}

/** Where an intent stands, as far as a restart could not change it. */
export function standingOf({ record, unrecorded }: Intent): IntentResult {
  const result = resultOf(record);
  if (!unrecorded) return result;
  const reason = "the journal cannot record how it ended, so a restart could still send it";
  return { ...result, outcome: "unknown", state: "unknown", final: false, reason };
}

/** Tells the caller, unless that would say nothing new. */
export function tell(context: EngineContext, intent: Intent): void {
  const result = standingOf(intent);
  const { told, first } = intent;
  if (told?.outcome === result.outcome && told.filled === result.filled && told.escalation === result.escalation)
    return;
  intent.told = result;
  intent.first = undefined;
  context.emit(intent, { type: "result", result, first: first !== undefined }, result.reason ?? result.outcome);
  first?.resolve(result);
}

/** Reports an order that rests at the broker. Its ticket is made durable first: its tag may be gone. */
export async function reportWorking(context: EngineContext, intent: Intent): Promise<void> {
  clearDoubt(context, intent);
  judge(context, intent, "success");
  intent.record.owesNews = true;
  context.register.store(intent);
  await context.sync(intent);
  if (intent.unsettled && !intent.record.ending) tell(context, intent);
  for (const other of intent.chain.live) if (other !== intent) other.wake();
}

export function escalate(
  context: EngineContext,
  intent: Intent,
  escalation: NonNullable<IntentRecord["escalation"]>,
  reason: string,
  evidence?: readonly string[],
): void {
  const { record } = intent;
  if (record.ending && escalation !== "mismatch") return;
  if (record.escalation === escalation || record.escalation === "mismatch") return;
  record.escalation = escalation;
  context.holds.update(intent);
  context.emit(intent, { type: "alert", alert: escalation }, reason, evidence);
  if (escalation === "unprotected") return;
  if (record.generations.length > 0) {
    judge(context, intent, "failure");
  } else {
    // A probe that waits behind another intent would keep the breaker half-open for every symbol.
    context.breaker.record(intent.permit, "neutral");
    intent.permit = undefined;
  }
  record.owesNews = !record.ending;
  context.register.store(intent);
  void context.sync(intent).then(() => {
    if (record.escalation === escalation) tell(context, intent);
    intent.chain.wake();
  });
}

/** The outcome is known again, so new risk may go. A mismatch stays until a person resolves it. */
export function clearDoubt(context: EngineContext, intent: Intent): void {
  intent.doubtSinceMs = undefined;
  if (intent.record.escalation !== "unresolved") return;
  intent.record.escalation = undefined;
  context.holds.update(intent);
}

/** Ends an intent. The ending is durable before anyone hears of it, or a restart could send what was "not sent". */
export async function finish(context: EngineContext, intent: Intent, ending: Ending): Promise<void> {
  const { record, chain } = intent;
  record.ending = ending;
  record.endWallMs = context.clock.wallMs();
  clearDoubt(context, intent);
  const succeeded = ending.kind === "done" || filledUnitsOf(record) > 0;
  const failed = !succeeded && ending.kind === "exhausted";
  const sent = record.generations.length > 0;
  judge(context, intent, failed ? "failure" : succeeded && sent ? "success" : "neutral");
  if (failed && sent && record.generations.every(isDenied)) {
    const reason = `${attemptsOf(record)} attempts changed nothing: ${ending.reason}`;
    context.emit(intent, { type: "alert", alert: "no-effect" }, reason);
  }
  context.register.live.delete(intent);
  chain.live.delete(intent);
  context.register.store(intent);
  if (!succeeded) context.storeThrottle();
  for (const live of intent.generations) if (record.resolvedUnits === undefined) context.poller.follow(live);
  const durable = await context.sync(intent);
  if (!durable && context.syncs > intent.admittedAtSync && stateOf(record) !== "filled") {
    intent.unrecorded = true;
    record.owesNews = true;
    context.register.store(intent);
    tell(context, intent);
    void context.mended().then(() => {
      intent.unrecorded = false;
      deliver(context, intent);
    });
  } else {
    deliver(context, intent);
  }
  chain.wake();
}

/** Tells the caller how an intent ended, and notes that they have heard. */
export function deliver(context: EngineContext, intent: Intent): void {
  tell(context, intent);
  if (!intent.record.owesNews) return;
  intent.record.owesNews = undefined;
  context.register.store(intent);
}

function judge(context: EngineContext, intent: Intent, verdict: BreakerVerdict): void {
  if (intent.judged) return;
  intent.judged = true;
  context.breaker.record(intent.permit, verdict, intent.record.generations.at(-1)?.attempts.at(-1)?.code);
}
