/** What the broker, or the link to it, turned down. */
import type { Attempt } from "./ledger.ts";
import { outcomeOfResult } from "./outcome.ts";
import { unitsOf } from "./units.ts";

/** Invalid request, volume, price, stops, expiry, filling and order type: the request's own fault. */
export const MALFORMED: ReadonlySet<number> = new Set([10013, 10014, 10015, 10016, 10022, 10030, 10035]);

/** It met a certain no, whether or not the bot heard that. */
export function wasRefused({ execution, reply }: Attempt): boolean {
  return execution ? outcomeOfResult(execution.result) === "no" : reply?.outcome === "no";
}

/** It never came before the broker, and nothing told the bot so. */
function wasLost({ execution, reply }: Attempt): boolean {
  return !execution && (reply === undefined || reply.outcome === "unknown");
}

/** The volume that it asked for and did not get: all of it if refused, or what its orders ended without. */
function unitsTurnedDown(attempt: Attempt): number {
  if (wasRefused(attempt)) return attempt.units;
  let units = 0;
  for (const { order, withdrawn } of attempt.orders) {
    const wasEnded = order.state === "rejected" || order.state === "expired" || order.state === "cancelled";
    // What has rested until the bot itself took it off was never refused.
    if (wasEnded && (order.type === "market" || !withdrawn)) units += unitsOf(order.remaining);
  }
  return units;
}

/** Whether refusals account for a shortfall. One that the bot answered with a request that was lost no longer does. */
export function isTurnedDown(shortfall: number, tries: readonly Attempt[]): boolean {
  const last = tries.at(-1);
  if (!last || wasLost(last)) return false;
  return tries.reduce((units, attempt) => units + unitsTurnedDown(attempt), 0) >= shortfall;
}
