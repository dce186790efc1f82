import { tookEffect } from "../ledger/goals.ts";
import { isEntry, isEscalation, isFinal } from "../ledger/intents.ts";
import type { Attempt, Intent, Ledger } from "../ledger/ledger.ts";
import { type Ambiguity, ambiguityOf } from "../ledger/uncertainty.ts";
import { emptySums, type Measurement } from "./counters.ts";

const NONE: readonly number[] = [];

/** What an intent for which something was sent adds to the metrics. */
export function measure(ledger: Ledger, intent: Intent): Measurement {
  const { attempts, claims, signal } = intent;
  const sums = emptySums();
  const acknowledgementMs: number[] = [];
  const mainRole = isEntry(intent) ? "entry" : signal.action === "close" ? "exit" : signal.action;
  let orders = 0;
  let cutShort = false;
  let traded = false;
  for (const attempt of attempts) {
    const isMain = attempt.role === mainRole;
    const isTopUp = isMain && cutShort && !attempt.duplicate;
    if (!isTopUp && !(attempt.role === "cancel" && signal.action === "replace")) sums.tries++;
    if (isMain) cutShort = attempt.filled > 0 && attempt.filled < attempt.units && !attempt.closesAll;
    if (isMain && attempt.filled > 0) traded = true;
    if (isMain && !isTopUp && attempt.orders.some(({ accepted }) => accepted)) orders++;
    if (attempt.duplicate) sums.duplicateOrders++;
    if (attempt.excess > 0) sums.duplicateFills++;
    sums.filledUnits += attempt.filled;
    sums.excessUnits += attempt.excess;
    sums.excessCents += Math.round(attempt.excessExposure * 100);
    const { reply } = attempt;
    if (reply?.answer.ok && reply.outcome !== "unknown") acknowledgementMs.push(reply.at - attempt.event.at);
  }
  sums.submissions = attempts.length;
  sums.reads = intent.reads;
  // A stray order is an excess, but nobody's intent.
  if (intent.implied && !ledger.scripted) {
    return { sums, acknowledgementMs, ambiguityMs: NONE, intentToFinalMs: NONE, recoveryMs: NONE };
  }

  const ambiguity = ambiguityOf(ledger, intent);
  sums.intents = 1;
  sums.tries = Math.max(sums.tries, 1);
  if (mainRole === "entry" || mainRole === "exit") sums.fillable = 1;
  if (sums.fillable && traded) sums.filled = 1;
  if (isRejected(attempts)) sums.rejected = 1;
  if (claims.some(isEscalation)) sums.escalated = 1;
  if (ambiguity) sums.uncertain = 1;
  if (ambiguity?.resolved) sums.resolved = 1;
  if (ambiguity?.resolved && orders <= 1) sums.resolvedWithOneOrder = 1;
  const finalAt = finalAtOf(intent, ambiguity);
  return {
    sums,
    acknowledgementMs,
    ambiguityMs: ambiguity ? [ambiguity.to - ambiguity.from] : NONE,
    intentToFinalMs: finalAt === undefined ? NONE : [finalAt - intent.deliveredAt],
    recoveryMs: ambiguity?.resolved ? [ambiguity.to - healedAt(ledger, ambiguity)] : NONE,
  };
}

/** Nothing came of it, and its last request was turned down, at once or after being accepted. */
function isRejected(attempts: readonly Attempt[]): boolean {
  const wasRejected = ({ orders }: Attempt): boolean => orders[0]?.order.state === "rejected";
  if (attempts.some((attempt) => tookEffect(attempt) && !wasRejected(attempt))) return false;
  const last = attempts[attempts.length - 1] as Attempt;
  return last.reply?.outcome === "no" || last.execution !== undefined;
}

function finalAtOf({ claims, attempts }: Intent, ambiguity: Ambiguity | undefined): number | undefined {
  if (claims.length > 0) return claims.find((record) => isFinal(record) && record.truth === "true")?.at;
  if (ambiguity && !ambiguity.resolved) return undefined;
  return Math.max(ambiguity?.to ?? 0, attempts[attempts.length - 1]?.reply?.at ?? 0);
}

/** The last fault, restart or end of the fault phase within the span. */
function healedAt({ faults, lives, healAt }: Ledger, { from, to }: Ambiguity): number {
  const fault = lastUpTo(faults.length, (index) => faults[index]?.at ?? 0, to);
  const restart = lastUpTo(lives.length, (index) => lives[index] ?? 0, to);
  return Math.max(from, fault, restart, healAt !== undefined && healAt <= to ? healAt : 0);
}

function lastUpTo(length: number, timeOf: (index: number) => number, limit: number): number {
  let low = 0;
  for (let high = length; low < high; ) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? 0 : timeOf(low - 1);
}
