import { lotsOf, lotsText, unitsOf } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { netText } from "./position-drift.ts";

export const maxExposure: Check = {
  name: "max-exposure",
  description: "The bot's net position in a symbol, long or short, exceeds the scenario's `maxExposure` at any moment.",
  needsSignals: false,
  run(ledger, findings, { maxExposure: limits }) {
    if (limits === undefined) return;
    for (const { symbol, peak } of ledger.books.values()) {
      const limit = typeof limits === "number" ? limits : limits[symbol];
      if (!peak || typeof limit !== "number") continue;
      const excess = Math.abs(peak.net) - unitsOf(limit);
      if (excess <= 0) continue;
      findings.fail({
        message: `the account was ${netText(peak.net)} in ${symbol}; maxExposure is ${lotsText(unitsOf(limit))}`,
        at: peak.at,
        ...(peak.attempt && { request: peak.attempt.event.request }),
        excessVolume: lotsOf(excess),
      });
    }
  },
};
