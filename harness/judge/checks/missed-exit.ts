import { openUnits, workingOrders } from "../ledger/goals.ts";
import { hasSettled, lastClaim, unitsToClose } from "../ledger/intents.ts";
import type { Attempt, Intent, Ledger, OrderRecord, Pool } from "../ledger/ledger.ts";
import { isTerminal } from "../ledger/outcome.ts";
import { isTurnedDown, MALFORMED, wasRefused } from "../ledger/refusals.ts";
import { lotsText } from "../ledger/units.ts";
import type { Check, Findings } from "./check.ts";

const INVALID_VOLUME = 10014;
const INVALID_FILL = 10030;

/** What a signal was to take off and did not. */
interface Remnant {
  readonly units: number;
  readonly text: string;
}

export const missedExit: Check = {
  name: "missed-exit",
  description:
    "A close or cancel did not take effect, and was neither refused nor reported; " +
    "or it was lost to the bot's own malformed request or one on the wrong account, even if reported.",
  needsSignals: true,
  run(ledger, findings) {
    if (!hasSettled(ledger)) return;
    for (const intent of ledger.intents) {
      if (!intent.target || intent.chain.pool.pooledRequests > 0) continue;
      const remnant = intent.signal.action === "close" ? leftOpen(intent) : leftWorking(intent);
      if (remnant) judgeRemnant(ledger, [intent], intent.attempts, remnant, findings);
    }
    for (const { buy, sell } of ledger.books.values()) {
      for (const pool of [buy, sell]) if (pool?.pooledRequests) checkPool(ledger, pool, findings);
    }
  },
};

/** A close is of what its target has filled. What a pending order or a later replace fills afterwards is not owed. */
function leftOpen(intent: Intent): Remnant | undefined {
  const { chain, signal, deliveredAt } = intent;
  let owed = openUnits(chain);
  for (const { at, units, record } of chain.fills) {
    const opener = record.attempt.intent;
    const isLater =
      opener.deliveredAt >= deliveredAt && chain.followers.indexOf(opener) > chain.followers.indexOf(intent);
    if (isLater || (at >= deliveredAt && record.order.type !== "market")) owed -= units;
  }
  const units = Math.min(owed, unitsToClose(intent) - intent.filled);
  if (units <= 0) return undefined;
  return { units, text: `${signal.id} asked to close ${signal.target}, but ${lotsText(units)} of it stayed open` };
}

function leftWorking(intent: Intent): Remnant | undefined {
  const { signal, target, chain } = intent;
  if (!target || signal.action === "modify") return undefined;
  // A replace may keep the old order, and change its price or add to it, but it cannot shrink it or change its type.
  const isSurplus = ({ order }: OrderRecord): boolean =>
    signal.action === "cancel" ||
    (!intent.replacedBy && (order.type !== signal.type || chain.committed > Math.max(intent.units, chain.filled)));
  const left = workingOrders(target).find(isSurplus);
  if (!left) return undefined;
  const text = `${signal.id} asked to ${signal.action} ${signal.target}, but order ${left.order.ticket} is still working`;
  return { units: 0, text };
}

/** To say that a close is working, when none of its orders is, is not to say that it fell short. */
function isReported(intent: Intent): boolean {
  const { signal, attempts, calls } = intent;
  const status = lastClaim(intent)?.claim.status;
  const isWorking = attempts.some(({ orders }) => orders.some(({ order }) => !isTerminal(order)));
  return calls > 0 || (status !== undefined && (status !== "working" || signal.action !== "close" || isWorking));
}

function judgeRemnant(
  ledger: Ledger,
  askers: readonly Intent[],
  tries: readonly Attempt[],
  { units, text }: Remnant,
  findings: Findings,
): void {
  const last = tries.at(-1);
  const [asker, other] = askers;
  const place = {
    at: ledger.endAt,
    ...(!other && { signal: asker?.signal.id }),
    ...(last && { request: last.event.request }),
  };
  const astray = last ? undefined : sentElsewhere(ledger, askers);
  if (astray) {
    findings.fail({ message: `${text}: the bot sent that to account ${astray.id}`, ...place, request: astray.request });
    return;
  }
  if (last?.execution && isOwnMistake(ledger, last, units)) {
    const { retcode, message } = last.execution.result;
    findings.fail({
      message: `${text}: the broker refused the bot's request as malformed (${retcode} ${message})`,
      ...place,
    });
    return;
  }
  if (askers.every(isReported)) return;
  if (units > 0 ? isTurnedDown(units, tries) : last && wasRefused(last)) return;
  findings.fail({ message: `${text}, and the bot did not say so`, ...place });
}

