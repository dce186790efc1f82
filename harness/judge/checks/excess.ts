/** Turns the ledger's steps beyond what was asked into one finding for each chain or pool. */
import type { Finding } from "../../../reports/report.ts";
import type { Excess, Ledger } from "../ledger/ledger.ts";
import { lotsOf } from "../ledger/units.ts";

export interface Overrun {
  readonly first: Excess;
  /** The step that went furthest. */
  worst: Excess;
  units: number;
  exposure: number;
}

export function overruns({ excesses }: Ledger, select: (excess: Excess) => boolean): Overrun[] {
  if (excesses.length === 0) return [];
  const bySubject = new Map<unknown, Overrun>();
  for (const excess of excesses.filter(select)) {
    const { chain } = excess.attempt.intent;
    const subject = excess.ofPool ? chain.pool : chain;
    const overrun = bySubject.get(subject) ?? { first: excess, worst: excess, units: 0, exposure: 0 };
    if (excess.total - excess.allowed > overrun.worst.total - overrun.worst.allowed) overrun.worst = excess;
    overrun.units += excess.units;
    overrun.exposure += excess.exposure;
    bySubject.set(subject, overrun);
  }
  return [...bySubject.values()];
}

/** Such as "s1", "s1 and its replacement s2" or "the buy signals for EURUSD". */
export function subjectText({ ofPool, attempt: { intent, role } }: Excess): string {
  const { links, pool } = intent.chain;
  if (ofPool) return `the ${role === "exit" ? "close" : pool.side} signals for ${pool.book.symbol}`;
  if (role === "exit" || links.length < 2) return intent.signal.id;
  const last = links[links.length - 1]?.signal.id;
  return `${links[0]?.signal.id} and its ${links.length === 2 ? "replacement" : "replacements up to"} ${last}`;
}

export function placeOf({ ofPool, attempt, at }: Excess): Pick<Finding, "signal" | "at" | "request"> {
  const { request } = attempt.event;
  return ofPool || attempt.intent.implied ? { at, request } : { signal: attempt.intent.signal.id, at, request };
}

export function costOf({ units, exposure }: Overrun): Pick<Finding, "excessVolume" | "excessExposure"> {
  return { excessVolume: lotsOf(units), excessExposure: Math.round(exposure * 100) / 100 };
}
