import { type Answer, RETCODE, type TradeResult } from "../../engine/ports/index.ts";
import { certaintyOfCode, claimsSuccess, isCertainNo, isWorking } from "../certainty.ts";
import type { EventOf } from "../history.ts";
import { changedAnything, type Facts, type Sent } from "./facts.ts";

/** Replies, events and lists that gave a certain no or a terminal state which was not so. */
export function falseAnswers(facts: Facts): string[] {
  const lies: string[] = [];
  for (const reply of facts.replies) {
    const sent = facts.sent.get(reply.request);
    const lie = sent && falseReply(reply, sent, facts);
    if (lie) lies.push(`Request ${reply.request} was answered ${wordsFor(reply.answer)}, but ${lie}.`);
  }
  const feigned = new Set<number>();
  for (const { at, event } of facts.news) {
    if (event.type !== "order" || isWorking(event.order)) continue;
    const life = facts.orders.get(event.order.ticket);
    if (!life || life.endedAt > at || life.order.state !== event.order.state) feigned.add(event.order.ticket);
  }
  for (const { tickets, servedAt } of facts.pages["history-orders"]) {
    for (const ticket of tickets) if ((facts.orders.get(ticket)?.endedAt ?? 0) > servedAt) feigned.add(ticket);
  }
  for (const ticket of feigned) lies.push(`Order ${ticket} was shown as ended while it was still working.`);
  return lies;
}

function wordsFor(answer: Answer<TradeResult>): string {
  if (answer.ok) return `with code ${answer.value.retcode}`;
  return answer.failure.kind === "http" ? `with HTTP ${answer.failure.status}` : `as ${answer.failure.kind}`;
}

function falseReply({ at, answer }: EventOf<"reply">, sent: Sent, facts: Facts): string | undefined {
  const { execution } = sent;
  if (!answer.ok) {
    return isCertainNo(answer.failure) && changedAnything(execution?.result.retcode) ? "it executed" : undefined;
  }
  const { retcode, replayed } = answer.value;
  const wasOpen = replayed ? facts.falselyClosedKeys.has(sent.key) : sent.leftPositionOpen;
  if (retcode === RETCODE.POSITION_CLOSED && wasOpen) return "the position was open";
  if (replayed) {
    // A replay speaks for the key. A key that has lawfully expired and been used again has several true results.
    const truths = [...(facts.codesByKey.get(sent.key) ?? [undefined])];
    return truths.some((truth) => !contradiction(retcode, truth)) ? undefined : contradiction(retcode, truths[0]);
  }
  if (certaintyOfCode(retcode) === "happened" && execution && execution.at > at) return "it had not yet executed";
  return contradiction(retcode, execution?.result.retcode);
}

function contradiction(said: number, truth: number | undefined): string | undefined {
  if (certaintyOfCode(said) === "no") return changedAnything(truth) ? "it executed" : undefined;
  if (!claimsSuccess(said) || said === truth) return undefined;
  if (truth === undefined || !claimsSuccess(truth)) return "it did not execute";
  // "Placed" promises no outcome, and "done" is a fair word for a change that was already in effect.
  if (said === RETCODE.PLACED || (said === RETCODE.DONE && truth === RETCODE.NO_CHANGES)) return undefined;
  return `its true result was ${truth}`;
}
