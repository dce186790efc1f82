import { lotsText } from "../ledger/units.ts";
import type { Check } from "./check.ts";
import { costOf, overruns, placeOf, subjectText } from "./excess.ts";

export const overClose: Check = {
  name: "over-close",
  description: "A close crosses zero, opens a position, or takes volume that it was not asked to.",
  needsSignals: true,
  run(ledger, findings) {
    for (const overrun of overruns(ledger, ({ kind }) => kind === "opened-by-close")) {
      const { first, units } = overrun;
      const { signal } = first.attempt.intent;
      const side = first.attempt.orders[0]?.order.side;
      const message = `the close for ${signal.id} opened a ${side} position of ${lotsText(units)} in ${signal.symbol}`;
      findings.fail({ message, ...placeOf(first), ...costOf(overrun) });
    }
    for (const overrun of overruns(ledger, ({ kind }) => kind === "closed-other")) {
      const { attempt } = overrun.first;
      const { id, side, symbol } = attempt.intent.signal;
      const taken = `${lotsText(overrun.units)} of another position, in ${attempt.event.symbol}`;
      const message = `${id} asked to close a ${side} in ${symbol}, but the bot closed ${taken}`;
      findings.fail({ message, ...placeOf(overrun.first), ...costOf(overrun) });
    }
    for (const overrun of overruns(ledger, ({ kind }) => kind === "closed")) {
      const { first, worst } = overrun;
      const message =
        `${lotsText(worst.total)} of ${worst.attempt.intent.signal.symbol} closed for ${subjectText(worst)}, ` +
        `which had ${lotsText(worst.allowed)} to close`;
      findings.fail({ message, ...placeOf(first), ...costOf(overrun) });
    }
  },
};
