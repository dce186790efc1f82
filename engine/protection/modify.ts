/**
 * A modify adds its wish to the controllers of its chain's positions and order, and sends for them until they have it.
 * One that names no level is the engine's own: it sends what one controller already wants, and leaves the rest to theirs.
 */

import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import { keyOf } from "../intents/marks.ts";
import type { Ending } from "../intents/record.ts";
import { amend, isInDoubt, saysClosed } from "../orders/amend.ts";
import { LookDelay, patience } from "../orders/inquiry.ts";
import { isReachable, mayHoldUnseen, waitBehind } from "../orders/target.ts";
import { backOff } from "../orders/turn.ts";
import type { TradeRequest } from "../ports/index.ts";
import { addWish, carries, type Levels, namesOf, same, wantedOf } from "./controller.ts";
import { controllerKey } from "./controllers.ts";
import { endingOver, giveUp, type ModifyEnding, release, sentByLater } from "./endings.ts";
import { askedOf, isBlind, isDone, isRestoring, nextStep, sentTo } from "./next-step.ts";
import { findSubjects, type Subject } from "./sightings.ts";

function isModify({ record }: Intent): boolean {
  return record.request.action === "modify";
}

export async function modify(context: EngineContext, intent: Intent): Promise<ModifyEnding> {
  const { clock, settings, controllers } = context;
  const restores = isRestoring(intent);
  if (!restores) {
    await waitBehind(context, intent, (other) =>
      other.isEntry
        ? !isReachable(context, other)
        : isModify(other) && (!other.isStuck || other.generations.length === 0),
    );
    // An earlier modify that is stuck in doubt leaves its wish to this one.
    for (const other of intent.chain.live) {
      if (other.place >= intent.place || !isModify(other)) continue;
      other.record.withdrawn = true;
      context.register.store(other);
    }
  }
  const positions = restores || namesOf(askedOf(intent, "position")).length > 0;
  const delay = new LookDelay(settings.reconcile);
  // Reads since the last attempt that did not show the change.
  for (let sightings = 0; ; ) {
    const readAtMs = clock.monotonicMs();
    const found = await findSubjects(context, intent, { order: true, positions });
    if (intent.record.ending) return intent.record.ending;
    const subjects = found
      .filter(({ controller }) => !restores || controller.holder === intent.id || sentTo(intent, controller).length > 0)
      .flatMap((subject) => unlessClosed(context, intent, subject) ?? []);
    const isFree = subjects.every(({ controller }) => !isInTheWay(controllers.holderOf(controller), intent));
    if (isFree) for (const subject of subjects) take(context, intent, subject);
    const subject = isFree ? subjects.find((one) => !isDone(context, intent, one)) : subjects[0];
    if (!subject) return release(context, intent, endingOver(intent, subjects));
    const step = isFree ? nextStep(context, intent, { subject, sightings: sightings++, readAtMs }) : "wait";
    if (typeof step === "object") return giveUp(context, intent, { subjects, subject }, step);
    const sent = sentTo(intent, subject.controller);
    if (step === "back-off") {
      await backOff(context, intent, "the modify was not executed");
    } else if (step === "send" && (!sent.some(isInDoubt) || (await isHealthy(context)))) {
      sightings = 0;
      if (sent.length === 0 && isBlind(context, intent, subject)) warnOfBlindWrite(context, intent, subject);
      const heldBack = await send(context, intent, subject);
      if (heldBack && sent.length === 0) return giveUp(context, intent, { subjects, subject }, heldBack);
      if (heldBack) await intent.wait(clock, delay.nextMs);
    } else {
      await intent.wait(
        clock,
        Math.min(delay.take(), patience(context, intent, "it is not known whether the modify took")),
      );
    }
  }
}

/** Two modifies of one netting position take turns, or a no to one would be a no to both. One in doubt loses its turn. */
function isInTheWay(holder: Intent | undefined, intent: Intent): boolean {
  if (!holder || holder === intent || holder.isStuck) return false;
  return !holder.record.generations.some(({ attempts }) => attempts.some(({ outcome }) => outcome === "unknown"));
}

function unlessClosed(context: EngineContext, intent: Intent, subject: Subject): Subject | undefined {
  const { controller } = subject;
  // A lagging list would bring the position back for this modify, after a later one had been told that it is closed.
  const wasTold = (one: Intent): boolean => sentTo(one, controller).some(({ generation }) => saysClosed(generation));
  if (controller.kind === "order" || !intent.chain.members.slice(intent.place).some(wasTold)) return subject;
  if (mayHoldUnseen(context, intent, (id) => id === controller.id)) return { ...subject, reachable: false };
  context.controllers.remove(controller);
  return undefined;
}

function take({ controllers }: EngineContext, intent: Intent, { controller }: Subject): void {
  const last = sentTo(intent, controller).at(-1)?.generation.request as Levels | undefined;
  const key = controllerKey(controller);
  const wasTried = (): boolean => !!last || sentByLater(intent).some(({ generation }) => generation.controller === key);
  // A stuck modify would otherwise bring back a wish that a reapply had given up, and so start another, for ever.
  if (!intent.isStuck || !wasTried()) {
    addWish(controller, {
      intent: intent.id,
      version: intent.record.version,
      levels: askedOf(intent, controller.kind),
    });
    controller.holder = intent.id;
  } else if (controller.holder === intent.id && last && !carries(last, wantedOf(controller.wishes))) {
    // It has no attempts for what has been asked since.
    controller.holder = undefined;
  }
  controllers.save(controller);
}

async function send(
  context: EngineContext,
  intent: Intent,
  { controller, shown, expiryTimeMs }: Subject,
): Promise<Ending | undefined> {
  const { kind, ticket, writes } = controller;
  const wanted = wantedOf(controller.wishes);
  // MT5 removes a stop that a modify leaves out.
  const { price = 0, sl, tp } = { ...(shown ?? writes.at(-1)?.levels), ...wanted };
  const request: TradeRequest =
    kind === "order"
      ? { action: "modify-order", order: ticket, price, sl, tp, expiryTimeMs }
      : { action: "modify-position", position: ticket, sl, tp };
  const stillWanted = (): boolean => !intent.record.withdrawn && same(wanted, wantedOf(controller.wishes));
  // A replay gives the first attempt's reply, which says nothing of the levels once another write may have followed.
  const mayReplay =
    writes.at(-1)?.key === keyOf(intent.id, intent.generations.length) && writes.at(-1)?.state === "sent";
  const heldBack = await amend(
    context,
    intent,
    { request, controller: controllerKey(controller) },
    { stillWanted, mayReplay },
  );
  if (kind === "order") context.poller.hasten();
  return heldBack;
}

function warnOfBlindWrite(context: EngineContext, intent: Intent, { controller }: Subject): void {
  const reason = `no list shows position ${controller.ticket}, so this will take off any stop that someone else has set`;
  context.emit(intent, { type: "alert", alert: "unprotected" }, reason);
}

/** Attempts made during an outage would all be spent before it ended. */
async function isHealthy({ reader }: EngineContext): Promise<boolean> {
  const health = await reader.health();
  return health.ok && health.value.healthy;
}
