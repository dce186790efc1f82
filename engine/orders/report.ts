/** How a flow tells its caller, the breaker and the journal where an intent stands. */

import type { Desk } from "../desk.ts";
import type { Decision } from "../events.ts";
import type { Intent } from "../intents/intent.ts";
import type { Ending, IntentRecord } from "../intents/record.ts";
import { attemptsOf, type IntentResult, resultOf } from "../intents/result.ts";
import { filledUnitsOf, isDenied, stateOf } from "../intents/transition.ts";
import type { BreakerVerdict } from "../policy/breaker/breaker.ts";

export function decide(
  desk: Desk,
  intent: Intent,
  decision: Decision,
  why: { readonly reason: string; readonly evidence?: readonly string[]; readonly delayMs?: number },
): void {
  const attempt = attemptsOf(intent.record);
  desk.emit(intent, { type: "decision", decision, attempt, delayMs: why.delayMs }, why.reason, why.evidence);
}

/** Where an intent stands, as far as a restart could not change it. */
export function standingOf({ record, unrecorded }: Intent): IntentResult {
  const result = resultOf(record);
  if (!unrecorded) return result;
  const reason = "the journal cannot record how it ended, so a restart could still send it";
  return { ...result, outcome: "unknown", state: "unknown", final: false, reason };
}

/** Tells the caller, unless that would say nothing new. */
export function tell(desk: Desk, intent: Intent): void {
  const result = standingOf(intent);
  const { told, first } = intent;
  if (told?.outcome === result.outcome && told.filled === result.filled && told.escalation === result.escalation)
    return;
  intent.told = result;
  intent.first = undefined;
  desk.emit(intent, { type: "result", result, first: first !== undefined }, result.reason ?? result.outcome);
  first?.resolve(result);
}

/** Reports an order that rests at the broker. Its ticket is made durable first: its tag may be gone. */
export async function reportWorking(desk: Desk, intent: Intent): Promise<void> {
  clearDoubt(desk, intent);
  judge(desk, intent, "success");
  intent.record.owesNews = true;
  desk.register.store(intent);
  await desk.sync(intent);
  if (intent.unsettled && !intent.record.ending) tell(desk, intent);
  for (const other of intent.chain.live) if (other !== intent) other.wake();
}

export function escalate(
  desk: Desk,
  intent: Intent,
  escalation: NonNullable<IntentRecord["escalation"]>,
  reason: string,
  evidence?: readonly string[],
): void {
  const { record } = intent;
  if (record.ending && escalation !== "mismatch") return;
  if (record.escalation === escalation || record.escalation === "mismatch") return;
  record.escalation = escalation;
  desk.holds.update(intent);
  desk.emit(intent, { type: "alert", alert: escalation }, reason, evidence);
  if (escalation === "unprotected") return;
  if (record.legs.length > 0) {
    judge(desk, intent, "failure");
  } else {
    // A probe that waits behind another intent would keep the breaker half-open for every symbol.
    desk.breaker.record(intent.permit, "neutral");
    intent.permit = undefined;
  }
  record.owesNews = !record.ending;
  desk.register.store(intent);
  void desk.sync(intent).then(() => {
    if (record.escalation === escalation) tell(desk, intent);
    intent.chain.wake();
  });
}

/** The outcome is known again, so new risk may go. A mismatch stays until a person resolves it. */
export function clearDoubt(desk: Desk, intent: Intent): void {
  intent.doubtSinceMs = undefined;
  if (intent.record.escalation !== "unresolved") return;
  intent.record.escalation = undefined;
  desk.holds.update(intent);
}

/** Ends an intent. The ending is durable before anyone hears of it, or a restart could send what was "not sent". */
export async function finish(desk: Desk, intent: Intent, ending: Ending): Promise<void> {
  const { record, chain } = intent;
  record.ending = ending;
  record.endWallMs = desk.clock.wallMs();
  clearDoubt(desk, intent);
  const succeeded = ending.kind === "done" || filledUnitsOf(record) > 0;
  const failed = !succeeded && ending.kind === "exhausted";
  const sent = record.legs.length > 0;
  judge(desk, intent, failed ? "failure" : succeeded && sent ? "success" : "neutral");
  if (failed && sent && record.legs.every(isDenied)) {
    const reason = `${attemptsOf(record)} attempts changed nothing: ${ending.reason}`;
    desk.emit(intent, { type: "alert", alert: "no-effect" }, reason);
  }
  desk.register.live.delete(intent);
  chain.live.delete(intent);
  desk.register.store(intent);
  if (!succeeded) desk.storeThrottle();
  for (const live of intent.legs) if (record.resolvedUnits === undefined) desk.poller.follow(live);
  const durable = await desk.sync(intent);
  if (!durable && desk.syncs > intent.admittedAtSync && stateOf(record) !== "filled") {
    intent.unrecorded = true;
    record.owesNews = true;
    desk.register.store(intent);
    tell(desk, intent);
    void desk.mended().then(() => {
      intent.unrecorded = false;
      deliver(desk, intent);
    });
  } else {
    deliver(desk, intent);
  }
  chain.wake();
}

/** Tells the caller how an intent ended, and notes that they have heard. */
export function deliver(desk: Desk, intent: Intent): void {
  tell(desk, intent);
  if (!intent.record.owesNews) return;
  intent.record.owesNews = undefined;
  desk.register.store(intent);
}

function judge(desk: Desk, intent: Intent, verdict: BreakerVerdict): void {
  if (intent.judged) return;
  intent.judged = true;
  desk.breaker.record(intent.permit, verdict, intent.record.legs.at(-1)?.attempts.at(-1)?.code);
}
