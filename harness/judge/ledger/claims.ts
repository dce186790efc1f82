/**
 * Holds each claim against the broker's records. A final claim says that nothing more will come of the requests
 * made so far, so it must hold for whatever those do later; the last one must hold for everything.
 */
import { hasOrder, isAchieved, openUnits, setLevels, tookEffect } from "./goals.ts";
import { isEntry, isFinal } from "./intents.ts";
import type { Attempt, ClaimRecord, Intent, OrderRecord } from "./ledger.ts";
import { isTerminal, NO_CHANGES } from "./outcome.ts";
import { lotsText, unitsOf } from "./units.ts";

/** What came, in the end, of a signal's first so many requests. Pooled ones are left out. */
interface Effects {
  attempts: number;
  entry: number;
  exit: number;
  working: OrderRecord | undefined;
  cancelled: boolean;
  modified: boolean;
  setLevels: boolean;
}

/** A claim, and what came of the requests that it speaks for. */
interface Case {
  readonly intent: Intent;
  readonly record: ClaimRecord;
  readonly effects: Readonly<Effects>;
  readonly isLast: boolean;
}

function extend(effects: Effects, { attempts }: Intent, count: number): void {
  for (; effects.attempts < count; effects.attempts++) {
    const attempt = attempts[effects.attempts] as Attempt;
    const { role, pooled, filled, orders } = attempt;
    if (pooled) continue;
    if (role === "entry" || role === "exit") effects[role] += filled;
    if (role === "entry") effects.working ??= orders.find(({ order }) => !isTerminal(order));
    if (role === "cancel") effects.cancelled ||= tookEffect(attempt);
    if (role !== "modify") continue;
    effects.modified ||= tookEffect(attempt);
    // "No changes" says that the levels were there already, and so does not show that this request set them.
    effects.setLevels ||= setLevels(attempt) && attempt.execution?.result.retcode !== NO_CHANGES;
  }
}

export function judgeClaims(intent: Intent): void {
  const { claims } = intent;
  const effects: Effects = {
    attempts: 0,
    entry: 0,
    exit: 0,
    working: undefined,
    cancelled: false,
    modified: false,
    setLevels: false,
  };
  for (const record of claims) {
    const isLast = record === claims[claims.length - 1];
    if (!isFinal(record)) {
      if (isLast && record.claim.status === "working" && !hasOrder(intent) && !isAchieved(intent)) {
        refute(record, "the broker has no order for it that it did not reject");
      }
      continue;
    }
    extend(effects, intent, isLast ? intent.attempts.length : record.attemptsBefore);
    const subject = { intent, record, effects, isLast };
    if (isEntry(intent)) judgeEntry(subject);
    else if (intent.signal.action === "close") judgeClose(subject);
    else if (intent.signal.action === "cancel") judgeCancel(subject);
    else judgeModify(subject);
  }
}

function refute(record: ClaimRecord, contradiction: string, truth: "early" | "false" = "false"): void {
  if (record.truth === "false") return;
  record.truth = truth;
  record.contradiction = contradiction;
}

function saysSuccess({ claim: { status } }: ClaimRecord): boolean {
  return status === "filled" || status === "done";
}

function saysRefused({ claim: { status } }: ClaimRecord): boolean {
  return status === "rejected" || status === "not-sent";
}

/** Success claimed before it was so is a lucky guess if it came true, and false if not. */
function judgeSuccess({ intent, record }: Case, shortfall: () => string): void {
  if (record.achieved) return;
  if (isAchieved(intent)) refute(record, "that became true only later", "early");
  else refute(record, shortfall());
}

/** `slack` is what pooled orders filled, any part of which may be this signal's. */
function judgeVolume({ record, effects, isLast }: Case, role: "entry" | "exit", slack: number): number {
  const { status, filled } = record.claim;
  let units = effects[role];
  // The rest of a partial fill may still be working, and the bot said so once it had filled.
  if (status === "partial" && !isLast && record.filled > 0) units = record.filled;
  const saysNone = saysRefused(record) || (status === "cancelled" && role === "exit");
  const claimed = filled === undefined ? (saysNone ? 0 : undefined) : unitsOf(filled);
  const wrong =
    claimed === undefined ? status === "partial" && units + slack === 0 : claimed < units || claimed > units + slack;
  if (wrong)
    refute(record, `the broker ${role === "entry" ? "filled" : "closed"} ${units ? lotsText(units) : "nothing"}`);
  return units;
}

function judgeEntry(subject: Case): void {
  const { intent, record, effects } = subject;
  const { chain, signal } = intent;
  const { status, filled } = record.claim;
  if (status === "done" && signal.type !== "market") {
    if (!hasOrder(intent) && !isAchieved(intent)) refute(record, "the broker has no order for it");
    return;
  }
  if (saysSuccess(record)) {
    judgeSuccess(subject, () => `the broker filled ${lotsText(intent.allowedFilled)} of ${lotsText(intent.units)}`);
    // What filled on top of a true claim is a duplicate, and is reported as one.
    const own = intent.allowedFilled - (intent.replaces?.allowedFilled ?? 0);
    if (filled !== undefined && unitsOf(filled) === own) return;
  }
  if (chain.amended) {
    // There is no telling which link a fill is for, but a refusal still says that nothing came of its own requests.
    const tookHold = effects.modified || effects.entry > 0 || effects.working !== undefined;
    if (saysRefused(record) && tookHold) refute(record, "the broker carried it out");
    return;
  }
  const units = judgeVolume(subject, "entry", chain.pool.pooledFilled);
  if (saysSuccess(record)) return;
  if (filled === undefined && units >= intent.units) refute(record, `the broker filled all ${lotsText(units)}`);
  const { working } = effects;
  if (working && status !== "partial") refute(record, `its order ${working.order.ticket} is still working`);
}

function judgeClose(subject: Case): void {
  const { intent, record } = subject;
  if (saysSuccess(record)) {
    judgeSuccess(subject, () => `${lotsText(openUnits(intent.chain))} of ${intent.signal.target} stayed open`);
    // Closing too much is reported as an over-close.
    if (intent.attempts.some(({ excess }) => excess > 0)) return;
  }
  judgeVolume(subject, "exit", intent.chain.pool.pooledClosed);
}

function judgeCancel(subject: Case): void {
  const { intent, record, effects } = subject;
  const { target } = intent;
  if (!target) return;
  const { status } = record.claim;
  if (saysRefused(record)) {
    if (effects.cancelled && isAchieved(intent)) refute(record, "the broker cancelled the order");
    return;
  }
  judgeSuccess(subject, () => `the order of ${target.signal.id} is still working`);
  const lands = ({ role, pooled, seq, execution, orders }: Attempt): boolean =>
    role === "entry" && !pooled && seq < record.seq && (execution?.seq ?? 0) > record.seq && orders.length > 0;
  if (target.attempts.some(lands) && (target.filled > 0 || !isAchieved(intent))) {
    refute(record, `the order of ${target.signal.id} was still on its way, and was not cancelled`);
  } else if (status === "cancelled" && target.filled >= target.units) {
    refute(record, `the order of ${target.signal.id} filled`);
  }
}

function judgeModify(subject: Case): void {
  const { intent, record, effects } = subject;
  if (saysSuccess(record)) judgeSuccess(subject, () => `${intent.signal.target} does not have the new levels`);
  else if (record.claim.status !== "partial" && effects.setLevels) {
    // With several positions to change, a refusal of any one is a refusal.
    if (intent.chain.holdings.length <= 1) refute(record, "the broker made the change");
  }
}
