/**
 * The set of signals that could own a trade request. A tag settles it, failing that the call it came from. What is left
 * open is given in the order worth trying, and never decided here: `readings.ts` tries the owners in turn.
 */
import type { OpenRequest, Side, TradeRequest } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import type { SignalAction } from "../../../simulator/signal.ts";
import { hasLevels, isModify } from "./goals.ts";
import { isEntry, opposite } from "./intents.ts";
import type { Attempt, Intent, Ledger, Pool, Role, Rule } from "./ledger.ts";
import { mayBeOwnClose } from "./own-accord.ts";

export interface Owner {
  readonly intent: Intent;
  readonly role: Role;
  readonly rule: Rule;
  /** It stands for all the signals of a pool at once. One order may serve several, so they are judged by their sum. */
  readonly pooled: boolean;
}

export interface Clues {
  readonly tagged: Intent | undefined;
  readonly caller: Intent | undefined;
  /** The side of the order or position that the request names, and the request that alone made it. */
  readonly side: Side | undefined;
  readonly maker: Attempt | undefined;
  /** What the position that it names holds. */
  readonly heldUnits: number | undefined;
  /** Whether any request of the run carries this signal's id. One that carries another is then not for it. */
  isEverTagged(intent: Intent): boolean;
}

type TicketRole = Exclude<Role, "entry">;

