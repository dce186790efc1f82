import { lotsOf, lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { overruns, placeOf } from "./excess.ts";

export const strayOrder: Check = {
  name: "stray-order",
  description: "The broker accepted an order of a symbol and side that no signal had asked for.",
  needsSignals: true,
  run(ledger, findings) {
    for (const { first, units } of overruns(
      ledger,
      ({ kind, attempt }) => kind === "committed" && attempt.intent.implied,
    )) {
      const { signal, attempts, filled } = first.attempt.intent;
      const exposure = attempts.reduce((sum, attempt) => sum + attempt.excessExposure, 0);
      findings.fail({
        message: `an order to ${signal.side} ${lotsText(units)} of ${signal.symbol} matches no signal`,
        ...placeOf(first),
        excessVolume: lotsOf(filled),
        excessExposure: Math.round(exposure * 100) / 100,
      });
    }
  },
};
