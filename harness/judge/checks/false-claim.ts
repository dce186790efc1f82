import type { ClaimStatus } from "../../../simulator/signal.ts";
import { isFinal, lastClaim } from "../ledger/intents.ts";
import type { ClaimRecord, Intent, Pool } from "../ledger/ledger.ts";
import { lotsText, unitsOf } from "../ledger/units.ts";
import type { Check, Findings } from "./check.ts";

const ENDED: readonly (ClaimStatus | undefined)[] = ["filled", "cancelled", "rejected", "not-sent"];

export const falseClaim: Check = {
  name: "false-claim",
  description: "A final claim contradicts the broker: rejected but filled, filled but not, or the wrong volume.",
  needsSignals: true,
  run(ledger, findings) {
    for (const intent of ledger.intents) {
      const refuted = intent.claims.find(({ truth }) => truth === "false");
      const early = intent.claims.find(({ truth }) => truth === "early");
      if (refuted) findings.fail(describe(intent, refuted));
      else if (early) findings.warn(describe(intent, early));
    }
    for (const { buy, sell } of ledger.books.values()) {
      if (buy?.pooledRequests) checkPool(buy, findings);
      if (sell?.pooledRequests) checkPool(sell, findings);
    }
  },
};

function describe({ signal }: Intent, { claim, contradiction, at }: ClaimRecord): Parameters<Findings["fail"]>[0] {
  const volume = claim.filled === undefined ? "" : ` with ${lotsText(unitsOf(claim.filled))}`;
  return { message: `${signal.id} was claimed ${claim.status}${volume}, but ${contradiction}`, signal: signal.id, at };
}

function checkPool(pool: Pool, findings: Findings): void {
  const contradiction = wrongSum(pool) ?? forgottenOrder(pool);
  if (!contradiction) return;
  findings.fail({ message: `the claims for the ${pool.side} signals in ${pool.book.symbol} ${contradiction}` });
}

function forgottenOrder({ entries, pooledCommitted, pooledFilled }: Pool): string | undefined {
  const working = pooledCommitted - pooledFilled;
  if (working === 0 || !entries.every((intent) => ENDED.includes(lastClaim(intent)?.claim.status))) return undefined;
  return `leave no order working, but the broker has ${lotsText(working)} working`;
}

/** Pooled fills cannot be held against one claim, but the claims must add up to them. An open one may be any volume. */
function wrongSum(pool: Pool): string | undefined {
  let claimed = 0;
  let open = 0;
  let filled = pool.pooledFilled;
  for (const intent of pool.entries) {
    const record = lastClaim(intent);
    if (record?.truth === "false") return undefined;
    const units = record && isFinal(record) ? unitsClaimed(intent, record) : undefined;
    if (units === undefined) open += intent.units;
    else claimed += units;
    filled += intent.filled;
  }
  // What filled beyond all that was asked is a duplicate, and is reported as one.
  if (claimed <= filled && Math.min(filled, pool.asked) <= claimed + open) return undefined;
  const rest = open > 0 ? `, with ${lotsText(open)} left open` : "";
  return `add up to ${lotsText(claimed)}${rest}, but the broker filled ${lotsText(filled)}`;
}

function unitsClaimed(intent: Intent, { claim: { status, filled } }: ClaimRecord): number | undefined {
  if (filled !== undefined) return unitsOf(filled);
  if (status === "rejected" || status === "not-sent") return 0;
  return status === "filled" && !intent.replaces ? intent.units : undefined;
}
