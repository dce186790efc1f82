/** Keeps a modify in force while an earlier one could still arrive and undo it, or a fill could have slipped past it. */
import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import { REAPPLY_SUFFIX } from "../intents/marks.ts";
import { type IntentRecord, isWatched } from "../intents/record.ts";
import type { ModifyIntent } from "../intents/request.ts";
import { strayMayLand } from "../orders/amend.ts";
import { decide } from "../orders/report.ts";
import { isAtRest } from "../orders/target.ts";
import { termsBefore } from "../orders/terms.ts";
import { sleep } from "../ports/index.ts";
import { isModify } from "./modify.ts";
import { isShared, mayThreatenStop, threatensStop } from "./shared-stops.ts";
import { hasSlipped, maySlip } from "./slips.ts";
import { findSubjects, hasStops, type Levels, type Subject, withTakenOver } from "./subjects.ts";

/** A person or another program that keeps changing the levels has the last word. */
const MAX_REAPPLIES = 3;

const UNDONE = "an earlier modify may have arrived late and undone this one";
const SLIPPED = "part of the order may have filled with its old stops";

/**
 * Modify A times out, modify B succeeds, and then A arrives and undoes it. Holding B back could leave a position
 * without its stop, so B is sent and then watched until A can no longer land. Then it is sent once more, since a list
 * that shows B's values may be older than A's arrival.
 */
export async function watchModify(
  context: EngineContext,
  intent: Intent,
  reapply: (request: ModifyIntent) => void,
): Promise<void> {
  const { record } = intent;
  const { firstDelayMs, maxDelayMs, pollMs } = context.settings.reconcile;
  const watched = !intent.id.endsWith(REAPPLY_SUFFIX.repeat(MAX_REAPPLIES));
  let delayMs = record.coveredUnits === undefined ? maxDelayMs : firstDelayMs;
  for (let sharedSl: number | undefined; watched; delayMs = Math.min(2 * delayMs, pollMs)) {
    await sleep(context.clock, delayMs);
    if (isTakenOver(intent)) break;
    if (record.lingering && !(await isShared(context))) record.lingering = undefined;
    const threatened = threatensStop(context, intent);
    if (record.lingering && threatened) record.exposed = true;
    else if (!mayThreatenStop(context, intent)) record.lingering = undefined;
    if (!isWatched(record)) break;
    const members = intent.chain.members.length;
    const changing = isChanging(intent);
    const request = standingRequest(intent, sharedSl);
    const subjects = await findSubjects(context, intent, request);
    const sl = lastStopSet(context, intent, subjects);
    if ((request.sl !== undefined || threatened) && sl !== undefined && sl !== request.sl && sl !== sharedSl) {
      sharedSl = sl;
      continue;
    }
    if (subjects.length === 0 || isTakenOver(intent)) break;
    if (changing || intent.chain.members.length > members) continue;
    const landed = !strayMayLand(context, intent.chain, intent.place + 1);
    const undone = record.exposed && (landed || subjects.some(({ matches }) => matches === false));
    if (undone || hasSlipped(intent)) {
      decide(context, intent, "reapply", { reason: undone ? UNDONE : SLIPPED });
      reapply({ ...request, id: intent.id + REAPPLY_SUFFIX, ttlMs: undefined });
      break;
    }
    if (!maySlip(intent, subjects)) record.coveredUnits = undefined;
    if (!isWatched(record)) break;
  }
  endWatch(record);
  context.register.store(intent);
}

export function endWatch(record: IntentRecord): void {
  record.exposed = undefined;
  record.lingering = undefined;
  record.coveredUnits = undefined;
}

/** The levels that it set, as they stand now: a later replace or modify may have moved some. */
function standingRequest(intent: Intent, sharedSl: number | undefined): ModifyIntent {
  const { chain } = intent;
  const { terms } = termsBefore({ chain, place: chain.members.length });
  const { price, sl, tp } = levelsOf(intent);
  return {
    ...(intent.record.request as ModifyIntent),
    price: price === undefined ? undefined : terms.price,
    sl: sharedSl ?? (sl === undefined ? undefined : terms.sl),
    tp: tp === undefined ? undefined : terms.tp,
  };
}

function levelsOf(intent: Intent): Levels {
  return withTakenOver(intent, intent.record.request as ModifyIntent);
}

/** On a netting account another chain may have moved the stop since, and its value is then the one to keep. */
function lastStopSet({ stops }: EngineContext, { record }: Intent, subjects: readonly Subject[]): number | undefined {
  const [only, ...others] = subjects;
  return only && others.length === 0 && only.key < 0 ? stops.get(-only.key, record.side) : undefined;
}

/** Whether a later modify took effect, and is watched in its stead. One of the price alone reaches no position. */
function isTakenOver(intent: Intent): boolean {
  const needsStops = hasStops(levelsOf(intent));
  const takesOver = (other: Intent): boolean =>
    isModify(other) && other.record.ending?.kind === "done" && (!needsStops || hasStops(levelsOf(other)));
  return intent.chain.members.slice(intent.place + 1).some(takesOver);
}

/** Whether a later modify or replace may yet change the levels. */
function isChanging({ chain, place }: Intent): boolean {
  return [...chain.live].some(
    (other) => other.place > place && (isModify(other) || (other.isEntry && !isAtRest(other))),
  );
}
