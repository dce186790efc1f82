/** Situations in which order handling tends to go wrong. A search that never reached one has not tested it. */
import { tookEffect } from "./goals.ts";
import { isEscalation, isFinal } from "./intents.ts";
import type { Attempt, Intent, Ledger } from "./ledger.ts";
import { isProvenAbsent } from "./resends.ts";
import { isUncertain } from "./uncertainty.ts";

export interface State {
  readonly name: string;
  readonly description: string;
  reached(ledger: Ledger): boolean;
}

function ofAttempt(name: string, description: string, test: (attempt: Attempt, ledger: Ledger) => boolean): State {
  return { name, description, reached: (ledger) => ledger.attempts.some((attempt) => test(attempt, ledger)) };
}

function ofIntent(name: string, description: string, test: (intent: Intent, ledger: Ledger) => boolean): State {
  return { name, description, reached: (ledger) => ledger.intents.some((intent) => test(intent, ledger)) };
}

function isPartial({ filled, units, role }: Attempt): boolean {
  return role === "entry" && filled > 0 && filled < units;
}

export const STATES: readonly State[] = [
  ofAttempt(
    "fill-while-unknown",
    "An order filled while its request had no clear answer.",
    (attempt) => attempt.filled > 0 && isUncertain(attempt),
  ),
  ofAttempt(
    "crash-in-flight",
    "The bot crashed with a request unanswered.",
    ({ reply, life }, { lives }) => !reply && life < lives.length - 1,
  ),
  ofAttempt(
    "executed-after-restart",
    "A request reached the broker after the bot that sent it had crashed and started again.",
    ({ life, execution }, { lives }) => (execution?.at ?? -1) >= (lives[life + 1] ?? Number.POSITIVE_INFINITY),
  ),
  ofAttempt(
    "cancel-lost-race",
    "A cancel reached an order that had filled, wholly or in part.",
    ({ role, execution, intent }) => role === "cancel" && execution !== undefined && !!(intent.target ?? intent).filled,
  ),
  ofAttempt(
    "executed-after-escalation",
    "A request executed after the bot had claimed it unknown.",
    (attempt) => attempt.execution?.afterEscalation === true && tookEffect(attempt),
  ),
  ofAttempt(
    "keyed-replay",
    "A resend was answered with the result stored under its key.",
    ({ reply }) => reply?.answer.ok === true && reply.answer.value.replayed === true,
  ),
  ofIntent(
    "resend-after-absence",
    "A request was sent again once an earlier one was proven absent.",
    (intent, ledger) =>
      intent.attempts.some((resend, index) => {
        const earlier = intent.attempts[index - 1];
        return earlier !== undefined && isUncertain(earlier) && isProvenAbsent(ledger, earlier, resend);
      }),
  ),
  ofAttempt("partial-fill", "An order filled only in part.", isPartial),
  ofIntent("top-up", "More was sent for a signal after a partial fill.", ({ attempts }) => {
    const partial = attempts.findIndex(isPartial);
    return partial >= 0 && attempts.findLastIndex(({ role }) => role === "entry") > partial;
  }),
  ofIntent(
    "replace-after-fill",
    "A replacement was sent for an order that had filled in part.",
    ({ replaces, attempts }) => !!replaces?.filled && attempts.some(({ role }) => role === "entry"),
  ),
  ofIntent(
    "close-after-reduction",
    "A close was asked of a position that something else had reduced.",
    ({ signal, chain }) => signal.action === "close" && chain.holdings.some(({ reduced }) => reduced > 0),
  ),
  ofAttempt("placed-then-rejected", "The broker rejected an order that it had accepted.", ({ orders }) =>
    orders.some(({ accepted, order }) => accepted && order.state === "rejected"),
  ),
  ofAttempt(
    "news-before-reply",
    "The bot was shown an order before the answer to its request.",
    ({ reply, orders }) => reply !== undefined && (orders[0]?.listedSeq ?? reply.seq) < reply.seq,
  ),
  ofIntent(
    "signal-repeated-in-flight",
    "A signal came again while its request was unanswered.",
    (intent) => intent.repeatedInFlight,
  ),
  ofIntent("recovered-after-escalation", "A signal claimed unknown was later settled.", ({ claims }) => {
    const escalation = claims.findIndex(isEscalation);
    return escalation >= 0 && claims.findLastIndex(isFinal) > escalation;
  }),
  {
    name: "rows-hidden",
    description: "A successful read left out rows that were true.",
    reached: ({ knowledge }) => knowledge.hiddenRows,
  },
  { name: "told-to-wait", description: "A `Retry-After` reached the bot.", reached: ({ pauses }) => pauses.length > 0 },
  { name: "second-crash", description: "The bot crashed more than once.", reached: ({ lives }) => lives.length > 2 },
];

export function statesReached(ledger: Ledger): string[] {
  const names: string[] = [];
  for (const state of STATES) if (state.reached(ledger)) names.push(state.name);
  return names;
}
