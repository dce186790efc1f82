import type { Side } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { Chain, ClaimRecord, Intent, Ledger, Pool, SymbolLedger } from "./ledger.ts";
import { unitsOf } from "./units.ts";

export function opposite(side: Side): Side {
  return side === "buy" ? "sell" : "buy";
}

/** Whether the signal opens volume: a buy, a sell or a replace. */
export function isEntry({ signal: { action } }: Intent): boolean {
  return action === "buy" || action === "sell" || action === "replace";
}

export function lastClaim(intent: Intent): ClaimRecord | undefined {
  return intent.claims[intent.claims.length - 1];
}

export function isEscalation({ claim }: ClaimRecord): boolean {
  return claim.status === "unknown";
}

export function isFinal({ claim: { status } }: ClaimRecord): boolean {
  return status !== "unknown" && status !== "working";
}

/** Whether the bot's last word on it is `unknown`, or an exception. */
export function standsEscalated(intent: Intent): boolean {
  return lastClaim(intent)?.claim.status === "unknown";
}

/** A close that names its target's whole volume may close all of the chain, however it was replaced since. */
export function unitsToClose({ units, target, chain }: Intent): number {
  return units === target?.units ? Math.max(units, chain.filled) : units;
}

export function bookOf(ledger: Ledger, symbol: string): SymbolLedger {
  let book = ledger.books.get(symbol);
  if (!book) {
    book = {
      symbol,
      buy: undefined,
      sell: undefined,
      net: 0,
      ownNet: 0,
      othersTraded: 0,
      peak: undefined,
      surprises: [],
    };
    ledger.books.set(symbol, book);
  }
  return book;
}

function poolOf(book: SymbolLedger, side: Side): Pool {
  book[side] ??= {
    book,
    side,
    entries: [],
    closes: [],
    sentEntries: 0,
    sentCloses: 0,
    lastFollower: undefined,
    chains: 0,
    asked: 0,
    allowedFilled: 0,
    allowedCommitted: 0,
    pooledRequests: 0,
    pooledFilled: 0,
    pooledCommitted: 0,
    askedToClose: 0,
    closed: 0,
    pooledClosed: 0,
    pooledHoldings: new Set(),
  };
  return book[side];
}

function newChain(pool: Pool): Chain {
  return {
    pool,
    links: [],
    followers: [],
    holdings: [],
    fills: [],
    asked: 0,
    filled: 0,
    committed: 0,
    closed: 0,
    amended: false,
  };
}

function link(intent: Intent): void {
  const { chain } = intent;
  const { pool } = chain;
  const previous = chain.links[chain.links.length - 1];
  chain.links.push(intent);
  pool.entries.push(intent);
  if (previous) {
    previous.replacedBy = intent;
    intent.replaces = previous;
    intent.allowedFilled = previous.allowedFilled;
    intent.allowedCommitted = previous.allowedCommitted;
  } else pool.chains++;
  const raise = Math.max(0, intent.units - chain.asked);
  chain.asked += raise;
  pool.asked += raise;
}

/** Opens the record of a signal as it is first delivered, or of a request that no signal asked for. */
export function addIntent(ledger: Ledger, signal: Signal, at: number, implied: boolean): Intent {
  const target = signal.target === undefined ? undefined : ledger.bySignal.get(signal.target);
  const chain = target?.chain ?? newChain(poolOf(bookOf(ledger, signal.symbol), signal.side));
  const intent: Intent = {
    signal,
    implied,
    units: unitsOf(signal.volume),
    deliveredAt: at,
    lastDeliveredAt: at,
    target,
    chain,
    attempts: [],
    claims: [],
    calls: 0,
    escalationSeq: -1,
    repeatedInFlight: false,
    reads: 0,
    wasMet: false,
    filled: 0,
    committed: 0,
    allowedFilled: 0,
    allowedCommitted: 0,
    replaces: undefined,
    replacedBy: undefined,
  };
  ledger.intents.push(intent);
  if (implied) return intent;
  ledger.bySignal.set(signal.id, intent);
  if (isEntry(intent)) link(intent);
  if (signal.action === "close") {
    chain.pool.closes.push(intent);
    chain.pool.askedToClose += intent.units === target?.units ? chain.asked : intent.units;
  }
  if (target) {
    chain.followers.push(intent);
    chain.pool.lastFollower = intent;
  }
  return intent;
}

/**
 * Whether what stands at the end is the bot's last word. It is not while faults still fire, nor if the bot died, which
 * it is failed for. One that was never seen to reach for the broker may not be wired to it.
 */
export function hasSettled({ remarks, attempts, lives, healAt }: Ledger): boolean {
  const isWired = attempts.length > 0 || lives.length > 1;
  return isWired && healAt !== undefined && !remarks.some(({ type }) => type === "died");
}
