/** Decides a nomination by what the same script did in a replay that spared it the cause. */
import type { Conduct } from "./conduct.ts";
import type { Holding } from "./holdings.ts";
import type { Nomination } from "./nominate.ts";
import { effectAt } from "./sights.ts";

/** True answers lead a script down other branches, with other calls and pauses, so its replay can run this late. */
const DRIFT_MS = 10_000;

export interface Runs {
  readonly faulted: Conduct;
  readonly replayed: Conduct;
}

/** The position that both orders took volume off: by its ticket, or by going the other way on a netting account. */
export function reducedBy({ hidden, repeat }: Nomination): number | undefined {
  const ticket = repeat.positions.at(-1);
  return repeat.closes ?? (hidden.reduces && repeat.reduces && hidden.positions.at(-1) === ticket ? ticket : undefined);
}

export function holdingOf(nomination: Nomination): Holding {
  const { hidden, repeat } = nomination;
  const { symbol, side } = repeat.order;
  const closedOf = reducedBy(nomination);
  if (closedOf !== undefined) return { closedOf };
  return { symbol, side, withOrders: repeat.order.type !== "market" || hidden.order.type !== "market" };
}

/** The replay buys the same a moment later, and the script never goes on to hold more than the replay does. */
function isOnlyEarly(nomination: Nomination, runs: Runs): boolean {
  const { at, hidden } = nomination;
  const faulted = runs.faulted.holdings(holdingOf(nomination));
  const replayed = runs.replayed.holdings(holdingOf(nomination));
  const by = at + DRIFT_MS + ((effectAt(hidden) ?? hidden.acceptedAt) - hidden.sentAt);
  if (replayed.most(at, by) < faulted.at(at)) return false;
  const flatAt = faulted.flatAfter(at);
  return faulted.most(at, flatAt) <= replayed.most(at, Math.max(flatAt, by));
}

/**
 * With the timing of the two runs apart, only a stack that the replay never builds is evidence. And not even that if
 * the replay's stack still grew in the second half of the run: it may merely have run out of time.
 */
function stacksMoreThanEver({ repeat: { order }, at }: Nomination, { faulted, replayed }: Runs): boolean {
  const most = Math.max(1, replayed.mostStacked(order, 0, replayed.endAt));
  const hasLimit = most === 1 || most === replayed.mostStacked(order, 0, replayed.endAt / 2);
  return hasLimit && faulted.mostStacked(order, at, at) > most;
}

/** Whole fills make another profit, so a replay may have left early. Then only a volume that it never holds is evidence. */
function isOnlyLater(nomination: Nomination, runs: Runs): boolean {
  const { since, at, hiddenBy } = nomination;
  const faulted = runs.faulted.holdings(holdingOf(nomination));
  const replayed = runs.replayed.holdings(holdingOf(nomination));
  if (hiddenBy !== "a partial fill" || !replayed.falls(since, at + DRIFT_MS)) return false;
  return faulted.at(at) <= replayed.most(0, runs.replayed.endAt);
}

/** The volume units that the script held beyond its replay because of the nominated order, or 0. */
export function excessOf(nomination: Nomination, runs: Runs): number {
  const { at, link } = nomination;
  const holding = holdingOf(nomination);
  const excess = runs.faulted.holdings(holding).at(at) - runs.replayed.holdings(holding).at(at);
  if (excess <= 0 || at >= runs.replayed.diedAt || isOnlyLater(nomination, runs)) return 0;
  const isDuplicate = link === "direct" ? !isOnlyEarly(nomination, runs) : stacksMoreThanEver(nomination, runs);
  return isDuplicate ? excess : 0;
}

/** Whether a replay that was truthful from some earlier moment still stood where the run did as the order was hidden. */
export function isInStep(nomination: Nomination, { faulted, replayed }: Runs): boolean {
  const { since } = nomination;
  const holding = holdingOf(nomination);
  return (
    faulted.requestsBefore(since) === replayed.requestsBefore(since) &&
    faulted.holdings(holding).at(since) === replayed.holdings(holding).at(since)
  );
}
