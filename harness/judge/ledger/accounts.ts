/**
 * A signal's volume holds for each account apart, so each account is judged as if it were the bot's only one, on the
 * signals that the bot took to it. What the bot says of a signal or of its positions is said once, for all of them.
 */
import { type AccountHistory, byAccount } from "../../../simulator/by-account.ts";
import type { History, HistoryEvent } from "../../../simulator/history.ts";
import type { World } from "../../../simulator/world.ts";
import { buildLedger, readHistory } from "./build.ts";
import { judgeClaims } from "./claims.ts";
import type { Chain, Choices, Intent, Ledger } from "./ledger.ts";
import { lotsOf, unitsOf } from "./units.ts";

/** The ledgers that checks and metrics read. */
export function accountsOf(ledger: Ledger): readonly Ledger[] {
  return ledger.accounts ?? [ledger];
}

export function isUsed({ attempts, knowledge }: Ledger): boolean {
  return attempts.length + knowledge.reads > 0;
}

/** The account's id, where a reader could take it for another. */
export function labelOf({ account }: Ledger): string | undefined {
  return account?.others.some((other) => isUsed(other) || other.outside.length > 0) ? account.id : undefined;
}

/** The same signal on each account that it was taken to, this one included. */
export function everywhere(ledger: Ledger, intent: Intent): (readonly [Ledger, Intent])[] {
  const others = (ledger.account?.others ?? []).flatMap((other) => {
    const same = other.bySignal.get(intent.signal.id);
    return same ? [[other, same] as const] : [];
  });
  return [[ledger, intent], ...others];
}

/** The ledger of a run, with any number of accounts. */
export function ledgerOf(
  history: History,
  world: Pick<World, "venue" | "startMs">,
  scripted: boolean,
  choices?: Choices,
): Ledger {
  const accounts = byAccount(history);
  if (accounts.length === 0) return buildLedger(history, world, scripted, choices);
  const read = ({ venue }: AccountHistory, events: History): Ledger =>
    readHistory(events, { venue, startMs: world.startMs }, scripted, choices);
  const drafts = accounts.map((account) => read(account, account.history));
  const taken = drafts.map(signalsTaken);
  // A signal that went nowhere is owed by the account that the bot is likeliest to have meant.
  const likeliest = drafts.find(({ attempts }) => attempts.length) ?? drafts.find(({ knowledge }) => knowledge.reads);
  const home = likeliest ? drafts.indexOf(likeliest) : 0;
  const ledgers = accounts.map((account, index) => {
    const isOwed = (id: string | undefined): boolean =>
      id === undefined || taken[index]?.has(id) || (index === home && !taken.some((ids) => ids.has(id)));
    return read(
      account,
      account.history.filter((event) => isOwed(signalOf(event))),
    );
  });
  for (const [index, ledger] of ledgers.entries()) {
    ledger.account = { id: (accounts[index] as AccountHistory).id, others: ledgers.toSpliced(index, 1) };
  }
  const forks = new Map([...drafts, ...ledgers].flatMap((ledger) => [...ledger.forks]));
  const whole = { ...sumOf(history, ledgers, ledgers[home] as Ledger), forks };
  for (const ledger of ledgers) {
    for (const intent of ledger.intents) judgeSharedClaims(ledger, intent);
    ledger.belief = beliefOn(ledger, ledger === ledgers[home]);
  }
  return whole;
}

function signalOf(event: HistoryEvent): string | undefined {
  if (event.type === "signal") return event.signal.id;
  return event.type === "claim" || event.type === "return" || event.type === "exception" ? event.signal : undefined;
}

/** Those for whose chain the bot tried to open something here. */
function signalsTaken({ attempts, intents }: Ledger): Set<string> {
  const chains = new Set<Chain>();
  for (const { role, pooled, intent } of attempts) {
    if (role === "entry") for (const { chain } of pooled ? intent.chain.pool.entries : [intent]) chains.add(chain);
  }
  return new Set(intents.filter(({ chain }) => chains.has(chain)).map(({ signal }) => signal.id));
}

/** Success, and a refusal, must be so on each account. A volume may be each one's or their sum. */
function judgeSharedClaims(ledger: Ledger, intent: Intent): void {
  const all = intent.implied ? [] : everywhere(ledger, intent);
  if (all.length < 2) {
    judgeClaims(intent);
    return;
  }
  const totalUnits = all.reduce((sum, [, { filled }]) => sum + filled, 0);
  const said = intent.claims.map(({ claim }) => claim);
  for (const record of intent.claims) {
    const { filled, ...rest } = record.claim;
    if (filled !== undefined && unitsOf(filled) === totalUnits) record.claim = rest;
  }
  judgeClaims(intent);
  const isUneven = all.some(([, { filled }]) => filled !== intent.filled);
  const volumes = [totalUnits, ...all.map(([, { filled }]) => filled)];
  for (const [place, record] of intent.claims.entries()) {
    record.claim = said[place] ?? record.claim;
    const { status, filled } = record.claim;
    const isVolumeTrue = filled === undefined || volumes.includes(unitsOf(filled)) || place < said.length - 1;
    if (isUneven && isVolumeTrue && (status === "partial" || status === "cancelled")) record.truth = "true";
  }
}

/** `positions()` may give what each account holds, or their sum. Each symbol is read in the way that fits better. */
function beliefOn(ledger: Ledger, isHome: boolean): Ledger["belief"] {
  const { belief, books, account } = ledger;
  if (!belief || !(isHome || ledger.attempts.length > 0)) return undefined;
  const trades = (one: Ledger, symbol: string): boolean => one.attempts.some(({ event }) => event.symbol === symbol);
  const symbols = new Set([...books.keys(), ...Object.keys(belief.positions)]);
  const entries = [...symbols].map((symbol) => {
    const believed = unitsOf(Object.hasOwn(belief.positions, symbol) ? (belief.positions[symbol] ?? 0) : 0);
    const others = (account?.others ?? []).filter((other) => trades(other, symbol));
    const held = books.get(symbol)?.ownNet ?? 0;
    if (!trades(ledger, symbol) && (others.length > 0 || !isHome)) return [symbol, lotsOf(held)] as const;
    const share = others.reduce((left, other) => left - (other.books.get(symbol)?.ownNet ?? 0), believed);
    return [symbol, lotsOf(Math.abs(share - held) < Math.abs(believed - held) ? share : believed)] as const;
  });
  return { ...belief, positions: Object.fromEntries(entries) };
}

function sumOf(history: History, accounts: readonly Ledger[], home: Ledger): Ledger {
  const sum = (count: (ledger: Ledger) => number): number => accounts.reduce((total, one) => total + count(one), 0);
  const attempts = accounts.flatMap((one) => one.attempts).sort((a, b) => a.event.request - b.event.request);
  return {
    ...home,
    account: undefined,
    accounts,
    history,
    attempts,
    intents: accounts.flatMap(({ intents }) => intents),
    bySignal: new Map(accounts.toReversed().flatMap(({ bySignal }) => [...bySignal])),
    byRequest: new Map(attempts.map((attempt) => [attempt.event.request, attempt])),
    outside: accounts.flatMap(({ outside }) => outside),
    faults: history.filter((event) => event.type === "fault"),
    attribution: {
      tag: sum(({ attribution }) => attribution.tag),
      call: sum(({ attribution }) => attribution.call),
      pool: sum(({ attribution }) => attribution.pool),
    },
    knowledge: {
      reads: sum(({ knowledge }) => knowledge.reads),
      news: sum(({ knowledge }) => knowledge.news),
      hiddenRows: accounts.some(({ knowledge }) => knowledge.hiddenRows),
    },
  };
}
