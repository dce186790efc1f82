import { lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { costOf, overruns, placeOf, subjectText } from "./excess.ts";

export const duplicateFill: Check = {
  name: "duplicate-fill",
  description: "The volume filled for a signal, or for a chain of replacements, exceeds what was asked.",
  needsSignals: true,
  run(ledger, findings) {
    for (const overrun of overruns(ledger, ({ kind, attempt }) => kind === "filled" && !attempt.intent.implied)) {
      const { worst, first } = overrun;
      const message =
        `${lotsText(worst.total)} of ${worst.attempt.intent.signal.symbol} filled for ${subjectText(worst)}, ` +
        `which asked for ${lotsText(worst.allowed)}`;
      findings.fail({ message, ...placeOf(first), ...costOf(overrun) });
    }
  },
};
