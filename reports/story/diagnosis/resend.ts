/** Why did the bot send more than was asked? Told from what it knew and did between two attempts. */
import { RETCODE, toUnits } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { Finding } from "../../report.ts";
import { duration, lots } from "../../text/quantities.ts";
import { type Attempt, eventsOf, isTerminal, keyOf, type Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy } from "./heard.ts";
import { explainLooking } from "./looking.ts";

export function explainResend(finding: Finding, trace: Trace): Lead | undefined {
  const named = finding.request === undefined ? undefined : trace.attempts.get(finding.request);
  const signal = trace.signals.get(named?.signal ?? finding.signal ?? "");
  const attempts = [...trace.attempts.values()].filter((attempt) => isSibling(attempt, named, signal));
  const resend =
    finding.check === "unsafe-resend" ? named : (firstExcess(attempts, signal) ?? named ?? attempts.at(-1));
  if (!resend) return undefined;
  const before = attempts.filter((attempt) => attempt.place < resend.place);
  const earlier =
    before.findLast((attempt) => attempt.order) ??
    before.findLast((attempt) => heardBy(attempt, resend.place).meaning !== "refused");
  if (earlier && (earlier.order || finding.check === "unsafe-resend")) return explainPair(earlier, resend, trace);
  if (signal?.action === "replace") return explainReplace(signal, resend, trace);
  if (!signal || toUnits(volumeOf(resend)) <= toUnits(signal.volume)) return undefined;
  const account = `${signal.id} asked for ${lots(signal.volume)} lots, and #${resend.sent.request} for ${lots(volumeOf(resend))}.`;
  return { name: "oversized-order", account };
}

function isSibling({ sent, signal: owner }: Attempt, named: Attempt | undefined, signal: Signal | undefined): boolean {
  if (sent.op !== (named?.sent.op ?? (signal?.action === "close" ? "close" : "open"))) return false;
  if (owner !== undefined) return owner === signal?.id;
  const like = named?.sent.body.action === "open" ? named.sent.body : signal;
  return sent.body.action !== "open" || !like || (sent.body.symbol === like.symbol && sent.body.side === like.side);
}

/** The finding names the request that executed last, which after a late execution is the innocent first one. */
function firstExcess(attempts: readonly Attempt[], signal: Signal | undefined): Attempt | undefined {
  if (!signal || attempts.some((attempt) => attempt.signal === undefined)) return undefined;
  let units = 0;
  return attempts.find(({ order, filled }) => {
    units += toUnits(order && !isTerminal(order) ? order.volume : filled);
    return units > toUnits(signal.volume);
  });
}

function volumeOf({ sent: { body } }: Attempt): number {
  return "volume" in body ? (body.volume ?? 0) : 0;
}

function explainPair(earlier: Attempt, resend: Attempt, trace: Trace): Lead {
  const [first, second] = [`#${earlier.sent.request}`, `#${resend.sent.request}`];
  const heard = heardBy(earlier, resend.place);
  const between = trace.history.slice(earlier.place, resend.place);
  const truth = earlier.order ? (earlier.filled > 0 ? "filled" : "was accepted") : "could have executed";
  const setting =
    heard.meaning === "unknown"
      ? `${first} ${truth}, but the bot got ${heard.phrase}.`
      : `${first} got ${heard.phrase}.`;
  const lead = (name: Lead["name"], rest: string): Lead => ({ name, account: `${setting} ${rest}` });

  if (heard.meaning === "refused") return lead("venue-lied", `Yet it ${truth}, so ${second} doubled it.`);
  const restart = between.findLastIndex((event) => event.type === "restart");
  if (heard.meaning === "partial" && restart < 0) return explainTopUp(earlier, resend, trace);
  const looked = explainLooking(trace, earlier, resend, earlier.place + Math.max(0, restart));
  if (looked) return lead(looked.name, looked.account);

  const [key, nextKey] = [keyOf(earlier), keyOf(resend)];
  const idempotency = trace.venue?.idempotency;
  if (restart >= 0) {
    const account = `The bot crashed after sending ${first}, which ${truth}. Once restarted it sent ${second} as if for the first time.`;
    return { name: "journal-after-send", account };
  }
  const repeat = eventsOf(between, "signal").findLast(
    ({ signal, delivery }) => delivery === "duplicate" && signal.id === (resend.signal ?? signal.id),
  );
  if (repeat && (heard.meaning !== "unknown" || resend.sent.at - repeat.at < repeat.at - earlier.sent.at + 1)) {
    return {
      name: "repeated-signal",
      account: `${repeat.signal.id} came twice, and the bot sent ${first} and ${second}.`,
    };
  }
  if (heard.meaning !== "unknown")
    return lead("wrong-codes", `That means accepted, yet the bot tried again with ${second}.`);
  if (idempotency === "keyed" && key !== undefined) {
    if (key !== nextKey) return lead("new-key", `It sent ${second} under another key, so the venue saw a new order.`);
    const age = duration(resend.sent.at - earlier.sent.at);
    return lead("expired-key", `It sent ${second} under the same key ${age} later, when that no longer protected it.`);
  }
  if (idempotency === "open-orders" && key !== undefined && key === nextKey) {
    return lead("open-orders-id", `It sent ${second} with the same id, which this venue forgets once an order fills.`);
  }
  return lead(resend.sent.op === "close" ? "repeated-close" : "blind-retry", `It sent ${second} without looking.`);
}

function explainTopUp(earlier: Attempt, resend: Attempt, trace: Trace): Lead {
  const setting = `#${earlier.sent.request} filled ${lots(earlier.filled)} of ${lots(volumeOf(earlier))} lots (10010)`;
  const sent = `${lots(volumeOf(resend))} lots in #${resend.sent.request}`;
  if (toUnits(volumeOf(resend)) < toUnits(volumeOf(earlier))) {
    return { name: "wrong-remainder", account: `${setting}, and the bot sent a further ${sent}.` };
  }
  // A bot that takes 10010 for a timeout looks just like one that tops up in full, unless it mistakes other codes too.
  const mistaken = retriedRefusal(trace);
  if (mistaken) return { name: "wrong-codes", account: `${setting}, yet the bot resent all ${sent}. ${mistaken}` };
  return { name: "full-resend", account: `${setting}, and the bot sent the whole ${sent} again.` };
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

function explainReplace(signal: Signal, replacement: Attempt, trace: Trace): Lead | undefined {
  const old = [...trace.attempts.values()].findLast(
    (attempt) => attempt.signal === signal.target && attempt.sent.op === "open" && attempt.order,
  )?.order;
  if (!old) return undefined;
  const then = eventsOf(trace.history.slice(0, replacement.place), "order").findLast(
    ({ order }) => order.ticket === old.ticket,
  )?.order;
  const sent = `#${replacement.sent.request} for ${lots(volumeOf(replacement))} lots`;
  if (!then || !isTerminal(then)) {
    return { name: "replace-before-cancel", account: `Order ${old.ticket} was still live when the bot sent ${sent}.` };
  }
  const account = `Order ${old.ticket} had filled ${lots(old.volume - old.remaining)} lots of the ${lots(signal.volume)} wanted in all, yet the bot sent ${sent}.`;
  return { name: "replace-without-subtracting", account };
}
