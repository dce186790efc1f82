import { hasSettled, lastClaim, unitsToClose } from "../ledger/intents.ts";
import type { Attempt, Intent, Ledger, Pool } from "../ledger/ledger.ts";
import { isTurnedDown, wasRefused } from "../ledger/refusals.ts";
import { lotsText } from "../ledger/units.ts";
import type { Check, Findings } from "./check.ts";

export const missedEntry: Check = {
  name: "missed-entry",
  description:
    "A buy, sell or replace is neither filled nor working, the broker did not refuse it, and the bot said nothing.",
  needsSignals: true,
  run(ledger, findings, { expect }) {
    if (!hasSettled(ledger)) return;
    const isWanted = ({ signal }: Intent): boolean => expect.signals?.[signal.id]?.filled?.max !== 0;
    for (const { buy, sell } of ledger.books.values()) {
      for (const pool of [buy, sell]) {
        const short =
          pool?.entries.filter((intent) => shortfallOf(intent) > 0 && isOwed(intent) && isWanted(intent)) ?? [];
        if (!pool || short.length === 0) continue;
        if (pool.pooledRequests > 0) checkPool(ledger, pool, short, findings);
        else for (const intent of short) checkSignal(ledger, intent, findings);
      }
    }
  },
};

/** To say that its order is working, or was placed, is not to say that the order is too small. */
function isReported(intent: Intent): boolean {
  const status = lastClaim(intent)?.claim.status;
  const saysPlaced = status === "working" || (status === "done" && intent.signal.type !== "market");
  return intent.calls > 0 || (status !== undefined && !(saysPlaced && intent.committed > 0));
}

/** The bot has not reported it, and no later signal has called it off. */
function isOwed(intent: Intent): boolean {
  // A close of any size may first withdraw what still rests.
  const mayClose = (close: Intent): boolean => intent.signal.type !== "market" || unitsToClose(close) >= intent.units;
  const callsOff = (later: Intent): boolean =>
    later.deliveredAt >= intent.deliveredAt &&
    (later.signal.action === "cancel" || (later.signal.action === "close" && mayClose(later)));
  return !isReported(intent) && !intent.replacedBy && !intent.chain.followers.some(callsOff);
}

function shortfallOf({ units, chain }: Intent): number {
  return units - chain.committed;
}

function isOrder({ role }: Attempt): boolean {
  return role === "entry";
}

function checkSignal(ledger: Ledger, intent: Intent, findings: Findings): void {
  const { signal, attempts, chain, units } = intent;
  const last = attempts.at(-1);
  // A replace can go no further than a refusal to cancel or change the old order.
  if (last && !isOrder(last) && wasRefused(last) && intent.replaces) return;
  if (isTurnedDown(shortfallOf(intent), attempts.filter(isOrder))) return;
  const got = chain.committed === 0 ? "none" : `only ${lotsText(chain.committed)}`;
  const asked = `${signal.id} asked to ${signal.side} ${lotsText(units)} of ${signal.symbol}`;
  const message = `${asked}, but ${got} filled or is working, and the bot did not say so`;
  findings.fail({ message, signal: signal.id, at: ledger.endAt, ...(last && { request: last.event.request }) });
}

/** Orders that could be for any of these signals are shared out among them in the way that suits the bot best. */
function checkPool(ledger: Ledger, pool: Pool, short: readonly Intent[], findings: Findings): void {
  const shortfall = short.reduce((units, intent) => units + shortfallOf(intent), 0) - pool.pooledCommitted;
  const tries = ledger.attempts.filter(
    (attempt) =>
      isOrder(attempt) && attempt.intent.chain.pool === pool && (attempt.pooled || short.includes(attempt.intent)),
  );
  if (shortfall <= 0 || isTurnedDown(shortfall, tries)) return;
  const signals = `the ${pool.side} signals for ${pool.book.symbol}`;
  const message = `${lotsText(shortfall)} of ${signals} neither filled nor is working, and the bot did not say so`;
  findings.fail({ message, at: ledger.endAt });
}
