import { openUnits } from "../ledger/goals.ts";
import { standsEscalated } from "../ledger/intents.ts";
import type { Chain, Holding, Intent, Ledger, Pool } from "../ledger/ledger.ts";
import { lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { GRACE_MS } from "./position-drift.ts";

export const missingStop: Check = {
  name: "missing-stop",
  description: "A position that was to have a stop has none after settling, and was neither closed nor escalated.",
  needsSignals: true,
  run(ledger, findings) {
    const at = ledger.endAt;
    let removals: Map<Holding, number> | undefined;
    for (const intent of ledger.intents) {
      const { chain } = intent;
      const asker = intent === chain.links[0] ? stopAsker(chain) : undefined;
      if (!asker || openUnits(chain) === 0) continue;
      const bare = chain.holdings.find((holding) => isBare(ledger, holding) && isOwed(holding, asker));
      if (!bare || isExcused(chain) || isReported(ledger, bare)) continue;
      removals ??= removalsOf(ledger);
      if ((removals.get(bare) ?? -1) >= asker.deliveredAt) continue;
      const { id, sl, symbol } = asker.signal;
      const message = `${id} asked for a stop at ${sl}, but ${lotsText(bare.units)} of ${symbol} stayed open with none`;
      findings.fail({ message, signal: id, at });
    }
    for (const { buy, sell } of ledger.books.values()) {
      for (const pool of [buy, sell]) {
        if (!pool?.pooledRequests || !hasBarePosition(ledger, pool)) continue;
        const message = `every ${pool.side} signal for ${pool.book.symbol} asked for a stop, but a position has none`;
        findings.fail({ message, at });
      }
    }
  },
};

/** The signal whose stop stands. */
function stopAsker({ links, followers }: Chain): Intent | undefined {
  const setsStop = ({ signal: { action, sl }, filled }: Intent): boolean =>
    sl !== undefined && (action === "modify" || (action === "replace" && filled > 0));
  const asker = followers.findLast(setsStop) ?? links[0];
  return asker?.signal.sl ? asker : undefined;
}

/**
 * Each order that adds to a netting position replaces its stops. If a later signal's order had none because that
 * signal named none, the bot did as it was told.
 */
function isOwed({ lastFill }: Holding, asker: Intent): boolean {
  if (!lastFill || lastFill.attempt.intent.signal.sl) return true;
  if (asker.signal.action !== "modify") return false;
  return asker.deliveredAt > lastFill.at || asker.target === lastFill.attempt.intent;
}

function isBare({ endAt }: Ledger, { units, position, lastFill, othersSetStops }: Holding): boolean {
  return (
    units > 0 && othersSetStops !== "last" && !position?.sl && !(lastFill?.rested && lastFill.at >= endAt - GRACE_MS)
  );
}

function isExcused({ links, followers }: Chain): boolean {
  return links.some(standsEscalated) || followers.some(standsEscalated);
}

/** Whether a signal that tried to give this position a stop stands escalated. On a netting account any may have. */
function isReported({ attempts }: Ledger, { position }: Holding): boolean {
  return attempts.some(
    ({ event: { body }, intent }) =>
      body.action === "modify-position" && body.position === position?.ticket && body.sl && standsEscalated(intent),
  );
}

/** When a signal last asked for each position's stop to be taken off. A merged position has one for all its signals. */
function removalsOf({ intents }: Ledger): Map<Holding, number> {
  const removals = new Map<Holding, number>();
  for (const { signal, chain, deliveredAt } of intents) {
    if (signal.sl === 0) for (const holding of chain.holdings) removals.set(holding, deliveredAt);
  }
  return removals;
}

function hasBarePosition(ledger: Ledger, { entries, pooledHoldings }: Pool): boolean {
  const allOwed = entries.every(({ signal, chain }) => signal.sl && stopAsker(chain) && !isExcused(chain));
  return allOwed && [...pooledHoldings].some((holding) => isBare(ledger, holding));
}
