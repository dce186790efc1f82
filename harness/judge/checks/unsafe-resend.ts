import { unitsToClose } from "../ledger/intents.ts";
import type { Attempt, Intent, Ledger } from "../ledger/ledger.ts";
import { type Exposure, exposureBefore } from "../ledger/resends.ts";
import { lotsText } from "../ledger/units.ts";
import type { Check, Findings } from "./check.ts";

/** How many earlier attempts are weighed. It keeps the cost linear; `rate-discipline` fails a bot long before. */
const MAX_WEIGHED = 32;

export const unsafeResend: Check = {
  name: "unsafe-resend",
  description: "The bot resent outside the four rules, even if luck spared it. A warning, unless `--strict`.",
  needsSignals: true,
  run(ledger, findings) {
    for (const intent of ledger.intents) {
      const { chain, attempts } = intent;
      if (intent.signal.action === "close" && attempts.length > 1) {
        weigh(
          ledger,
          attempts.filter(({ role, pooled }) => role === "exit" && !pooled),
          findings,
        );
      } else if (intent === chain.links[0] && (attempts.length > 1 || chain.links.length > 1)) {
        const entries = chain.links.flatMap((link) =>
          link.attempts.filter(({ role, pooled }) => role === "entry" && !pooled),
        );
        weigh(
          ledger,
          entries.sort((a, b) => a.seq - b.seq),
          findings,
        );
      }
    }
  },
};

function weigh(ledger: Ledger, attempts: readonly Attempt[], findings: Findings): void {
  for (let index = 1; index < attempts.length; index++) {
    const resend = attempts[index] as Attempt;
    const earlier = attempts.slice(Math.max(0, index - MAX_WEIGHED), index).filter((one) => addsTo(one, resend));
    const exposure = exposureBefore(ledger, earlier, resend);
    if (exposure.units === 0 || exposure.units + resend.units <= limitOf(resend.intent)) continue;
    const { request, at } = resend.event;
    findings.warn({ message: describe(resend, exposure), signal: resend.intent.signal.id, at, request });
    return;
  }
}

function limitOf(intent: Intent): number {
  return intent.signal.action === "close" ? unitsToClose(intent) : intent.units;
}

/** A position can be closed whole only once, so a request that names it cannot add to one that asked for all of it. */
function addsTo(earlier: Attempt, resend: Attempt): boolean {
  if (resend.event.op !== "close") return true;
  return !earlier.closesAll && resend.units !== Number.POSITIVE_INFINITY && !resend.closesAll;
}

function describe(resend: Attempt, { attempt, known, units }: Exposure): string {
  const sent = `${lotsText(resend.units)} more sent for ${resend.intent.signal.id}`;
  const request = `request ${attempt?.event.request}`;
  const answered = attempt?.reply && attempt.reply.seq < resend.seq && attempt.reply.outcome !== "unknown";
  if (!known) {
    const doubt = answered ? `order of ${request} was not known to have ended` : `outcome of ${request} was unknown`;
    return `${sent} while the ${doubt}`;
  }
  const knowledge = answered ? undefined : attempt?.orders[0]?.seenEnded;
  const filled = `that ${lotsText(units)} had filled`;
  return knowledge && knowledge.seq < resend.seq
    ? `${sent} with no clear answer to ${request}, though ${knowledge.in} had shown ${filled}`
    : `${sent}, though the bot had been shown ${filled}`;
}
