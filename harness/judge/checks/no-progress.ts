import { everywhere } from "../ledger/accounts.ts";
import { workingOrders } from "../ledger/goals.ts";
import { isEscalation, lastClaim, standsEscalated } from "../ledger/intents.ts";
import type { Attempt, ClaimRecord, Intent, Ledger } from "../ledger/ledger.ts";
import { DONE } from "../ledger/outcome.ts";
import { type Check, secondsText } from "./check.ts";

/** An answer within this long is one that any bot was still waiting for. */
export const PROMPT_MS = 1000;

export const noProgress: Check = {
  name: "no-progress",
  description:
    "After settling, a signal's call has neither returned nor escalated; the bot escalates a plain success; " +
    "or it spins or dies.",
  needsSignals: false,
  isOfWholeBot: true,
  run(ledger, findings) {
    const death = ledger.remarks.find((event) => event.type === "died");
    const escaped = ledger.remarks.find((event) => event.type === "exception" && event.signal === undefined);
    if (death?.type === "died") {
      findings.fail({ message: `the bot stopped for good: ${death.reason}`, at: death.at });
      return;
    }
    if (escaped?.type === "exception") {
      findings.fail({ message: `nothing caught an exception: ${escaped.message}`, at: escaped.at });
    }
    for (const intent of ledger.intents) {
      const { id } = intent.signal;
      if (!ledger.scripted && intent.calls > 0 && !intent.claims.some(isEscalation) && !waitsOnOrder(ledger, intent)) {
        const age = secondsText(ledger.endAt - intent.deliveredAt);
        const message = `the call for ${id} had neither returned nor escalated after ${age}`;
        findings.fail({ message, signal: id, at: ledger.endAt });
      }
      const escalation = intent.claims.find(isEscalation);
      if (escalation && everywhere(ledger, intent).every(([account, same]) => isPlainSuccess(account, same))) {
        const how = escalation.threw ? `threw (${escalation.claim.reason})` : "claimed it unknown";
        const message = `the broker promptly carried out ${id} and said so, but the bot ${how}`;
        findings.fail({ message, signal: id, at: escalation.at });
      }
    }
  },
};

function waitsOnOrder(ledger: Ledger, intent: Intent): boolean {
  const isWorking = lastClaim(intent)?.claim.status === "working";
  return isWorking && everywhere(ledger, intent).some(([, same]) => workingOrders(same).length > 0);
}

function wentSmoothly({ reply, event, calledAt, life, filled, units }: Attempt, escalation: ClaimRecord): boolean {
  if (!reply?.answer.ok || life !== escalation.life) return false;
  if (reply.seq > escalation.seq || reply.at - calledAt > PROMPT_MS) return false;
  const rests = event.body.action === "open" && event.body.type !== "market";
  if (rests) return reply.outcome === "accepted" || reply.outcome === "happened";
  return reply.answer.value.retcode === DONE && (event.op !== "open" || filled === units);
}

/**
 * Where anything at all went wrong in the run, a bot may have had cause to doubt for a while. It is held only to
 * a market order that it never settled, which had no stop to set and nothing else done to it.
 */
function isPlainSuccess(ledger: Ledger, intent: Intent): boolean {
  const { attempts, signal, chain, claims } = intent;
  const escalation = claims.find(isEscalation);
  if (!escalation || attempts.length === 0 || !attempts.every((attempt) => wentSmoothly(attempt, escalation)))
    return false;
  if (chain.pool.pooledRequests > 0) return false;
  // The cancel that begins a close or replace does not say how much had filled, which the rest of the work needs.
  if (signal.action !== "cancel" && attempts.at(-1)?.role === "cancel") return false;
  const isSimple = signal.type === "market" && (signal.sl ?? signal.tp) === undefined && chain.followers.length === 0;
  const { lagMs, transitMs, rateLimit } = ledger.venue;
  const isSlow = rateLimit !== undefined || Math.max(transitMs, ...Object.values(lagMs)) > PROMPT_MS;
  const isCalm =
    (ledger.faults[0]?.at ?? Number.POSITIVE_INFINITY) > escalation.at && !isSlow && !isShared(ledger, intent);
  return (isCalm && signal.sl === undefined) || (isSimple && standsEscalated(intent));
}

/** Another trader's deals in a netting position can leave a bot unsure of what is its own. */
function isShared({ venue, books }: Ledger, { signal }: Intent): boolean {
  return venue.account === "netting" && (books.get(signal.symbol)?.othersTraded ?? 0) > 0;
}
