/** Ties each trade request to a signal: by its tag, failing that by the call it came from, failing that by its pool. */
import type { OpenRequest, Side, TradeRequest } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import type { SignalAction } from "../../../simulator/signal.ts";
import { hasLevels, isModify } from "./goals.ts";
import { isEntry, isFinal, opposite } from "./intents.ts";
import type { Attempt, Intent, Ledger, Pool, Role, Rule } from "./ledger.ts";
import { unitsOf } from "./units.ts";

export interface Owner {
  readonly intent: Intent;
  readonly role: Role;
  readonly rule: Rule;
  readonly pooled: boolean;
}

export interface Clues {
  readonly tagged: Intent | undefined;
  readonly caller: Intent | undefined;
  /** The side of the order or position that the request names, and the request that alone made it. */
  readonly side: Side | undefined;
  readonly maker: Attempt | undefined;
  /** It closes the tagged signal's fills of the bot's own accord. */
  readonly ownClose: boolean;
}

/** The signals for which a request that names a ticket is the work itself. A close may have to cancel first. */
const ACTIONS: Readonly<Record<Exclude<Role, "entry">, readonly SignalAction[]>> = {
  exit: ["close"],
  modify: ["modify", "replace"],
  cancel: ["cancel", "replace", "modify", "close"],
};

/** How many signals of one chain a bot may have fallen behind and still be followed. It keeps the cost linear. */
const MAX_BEHIND = 16;

export function roleOf({ op }: EventOf<"request">): Role {
  if (op === "open") return "entry";
  return op === "close" ? "exit" : op;
}

export function findOwner(ledger: Ledger, event: EventOf<"request">, clues: Clues): Owner | undefined {
  const role = roleOf(event);
  if (role === "entry") return event.body.action === "open" ? ownerOfOpen(ledger, event.body, clues) : undefined;
  const guess = ownerByTicket(ledger, event, role, clues);
  return guess && likeliestModify(guess, event.body);
}

function owner(intent: Intent, role: Role, rule: Rule, pooled = false): Owner {
  return { intent, role, rule, pooled };
}

function ownerOfOpen(ledger: Ledger, body: OpenRequest, clues: Clues): Owner | undefined {
  const tagged = clues.tagged?.signal.symbol === body.symbol ? clues.tagged : undefined;
  const caller = clues.caller?.signal.symbol === body.symbol ? clues.caller : undefined;
  if (tagged?.signal.action === "close") return owner(tagged, "exit", "tag");
  const taggedLink = tagged && linkFor(tagged, body, caller);
  if (taggedLink) return owner(taggedLink, "entry", "tag");

  const book = ledger.books.get(body.symbol);
  const pool = book?.[body.side];
  const callersLink = caller && linkFor(caller, body, undefined);
  if (callersLink) return owner(callersLink, "entry", "call");
  if (caller?.signal.action === "close" && (caller.signal.side !== body.side || !hasRoom(pool))) {
    return owner(caller, "exit", "call");
  }
  // An opposite order under an entry's tag takes that entry off again, which is how a netting account closes.
  if (tagged && tagged.signal.side !== body.side && tagged.chain.filled > 0) return follow(tagged, "exit", "tag");
  const otherSide = book?.[opposite(body.side)];
  if (otherSide?.closes.length && !hasRoom(pool)) return ownerInPool(otherSide, "exit");
  if (pool?.chains === 1) return owner(likeliestLink(pool, body), "entry", "pool");
  if (pool?.entries.length) return ownerInPool(pool, "entry");
  return caller && caller.chain.filled > 0 && caller.signal.side !== body.side
    ? follow(caller, "exit", "call")
    : undefined;
}

/** The link of the signal's chain that an opening order is for, if it can be for any. */
function linkFor(intent: Intent, body: OpenRequest, caller: Intent | undefined): Intent | undefined {
  if (intent.signal.side !== body.side) return undefined;
  const newest = intent.chain.links[intent.chain.links.length - 1];
  if (intent.signal.action === "modify") return newest;
  if (!isEntry(intent)) return undefined;
  if (!newest || newest === intent) return intent;
  // Some bots keep the first signal's tag on every replacement.
  if (caller?.chain === intent.chain && caller.signal.action === "replace") return caller;
  const atNewPrice = body.type !== "market" && body.price === newest.signal.price && body.price !== intent.signal.price;
  return atNewPrice ? newest : intent;
}