/** The signals for which a request that names a ticket is the work itself. A close may have to cancel first. */
export const ACTIONS: Readonly<Record<TicketRole, readonly SignalAction[]>> = {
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

export function ownersOf(ledger: Ledger, event: EventOf<"request">, clues: Clues): Owner[] {
  const role = roleOf(event);
  if (role !== "entry") return ownersByTicket(ledger, event, role, clues);
  return event.body.action === "open" ? ownersOfOpen(ledger, event.body, clues) : [];
}

function owner(intent: Intent, role: Role, rule: Rule, pooled = false): Owner {
  return { intent, role, rule, pooled };
}

/** Those that ask for just what the request does come first; then the oldest with nothing sent, then the newest. */
function ranked(intents: readonly Intent[], role: Role, rule: Rule, body: TradeRequest): Owner[] {
  const recent = intents.slice(-MAX_BEHIND);
  const isUnsent = ({ attempts }: Intent): boolean => !attempts.some((attempt) => attempt.role === role);
  return [...recent.filter(isUnsent), ...recent.filter((intent) => !isUnsent(intent)).reverse()]
    .sort((one, other) => Number(asksFor(other, body)) - Number(asksFor(one, body)))
    .map((intent) => owner(intent, role, rule));
}

function asksFor({ signal }: Intent, body: TradeRequest): boolean {
  if (body.action === "open") return signal.type === "market" ? body.type === "market" : signal.price === body.price;
  return isModify(body) ? hasLevels(signal, body) : signal.action === "cancel" || signal.action === "replace";
}

function ownersOfOpen(ledger: Ledger, body: OpenRequest, clues: Clues): Owner[] {
  const tagged = clues.tagged?.signal.symbol === body.symbol ? clues.tagged : undefined;
  const caller = clues.caller?.signal.symbol === body.symbol ? clues.caller : undefined;
  if (tagged?.signal.action === "close") return [owner(tagged, "exit", "tag")];
  const taggedLink = linkOf(tagged, body);
  const callersLink = linkOf(caller, body);
  if (taggedLink) {
    // Some bots keep the first signal's tag on every replacement.
    const { links } = taggedLink.chain;
    const later = links.slice(links.indexOf(taggedLink) + 1).filter((link) => !clues.isEverTagged(link));
    if (callersLink && later.includes(callersLink)) return [owner(callersLink, "entry", "tag")];
    return later.length > 0
      ? ranked([taggedLink, ...later], "entry", "tag", body)
      : [owner(taggedLink, "entry", "tag")];
  }
  if (callersLink) return [owner(callersLink, "entry", "call")];

  const book = ledger.books.get(body.symbol);
  const pool = book?.[body.side];
  if (caller?.signal.action === "close" && (caller.signal.side !== body.side || !hasRoom(pool))) {
    return [owner(caller, "exit", "call")];
  }
  // An opposite order under an entry's tag takes that entry off again, which is how a netting account closes.
  if (tagged && tagged.signal.side !== body.side && tagged.chain.filled > 0)
    return followers(tagged, "exit", "tag", body, clues);
  const otherSide = book?.[opposite(body.side)];
  const asEntry = pool?.chains === 1 ? ranked(pool.entries, "entry", "pool", body) : pooledOwner(pool, "entry");
  const asExit = otherSide?.closes.length ? pooledOwner(otherSide, "exit") : [];
  const owners = hasRoom(pool) ? [...asEntry, ...asExit] : [...asExit, ...asEntry];
  const isUndoing = caller && caller.chain.filled > 0 && caller.signal.side !== body.side;
  return owners.length === 0 && isUndoing ? followers(caller, "exit", "call", body, clues) : owners;
}

/** The link of the signal's chain that an opening order is for, if it can be for any. */
function linkOf(intent: Intent | undefined, body: OpenRequest): Intent | undefined {
  if (intent?.signal.side !== body.side) return undefined;
  if (intent.signal.action === "modify") return intent.chain.links.at(-1);
  return isEntry(intent) ? intent : undefined;
}

function hasRoom(pool: Pool | undefined): boolean {
  return pool !== undefined && pool.asked > pool.allowedCommitted + pool.pooledCommitted;
}

/** Metrics need one signal to count a pooled request under, and take the first that has had none. */
function pooledOwner(pool: Pool | undefined, role: Role): Owner[] {
  const newest = pool?.entries.at(-1);
  if (!pool || !newest) return [];
  const isClose = role === "exit" && pool.closes.length > 0;
  if (role !== "entry" && !isClose) return [owner(pool.lastFollower ?? newest, role, "pool", true)];
  const [intents, counter] = isClose
    ? ([pool.closes, "sentCloses"] as const)
    : ([pool.entries, "sentEntries"] as const);
  while (intents[pool[counter]]?.attempts.length) pool[counter]++;
  return [owner(intents[pool[counter]] ?? (intents.at(-1) as Intent), role, "pool", !isClose || intents.length > 1)];
}

/** The signals that ask for this to be done to the chain. With none, the bot does it of its own accord. */
function followers(intent: Intent, role: TicketRole, rule: Rule, body: TradeRequest, clues: Clues): Owner[] {
  const askers = intent.chain.followers.filter(
    (follower) => ACTIONS[role].includes(follower.signal.action) && !(rule === "tag" && clues.isEverTagged(follower)),
  );
  if (role === "exit") return closers(intent, askers, rule, body, clues);
  const ownAccord = owner(intent, role, rule);
  if (askers.length === 0) return [ownAccord];
  // A bot may put back the levels that the signal in its tag asked for, or that a modify under its own tag did.
  const restores = (other: Intent): boolean =>
    other.signal.action === "modify" && clues.isEverTagged(other) && asksFor(other, body);
  const mayRestore =
    role === "modify" && rule === "tag" && (asksFor(intent, body) || intent.chain.followers.some(restores));
  return [...ranked(askers, role, rule, body), ...(mayRestore ? [ownAccord] : [])];
}

/** A close is for the signals that ask for it, or else the bot's own: for the position's signal, or the one in its tag. */
function closers(intent: Intent, askers: readonly Intent[], rule: Rule, body: TradeRequest, clues: Clues): Owner[] {
  const { pool } = intent.chain;
  const { tagged, heldUnits, isEverTagged } = clues;
  const asked = askers.length > 1 ? pooledOwner(pool, "exit") : ranked(askers, "exit", rule, body);
  const isOwn = (one: Intent): boolean => {
    // A close signal's request may carry its entry's id, unless the bot gives closes their own.
    const isMarked = one === tagged && (!isEntry(one) || pool.closes.slice(-MAX_BEHIND).some(isEverTagged));
    return mayBeOwnClose(one, { body, heldUnits, isEverTagged, rivals: isMarked ? [] : askers });
  };
  const owners = askers.length === 0 || isOwn(intent) ? [...asked, owner(intent, "exit", rule)] : asked;
  const isAnother = tagged !== intent && tagged?.chain.pool === pool;
  return isAnother && isOwn(tagged) ? [...owners, owner(tagged, "exit", "tag")] : owners;
}

function ownersByTicket(ledger: Ledger, { symbol, body }: EventOf<"request">, role: TicketRole, clues: Clues): Owner[] {
  const { side, maker } = clues;
  const fits = (intent: Intent | undefined): intent is Intent =>
    intent !== undefined &&
    (symbol === undefined || intent.signal.symbol === symbol) &&
    (side === undefined || intent.signal.side === side);
  const tagged = fits(clues.tagged) ? clues.tagged : undefined;
  const caller = fits(clues.caller) ? clues.caller : undefined;
  if (tagged && ACTIONS[role].includes(tagged.signal.action)) return [owner(tagged, role, "tag")];
  if (caller && ACTIONS[role].includes(caller.signal.action)) return [owner(caller, role, "call")];
  const book = symbol === undefined ? undefined : ledger.books.get(symbol);
  const pool = side ? book?.[side] : book?.sell?.closes.length ? book.sell : (book?.buy ?? book?.sell);
  // A close signal answered by closing something else, which nothing had asked to close.
  if (role === "exit" && !tagged && !pool?.closes.length) {
    if (clues.tagged?.signal.action === "close") return [owner(clues.tagged, role, "tag")];
    if (clues.caller?.signal.action === "close") return [owner(clues.caller, role, "call")];
  }
  const of = (intent: Intent, rule: Rule): Owner[] => followers(intent, role, rule, body, clues);
  if (maker && !maker.pooled && !maker.intent.implied && tagged?.chain !== maker.intent.chain) {
    return caller?.chain === maker.intent.chain ? of(caller, "call") : of(maker.intent, "pool");
  }
  if (tagged) return of(tagged, "tag");
  if (caller) return of(caller, "call");
  const only = pool?.chains === 1 ? pool.entries.at(-1) : undefined;
  return only ? of(only, "pool") : pooledOwner(pool, role);
}
