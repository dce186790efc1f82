/** A bot that decides for itself did worse than its twins. The finding names the calls; this says what came between. */
import type { HistoryEvent } from "../../../simulator/history.ts";
import type { Finding } from "../../report.ts";
import { failurePhrase } from "../phrases.ts";
import type { Attempt, Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy } from "./heard.ts";
import { explainPair } from "./pair.ts";

function restartedAfter({ history }: Trace, from: Attempt, untilAt: number): boolean {
  // An Expert Advisor lives in its terminal, and so starts afresh with it.
  const isExpert = /\.mq[5h]:\d+$/i.test(from.sent.calledFrom?.[0] ?? "");
  const isRestart = (event: HistoryEvent): boolean =>
    event.type === "restart" || (isExpert && event.type === "fault" && event.kind === "terminal-restart");
  return history.some((event, place) => isRestart(event) && place > from.place && event.at <= untilAt);
}

function staysCutOff({ history }: Trace): boolean {
  const restart = history.findLastIndex((event) => event.type === "fault" && event.kind === "terminal-restart");
  const gotThrough = (event: HistoryEvent): boolean =>
    event.type === "request" || (event.type === "read-reply" && !event.failure);
  return restart >= 0 && !history.slice(restart).some(gotThrough);
}

function explainRepeat(first: Attempt, repeat: Attempt, misleading: number | undefined, trace: Trace): Lead {
  const [earlier, later] = [`#${first.sent.request}`, `#${repeat.sent.request}`];
  const read = trace.reads.get(misleading ?? 0);
  const failure = read?.reply?.failure;
  if (failure) {
    const how = `Its read of ${read.asked.view} failed with ${failurePhrase(failure, trace.failureSeenAs)}`;
    return { name: "failed-read", account: `The broker held ${earlier}. ${how}, and it sent ${later} anyway.` };
  }
  const lead = explainPair(first, repeat, trace);
  if (read || lead.name === "journal-after-send" || !restartedAfter(trace, first, repeat.sent.at)) return lead;
  return {
    name: "state-in-memory",
    account: `The bot was restarted after ${earlier}, and then sent ${later} as if for the first time.`,
  };
}

function explainOmission({ check, message, calls, at = Infinity }: Finding, first: Attempt, trace: Trace): Lead {
  const opened = `#${first.sent.request}`;
  if (check === "over-close") {
    const failure = trace.everywhere?.find(
      (event) => event.type === "read-reply" && event.request === calls?.read?.request,
    );
    const how = failure?.type === "read-reply" && failure.failure ? "failed" : "left it out";
    const why = calls?.read ? `A read of the leader ${how}, and the bot took that for a close. ` : "";
    return { name: "early-copy-close", account: `${why}The trade that ${opened} copied was still open.` };
  }
  if (/after the leader had/.test(message)) {
    return { name: "missed-copy-close", account: `The trade that ${opened} copied was closed, and the copy was not.` };
  }
  const undone = check === "missing-stop" ? "gave it no stop" : "never got rid of it";
  if (restartedAfter(trace, first, at)) {
    return { name: "state-in-memory", account: `The bot was restarted after ${opened}, and ${undone}.` };
  }
  if (staysCutOff(trace)) {
    return {
      name: "no-reconnect",
      account: `The terminal restarted, and every call failed from then on. The bot ${undone}.`,
    };
  }
  const unclear = [...trace.attempts.values()].findLast(
    (attempt) => attempt.place >= first.place && attempt.sent.at <= at && heardBy(attempt, Infinity).meaning !== "done",
  );
  const heard = unclear && `#${unclear.sent.request} got ${heardBy(unclear, Infinity).phrase}`;
  if (unclear === first)
    return { name: "untracked-order", account: `${heard}, though the broker took it. The bot ${undone}.` };
  if (heard) return { name: "unchecked-request", account: `${heard}, and the bot left it there.` };
  return {
    name: "unchecked-request",
    account: `A fault came as the bot was to act on ${opened}, and it did not come back to that.`,
  };
}

export function explainByTwins(finding: Finding, trace: Trace): Lead | undefined {
  const first = trace.attempts.get(finding.calls?.first.request ?? 0);
  const repeat = trace.attempts.get(finding.calls?.repeat?.request ?? 0);
  if (!first) return undefined;
  return repeat
    ? explainRepeat(first, repeat, finding.calls?.read?.request, trace)
    : explainOmission(finding, first, trace);
}
