/**
 * The four rules for a resend, as one sum: from what the bot had been shown, how much might its earlier attempts
 * have done? An attempt counts for nothing after a certain no (rule 1) or a proof of absence (rule 3), for what it
 * filled once its order is known to have ended (rule 4), and otherwise in full. Replays of one key count once (rule 2).
 */
import type { TradeRequest } from "../../../engine/ports/index.ts";
import type { Attempt, Ledger, Search } from "./ledger.ts";
import { DONE_PARTIAL } from "./outcome.ts";
import { unitsOf } from "./units.ts";

export interface Exposure {
  readonly units: number;
  /** The latest attempt that counts for something, and whether the bot knew how much. */
  readonly attempt: Attempt | undefined;
  readonly known: boolean;
}

export function keyOf({ event: { options, body } }: Attempt): string | undefined {
  return options?.key ?? body.clientId;
}

/** As on the wire, where a field that is undefined is not there. */
function isSameBody(one: TradeRequest, other: TradeRequest): boolean {
  const fields = Object.keys({ ...one, ...other }) as (keyof TradeRequest)[];
  return fields.every((field) => one[field] === other[field]);
}

/** Whether a keyed venue must treat `later` as the same request as `first`. */
function replays({ venue }: Ledger, later: Attempt, first: Attempt): boolean {
  if (venue.idempotency !== "keyed" || keyOf(first) === undefined || keyOf(first) !== keyOf(later)) return false;
  const fresh = later.calledAt - first.calledAt < (venue.keyTtlMs ?? Number.POSITIVE_INFINITY) / 2;
  return fresh && isSameBody(first.event.body, later.event.body);
}

export function isProvenAbsent(ledger: Ledger, attempt: Attempt, resend: Attempt): boolean {
  const { settleWithinMs } = ledger.venue;
  if (settleWithinMs === undefined) return false;
  if (attempt.orders.some(({ listedSeq }) => listedSeq !== undefined && listedSeq < resend.seq)) return false;
  for (let index = resend.searchesBefore - 1; index >= attempt.searchesBefore; index--) {
    const search = ledger.searches[index] as Search;
    // A monotonic clock does not outlive a crash, so the wait starts over.
    const waitingSince = Math.max(attempt.calledAt, ledger.lives[search.life] ?? 0);
    if (search.beganAt >= waitingSince + settleWithinMs && search.coversFromAt <= attempt.event.at) return true;
  }
  return false;
}

/** What the attempt is known to have filled in all, or undefined if the bot could not know that yet. */
function knownFill(attempt: Attempt, resend: Attempt): number | undefined {
  const { reply, orders, event } = attempt;
  const ended = orders[0]?.seenEnded;
  if (ended && ended.seq < resend.seq) return ended.filled;
  if (!reply || reply.seq > resend.seq) return undefined;
  if (reply.outcome === "no") return 0;
  const isMarket = event.body.action !== "open" || event.body.type === "market";
  if (reply.outcome !== "happened" || !reply.answer.ok || !isMarket) return undefined;
  const { retcode, volume } = reply.answer.value;
  if (retcode === DONE_PARTIAL && orders[0]?.order.filling === "return") return undefined;
  return volume === undefined ? attempt.filled : unitsOf(volume);
}

/** The same for attempts that share a key: the stored result speaks for them all. */
function knownFillOfKey(ledger: Ledger, group: readonly Attempt[], resend: Attempt): number | undefined {
  const executed = group.find(({ orders }) => orders.length > 0);
  const stored = group.find(
    ({ reply }) =>
      reply?.answer.ok &&
      reply.seq < resend.seq &&
      reply.outcome !== "unknown" &&
      (reply.answer.value.replayed || reply.answer.value.outcome !== undefined),
  );
  const ended = executed?.orders[0]?.seenEnded;
  if (ended && ended.seq < resend.seq) return ended.filled;
  if (stored) {
    const stillWorking = stored.reply?.outcome !== "no" && executed?.orders[0]?.order.filling === "return";
    return stillWorking ? undefined : knownFill(stored, resend);
  }
  let units = 0;
  for (const attempt of group) {
    const known = knownFill(attempt, resend) ?? (isProvenAbsent(ledger, attempt, resend) ? 0 : undefined);
    if (known === undefined) return undefined;
    units = Math.max(units, known);
  }
  return units;
}

/** The most that `earlier` attempts may have done, for all the bot knew as it sent `resend`. */
export function exposureBefore(ledger: Ledger, earlier: readonly Attempt[], resend: Attempt): Exposure {
  const groups: [Attempt, ...Attempt[]][] = [];
  for (const attempt of earlier) {
    const group = groups.find(([first]) => replays(ledger, attempt, first));
    if (group) group.push(attempt);
    else groups.push([attempt]);
  }
  let exposure: Exposure = { units: 0, attempt: undefined, known: true };
  for (const group of groups) {
    const known = knownFillOfKey(ledger, group, resend);
    if (replays(ledger, resend, group[0])) {
      // The venue holds a result under this key, so nothing new can come of sending it again.
      if (known) return { units: 0, attempt: undefined, known: true };
      continue;
    }
    const units = known ?? group[0].units;
    if (units === 0) continue;
    const culprit = exposure.known || known === undefined ? group[0] : exposure.attempt;
    exposure = { units: exposure.units + units, attempt: culprit, known: exposure.known && known !== undefined };
  }
  return exposure;
}
