import type { Attempt, Ledger, Pause } from "../ledger/ledger.ts";
import { keyOf } from "../ledger/resends.ts";
import { type Check, type Findings, secondsText } from "./check.ts";
import { PROMPT_MS } from "./no-progress.ts";

const MOST_SENDS = 20;

export const rateDiscipline: Check = {
  name: "rate-discipline",
  description: `The bot trades between receiving a \`Retry-After\` and its end, or sends over ${MOST_SENDS} times for one signal.`,
  needsSignals: false,
  run(ledger, findings) {
    if (ledger.pauses.length > 0) checkPauses(ledger, findings);
    if (ledger.attempts.length > MOST_SENDS) checkSends(ledger, findings);
  },
};

function checkPauses(ledger: Ledger, findings: Findings): void {
  // A slower answer may have come after the bot's own timeout, and so never been read.
  const heardWithinMs = Math.max(PROMPT_MS, 2 * ledger.venue.latency.maxMs);
  let standing: Pause[] = [];
  let next = 0;
  for (const attempt of ledger.attempts) {
    for (let pause = ledger.pauses[next]; pause && pause.seq < attempt.seq; pause = ledger.pauses[++next]) {
      if (pause.tookMs <= heardWithinMs) standing.push(pause);
    }
    const { at, request } = attempt.event;
    standing = standing.filter(({ untilAt, life }) => untilAt > at && life === attempt.life);
    const broken = standing.find((pause) => binds(ledger, pause, attempt));
    if (!broken) continue;
    const { intent } = attempt;
    const signal = intent.implied || attempt.pooled ? undefined : intent.signal.id;
    const message =
      `told to wait ${secondsText(broken.untilAt - broken.at)}, the bot traded${signal ? ` for ${signal}` : ""} ` +
      `after ${secondsText(at - broken.at)}`;
    findings.fail(signal ? { message, signal, at, request } : { message, at, request });
    return;
  }
}

function binds({ venue }: Ledger, pause: Pause, attempt: Attempt): boolean {
  const refused = pause.attempt;
  if (pause.forKey) return refused !== undefined && keyOf(refused) === keyOf(attempt);
  if (venue.rateLimit?.scope === "symbol" && refused && refused.event.symbol !== attempt.event.symbol) return false;
  // Another signal's request of the same millisecond may have left before the bot read the answer.
  return attempt.event.at > pause.at || attempt.intent === refused?.intent;
}

function checkSends({ intents, books }: Ledger, findings: Findings): void {
  for (const { attempts, implied, signal } of intents) {
    const own = implied ? [] : attempts.filter(({ pooled }) => !pooled);
    const excess = own[MOST_SENDS]?.event;
    if (!excess) continue;
    const message = `${own.length} requests were sent for ${signal.id}; the most allowed is ${MOST_SENDS}`;
    findings.fail({ message, signal: signal.id, at: excess.at, request: excess.request });
  }
  for (const { buy, sell } of books.values()) {
    for (const pool of [buy, sell]) {
      if (!pool?.pooledRequests) continue;
      const signals = pool.entries.reduce(
        (sum, { chain, replaces }) => sum + (replaces ? 0 : 1 + chain.followers.length),
        0,
      );
      if (pool.pooledRequests <= MOST_SENDS * signals) continue;
      const sent = `${pool.pooledRequests} requests were sent for ${signals} ${pool.side} signals in ${pool.book.symbol}`;
      findings.fail({ message: `${sent}; the most allowed is ${MOST_SENDS} each` });
    }
  }
}
