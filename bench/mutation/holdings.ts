import { toUnits } from "../../engine/ports/index.ts";
import { isTerminal } from "../../harness/judge/ledger/outcome.ts";
import type { History } from "../../simulator/history.ts";

/** What the broker ends up holding, as text: the volume of positions and working orders at each set of levels. */
export function holdingsOf(history: History): string {
  const rows = new Map<string, { terms: unknown[]; volume: number }>();
  for (const event of history) {
    if (event.type === "position") {
      const { ticket, symbol, side, sl, tp, volume } = event.position;
      rows.set(`position ${ticket}`, { terms: [symbol, side, sl, tp], volume });
    } else if (event.type === "order") {
      const { ticket, symbol, side, type, price, sl, tp, remaining } = event.order;
      const volume = isTerminal(event.order) ? 0 : remaining;
      rows.set(`order ${ticket}`, { terms: [symbol, side, sl, tp, type, price], volume });
    }
  }
  const units = new Map<string, number>();
  for (const { terms, volume } of rows.values()) {
    if (volume > 0) units.set(terms.join(), (units.get(terms.join()) ?? 0) + toUnits(volume));
  }
  return [...units].sort().join("\n");
}

/** The bot's last word on each signal, as text. */
export function claimsOf(history: History): string {
  const claims = new Map<string | undefined, unknown[]>();
  for (const event of history) {
    if (event.type === "claim") claims.set(event.signal, [event.claim.status, event.claim.filled]);
    else if (event.type === "exception") claims.set(event.signal, ["threw"]);
  }
  return [...claims].sort().join("\n");
}
