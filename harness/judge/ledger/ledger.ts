/**
 * The ledger: a history sorted by signal, with what the bot was shown kept beside what truly happened.
 * Volumes are whole units (see units.ts). `at` is run time; `seq` is a place in the history, which orders
 * events of the same millisecond.
 */
import type { Answer, Order, Position, Side, TradeResult } from "../../../engine/ports/index.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import type { Claim, Signal } from "../../../simulator/signal.ts";
import type { VenueProfile } from "../../../simulator/world.ts";
import type { Outcome } from "./outcome.ts";

export interface Ledger {
  readonly history: History;
  /** Where a run has several accounts, each has a ledger of its own, and the run's only sums them up. */
  readonly accounts?: readonly Ledger[];
  /** In one of those: the account's id, and the ledgers of the others. */
  account?: { readonly id: string; readonly others: readonly Ledger[] };
  readonly venue: VenueProfile;
  readonly startMs: number;
  /** The bot decides for itself when to trade, so no order of its is one too many. */
  readonly scripted: boolean;
  /** In order of delivery. */
  readonly intents: Intent[];
  readonly bySignal: Map<string, Intent>;
  readonly attempts: Attempt[];
  readonly byRequest: Map<number, Attempt>;
  readonly books: Map<string, SymbolLedger>;
  readonly holdings: Holding[];
  readonly excesses: Excess[];
  readonly interferences: Interference[];
  readonly outside: EventOf<"outside">[];
  readonly attribution: Record<Rule, number>;
  /** Where the history leaves it open whose a request is, how many ways there are to read it. */
  readonly forks: Map<Fork, number>;
  readonly faults: EventOf<"fault">[];
  /** When each life of the bot began, in whichever copy. */
  readonly lives: number[];
  readonly pauses: Pause[];
  readonly searches: Search[];
  /** Successful reads of a list, in order of arrival. */
  readonly listings: { readonly sentAt: number; readonly at: number }[];
  /** Events that say something of the bot as a whole. */
  readonly remarks: EventOf<"note" | "blocked" | "died" | "exception">[];
  readonly knowledge: { reads: number; news: number; hiddenRows: boolean };
  belief: EventOf<"belief"> | undefined;
  healAt: number | undefined;
  endAt: number;
}

/** One signal and all that was done for it. */
export interface Intent {
  readonly signal: Signal;
  /** No signal asked for it: it stands for a script's request and its retries, or for a stray order. */
  readonly implied: boolean;
  readonly units: number;
  readonly deliveredAt: number;
  /** Later, if it came again after a crash. */
  lastDeliveredAt: number;
  readonly target: Intent | undefined;
  /** Its own, or its target's. */
  readonly chain: Chain;
  readonly attempts: Attempt[];
  claims: ClaimRecord[];
  /** `onSignal` calls not yet returned. */
  calls: number;
  /** Where it was last escalated; -1 if never. */
  escalationSeq: number;
  /** Delivered again while a request for it had no answer. */
  repeatedInFlight: boolean;
  reads: number;
  /** A modify whose position or order had its levels at some time during its call. */
  wasMet: boolean;
  /** What its own orders opened; for a close, what they closed. */
  filled: number;
  /** Filled plus working. */
  committed: number;
  /** How much of the chain's volume, up to and including this link, was asked for. */
  allowedFilled: number;
  allowedCommitted: number;
  replaces: Intent | undefined;
  replacedBy: Intent | undefined;
}

/** A buy or sell and its replacements, which share one volume. */
export interface Chain {
  readonly pool: Pool;
  readonly links: Intent[];
  /** Signals that act on it, replacements included. */
  readonly followers: Intent[];
  readonly holdings: Holding[];
  /** Each deal that added to it. */
  readonly fills: { readonly at: number; readonly units: number; readonly record: OrderRecord }[];
  /** The largest volume that any link asked for. */
  asked: number;
  filled: number;
  committed: number;
  closed: number;
  /** A replace was carried out by changing the order, which leaves no telling which link a fill is for. */
  amended: boolean;
}

/** The signals of one symbol and side. Requests that could be for any of them are checked against their sum. */
export interface Pool {
  readonly book: SymbolLedger;
  readonly side: Side;
  readonly entries: Intent[];
  readonly closes: Intent[];
  /** How many of the first entries and closes have had a request. */
  sentEntries: number;
  sentCloses: number;
  lastFollower: Intent | undefined;
  chains: number;
  asked: number;
  allowedFilled: number;
  allowedCommitted: number;
  pooledRequests: number;
  pooledFilled: number;
  pooledCommitted: number;
  askedToClose: number;
  closed: number;
  pooledClosed: number;
  readonly pooledHoldings: Set<Holding>;
}

/** One symbol. Net volumes are signed, long being positive. */
export interface SymbolLedger {
  readonly symbol: string;
  buy: Pool | undefined;
  sell: Pool | undefined;
  net: number;
  /** The part of it that is not other traders', and all that they have traded. */
  ownNet: number;
  othersTraded: number;
  /** The largest net volume of its own that the bot held, long or short, and the deal that reached it. */
  peak: { readonly net: number; readonly at: number; readonly attempt: Attempt | undefined } | undefined;
  /** The net volume before each deal whose time the bot did not choose. */
  readonly surprises: { readonly at: number; readonly netBefore: number; readonly ownNetBefore: number }[];
}

