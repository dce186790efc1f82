/** Why was more sent than was asked? Finds the request that was too much, and the one that it repeats. */
import { toUnits } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { Finding } from "../../report.ts";
import { lots } from "../../text/quantities.ts";
import { type Attempt, eventsOf, isTerminal, type Trace, volumeOf } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy } from "./heard.ts";
import { explainPair } from "./pair.ts";

export function explainResend(finding: Finding, trace: Trace): Lead | undefined {
  const named = finding.request === undefined ? undefined : trace.attempts.get(finding.request);
  const signal = trace.signals.get(named?.signal ?? finding.signal ?? "");
  const attempts = [...trace.attempts.values()].filter(
    (attempt) => attempt.sent.at <= (finding.at ?? Number.POSITIVE_INFINITY) && isSibling(attempt, named, signal),
  );
  const last = attempts.findLast((attempt) => attempt.order) ?? named ?? attempts.at(-1);
  const resend =
    finding.check === "unsafe-resend"
      ? named
      : (firstExcess(attempts, signal) ?? (named && named !== attempts.find(({ order }) => order) ? named : last));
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

function explainReplace(signal: Signal, replacement: Attempt, trace: Trace): Lead | undefined {
  // A replacement that was refused leaves no order, so the one to subtract may lie further up the chain.
  const chain = new Set<string>();
  for (let id = signal.target; id !== undefined && !chain.has(id); id = trace.signals.get(id)?.target) chain.add(id);
  const old = [...trace.attempts.values()].findLast(
    (attempt) => chain.has(attempt.signal ?? "") && attempt.sent.op === "open" && attempt.order,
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
