/** Why did something that was asked not come about? */
import type { TradeRequest } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { Finding } from "../../report.ts";
import { duration } from "../../text/quantities.ts";
import { requestPhrase, signalPhrase } from "../phrases.ts";
import type { Attempt, Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { wrongOrder } from "./conduct.ts";
import { heardBy } from "./heard.ts";

const LEVELS = ["price", "sl", "tp"] as const;

function askedText(signal: Signal): string {
  return `${signal.id} asked to ${signalPhrase(signal)}`;
}

function sentText({ sent }: Attempt): string {
  return `#${sent.request} (${requestPhrase(sent.body)})`;
}

function silentLoss(attempt: Attempt, { history }: Trace): Lead {
  const account = `#${attempt.sent.request} got ${heardBy(attempt, history.length).phrase} and did not execute. The bot left it there, and told nobody.`;
  return { name: "silent-loss", account };
}

/** For `missed-entry` and `missed-exit`, whose findings name the last request made for the signal. */
export function explainMiss(finding: Finding, trace: Trace): Lead | undefined {
  const signal = trace.signals.get(finding.signal ?? "");
  const last = trace.attempts.get(finding.request ?? 0);
  if (!last) {
    if (trace.whole && trace.attempts.size === 0) {
      return { name: "no-orders", account: "No trade request reached the simulated broker." };
    }
    return (
      wrongOrder(trace) ??
      (signal && { name: "ignored-signal", account: `${askedText(signal)}. The bot sent nothing for it.` })
    );
  }
  const heard = heardBy(last, trace.history.length);
  if (heard.meaning === "refused" && finding.check === "missed-exit") {
    return { name: "malformed-exit", account: `${sentText(last)} got ${heard.phrase}, and the bot sent no other.` };
  }
  if (heard.meaning === "unknown" && !last.result) return silentLoss(last, trace);
  return (
    signal && { name: "unfinished-signal", account: `${askedText(signal)}. The bot stopped after ${sentText(last)}.` }
  );
}

function levelIn(body: TradeRequest, level: (typeof LEVELS)[number]): number | undefined {
  return (body as Pick<Signal, typeof level>)[level];
}

/** The finding names the request that last set the levels. */
export function explainLevel(finding: Finding, trace: Trace): Lead | undefined {
  const signal = trace.signals.get(finding.signal ?? "");
  const writer = trace.attempts.get(finding.request ?? 0);
  if (!signal || !writer) return undefined;
  const level = LEVELS.find(
    (name) =>
      signal[name] !== undefined &&
      signal[name] !== levelIn(writer.sent.body, name) &&
      (name !== "price" || writer.sent.body.action !== "modify-position"),
  );
  const right =
    level && [...trace.attempts.values()].findLast(({ sent }) => levelIn(sent.body, level) === signal[level]);
  if (!right) {
    const sent = writer.signal === signal.id ? `The bot sent ${sentText(writer)}` : "No request had that level";
    return { name: "unsent-level", account: `${askedText(signal)}. ${sent}.` };
  }
  if (!right.result) return silentLoss(right, trace);
  if (writer.place > right.place) {
    return {
      name: "wiped-level",
      account: `#${right.sent.request} set it, and then the bot sent ${sentText(writer)}.`,
    };
  }
  const landedAt = trace.history.find(
    (event) => event.type === "execution" && event.request === writer.sent.request,
  )?.at;
  if (writer.sent.op !== "modify" || landedAt === undefined) return undefined;
  const account = `${sentText(writer)} took ${duration(landedAt - writer.sent.at)} to reach the broker, and undid #${right.sent.request}.`;
  return { name: "late-modify", account };
}
