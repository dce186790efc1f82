/** Books the bot's orders and fills against what its signals asked for, and records each step beyond that. */
import { unitsToClose } from "./intents.ts";
import type { Attempt, Excess, Intent, Ledger, Pool } from "./ledger.ts";

/** When a volume changed, and what a unit of it is worth in account currency. */
export interface Moment {
  readonly at: number;
  readonly unitValue: number;
}

const FIELDS = {
  filled: { allowed: "allowedFilled", pooled: "pooledFilled" },
  committed: { allowed: "allowedCommitted", pooled: "pooledCommitted" },
} as const;

type Measure = keyof typeof FIELDS;

/**
 * Each link may take the chain up to its own volume, and never has to undo what earlier links were allowed.
 * So an order of 1 lot that fills as it is replaced by one of 0.5 is no excess, but the 0.5 on top of it is.
 */
function addToChain(intent: Intent, measure: Measure, units: number): number {
  const { allowed } = FIELDS[measure];
  const { chain } = intent;
  intent[measure] += units;
  chain[measure] += units;
  let rise = 0;
  for (let link: Intent | undefined = intent; link; link = link.replacedBy) {
    const before = link.replaces?.[allowed] ?? 0;
    const now = Math.max(before, Math.min(link.units, before + link[measure]));
    rise = now - link[allowed];
    link[allowed] = now;
  }
  chain.pool[allowed] += rise;
  return rise;
}

function poolTotal(pool: Pool, measure: Measure): number {
  return pool[FIELDS[measure].allowed] + pool[FIELDS[measure].pooled];
}

function record(ledger: Ledger, { at, unitValue }: Moment, excess: Omit<Excess, "at" | "exposure">): void {
  const exposure = excess.units * unitValue;
  ledger.excesses.push({ ...excess, at, exposure });
  const { attempt } = excess;
  attempt.duplicate = true;
  if (excess.kind === "committed") return;
  attempt.excess += excess.units;
  attempt.excessExposure += exposure;
}

/** `units` is negative when an order ends with volume unfilled. */
export function addEntry(ledger: Ledger, attempt: Attempt, kind: Measure, units: number, moment: Moment): void {
  const { intent } = attempt;
  const { chain } = intent;
  const { pool } = chain;
  if (intent.implied) {
    intent[kind] += units;
    if (ledger.scripted || units <= 0) return;
    record(ledger, moment, { kind, attempt, ofPool: false, units, total: intent[kind], allowed: 0 });
    return;
  }
  let added = units;
  if (attempt.pooled) pool[FIELDS[kind].pooled] += units;
  else added = addToChain(intent, kind, units);
  if (units <= 0) return;
  if (added < units) {
    const allowed = (chain.links[chain.links.length - 1] as Intent)[FIELDS[kind].allowed];
    record(ledger, moment, { kind, attempt, ofPool: false, units: units - added, total: chain[kind], allowed });
  }
  if (pool.pooledRequests === 0) return;
  const total = poolTotal(pool, kind);
  const over = Math.min(added, total - pool.asked);
  if (over > 0) record(ledger, moment, { kind, attempt, ofPool: true, units: over, total, allowed: pool.asked });
}

export function addClosed(ledger: Ledger, attempt: Attempt, units: number, moment: Moment): void {
  const { intent, pooled } = attempt;
  const { chain } = intent;
  const { pool } = chain;
  const signalled = intent.signal.action === "close";
  if (signalled) pool.closed += units;
  const beyond = (total: number, allowed: number, ofPool: boolean): boolean => {
    const over = Math.min(units, total - allowed);
    if (over > 0) record(ledger, moment, { kind: "closed", attempt, ofPool, units: over, total, allowed });
    return over > 0;
  };
  if (pooled) pool.pooledClosed += units;
  else {
    chain.closed += units;
    if (signalled) intent.filled += units;
    if (signalled && beyond(intent.filled, unitsToClose(intent), false)) return;
    // On a netting account the broker cannot refuse this: what is closed is another signal's volume.
    if (beyond(chain.closed, chain.filled + pool.pooledFilled, false)) return;
  }
  if (signalled && pool.pooledClosed > 0) beyond(pool.closed, pool.askedToClose, true);
}

/** What a close did that no close should: it opened a position, or closed one of another symbol or side. */
export function addMisdirected(
  ledger: Ledger,
  attempt: Attempt,
  kind: "opened-by-close" | "closed-other",
  units: number,
  moment: Moment,
): void {
  record(ledger, moment, { kind, attempt, ofPool: false, units, total: units, allowed: 0 });
}
