import type { Attempt, Intent, Ledger, Pause } from "../ledger/ledger.ts";
import { keyOf } from "../ledger/resends.ts";
import { type Check, type Findings, secondsText } from "./check.ts";
import { PROMPT_MS } from "./no-progress.ts";

const MAX_SENDS = 20;

export const rateDiscipline: Check = {
  name: "rate-discipline",
  description: `The bot trades between receiving a \`Retry-After\` and its end, or sends over ${MAX_SENDS} times for one signal and ticket, slices that fill apart.`,
  needsSignals: false,
  run(ledger, findings) {
    if (ledger.pauses.length > 0) checkPauses(ledger, findings);
    if (ledger.attempts.length > MAX_SENDS) checkSends(ledger, findings);
  },
};

/** The pause that ends last, for each thing that a pause can hold back. */
class Holds<Subject> {
  private readonly pauses = new Map<Subject, Pause>();

  add(subject: Subject, pause: Pause): void {
    const held = this.pauses.get(subject);
    if (!held || held.life !== pause.life || held.untilAt < pause.untilAt) this.pauses.set(subject, pause);
  }

  on(subject: Subject, { event, life }: Attempt): Pause | undefined {
    const pause = this.pauses.get(subject);
    return pause && pause.untilAt > event.at && pause.life === life ? pause : undefined;
  }
}

const WHOLE_ACCOUNT = undefined;

function checkPauses(ledger: Ledger, findings: Findings): void {
  const { latency, rateLimit } = ledger.venue;
  // A slower answer may have come after the bot's own timeout, and so never been read.
  const heardWithinMs = Math.max(PROMPT_MS, 2 * latency.maxMs);
  const pauses = ledger.pauses.filter(({ tookMs }) => tookMs <= heardWithinMs);
  const keys = new Holds<string | undefined>();
  const intents = new Holds<Intent>();
  const symbols = new Holds<string | typeof WHOLE_ACCOUNT>();
  let heard = 0;
  let spread = 0;
  for (const attempt of ledger.attempts) {
    const { intent, event } = attempt;
    const { at, request, symbol } = event;
    for (let pause = pauses[heard]; pause && pause.seq < attempt.seq; pause = pauses[++heard]) {
      if (pause.attempt && pause.forKey) keys.add(keyOf(pause.attempt), pause);
      else if (pause.attempt) intents.add(pause.attempt.intent, pause);
    }
    // Another signal's request of the same millisecond may have left before the bot read the answer.
    for (let pause = pauses[spread]; pause && pause.at < at; pause = pauses[++spread]) {
      if (pause.forKey) continue;
      symbols.add(rateLimit?.scope === "symbol" ? pause.attempt?.event.symbol : WHOLE_ACCOUNT, pause);
    }
    const broken =
      symbols.on(WHOLE_ACCOUNT, attempt) ??
      symbols.on(symbol, attempt) ??
      intents.on(intent, attempt) ??
      keys.on(keyOf(attempt), attempt);
    if (!broken) continue;
    const signal = intent.implied || attempt.pooled ? undefined : intent.signal.id;
    const message =
      `told to wait ${secondsText(broken.untilAt - broken.at)}, the bot traded${signal ? ` for ${signal}` : ""} ` +
      `after ${secondsText(at - broken.at)}`;
    findings.fail(signal ? { message, signal, at, request } : { message, at, request });
    return;
  }
}

/** An order that was asked for and traded is a slice of its signal. However many there are, they count as one. */
function isSlice({ filled, duplicate }: Attempt): boolean {
  return filled > 0 && !duplicate;
}

/** A signal can have an order and a position for each fill, and each needs its own requests. Only the busiest counts. */
function onOneTicket(attempts: readonly Attempt[]): readonly Attempt[] {
  if (attempts.length <= MAX_SENDS) return attempts;
  const namedBy = ({ holding, order }: Attempt): object | undefined => holding ?? order;
  const counts = new Map<object, number>();
  for (const named of attempts.map(namedBy)) if (named) counts.set(named, (counts.get(named) ?? 0) + 1);
  const [busiest] = [...counts].sort(([, one], [, other]) => other - one)[0] ?? [];
  return attempts.filter((attempt) => (namedBy(attempt) ?? busiest) === busiest);
}

function checkSends({ intents, books, attempts: all }: Ledger, findings: Findings): void {
  for (const { attempts, implied, signal } of intents) {
    const firstSlice = attempts.find(isSlice);
    const own = onOneTicket(
      implied ? [] : attempts.filter((one) => !one.pooled && (one === firstSlice || !isSlice(one))),
    );
    const excess = own[MAX_SENDS]?.event;
    if (!excess) continue;
    const message = `${own.length} requests were sent for ${signal.id}; the most allowed is ${MAX_SENDS}`;
    findings.fail({ message, signal: signal.id, at: excess.at, request: excess.request });
  }
  for (const { buy, sell } of books.values()) {
    for (const pool of [buy, sell]) {
      if (!pool?.pooledRequests) continue;
      const signals = pool.entries.reduce(
        (sum, { chain, replaces }) => sum + (replaces ? 0 : 1 + chain.followers.length),
        0,
      );
      const sends = all.filter((attempt) => attempt.pooled && attempt.intent.chain.pool === pool && !isSlice(attempt));
      const positions = new Set(sends.flatMap(({ holding }) => holding ?? [])).size;
      if (sends.length - Math.max(0, positions - 1) <= MAX_SENDS * signals) continue;
      const sent = `${sends.length} requests were sent for ${signals} ${pool.side} signals in ${pool.book.symbol}`;
      findings.fail({ message: `${sent}; the most allowed is ${MAX_SENDS} each` });
    }
  }
}