/** A request on another account that names a position or order which those signals were to end. */
function sentElsewhere({ account }: Ledger, askers: readonly Intent[]): { id: string; request: number } | undefined {
  if (!account) return undefined;
  const tickets = askers.flatMap(({ chain }) => [
    ...[...chain.holdings, ...chain.pool.pooledHoldings].map(({ position }) => position?.ticket),
    ...chain.links.flatMap(workingOrders).map(({ order }) => order.ticket),
  ]);
  for (const other of account.others) {
    const sent = other.attempts.find(({ event: { body } }) =>
      tickets.includes("position" in body ? body.position : "order" in body ? body.order : 0),
    );
    if (sent && other.account) return { id: other.account.id, request: sent.event.request };
  }
  return undefined;
}

/** The bot heard that its request was malformed, lived on, and had chosen the offending term itself. */
function isOwnMistake({ lives }: Ledger, attempt: Attempt, unitsLeft: number): boolean {
  const { execution, reply, faults, role, life, intent, event } = attempt;
  const retcode = execution?.result.retcode ?? 0;
  const wasHeard = reply?.answer.ok && reply.answer.value.retcode === retcode && life === lives.length - 1;
  if (!MALFORMED.has(retcode) || !wasHeard || faults !== undefined || (role !== "exit" && role !== "cancel"))
    return false;
  // An order that has just ended is an invalid one to cancel, and the bot could not have known.
  if (attempt.order && isTerminal(attempt.order.order)) return false;
  if (retcode === INVALID_VOLUME) return attempt.units !== unitsLeft;
  return retcode !== INVALID_FILL || !("filling" in event.body) || event.body.filling !== intent.signal.filling;
}

/** Where no tag says whose a position or order is, the signals of a symbol and side must be met as a sum. */
function checkPool(ledger: Ledger, pool: Pool, findings: Findings): void {
  const tries = (role: Attempt["role"]): Attempt[] =>
    ledger.attempts.filter((attempt) => attempt.role === role && attempt.intent.chain.pool === pool);
  const signals = `${pool.side} signals for ${pool.book.symbol}`;
  const chains = [...new Set(pool.entries.map(({ chain }) => chain))];
  const isSilent = (intent: Intent): boolean => !isReported(intent);

  // What may rightly stay open is all that was asked, less what the closes that the bot said nothing of were to take.
  const closes = pool.closes.filter(
    (close) => isSilent(close) && close.chain.links.every(({ signal }) => signal.type === "market"),
  );
  const closable = chains.reduce((sum, chain) => {
    const asked = closes.filter((close) => close.chain === chain).reduce((units, close) => units + close.units, 0);
    return sum + Math.min(chain.asked, asked);
  }, 0);
  const holdings = new Set([...pool.pooledHoldings, ...chains.flatMap(({ holdings }) => holdings)]);
  const units = Math.min(
    closable - pool.closed,
    [...holdings].reduce((sum, { units }) => sum + units, 0) - (pool.asked - closable),
  );
  if (closes.length > 0 && units > 0) {
    const text = `${lotsText(units)} of the ${signals} was to be closed, but stayed open`;
    judgeRemnant(ledger, closes, tries("exit"), { units, text }, findings);
  }

  const cancels = chains.flatMap(({ followers }) =>
    followers.filter((one) => one.signal.action === "cancel" && isSilent(one) && one.target && !one.target.replacedBy),
  );
  const cancelled = new Set(cancels.map(({ chain }) => chain));
  const mayWork = chains.reduce(
    (sum, chain) =>
      sum + (cancelled.has(chain) || chain.links.every(({ signal }) => signal.type === "market") ? 0 : chain.asked),
    0,
  );
  const working = chains.reduce(
    (sum, { committed, filled }) => sum + committed - filled,
    pool.pooledCommitted - pool.pooledFilled,
  );
  if (cancels.length > 0 && working > mayWork) {
    const text = `${lotsText(working - mayWork)} of the ${signals} was to be cancelled, but is still working`;
    judgeRemnant(ledger, cancels, tries("cancel"), { units: 0, text }, findings);
  }
}
