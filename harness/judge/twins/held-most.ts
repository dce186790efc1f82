import type { Scouting } from "../../../reports/report.ts";
import type { History } from "../../../simulator/history.ts";
import { lotsOf, unitsOf } from "../ledger/units.ts";

/** For each symbol and side, the most lots that were open at once, largest first. */
export function heldMost(history: History): Scouting["heldMost"] {
  const open = new Map<number, { readonly key: string; readonly units: number }>();
  const totals = new Map<string, { units: number; positions: number }>();
  const peaks = new Map<string, Scouting["heldMost"][number]>();
  const add = (key: string, units: number, positions: number) => {
    const total = totals.get(key) ?? { units: 0, positions: 0 };
    totals.set(key, total);
    return Object.assign(total, { units: total.units + units, positions: total.positions + positions });
  };
  for (const event of history) {
    if (event.type !== "position") continue;
    const { identifier, symbol, side, volume } = event.position;
    const before = open.get(identifier);
    if (before) add(before.key, -before.units, -1);
    open.delete(identifier);
    if (volume === 0) continue;
    const key = `${side} ${symbol}`;
    open.set(identifier, { key, units: unitsOf(volume) });
    const { units, positions } = add(key, unitsOf(volume), 1);
    if (lotsOf(units) > (peaks.get(key)?.lots ?? 0)) peaks.set(key, { symbol, side, lots: lotsOf(units), positions });
  }
  return [...peaks.values()].sort((one, other) => other.lots - one.lots);
}
