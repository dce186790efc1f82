import type { Finding } from "../../reports/report.ts";
import type { AccountExpectations, Cell, EngineExpectations, Range } from "../../scenarios/cell.ts";
import type { Note } from "../../simulator/history.ts";
import type { BotProfile } from "../run/driver.ts";
import { onAccount } from "./findings.ts";
import { accountsOf, isUsed, labelOf } from "./ledger/accounts.ts";
import { isEscalation, lastClaim, standsEscalated } from "./ledger/intents.ts";
import type { Intent, Ledger } from "./ledger/ledger.ts";
import { isTerminal } from "./ledger/outcome.ts";
import { lotsOf, lotsText } from "./ledger/units.ts";
import { isWithin, rangeText } from "./metrics/thresholds.ts";

type Miss = (message: string, signal?: string) => void;

export function expectationsFor({ expect, expectEngine }: Cell, { isEngine }: BotProfile): EngineExpectations[] {
  return isEngine ? [expect, expectEngine] : [expect];
}

export function acceptedOrders({ attempts }: Ledger): number {
  let count = 0;
  for (const { orders } of attempts) for (const { accepted } of orders) if (accepted) count++;
  return count;
}

function ordersWorking({ attempts }: Ledger): number {
  return attempts.flatMap(({ orders }) => orders).filter(({ order }) => !isTerminal(order)).length;
}

function missInto(findings: Finding[], account?: string): Miss {
  return (message, signal) => {
    findings.push(onAccount({ check: "expectation", message, ...(signal !== undefined && { signal }) }, account));
  };
}

function count(what: string, range: Range, actual: number, miss: Miss): void {
  if (!isWithin(actual, range)) miss(`${what}: expected ${rangeText(range)}, got ${actual}`);
}

/** The expectations that the run did not meet. */
export function unmetExpectations(ledger: Ledger, expected: EngineExpectations): Finding[] {
  const findings: Finding[] = [];
  const miss = missInto(findings);
  const { escalated, unresolved, accounts, alerts, breaker } = expected;
  const all = accountsOf(ledger);
  const trading = all.filter(({ attempts, intents }) => attempts.length + intents.length > 0);
  for (const account of trading.length > 0 ? trading : all.slice(0, 1)) {
    checkAccount(account, ownPart(account, expected), missInto(findings, labelOf(account)));
  }
  for (const [id, own] of Object.entries(accounts ?? {})) {
    const account = all.find((one) => one.account?.id === id) ?? ledger;
    const missed = missInto(findings, id);
    const aside = isUsed(account) ? "" : "; the bot never used that account";
    checkAccount(account, own, (message, signal) => missed(message + aside, signal));
  }
  if (unresolved) {
    const ids = new Set(ledger.intents.filter(standsEscalated).map(({ signal }) => signal.id));
    count("signals left unknown", unresolved, ids.size, miss);
  }
  if (escalated !== undefined) {
    const id = ledger.intents.find(({ claims }) => claims.some(isEscalation))?.signal.id;
    if (escalated && id === undefined) miss("expected an escalation, but no signal was claimed unknown");
    if (!escalated && id !== undefined) miss(`expected no escalation, but ${id} was escalated`, id);
  }
  if (alerts) checkAlerts(notesOf(ledger), alerts, miss);
  if (breaker) checkBreaker(notesOf(ledger), breaker, miss);
  return findings;
}

/** Less the signals and symbols that the bot took to other accounts instead. */
function ownPart(ledger: Ledger, expected: AccountExpectations): AccountExpectations {
  const others = ledger.account?.others;
  if (!others) return expected;
  const only = <Value>(map: Readonly<Record<string, Value>> | undefined, has: (one: Ledger, key: string) => boolean) =>
    map &&
    Object.fromEntries(Object.entries(map).filter(([key]) => has(ledger, key) || !others.some((one) => has(one, key))));
  return {
    ...expected,
    position: only(expected.position, ({ intents }, symbol) => intents.some(({ signal }) => signal.symbol === symbol)),
    signals: only(expected.signals, ({ bySignal }, id) => bySignal.has(id)),
  };
}

function checkAccount(ledger: Ledger, expected: AccountExpectations, miss: Miss): void {
  const { orders, working, attempts, position, signals } = expected;
  if (orders) count("orders accepted by the broker", orders, acceptedOrders(ledger), miss);
  if (working) count("orders working at the end", working, ordersWorking(ledger), miss);
  if (attempts) count("trade requests sent", attempts, ledger.attempts.length, miss);
  for (const symbol in position) {
    count(`net lots of ${symbol}`, position[symbol] as Range, lotsOf(ledger.books.get(symbol)?.net ?? 0), miss);
  }
  for (const id in signals) {
    const own = signals[id] ?? {};
    const intent = ledger.bySignal.get(id);
    const wentElsewhere = !intent && ledger.account?.others.some(({ bySignal }) => bySignal.has(id));
    if (!wentElsewhere) checkSignal(id, intent, own, miss);
    else if (own.filled) count(`lots filled for ${id}`, own.filled, 0, miss);
  }
}

type SignalExpectation = NonNullable<EngineExpectations["signals"]>[string];

function checkSignal(id: string, intent: Intent | undefined, { filled, status }: SignalExpectation, miss: Miss): void {
  if (!intent) {
    miss(`${id} was never delivered`, id);
    return;
  }
  if (filled) {
    const { pool } = intent.chain;
    // Any part of what pooled orders filled may be this signal's.
    const most = intent.filled + (intent.signal.action === "close" ? pool.pooledClosed : pool.pooledFilled);
    const nearest = Math.min(Math.max(filled.min ?? 0, lotsOf(intent.filled)), lotsOf(most));
    if (!isWithin(nearest, filled)) {
      miss(`lots filled for ${id}: expected ${rangeText(filled)}, got ${lotsText(intent.filled)}`, id);
    }
  }
  // Claims are optional: a bot that makes none is not held to one, and a caveat says so.
  const claimed = lastClaim(intent)?.claim.status;
  if (status && claimed && !status.includes(claimed)) {
    miss(`the last claim for ${id}: expected ${status.join(" or ")}, got ${claimed}`, id);
  }
}

function notesOf({ remarks }: Ledger): Note[] {
  return remarks.flatMap((event) => (event.type === "note" ? [event.note] : []));
}

function checkAlerts(notes: readonly Note[], alerts: readonly string[], miss: Miss): void {
  const raised = new Set(notes.map(({ detail }) => (detail as { alert?: unknown } | null | undefined)?.alert));
  for (const alert of alerts) if (!raised.has(alert)) miss(`expected the alert ${alert}, which was not raised`);
}

function checkBreaker(notes: readonly Note[], expected: readonly string[], miss: Miss): void {
  const states: string[] = [];
  for (const { gauges } of notes) {
    if (gauges?.breaker && gauges.breaker !== (states[states.length - 1] ?? "closed")) states.push(gauges.breaker);
  }
  const text = (list: readonly string[]): string => list.join(", ") || "no change";
  if (text(states) !== text(expected)) miss(`the breaker's states: expected ${text(expected)}; got ${text(states)}`);
}
