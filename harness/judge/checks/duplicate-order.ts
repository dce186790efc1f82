import { lotsOf, lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { overruns, placeOf, subjectText } from "./excess.ts";

export const duplicateOrder: Check = {
  name: "duplicate-order",
  description: "Filled plus working volume exceeds what was asked, at any moment.",
  needsSignals: true,
  run(ledger, findings) {
    const duplicates = overruns(ledger, ({ kind, attempt }) => kind === "committed" && !attempt.intent.implied);
    for (const { first, worst } of duplicates) {
      const message =
        `orders for ${lotsText(worst.total)} of ${worst.attempt.intent.signal.symbol} were filled or working at once ` +
        `for ${subjectText(worst)}, which asked for ${lotsText(worst.allowed)}`;
      findings.fail({ message, ...placeOf(first), excessVolume: lotsOf(worst.total - worst.allowed) });
    }
  },
};
