/** Keeps a modify in force while an earlier one could still arrive and undo it. */
import type { Desk } from "../desk.ts";
import type { Intent } from "../intents/intent.ts";
import { REAPPLY_SUFFIX } from "../intents/marks.ts";
import type { ModifyIntent } from "../intents/request.ts";
import { sleep } from "../ports/index.ts";
import { strayMayLand } from "./amend.ts";
import { isModify } from "./modify.ts";
import { decide } from "./report.ts";
import { findSubjects, type Subject } from "./subjects.ts";

/** A person or another program that keeps changing the levels has the last word. */
const MAX_REAPPLIES = 3;

/**
 * Modify A times out, modify B succeeds, and then A arrives and undoes it. Holding B back could leave a position
 * without its stop, so B is sent and then watched until A can no longer land. Then it is sent once more, since a list
 * that shows B's values may be older than A's arrival.
 */
export async function watchModify(desk: Desk, intent: Intent, reapply: (request: ModifyIntent) => void): Promise<void> {
  const { record } = intent;
  let request = record.request as ModifyIntent;
  const { maxDelayMs, pollMs } = desk.settings.reconcile;
  const watched = !intent.id.endsWith(REAPPLY_SUFFIX.repeat(MAX_REAPPLIES));
  for (let delayMs = maxDelayMs; watched; delayMs = Math.min(2 * delayMs, pollMs)) {
    await sleep(desk.clock, delayMs);
    if (laterModify(intent)?.record.ending) break;
    const subjects = await findSubjects(desk, intent, request);
    const sl = lastStopSet(desk, intent, subjects);
    if (request.sl !== undefined && sl !== undefined && sl !== request.sl) {
      request = { ...request, sl };
      continue;
    }
    const later = laterModify(intent);
    if (subjects.length === 0 || later?.record.ending) break;
    if (later || (strayMayLand(desk, intent) && subjects.every(({ matches }) => matches !== false))) continue;
    decide(desk, intent, "reapply", { reason: "an earlier modify may have arrived late and undone this one" });
    reapply({ ...request, id: intent.id + REAPPLY_SUFFIX, ttlMs: undefined });
    break;
  }
  record.exposed = undefined;
  desk.register.store(intent);
}

/** On a netting account another chain may have moved the stop since, and its value is then the one to keep. */
function lastStopSet({ stops }: Desk, { record }: Intent, subjects: readonly Subject[]): number | undefined {
  const [only, ...others] = subjects;
  return only && others.length === 0 && only.key < 0 ? stops.get(-only.key, record.side) : undefined;
}

/** The next modify that took effect, and so has taken over the watch, or that still may. */
function laterModify({ chain, place }: Intent): Intent | undefined {
  for (let at = place + 1; at < chain.members.length; at++) {
    const other = chain.members[at];
    if (other && isModify(other) && (other.record.ending?.kind ?? "done") === "done") return other;
  }
  return undefined;
}
