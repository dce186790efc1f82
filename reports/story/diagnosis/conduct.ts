/** Mistakes other than sending twice or believing wrongly. */
import type { Signal } from "../../../simulator/signal.ts";
import type { Finding } from "../../report.ts";
import { duration, lots } from "../../text/quantities.ts";
import { requestPhrase, signalPhrase } from "../phrases.ts";
import { eventsOf, pauseAskedBy, type Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy } from "./heard.ts";
import { retriedRefusal } from "./pair.ts";
import { explainResend } from "./resend.ts";

export function explainClose(finding: Finding, trace: Trace): Lead | undefined {
  return oppositeClose(trace) ?? explainResend(finding, trace);
}

function oppositeClose(trace: Trace): Lead | undefined {
  for (const { sent, signal } of trace.attempts.values()) {
    if (sent.body.action !== "open" || trace.signals.get(signal ?? "")?.action !== "close") continue;
    const effect =
      trace.venue?.account === "hedging"
        ? "On a hedging account that opens a second position."
        : "That goes through zero if the position has already shrunk or gone.";
    const account = `For ${signal} the bot sent a plain ${sent.body.side} of ${lots(sent.body.volume)} lots (#${sent.request}), naming no position. ${effect}`;
    return { name: "opposite-close", account };
  }
  return undefined;
}

export function explainExcess(finding: Finding, trace: Trace): Lead | undefined {
  return wrongOrder(trace) ?? explainResend(finding, trace);
}

/** A signal got no order of its own, and one sent after it has its volume but a side or symbol that none asked for. */
export function wrongOrder({ history, attempts, signals }: Trace): Lead | undefined {
  const sent = [...attempts.values()];
  const owners = new Set(sent.map(({ signal }) => signal));
  const asked = new Set([...signals.values()].map(termsOf));
  const unasked = sent.flatMap(({ sent: { body, at, request } }) =>
    body.action === "open" && !asked.has(termsOf(body)) ? [{ body, at, request }] : [],
  );
  for (const { signal, at } of eventsOf(history, "signal")) {
    if (signal.target !== undefined || owners.has(signal.id)) continue;
    const next = unasked.find(
      ({ body, at: sentAt }) =>
        sentAt >= at && body.volume === signal.volume && (body.symbol === signal.symbol || body.side === signal.side),
    );
    if (!next) continue;
    const account = `${signal.id} asked to ${signalPhrase(signal)}, and the bot sent #${next.request}: ${requestPhrase(next.body)}.`;
    return { name: "wrong-order", account };
  }
  return undefined;
}

function termsOf({ side, volume, symbol }: Pick<Signal, "side" | "volume" | "symbol">): string {
  return `${side} ${volume} ${symbol}`;
}

export function explainExpectation(_finding: Finding, trace: Trace): Lead | undefined {
  if (trace.whole && trace.attempts.size === 0 && trace.signals.size > 0) {
    return { name: "no-orders", account: "No trade request reached the simulated broker." };
  }
  const mistaken = retriedRefusal(trace);
  return mistaken ? { name: "wrong-codes", account: mistaken } : oppositeClose(trace);
}

export function explainRate(finding: Finding, trace: Trace): Lead | undefined {
  const attempts = [...trace.attempts.values()];
  for (const [place, event] of trace.history.entries()) {
    const waitMs = pauseAskedBy(event);
    if (waitMs === undefined) continue;
    const early = attempts.find((attempt) => attempt.place > place && attempt.sent.at < event.at + waitMs)?.sent;
    if (!early) continue;
    const account = `The venue asked for a pause of ${duration(waitMs)}, and the bot sent #${early.request} after ${duration(early.at - event.at)}.`;
    return { name: "ignored-retry-after", account };
  }
  const mistaken = retriedRefusal(trace);
  if (mistaken) return { name: "wrong-codes", account: mistaken };
  const count = attempts.filter(({ signal }) => signal === finding.signal).length;
  return count > 1 ? { name: "retry-storm", account: `The bot sent ${count} requests for one signal.` } : undefined;
}

export function explainStop(_finding: Finding, trace: Trace): Lead {
  const modify = [...trace.attempts.values()].findLast(({ sent }) => sent.body.action === "modify-position");
  const account = modify
    ? `#${modify.sent.request}, the last request to set stops, got ${heardBy(modify, trace.history.length).phrase}, and the bot left it there.`
    : "The position opened without the stop, and the bot never asked to set it.";
  return { name: "unprotected-position", account };
}

/** A bot that polls to the end of the run leaves its last read unanswered, but not for this long. */
const HUNG_MS = 10_000;

/** Python's words for a None used as a value point to the package only if a fault had struck by then. */
function errorCause(message: string, at: number, { history }: Trace): Lead["name"] {
  const isNone = message.includes("'NoneType'") && eventsOf(history, "fault").some((fault) => fault.at <= at);
  return isNone ? "unchecked-none" : "bot-error";
}

export function explainStall(finding: Finding, trace: Trace): Lead | undefined {
  const [died] = eventsOf(trace.history, "died");
  if (died) return { name: errorCause(died.reason, died.at, trace), account: `It died: ${died.reason}` };
  const thrown = eventsOf(trace.history, "exception").find(
    ({ signal }) => (signal ?? finding.signal) === finding.signal,
  );
  if (thrown) return { name: errorCause(thrown.message, thrown.at, trace), account: `It threw: ${thrown.message}` };
  if (!isPending(finding.signal, trace)) return undefined;
  const last = [...trace.attempts.values()].findLast(({ signal }) => signal === finding.signal);
  const since =
    last?.place ??
    trace.history.findLastIndex((event) => event.type === "signal" && event.signal.id === finding.signal);
  const reads = [...trace.reads.values()].filter(({ place }) => place > since);
  // The run ends by asking the bot for its positions, so those reads show nothing of what it was waiting for.
  const polled = reads.findLast(({ asked }) => asked.view !== "positions");
  const endMs = trace.history.at(-1)?.at ?? 0;
  const hung = reads.findLast(
    ({ place, asked, reply }) => !reply && place >= (polled?.place ?? 0) && endMs - asked.at >= HUNG_MS,
  );
  const waiting = last && !last.reply && !polled ? `#${last.sent.request}` : hung && `Its read of ${hung.asked.view}`;
  if (waiting)
    return {
      name: "no-timeout",
      account: `${waiting} got no reply, and the bot was still waiting when the run ended.`,
    };
  if (!last && !polled) return undefined;
  const state = last
    ? `#${last.sent.request} got ${heardBy(last, trace.history.length).phrase}`
    : `Nothing was sent for ${finding.signal}`;
  return { name: "no-escalation", account: `${state}, and the bot neither finished nor said that it could not.` };
}

/** A signal that came twice has two calls, and a crash ends those before it. */
function isPending(id: string | undefined, { history }: Trace): boolean {
  const life = history.slice(history.findLastIndex(({ type }) => type === "crash") + 1);
  const calls = eventsOf(life, "signal").filter(({ signal }) => signal.id === id).length;
  return calls > eventsOf(life, "return").filter(({ signal }) => signal === id).length;
}
