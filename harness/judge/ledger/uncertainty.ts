/** How long an intent's outcome was in doubt. */
import { tookEffect } from "./goals.ts";
import { isFinal } from "./intents.ts";
import type { Attempt, Intent, Ledger } from "./ledger.ts";

/** An answer that takes longer than a usual request timeout left the bot in doubt, however clear it was. */
const PATIENCE_MS = 5000;

export interface Ambiguity {
  readonly from: number;
  /** The end of the run, if it was not resolved. */
  readonly to: number;
  readonly resolved: boolean;
}

/** No answer, one that proves nothing, or one that came after the bot had stopped waiting for it. */
export function isUncertain({ reply, event }: Attempt): boolean {
  return !reply || reply.outcome === "unknown" || reply.at - event.at > PATIENCE_MS || reply.afterEscalation;
}

export function ambiguityOf(ledger: Ledger, intent: Intent): Ambiguity | undefined {
  const first = intent.attempts.find(isUncertain);
  if (!first) return undefined;
  const to = intent.claims.length > 0 ? claimedAt(intent, first) : shownAt(ledger, intent);
  return { from: first.event.at, to: to ?? ledger.endAt, resolved: to !== undefined };
}

function claimedAt(intent: Intent, first: Attempt): number | undefined {
  return intent.claims.find(
    (record) => record.seq > first.seq && record.truth === "true" && (isFinal(record) || record.hadOrder),
  )?.at;
}

/** When the bot had been shown the outcome of every uncertain attempt. */
function shownAt(ledger: Ledger, { attempts }: Intent): number | undefined {
  let latest = 0;
  let laterAnswerAt = Number.POSITIVE_INFINITY;
  let replayAt = Number.POSITIVE_INFINITY;
  for (const attempt of attempts.toReversed()) {
    const { reply, orders } = attempt;
    const answerAt = reply && reply.outcome !== "unknown" ? reply.at : Number.POSITIVE_INFINITY;
    if (isUncertain(attempt)) {
      // An order is known only from a sign of that order. Otherwise any later answer or list shows how things stand.
      const sign = orders.length > 0 && tookEffect(attempt) ? orders[0]?.seenAt : listedAt(ledger, attempt);
      const byLater = orders.length > 0 ? replayAt : laterAnswerAt;
      latest = Math.max(latest, Math.min(answerAt, byLater, sign ?? Number.POSITIVE_INFINITY));
    }
    if (reply?.answer.ok) laterAnswerAt = Math.min(laterAnswerAt, answerAt);
    if (reply?.answer.ok && reply.answer.value.replayed) replayAt = Math.min(replayAt, answerAt);
  }
  return Number.isFinite(latest) ? latest : undefined;
}

function listedAt({ listings }: Ledger, attempt: Attempt): number | undefined {
  const since = attempt.execution?.at ?? attempt.event.at;
  for (let index = attempt.listingsBefore; index < listings.length; index++) {
    const listing = listings[index];
    if (listing && listing.sentAt > since) return listing.at;
  }
  return undefined;
}
