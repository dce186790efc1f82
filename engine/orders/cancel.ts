/** Cancels, and replacements, which are a cancel and then an entry for what is left. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending } from "../intents/record.ts";
import type { ReplaceIntent } from "../intents/request.ts";
import { isAccepted, statusOf, unitsFilledBy } from "../intents/transition.ts";
import { volumeDefect } from "../policy/guards/symbol-rules.ts";
import { toLots, toUnits } from "../ports/index.ts";
import { adoptOrphans, orphansOf } from "./adopt.ts";
import { amend, isInDoubt, mayStillLand, saysEnded, wasAccepted } from "./amend.ts";
import { enter } from "./entry.ts";
import { Inquiry } from "./inquiry.ts";
import { clearDoubt, escalate } from "./report.ts";
import { awaitRecords } from "./settle.ts";
import {
  entriesBefore,
  entryGenerations,
  isAtRest,
  isClose,
  sumFilledUnits,
  waitBehind,
  workingGeneration,
} from "./target.ts";
import { termsAt } from "./terms.ts";
import { backOff, endOn, entryBar, guarded, owesBackOff, subjectOf, triesLeft } from "./turn.ts";

const CANCELLED: Ending = { kind: "done", reason: "nothing of its target is working" };

export async function cancel(context: EngineContext, intent: Intent): Promise<Ending> {
  const ending = await clearChain(context, intent);
  if (ending) return ending;
  const entry = entriesBefore(intent).findLast(({ record }) =>
    record.generations.some((generation) => generation.orders.length > 0),
  );
  const tooLate = entry?.record.wantedUnits !== undefined && sumFilledUnits([entry]) >= entry.record.wantedUnits;
  return tooLate && !wasAccepted(intent.generations)
    ? { kind: "refused", reason: "its target had already filled" }
    : CANCELLED;
}

export async function replace(context: EngineContext, intent: Intent, request: ReplaceIntent): Promise<Ending> {
  const { record } = intent;
  if (!record.generations.some((generation) => generation.request.action === "open")) {
    // An order is not cancelled for a replacement that could not be placed.
    const isNew = intent.generations.length === 0 && orphansOf(context, intent).length === 0;
    const ending = (isNew ? entryBar(context, intent) : undefined) ?? (await clearChain(context, intent));
    if (ending) return ending;
    // A close that came first must not finish with this one's fill open beside it. A stuck one pauses new risk.
    await waitBehind(context, intent, (other) => isClose(other) && !other.isStuck);
    const entries = entriesBefore(intent);
    const leftUnits = (): number => toUnits(request.volume) - sumFilledUnits(entries);
    if (leftUnits() > 0) await awaitRecords(context, intent, entryGenerations(entries));
    if (leftUnits() <= 0)
      return guarded(`${toLots(sumFilledUnits(entries))} lots have filled, so none are left to place`);
    record.wantedUnits = leftUnits();
    adoptOrphans(context, intent);
  }
  return enter(context, intent, termsAt(intent));
}

/** Stops the chain's entries from sending, and cancels their working order. An ending means that it lives on. */
async function clearChain(context: EngineContext, intent: Intent): Promise<Ending | undefined> {
  for (const entry of entriesBefore(intent)) {
    if (entry.record.ending || entry.record.withdrawn) continue;
    entry.record.withdrawn = true;
    context.register.store(entry);
    context.throttle.cancel(entry.id);
    entry.wake();
  }
  await waitBehind(context, intent, (other) => (other.isEntry ? !isAtRest(other) : !other.told && isAmendment(other)));
  for (let live = workingGeneration(intent); live; live = workingGeneration(intent)) {
    const ending = (await replacementBar(context, intent)) ?? (await cancelOrder(context, intent, live));
    clearDoubt(context, intent);
    if (ending) return ending;
  }
  return undefined;
}

/** A volume that the symbol would refuse must not cost the order that it was to replace. */
async function replacementBar({ reader }: EngineContext, { record, generations }: Intent): Promise<Ending | undefined> {
  if (record.request.action !== "replace" || generations.length > 0) return undefined;
  const info = await reader.symbol(record.symbol);
  const defect = info.ok && volumeDefect(info.value, record.request.volume);
  return defect ? guarded(defect) : undefined;
}

function isAmendment({ record }: Intent): boolean {
  return record.request.action === "cancel" || record.request.action === "modify";
}

/** Only the order's terminal record ends this: "done" in a reply does not say what filled, and can be false. */
async function cancelOrder(
  context: EngineContext,
  intent: Intent,
  target: LiveGeneration,
): Promise<Ending | undefined> {
  const ticket = target.generation.orders.find(({ end }) => !end)?.ticket ?? 0;
  const working = (): boolean => statusOf(target.generation) === "working";
  const inquiry = new Inquiry(context, intent);
  // Sightings of the order, still active, since the last attempt.
  let sightings = 0;
  let seenAtMs = -Infinity;
  while (working()) {
    const generations = intent.generations.filter(({ generation }) => subjectOf(generation) === ticket);
    const last = generations.at(-1)?.generation;
    const refusal = last && statusOf(last) === "void" ? last.refusal : undefined;
    const saysGone = last !== undefined && saysEnded(last);
    const accepted = wasAccepted(generations);
    const unsure = accepted || generations.some((live) => mayStillLand(context, live, seenAtMs));
    const spent = last !== undefined && triesLeft(context, intent) <= 0;
    if (last && !unsure && !saysGone && refusal === "final") return endOn("refused", last);
    if (last && !unsure && !saysGone && spent) return endOn("exhausted", last);
    if (accepted && saysGone && intent.record.request.action === "cancel") return CANCELLED;
    if (spent && accepted && last && isAccepted(last) && sightings >= 2) {
      escalate(context, intent, "mismatch", `order ${ticket} is still working after its cancel was confirmed`);
    }
    const retry = refusal !== undefined && refusal !== "final";
    // A list can lag behind a cancel that worked, so it takes two sightings to doubt the broker's word.
    const overdue = last !== undefined && refusal === undefined && sightings >= (isAccepted(last) ? 2 : 1);
    if (!spent && retry && owesBackOff(intent)) {
      await backOff(context, intent, "the cancel was not executed");
    } else if (!last || (!spent && (retry || overdue))) {
      sightings = 0;
      const heldBack = await amend(
        context,
        intent,
        { request: { action: "cancel", order: ticket } },
        { stillWanted: working },
      );
      if (heldBack && !unsure) return heldBack;
      if (heldBack) await intent.wait(context.clock, context.settings.reconcile.maxDelayMs);
    } else {
      const look = await inquiry.next({ generations: [target] }, `it is not known how order ${ticket} ended`);
      const inDoubt = generations.some(isInDoubt) && !accepted;
      if (look?.active.has(ticket)) seenAtMs = look.startedAtMs;
      // With a cancel in doubt and the lists unreadable, asking again costs nothing.
      if (look?.active.has(ticket) || (look?.healthy && !look.answered && inDoubt)) sightings++;
      if (look && working())
        inquiry.keepLooking(
          `order ${ticket} has no terminal record, and ${toLots(unitsFilledBy(target.generation))} lots have filled`,
        );
    }
  }
  return undefined;
}
