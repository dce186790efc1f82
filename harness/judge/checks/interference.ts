import type { Interference, Ledger } from "../ledger/ledger.ts";
import { lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";

export const interference: Check = {
  name: "interference",
  description:
    "The bot closes, cancels or changes another trader's position or order. A warning for a bot that decides for itself.",
  needsSignals: false,
  run(ledger, findings) {
    if (ledger.interferences.length === 0) return;
    // A trade manager moves the same stop all day.
    const deeds = new Set<string>();
    for (const found of ledger.interferences) {
      const { attempt, at, ticket } = found;
      const { intent, pooled, event } = attempt;
      if (deeds.size === deeds.add(`${event.op} ${ticket}`).size) continue;
      const signal = intent.implied || pooled ? undefined : intent.signal.id;
      const message = `the bot ${deedOf(found)}, which ${ownerOf(ledger, found)} had opened`;
      const finding = { message, at, request: event.request, ...(signal !== undefined && { signal }) };
      if (ledger.scripted) findings.warn(finding);
      else findings.fail(finding);
    }
  },
};

function deedOf({ attempt: { event }, ticket, units }: Interference): string {
  if (units > 0) return `closed ${lotsText(units)} of position ${ticket} in ${event.symbol}`;
  if (event.body.action === "modify-position") return `changed the stops of position ${ticket} in ${event.symbol}`;
  return `${event.op === "cancel" ? "cancelled" : "changed"} order ${ticket} in ${event.symbol}`;
}

function ownerOf({ outside }: Ledger, found: Interference): string {
  const magic = outside.find(({ trade }) => trade.id === found.outside)?.magic;
  return magic ? `another bot (magic ${magic})` : "a person (no magic number)";
}