/** A bot may still be working through a chain's earlier links when a replace comes. Their price and volume tell. */
function likeliestLink({ entries: links }: Pool, body: OpenRequest): Intent {
  let likeliest = links[links.length - 1] as Intent;
  for (const link of links.slice(-MAX_BEHIND).reverse()) {
    if (link.attempts.some(({ orders }) => orders[0]?.accepted)) break;
    const { type, price } = link.signal;
    const atItsPrice = type === "market" ? body.type === "market" : price === body.price;
    const fits = atItsPrice && link.units - link.chain.filled === unitsOf(body.volume);
    if (fits && !link.claims.some(isFinal)) likeliest = link;
  }
  return likeliest;
}

/** Likewise, a change of levels is for the latest signal that asked for those levels. */
function likeliestModify(guess: Owner, body: TradeRequest): Owner {
  if (guess.rule !== "pool" || guess.pooled || !isModify(body)) return guess;
  const asksForIt = ({ signal }: Intent): boolean => ACTIONS.modify.includes(signal.action) && hasLevels(signal, body);
  const intent = guess.intent.chain.followers.slice(-MAX_BEHIND).findLast(asksForIt);
  return intent ? { ...guess, intent } : guess;
}

function hasRoom(pool: Pool | undefined): boolean {
  return pool !== undefined && pool.asked > pool.allowedCommitted + pool.pooledCommitted;
}

function nextUnsent(pool: Pool, role: "entry" | "exit"): Intent | undefined {
  const intents = role === "entry" ? pool.entries : pool.closes;
  const counter = role === "entry" ? "sentEntries" : "sentCloses";
  while (intents[pool[counter]]?.attempts.length) pool[counter]++;
  return intents[pool[counter]];
}

function ownerInPool(pool: Pool, role: Role): Owner | undefined {
  const newest = pool.entries[pool.entries.length - 1];
  if (role === "exit" && pool.closes.length > 0) {
    const close = nextUnsent(pool, role) ?? (pool.closes[pool.closes.length - 1] as Intent);
    return owner(close, role, "pool", pool.closes.length > 1);
  }
  if (!newest) return undefined;
  if (role !== "entry" && pool.chains === 1) return follow(newest, role, "pool");
  if (role === "entry") return owner(nextUnsent(pool, role) ?? newest, role, "pool", true);
  return owner(pool.lastFollower ?? newest, role, "pool", true);
}

/** The latest signal that asks for this to be done to the chain; with none, the bot does it of its own accord. */
function follow(intent: Intent, role: Exclude<Role, "entry">, rule: Rule): Owner {
  const actions = ACTIONS[role];
  const { followers } = intent.chain;
  const latest = followers.findLast(({ signal }) => actions.includes(signal.action));
  // A bot that marks a close signal's orders with that signal's id does not mean it by another id.
  if (!latest || (role === "exit" && rule === "tag" && latest.named)) return owner(intent, role, rule);
  const several = role === "exit" && followers.some((other) => other !== latest && other.signal.action === "close");
  return (several && ownerInPool(intent.chain.pool, role)) || owner(latest, role, rule);
}

function ownerByTicket(
  ledger: Ledger,
  { symbol }: EventOf<"request">,
  role: Exclude<Role, "entry">,
  { side, maker, ...clues }: Clues,
): Owner | undefined {
  const fits = (intent: Intent | undefined): intent is Intent =>
    intent !== undefined &&
    (symbol === undefined || intent.signal.symbol === symbol) &&
    (side === undefined || intent.signal.side === side);
  const tagged = fits(clues.tagged) ? clues.tagged : undefined;
  const caller = fits(clues.caller) ? clues.caller : undefined;
  if (tagged && ACTIONS[role].includes(tagged.signal.action)) return owner(tagged, role, "tag");
  if (caller && ACTIONS[role].includes(caller.signal.action)) return owner(caller, role, "call");
  const book = symbol === undefined ? undefined : ledger.books.get(symbol);
  const pool = side ? book?.[side] : book?.sell?.closes.length ? book.sell : (book?.buy ?? book?.sell);
  // A close signal answered by closing something else, which nothing had asked to close.
  if (role === "exit" && !tagged && !pool?.closes.length) {
    if (clues.tagged?.signal.action === "close") return owner(clues.tagged, role, "tag");
    if (clues.caller?.signal.action === "close") return owner(clues.caller, role, "call");
  }
  if (maker && !maker.pooled && !maker.intent.implied && tagged?.chain !== maker.intent.chain) {
    return caller?.chain === maker.intent.chain ? follow(caller, role, "call") : follow(maker.intent, role, "pool");
  }
  if (tagged) return clues.ownClose ? owner(tagged, role, "tag") : follow(tagged, role, "tag");
  if (caller) return follow(caller, role, "call");
  return pool && ownerInPool(pool, role);
}
