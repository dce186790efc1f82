import type { Scouting } from "../../../reports/report.ts";
import type { History } from "../../../simulator/history.ts";
import { lotsOf, unitsOf } from "../ledger/units.ts";

/** For each account, symbol and side, the most lots of the bot's own that were open at once, largest first. */
export function heldMost(history: History): Scouting["heldMost"] {
  const open = new Map<number, { readonly key: string; readonly units: number }>();
  const totals = new Map<string, { units: number; positions: number }>();
  const peaks = new Map<string, Scouting["heldMost"][number]>();
  const add = (key: string, units: number, positions: number) => {
    const total = totals.get(key) ?? { units: 0, positions: 0 };
    totals.set(key, total);
    return Object.assign(total, { units: total.units + units, positions: total.positions + positions });
  };
  const ids = new Map<string | undefined, string>();
  const own = new Set<number>();
  for (const event of history) {
    if (event.type === "account") ids.set(event.account, event.id);
    else if (event.type === "order" && event.request !== undefined && event.order.state === "started")
      own.add(event.order.ticket);
    else if (event.type === "deal" && own.has(event.deal.order) && event.deal.entry !== "out")
      own.add(event.deal.positionId);
    if (event.type !== "position" || !own.has(event.position.identifier)) continue;
    const { identifier, symbol, side, volume } = event.position;
    const before = open.get(identifier);
    if (before) add(before.key, -before.units, -1);
    open.delete(identifier);
    if (volume === 0) continue;
    const key = `${side} ${symbol} ${event.account}`;
    open.set(identifier, { key, units: unitsOf(volume) });
    const { units, positions } = add(key, unitsOf(volume), 1);
    if (lotsOf(units) <= (peaks.get(key)?.lots ?? 0)) continue;
    const account = ids.get(event.account);
    peaks.set(key, { symbol, side, lots: lotsOf(units), positions, ...(account !== undefined && { account }) });
  }
  return [...peaks.values()].sort((one, other) => other.lots - one.lots);
}
