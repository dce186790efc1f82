import { byAccount } from "./by-account.ts";
import type { History } from "./history.ts";
import { brokenSettling } from "./honesty/broken-settling.ts";
import { droppedKeys } from "./honesty/dropped-keys.ts";
import { gatherFacts } from "./honesty/facts.ts";
import { falseAnswers } from "./honesty/false-answers.ts";

/**
 * The promises that the venue broke in a run, a sentence each; none if it was honest. Only the history is consulted,
 * since two faults that are honest alone can break a promise together, and a lie that reached nobody harms nobody.
 */
export function findLies(history: History): string[] {
  const accounts = byAccount(history);
  return accounts.length === 0 ? liesIn(history) : accounts.flatMap((account) => liesIn(account.history));
}

function liesIn(history: History): string[] {
  const start = history[0];
  if (start?.type !== "start") throw new RangeError("A history must begin with its start event.");
  const { venue } = start;
  const facts = gatherFacts(history);
  const repeated = [...facts.sent.values()].filter(({ executions }) => executions > 1);
  return [
    ...repeated.map(({ event }) => `Request ${event.request} was processed more than once.`),
    ...falseAnswers(facts),
    ...(venue.idempotency === "keyed" ? droppedKeys(facts, venue) : []),
    ...(venue.settleWithinMs === undefined ? [] : brokenSettling(facts, venue, venue.settleWithinMs)),
  ];
}
