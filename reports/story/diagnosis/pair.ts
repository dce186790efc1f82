/** One attempt executed, or may have, and the bot sent another. Told from what it knew and did between the two. */
import { RETCODE, toUnits } from "../../../engine/ports/index.ts";
import { duration, lots } from "../../text/quantities.ts";
import { type Attempt, eventsOf, isListRead, keyOf, type Trace, volumeOf } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { type Heard, heardBy, isSlow, waitOf } from "./heard.ts";
import { explainLooking } from "./looking.ts";

export function explainPair(earlier: Attempt, resend: Attempt, trace: Trace): Lead {
  const [first, second] = [`#${earlier.sent.request}`, `#${resend.sent.request}`];
  const heard = heardBy(earlier, resend.place);
  const truth = truthOf(earlier, resend, trace);
  const setting =
    heard.meaning === "unknown"
      ? `${first} ${truth}, but the bot got ${heard.phrase}.`
      : `${first} got ${heard.phrase}${isSlow(earlier) ? ` after ${duration(waitOf(earlier))}` : ""}.`;
  const lead = (name: Lead["name"], rest: string): Lead => ({ name, account: `${setting} ${rest}` });

  if (heard.meaning === "refused") return lead("venue-lied", `Yet it ${truth}, so ${second} doubled it.`);
  const forgotten = sentOnRestart(earlier, resend, trace);
  if (forgotten) {
    const account = `The bot crashed after sending ${first}, which ${truth}. Once restarted it sent #${forgotten.sent.request} without looking.`;
    return { name: "journal-after-send", account };
  }
  const trouble = resentAfterTrouble(earlier, resend, trace);
  if (trouble) return lead("resent-after-5xx", `${trouble}, and it sent ${second}.`);
  const repeated = repeatedSignal(resend, heard, trace);
  if (repeated)
    return {
      name: "repeated-signal",
      account: `${repeated} came again, and the bot sent both ${first} and ${second}.`,
    };
  if (heard.meaning === "partial") return explainTopUp(earlier, resend, trace);
  const looked = explainLooking(trace, earlier, resend);
  if (looked) return lead(looked.name, looked.account);
  if (heard.meaning !== "unknown") {
    if (!isSlow(earlier)) return lead("wrong-codes", `That means accepted, yet the bot tried again with ${second}.`);
    const account = `${first} ${truth}, and its reply, ${heard.phrase}, took ${duration(waitOf(earlier))}. The bot had stopped waiting, or took that for a failure, and sent ${second} without looking.`;
    return { name: "unheeded-reply", account };
  }
  const keyed = explainKeys(earlier, resend, trace);
  if (keyed) return lead(keyed.name, keyed.account);
  return lead(resend.sent.op === "close" ? "repeated-close" : "blind-retry", `It sent ${second} without looking.`);
}

function truthOf({ order, filled, sent }: Attempt, resend: Attempt, { history }: Trace): string {
  if (!order) return "could have executed";
  const fate = filled > 0 ? "filled" : "was accepted";
  const place = history.findIndex((event) => event.type === "order" && event.request === sent.request);
  return place > resend.place ? `${fate} late` : fate;
}

/** The signal's first request after a restart between the two, if the bot read no list before sending it. */
function sentOnRestart(earlier: Attempt, resend: Attempt, { history, attempts, reads }: Trace): Attempt | undefined {
  const restart = history.findLastIndex(({ type }, place) => type === "restart" && place < resend.place);
  if (restart < earlier.place) return undefined;
  const next = [...attempts.values()].find(({ place, signal }) => place > restart && signal === resend.signal);
  const looked = [...reads.values()].some(
    (read) => isListRead(read) && read.place > restart && read.place < (next?.place ?? 0),
  );
  return looked ? undefined : next;
}

/** Says so if a service answered the signal with a 5xx between the two, and its sender then posted it again. */
function resentAfterTrouble(earlier: Attempt, resend: Attempt, { history }: Trace): string | undefined {
  const between = history.slice(earlier.place, resend.place);
  const trouble = eventsOf(between, "exception").find(
    ({ signal, status = 0 }) => status >= 500 && signal === (resend.signal ?? signal),
  );
  const cameAgain =
    trouble && eventsOf(between, "signal").some(({ signal, at }) => signal.id === trouble.signal && at > trouble.at);
  return cameAgain ? `It answered ${trouble.status}, so ${trouble.signal} came again` : undefined;
}

