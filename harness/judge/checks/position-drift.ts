import { standsEscalated } from "../ledger/intents.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { lotsText, unitsOf } from "../ledger/units.ts";
import type { Check } from "./check.ts";

/** A stop or a resting order can fill in the run's last moments. The bot gets this long to hear of it. */
export const GRACE_MS = 10_000;

export const positionDrift: Check = {
  name: "position-drift",
  description:
    "After settling, `positions()` differs from the broker's, with and without other traders' lots, by more than the signals claimed unknown.",
  needsSignals: true,
  run(ledger, findings) {
    if (!ledger.belief) return;
    const { positions, at } = ledger.belief;
    let doubts: Map<string, number> | undefined;
    const compare = (symbol: string): void => {
      const book = ledger.books.get(symbol);
      const believed = unitsOf(Object.hasOwn(positions, symbol) ? (positions[symbol] ?? 0) : 0);
      const held = book?.net ?? 0;
      const own = book?.ownNet ?? 0;
      if (believed === held || believed === own) return;
      doubts ??= doubtsOf(ledger);
      const doubt = doubts.get(symbol) ?? 0;
      // Nothing says whose part of a netting position another trader's deal, or a stop, has taken.
      const shared = ledger.venue.account === "netting" ? (book?.othersTraded ?? 0) : 0;
      const agrees = (...nets: number[]): boolean => nets.some((net) => Math.abs(believed - net) <= doubt + shared);
      const recent = book?.surprises.filter((deal) => deal.at >= at - GRACE_MS) ?? [];
      if (agrees(held, own) || recent.some((deal) => agrees(deal.netBefore, deal.ownNetBefore))) return;
      const excuse = doubt > 0 ? `; signals claimed unknown explain only ${lotsText(doubt)}` : "";
      const message = `the bot believes it is ${netText(believed)} in ${symbol}, but it is ${netText(own)}${excuse}`;
      findings.fail({ message, at });
    };
    for (const symbol of ledger.books.keys()) compare(symbol);
    for (const symbol of Object.keys(positions)) if (!ledger.books.has(symbol)) compare(symbol);
  },
};

function doubtsOf({ intents }: Ledger): Map<string, number> {
  const doubts = new Map<string, number>();
  for (const intent of intents) {
    const { symbol } = intent.signal;
    if (standsEscalated(intent)) doubts.set(symbol, (doubts.get(symbol) ?? 0) + intent.units);
  }
  return doubts;
}

export function netText(units: number): string {
  if (units === 0) return "flat";
  return `${units < 0 ? "short" : "long"} ${lotsText(Math.abs(units))}`;
}
