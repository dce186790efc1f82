import type { Intent, Ledger } from "../ledger/ledger.ts";

const HOUR_MS = 3_600_000;

export function venueOf({ venue }: Ledger): string {
  return `${venue.account}/${venue.execution}/${venue.idempotency}`;
}

/** An entry's order type, or what the signal does to its target. */
export function operationOf({ signal: { action, type } }: Intent): string {
  return action === "buy" || action === "sell" ? type : action;
}

/** By the hour, in UTC, at which the signal came. */
export function sessionOf({ startMs }: Ledger, { deliveredAt }: Intent): string {
  const hour = Math.floor((startMs + deliveredAt) / HOUR_MS) % 24;
  if (hour < 7 || hour >= 21) return "asia";
  if (hour < 12) return "london";
  return hour < 16 ? "london-new-york" : "new-york";
}

/** The kinds that fired on no trade request in particular, and so bear on every intent of the run. */
export function ambientFaults({ faults, byRequest }: Ledger): string[] {
  const kinds: string[] = [];
  for (const { kind, request } of faults) {
    if (!kinds.includes(kind) && (request === undefined || !byRequest.has(request))) kinds.push(kind);
  }
  return kinds;
}

export function faultsOf({ attempts }: Intent, ambient: readonly string[]): readonly string[] {
  let kinds = ambient;
  for (const { faults } of attempts) {
    if (faults) for (const kind of faults) if (!kinds.includes(kind)) kinds = [...kinds, kind];
  }
  return kinds.length > 0 ? kinds : ["none"];
}
