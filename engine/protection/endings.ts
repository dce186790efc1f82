/** How a modify ends, and what becomes of its wish. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending } from "../intents/record.ts";
import { isAccepted, isDenied } from "../intents/transition.ts";
import { isInDoubt, wasAccepted } from "../orders/amend.ts";
import { guarded, lastCodeOf } from "../orders/turn.ts";
import { type Controller, carries, dropUnmet, type Levels, namesOf, wantedOf } from "./controller.ts";
import { askedOf, isBare, isDone, isRestoring, MODIFIED, sentTo, writesFor } from "./next-step.ts";
import type { Subject } from "./sightings.ts";

const TAKEN_OVER: Ending = { kind: "superseded", reason: "a later modify has taken it over" };
const OVERRULED: Ending = { kind: "superseded", reason: "a later intent has set its position's levels" };

export interface ModifyEnding extends Ending {
  /** It leaves a position or order with no stop-loss that was to have one. */
  readonly bare?: boolean;
  /** Levels that had been set may be gone, and could not be put back. */
  readonly lost?: boolean;
}

export function endingOver(intent: Intent, subjects: readonly Subject[]): Ending {
  const isOverruled = ({ controller }: Subject): boolean => {
    const asked = askedOf(intent, controller.kind);
    const took = ({ generation }: LiveGeneration): boolean =>
      isAccepted(generation) && carries(generation.request as Levels, asked);
    return !carries(wantedOf(controller.wishes), asked) && !sentTo(intent, controller).some(took);
  };
  if (subjects.some(isOverruled)) return OVERRULED;
  if (subjects.length > 0) return MODIFIED;
  const generations = [...intent.generations, ...sentByLater(intent)];
  if (wasAccepted(generations)) return MODIFIED;
  const reason = "its target has no working order and no position";
  const last = intent.generations.at(-1)?.generation;
  if (generations.some(isInDoubt)) return { kind: "superseded", reason };
  return last ? { kind: "refused", reason, code: lastCodeOf(last) } : guarded(reason);
}

/** What a reapply or a later modify has sent with its levels. A controller's own record of that goes with its position. */
export function sentByLater(intent: Intent): LiveGeneration[] {
  return intent.chain.members
    .slice(intent.place + 1)
    .flatMap(({ generations }) => generations)
    .filter(({ generation: { request, controller } }) => {
      const asked = askedOf(intent, "order" in request ? "order" : "position");
      return controller !== undefined && namesOf(asked).length > 0 && carries(request as Levels, asked);
    });
}

/** A chain can have an order and several positions. Once one has been changed, or may have, "refused" would be untrue. */
export function giveUp(
  context: EngineContext,
  intent: Intent,
  { subjects, subject }: { readonly subjects: readonly Subject[]; readonly subject: Subject },
  ending: Ending,
): ModifyEnding {
  if (ending.kind === "done") return release(context, intent, ending);
  // Its wish stays, and may yet be met, though none of its own attempts was.
  if (intent.record.withdrawn) return release(context, intent, TAKEN_OVER);
  const own = sentTo(intent, subject.controller);
  // Levels that were asked for after a reapply's last attempt have had none, and get a reapply of their own.
  const last = own.at(-1)?.generation.request as Levels | undefined;
  if (isRestoring(intent) && last && !carries(last, wantedOf(subject.controller.wishes)))
    return release(context, intent, OVERRULED);
  const bare = isBare(intent, subject);
  const others = [...intent.generations.filter((live) => !own.includes(live)), ...sentByLater(intent)];
  const inPart =
    wasAccepted(others) ||
    subjects.some((other) => mayHaveChanged(intent, other.controller) && isDone(context, intent, other));
  const isOpen =
    others.some(isInDoubt) ||
    subjects.some(({ controller }) => writesFor(intent, controller).some((write) => write.intent !== intent.id));
  const kind = ending.kind === "superseded" ? ending.kind : inPart ? "partial" : isOpen ? "superseded" : ending.kind;
  return { ...release(context, intent, { ...ending, kind }, subject.controller), bare, lost: isRestoring(intent) };
}

function mayHaveChanged(intent: Intent, controller: Controller): boolean {
  const mayHaveLanded = ({ generation }: LiveGeneration): boolean => !isDenied(generation);
  return sentTo(intent, controller).some(mayHaveLanded) || writesFor(intent, controller).length > 0;
}

/** Lets go of the controllers. Where it failed, its wish goes too, but for what it may have changed. */
export function release(
  { controllers, register }: EngineContext,
  intent: Intent,
  ending: Ending,
  failedAt?: Controller,
): Ending {
  const failed = failedAt !== undefined || ending.kind === "refused" || ending.kind === "guarded";
  if (failedAt && isRestoring(intent)) dropUnmet(failedAt);
  for (const controller of controllers.concerning(intent)) {
    const untouched = controller === failedAt || !mayHaveChanged(intent, controller);
    if (failed && untouched) controller.wishes = controller.wishes.filter((wish) => wish.intent !== intent.id);
    if (controller.holder === intent.id) controller.holder = undefined;
    controllers.save(controller);
  }
  for (const other of register.live)
    if (other.record.request.action === "modify" && other.generations.length === 0) other.wake();
  return ending;
}

/** A person has settled a modify that was in doubt, so nothing more is sent for it. */
export function releaseByHand({ controllers }: EngineContext, intent: Intent, done: boolean): void {
  for (const controller of controllers.concerning(intent)) {
    controller.writes = controller.writes.filter((write) => write.intent !== intent.id || write.state !== "sent");
    if (controller.holder === intent.id) controller.holder = undefined;
    const at = controllers.stamp();
    if (done)
      controller.writes.push({ levels: wantedOf(controller.wishes), sentAt: at, landsBy: at, state: "confirmed" });
    else if (isRestoring(intent)) dropUnmet(controller);
    else controller.wishes = controller.wishes.filter((wish) => wish.intent !== intent.id);
    controllers.save(controller);
  }
}