/** A position, from its opening until it is closed or reversed. */
export interface Holding {
  readonly side: Side;
  readonly opener: Attempt | undefined;
  /** The position on the other side that it took the place of, in a netting reversal. */
  readonly reversed: Holding | undefined;
  units: number;
  /** Volume taken off by anything but a close tied to one chain: stops, outsiders, opposite entries. */
  reduced: number;
  /** The last outside trade to have opened it or added to it. */
  outside: string | undefined;
  /** Whether another trader has set its stops, as on a netting account one can, and if so since the bot last gave it one. */
  othersSetStops: "never" | "earlier" | "last";
  /** What the bot's orders that added to it have filled, less what it has closed of it. */
  ownUnits: number;
  /** Whether more than one chain, or a pooled order, has added to it. */
  shared: boolean;
  /**
   * The first deal of the bot's last order to add to it, which is when a position takes an order's stops.
   * `rested` means that it came some time after the order arrived.
   */
  lastFill: { readonly attempt: Attempt; readonly at: number; readonly rested: boolean } | undefined;
  position: Position | undefined;
  /** The bot's orders that added to it, each with the time of its first deal. */
  readonly sources: { readonly record: OrderRecord; readonly at: number }[];
  /** Orders that added to it and that no list of positions has shown yet. */
  unseen: OrderRecord[];
}

/** The bot did something to another trader's position or order. */
export interface Interference {
  readonly attempt: Attempt;
  readonly at: number;
  /** The id of the outside trade that made it. */
  readonly outside: string;
  readonly ticket: number;
  /** How much of it was closed, if that is what was done. */
  readonly units: number;
}

/** One request's owner, or whether a call's requests are its own signal's. */
export type Fork = `request ${number}` | `call ${string}`;
/** The way taken at each fork, where that is not the first. */
export type Choices = ReadonlyMap<Fork, number>;

export type Rule = "tag" | "call" | "pool";
export type Role = "entry" | "exit" | "modify" | "cancel";

/** One trade request on the wire. */
export interface Attempt {
  readonly event: EventOf<"request">;
  /** The bot's timeouts and the venue's promises run from this. A bot cannot see that it then froze before the wire. */
  readonly calledAt: number;
  readonly seq: number;
  readonly life: number;
  readonly role: Role;
  readonly intent: Intent;
  /** It could be for any signal of its pool: `intent` is one of them, for metrics and not for checks. */
  readonly pooled: boolean;
  /** Infinity for a close that names no volume, 0 for a modify or cancel. */
  readonly units: number;
  /** It asked to close all that its position then held. */
  readonly closesAll: boolean;
  /** How many `searches` and `listings` had ended when it was sent. */
  readonly searchesBefore: number;
  readonly listingsBefore: number;
  /** The bot's order or the position that it names. */
  readonly order: OrderRecord | undefined;
  readonly holding: Holding | undefined;
  /** The orders that it made. */
  readonly orders: OrderRecord[];
  faults: string[] | undefined;
  reply: Reply | undefined;
  execution: Execution | undefined;
  filled: number;
  /** It made an order beyond what was asked. */
  duplicate: boolean;
  excess: number;
  /** In account currency. */
  excessExposure: number;
}

/** Something that came of a request. */
interface Sequel {
  readonly at: number;
  readonly seq: number;
  /** The bot had escalated the signal since sending the request. */
  readonly afterEscalation: boolean;
}

interface Execution extends Sequel {
  readonly result: TradeResult;
}

interface Reply extends Sequel {
  readonly answer: Answer<TradeResult>;
  readonly outcome: Outcome;
}

/** An order of the bot's. */
export interface OrderRecord {
  readonly attempt: Attempt;
  order: Order;
  /** False if the broker rejected it on arrival. */
  accepted: boolean;
  /** A pending order that reached the book, whatever became of it there. */
  rested: boolean;
  /** The bot cancelled it. */
  withdrawn: boolean;
  filled: number;
  committed: number;
  /** The position that it last added to. */
  holding: Holding | undefined;
  /** When the bot was first shown any sign of it, and when an order list or event first showed the order itself. */
  seenAt: number | undefined;
  listedSeq: number | undefined;
  /** When the bot was first shown it as ended, and what it had filled by then. */
  seenEnded: { readonly seq: number; readonly filled: number; readonly in: "an event" | "a list" } | undefined;
}

/** A claim, or a call that threw, with how things stood when it was made. */
export interface ClaimRecord {
  claim: Claim;
  readonly threw: boolean;
  readonly copy: number | undefined;
  readonly at: number;
  readonly seq: number;
  readonly life: number;
  readonly attemptsBefore: number;
  readonly filled: number;
  readonly achieved: boolean;
  readonly hadOrder: boolean;
  /** `early`: not so when claimed, but so by the end. */
  truth: "true" | "early" | "false";
  /** What the broker's records say instead. */
  contradiction: string | undefined;
}

/** A moment at which the volume went further beyond what was asked. */
export interface Excess {
  readonly kind: "filled" | "committed" | "closed" | "opened-by-close" | "closed-other";
  readonly attempt: Attempt;
  /** Whether it is the pool's sum that was passed, not one chain's volume. */
  readonly ofPool: boolean;
  readonly at: number;
  readonly units: number;
  readonly exposure: number;
  readonly total: number;
  readonly allowed: number;
}

/** A `Retry-After` that reached the bot. */
export interface Pause {
  readonly at: number;
  readonly seq: number;
  readonly untilAt: number;
  readonly life: number;
  /** How long the answer that carried it took. */
  readonly tookMs: number;
  /** The trade that it answered; none for a read. */
  readonly attempt: Attempt | undefined;
  /** It speaks of one key that is still in flight, not of the rate of requests. */
  readonly forKey: boolean;
}

/** Every page of the active orders, then every page of the ended ones, all read successfully. */
export interface Search {
  readonly beganAt: number;
  readonly endedAt: number;
  readonly life: number;
  /** The earliest run time that its history window covers. */
  readonly coversFromAt: number;
}
