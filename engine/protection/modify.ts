/** Changes a chain's working order and its positions, and checks that the change took. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import type { ModifyIntent } from "../intents/request.ts";
import { isAccepted, statusOf } from "../intents/transition.ts";
import { amend, isInDoubt, mayStillLand, saysEnded, strayMayLand, wasAccepted } from "../orders/amend.ts";
import { patience } from "../orders/inquiry.ts";
import { escalate } from "../orders/report.ts";
import { isReachable, waitBehind } from "../orders/target.ts";
import { backOff, endOn, guarded, owesBackOff, subjectOf, triesLeft, WITHDRAWN } from "../orders/turn.ts";
import { RETCODE } from "../ports/index.ts";
import { mayThreatenStop } from "./shared-stops.ts";
import { hasSlipped, maySlip, noteCover } from "./slips.ts";
import { findSubjects, hasStops, type Subject, withTakenOver } from "./subjects.ts";

const MODIFIED: Ending = { kind: "done", reason: "modified" };

/** A modify's ending, and whether it leaves a position with no stop-loss that was to have one. */
export interface ModifyEnding extends Ending {
  readonly naked?: boolean;
}

export function isModify({ record }: Intent): boolean {
  return record.request.action === "modify";
}

export async function modify(context: EngineContext, intent: Intent, request: ModifyIntent): Promise<ModifyEnding> {
  const { clock, settings } = context;
  await waitBehind(context, intent, (other) =>
    other.isEntry ? !isReachable(other) : isModify(other) && (!other.told || other.generations.length === 0),
  );
  // An earlier modify that is still in doubt must not send its older values after this one's, which carries them.
  for (const other of intent.chain.live)
    if (other.place < intent.place && isModify(other)) other.record.withdrawn = true;
  // Reads since the last attempt that did not show the change.
  let sightings = 0;
  for (let delayMs = settings.reconcile.firstDelayMs; ; ) {
    const readAtMs = clock.monotonicMs();
    const subjects = await findSubjects(context, intent, request);
    const subject = subjects.find((candidate) => !isChanged(intent, candidate));
    if (!subject) {
      if (!hasSlipped(intent) && !maySlip(intent, subjects)) intent.record.coveredUnits = undefined;
      if (mayThreatenStop(context, intent)) intent.record.lingering = true;
      return subjects.length > 0 || wasAccepted(intent.generations) ? MODIFIED : nothingLeft(intent);
    }
    const generations = generationsOn(intent, subject);
    const step = nextStep(context, intent, { subject, generations, sightings: sightings++, readAtMs });
    if (typeof step === "object") return giveUp(intent, subjects, subject, step);
    if (step === "back-off") {
      await backOff(context, intent, "the modify was not executed");
    } else if (step === "send" && subject.request && (!generations.some(isInDoubt) || (await isHealthy(context)))) {
      sightings = 0;
      // Noted before the send: the stray can land, and be answered, while this one is read back.
      if (strayMayLand(context, intent.chain, intent.place)) intent.record.exposed = true;
      if (mayThreatenStop(context, intent)) intent.record.lingering = true;
      const sent = hasStops(withTakenOver(intent, request)) ? noteCover(intent, subject) : undefined;
      const heldBack = await amend(context, intent, subject.request, () => !intent.record.withdrawn);
      sent?.();
      if (heldBack && generations.length === 0) return giveUp(intent, subjects, subject, heldBack);
      if (heldBack) await intent.wait(clock, delayMs);
    } else {
      await intent.wait(clock, Math.min(delayMs, patience(context, intent, "it is not known whether the modify took")));
      delayMs = Math.min(2 * delayMs, settings.reconcile.maxDelayMs);
    }
  }
}

/** A chain can have an order and several positions. Once one has been changed, or may have, "refused" would be untrue. */
function giveUp(intent: Intent, subjects: readonly Subject[], { key, naked }: Subject, ending: Ending): ModifyEnding {
  if (ending.kind === "done" || ending.kind === "superseded") return { ...ending, naked };
  const others = intent.generations.filter(({ generation }) => subjectOf(generation) !== key);
  const inPart = wasAccepted(others) || subjects.some((other) => isChanged(intent, other));
  return { ...ending, kind: inPart ? "partial" : others.some(isInDoubt) ? "superseded" : ending.kind, naked };
}

