/** Where a modify stands with one position or order, and what its attempts allow it next. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending, Generation } from "../intents/record.ts";
import { isAccepted, statusOf } from "../intents/transition.ts";
import { isInDoubt, mayStillLand, saysEnded, wasAccepted } from "../orders/amend.ts";
import { escalate } from "../orders/report.ts";
import { endOn, lastCodeOf, owesBackOff, subjectOf, triesLeft, WITHDRAWN } from "../orders/turn.ts";
import { onGrid } from "../policy/guards/symbol-rules.ts";
import { RETCODE } from "../ports/index.ts";
import {
  type Controller,
  carries,
  decide,
  hasLanded,
  LEVELS,
  type Levels,
  namesOf,
  pick,
  STOPS,
  type Write,
  wantedOf,
} from "./controller.ts";
import { hasStood, LOOKS_BEFORE_WRITING, type Subject } from "./sightings.ts";

export const MODIFIED: Ending = { kind: "done", reason: "modified" };

export function askedOf({ record, chain }: Intent, kind: Controller["kind"]): Levels {
  const digits = chain.entries.find((entry) => entry.record.digits !== undefined)?.record.digits;
  return onGrid(pick(record.request as Levels, kind === "order" ? LEVELS : STOPS), digits);
}

export function isRestoring({ record }: Intent): boolean {
  return namesOf(record.request as Levels).length === 0;
}

export function sentTo({ generations }: Intent, { kind, ticket }: Controller): LiveGeneration[] {
  return generations.filter(({ generation }) => subjectOf(generation) === (kind === "order" ? ticket : -ticket));
}

/** Once the broker has accepted its levels, whatever threatens them afterwards is the controller's to mend. */
export function isDone({ controllers }: EngineContext, intent: Intent, { controller, shown }: Subject): boolean {
  const step = decide(controller, controllers.stamp(), shown);
  const wanted = wantedOf(controller.wishes);
  const sent = sentTo(intent, controller);
  const last = sent.at(-1)?.generation;
  if (last && isAccepted(last)) return step !== "read-back" || !shown;
  if (isRestoring(intent)) return step !== "send" && (step !== "read-back" || !last);
  const asked = askedOf(intent, controller.kind);
  if (!namesOf(asked).some((name) => wanted[name] === asked[name])) return true;
  // A list may lag behind a write that has undone older levels, so while there is one, only a newer write counts.
  const wasWritten = writesFor(intent, controller).some(hasLanded);
  const isInForce = step === "watch" ? wasWritten : step !== "send";
  return (last !== undefined || wasWritten) && isInForce && shown !== undefined && carries(shown, wanted);
}

/** Whether it is to get a stop-loss from this modify, and may have none without it. */
export function isBare(intent: Intent, { controller, shown }: Subject): boolean {
  const { sl } = isRestoring(intent) ? wantedOf(controller.wishes) : askedOf(intent, controller.kind);
  const landed = controller.writes.filter(({ state }) => state !== "sent");
  const isUnknown = landed.length === 0 || landed.some(({ state }) => state === "unsure");
  const isTakenOff = wantedOf(controller.wishes.filter((wish) => wish.intent !== intent.id)).sl === 0;
  const mayLack = isTakenOff || controller.writes.some(({ levels }) => !levels.sl);
  return Boolean(sl) && ((shown ? !shown.sl : isUnknown) || mayLack);
}

/** Whether it would write a stop that it does not name, with no sight of what that stop now is. */
export function isBlind(context: EngineContext, intent: Intent, { controller, shown }: Subject): boolean {
  if (shown || controller.kind === "order" || namesOf(askedOf(intent, "position")).length === STOPS.length)
    return false;
  return hasStood(context, controller, controller.id);
}

export function nextStep(
  context: EngineContext,
  intent: Intent,
  {
    subject,
    sightings,
    readAtMs,
  }: { readonly subject: Subject; readonly sightings: number; readonly readAtMs: number },
): "send" | "back-off" | "wait" | Ending {
  const { controller, shown, isRemembered, reachable } = subject;
  const sent = sentTo(intent, controller);
  const last: Generation | undefined = sent.at(-1)?.generation;
  if (intent.record.withdrawn) return WITHDRAWN;
  if (!reachable) return "wait";
  if (!last) return sightings + 1 < LOOKS_BEFORE_WRITING && isBlind(context, intent, subject) ? "wait" : "send";
  const spent = triesLeft(context, intent) <= 0;
  const bare = isBare(intent, subject);
  const unsure = sent.some(
    (live) => mayStillLand(context, live, readAtMs) || ((!shown || isRemembered) && isInDoubt(live)),
  );
  // `settleWithin` bounds the lag of the order lists alone, so no read shows that a position was not changed.
  // One that may have no stop-loss cannot wait for ever, and goes to the policy with its outcome left open.
  const concede = (ending: Ending): "wait" | Ending => {
    if (wasAccepted(sent) || writesFor(intent, controller).some(hasLanded)) return MODIFIED;
    if (unsure) return "wait";
    if (!sent.some(isInDoubt)) return ending;
    const leftOpen: Ending = { ...ending, kind: "superseded" };
    if (controller.kind === "order" && !carries(shown ?? {}, wantedOf(controller.wishes)))
      return mayBeOverwritten(intent, controller) ? leftOpen : ending;
    return bare ? leftOpen : "wait";
  };
  if (statusOf(last) !== "void") {
    // A list can lag behind a modify that worked, so the broker's word gets more time than silence does.
    if (sightings < (isAccepted(last) ? 2 : 1)) return "wait";
    if (!spent) return "send";
    if (!isAccepted(last)) return concede(endOn("exhausted", last));
    escalate(context, intent, "mismatch", "the broker confirms a modify that its lists do not show");
    return "wait";
  }
  // The order has ended, and may have become a position that needs these stops.
  if (saysEnded(last) && controller.kind === "order") return "wait";
  // The price moves, so a stop that is too near now may be taken a moment later.
  const code = lastCodeOf(last);
  const tooNear = askedOf(intent, controller.kind).sl && (code === RETCODE.INVALID_STOPS || code === RETCODE.FROZEN);
  const final = last.refusal === "final" && !tooNear && !bare && !isRestoring(intent);
  if (!final && !spent) return owesBackOff(intent) ? "back-off" : "send";
  return concede(endOn(last.refusal === "final" ? "refused" : "exhausted", last));
}

/** A list without its levels does not show that they never landed, if another's write can have come after. */
function mayBeOverwritten({ id }: Intent, { writes }: Controller): boolean {
  const firstSentAt = writes.find(({ intent }) => intent === id)?.sentAt ?? 0;
  return writes.some(({ intent, landsBy }) => intent !== id && landsBy > firstSentAt);
}

/** Every write carries all that is wanted, so a reapply or another modify may have sent these levels too. */
export function writesFor(intent: Intent, { kind, writes }: Controller): Write[] {
  const asked = askedOf(intent, kind);
  if (namesOf(asked).length === 0) return [];
  return writes.filter(({ sentAt, levels }) => sentAt > intent.record.version && carries(levels, asked));
}