/** A request is an answer to a signal if it comes no later than this beyond the time that the bot took the first time. */
const PROMPT_MS = 200;

/** The signal's id, if it came again and the bot either traded as it had at first or knew that it had traded already. */
function repeatedSignal(resend: Attempt, heard: Heard, { history, attempts }: Trace): string | undefined {
  const deliveries = eventsOf(history.slice(0, resend.place), "signal");
  const repeat = deliveries.findLast(
    ({ signal, delivery }) => delivery === "duplicate" && signal.id === (resend.signal ?? signal.id),
  );
  if (!repeat) return undefined;
  const [first, ...later] = [...attempts.values()].filter(({ signal }) => signal === resend.signal);
  const usualMs = (first?.sent.at ?? 0) - (deliveries.find(({ signal }) => signal.id === repeat.signal.id)?.at ?? 0);
  const answered = later.some(({ sent }) => sent.at >= repeat.at && sent.at - repeat.at < usualMs + PROMPT_MS);
  return answered || heard.meaning === "done" ? repeat.signal.id : undefined;
}

function explainKeys(earlier: Attempt, resend: Attempt, { venue }: Trace): Lead | undefined {
  const key = keyOf(earlier);
  if (key === undefined || !venue) return undefined;
  const sent = `It sent #${resend.sent.request}`;
  if (venue.idempotency === "none") {
    const relied = earlier.sent.options?.key !== undefined && key === keyOf(resend);
    return relied
      ? { name: "ignored-key", account: `${sent} under the same key, which this venue ignores.` }
      : undefined;
  }
  const ageMs = resend.sent.at - earlier.sent.at;
  if (key !== keyOf(resend)) {
    // The same key would have saved it only on a keyed venue that still held that key.
    const held = venue.idempotency === "keyed" && ageMs < (venue.keyTtlMs ?? Number.POSITIVE_INFINITY);
    return held ? { name: "new-key", account: `${sent} under another key, so the venue saw a new order.` } : undefined;
  }
  if (venue.idempotency === "keyed") {
    return {
      name: "expired-key",
      account: `${sent} under the same key ${duration(ageMs)} later, when the venue had dropped it.`,
    };
  }
  return { name: "open-orders-id", account: `${sent} with the same id, which this venue forgets once an order fills.` };
}

function explainTopUp(earlier: Attempt, resend: Attempt, trace: Trace): Lead {
  const setting = `#${earlier.sent.request} filled ${lots(earlier.filled)} of ${lots(volumeOf(earlier))} lots (10010)`;
  const sent = `${lots(volumeOf(resend))} lots in #${resend.sent.request}`;
  if (toUnits(volumeOf(resend)) < toUnits(volumeOf(earlier))) {
    return { name: "wrong-remainder", account: `${setting}, and the bot sent a further ${sent}.` };
  }
  // Both mistakes send the same requests. But a bot that took 10010 for a failure leaves its fill out of the claim.
  const claim = eventsOf(trace.history, "claim").findLast(({ signal }) => signal === resend.signal)?.claim;
  const uncounted = claim?.filled !== undefined && toUnits(claim.filled) === toUnits(resend.filled);
  if (uncounted || retriedRefusal(trace)) {
    return { name: "wrong-codes", account: `${setting}, but the bot took that for a failure and sent all ${sent}.` };
  }
  return { name: "full-resend", account: `${setting}, and the bot followed it with the whole ${sent}.` };
}

/** Published retry code often passes these two off as "no connection" and "too many requests". */
export function retriedRefusal(trace: Trace): string | undefined {
  const attempts = [...trace.attempts.values()];
  for (const [index, attempt] of attempts.entries()) {
    const { retcode, phrase } = heardBy(attempt, trace.history.length);
    if (retcode !== RETCODE.REJECT && retcode !== RETCODE.INVALID_FILL) continue;
    const body = JSON.stringify(attempt.sent.body);
    if (attempts.slice(index + 1).some((next) => JSON.stringify(next.sent.body) === body)) {
      return `It retried #${attempt.sent.request} unchanged after ${phrase}, a final refusal.`;
    }
  }
  return undefined;
}