/** Attempts made during an outage would all be spent before it ended. */
async function isHealthy({ reader }: EngineContext): Promise<boolean> {
  const health = await reader.health();
  return health.ok && health.value.healthy;
}

function generationsOn({ generations }: Intent, { key }: Subject): LiveGeneration[] {
  return generations.filter(({ generation }) => subjectOf(generation) === key);
}

function codeOfLast(generation: Generation | undefined): number | undefined {
  return generation?.attempts.at(-1)?.code;
}

/** A read that shows the old values outweighs "done", unless the broker has since said "no changes". */
function isChanged(intent: Intent, subject: Subject): boolean {
  const generations = generationsOn(intent, subject);
  const last = generations.at(-1)?.generation;
  if (!last) return false;
  if (codeOfLast(last) === RETCODE.NO_CHANGES && isAccepted(last)) return true;
  return subject.matches === undefined ? wasAccepted(generations) : subject.matches;
}

function nothingLeft({ generations }: Intent): Ending {
  const reason = "its target has no working order and no position";
  const last = generations.at(-1)?.generation;
  if (generations.some(isInDoubt)) return { kind: "superseded", reason };
  return last ? { kind: "refused", reason, code: codeOfLast(last) } : guarded(reason);
}

interface Standing {
  readonly subject: Subject;
  readonly generations: readonly LiveGeneration[];
  readonly sightings: number;
  readonly readAtMs: number;
}

function nextStep(context: EngineContext, intent: Intent, standing: Standing): "send" | "back-off" | "wait" | Ending {
  const { subject, generations, sightings, readAtMs } = standing;
  const last = generations.at(-1)?.generation;
  if (intent.record.withdrawn) {
    const mayHaveRun = intent.generations.some(({ generation }) => statusOf(generation) !== "void");
    return mayHaveRun ? { ...WITHDRAWN, kind: "superseded" } : WITHDRAWN;
  }
  if (!subject.request) return "wait";
  if (!last) return "send";
  // A stop that this modify may have taken off is always put back once, though its attempts went on something else.
  const owesStop = subject.wiped && !("sl" in last.request && last.request.sl);
  const spent = triesLeft(context, intent) <= 0 && !owesStop;
  const unread = subject.matches === undefined;
  const unsure = generations.some((live) => mayStillLand(context, live, readAtMs) || (unread && isInDoubt(live)));
  if (statusOf(last) !== "void") {
    // A list can lag behind a modify that worked, so the broker's word gets more time than silence does.
    if (sightings < (isAccepted(last) ? 2 : 1)) return "wait";
    if (!spent) return "send";
    if (isAccepted(last))
      escalate(context, intent, "mismatch", "the broker confirms a modify that its lists do not show");
    return unsure || isAccepted(last) ? "wait" : concede(standing, endOn("exhausted", last));
  }
  const code = codeOfLast(last);
  // The order has ended, and may have become a position that needs these stops.
  if (saysEnded(last) && subject.key > 0) return "wait";
  // The price moves, so a stop that is too near now may be taken a moment later.
  const stopRefused = subject.setsStop && (code === RETCODE.INVALID_STOPS || code === RETCODE.FROZEN);
  const final = last.refusal === "final" && !stopRefused && !subject.naked;
  if (!final && !spent) return owesBackOff(intent) ? "back-off" : "send";
  if (wasAccepted(generations)) return subject.wiped ? { ...endOn("refused", last), kind: "partial" } : MODIFIED;
  return unsure ? "wait" : concede(standing, endOn(last.refusal === "final" ? "refused" : "exhausted", last));
}

/**
 * `settleWithin` bounds the lag of the order lists alone, so no read shows that a position was not changed.
 * One that may have no stop-loss cannot wait for ever, and goes to the policy with its outcome left open.
 */
function concede({ subject, generations }: Standing, ending: Ending): "wait" | Ending {
  if (subject.key > 0 || !generations.some(isInDoubt)) return ending;
  return subject.naked ? { ...ending, kind: "superseded" } : "wait";
}
