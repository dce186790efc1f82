import type { AccountMode, Execution, SymbolInfo, VenuePromises } from "../engine/ports/index.ts";
import type { Fault } from "./faults/fault.ts";
import type { PlannedSignal } from "./signal.ts";

/** Everything a simulation needs but its seed. Plain data, with every default filled in. */
export interface World {
  /** UTC epoch milliseconds at which the run begins. */
  readonly startMs: number;
  /** The first account's. One that a bot opens by using its id is like it. */
  readonly venue: VenueProfile;
  /** The accounts that the scenario names, the first among them if it does. */
  readonly accounts?: readonly VenueProfile[];
  /** What other traders do, sorted by time. */
  readonly outside?: readonly OutsideTrade[];
  /** By symbol name: the shipped symbols with the scenario's changes, and those that it names or defines. */
  readonly symbols: Readonly<Record<string, SymbolSpec>>;
  readonly prices?: PriceSettings;
  readonly faults: readonly Fault[];
}

/** A trade by a person or another bot. One at time 0 was made before the run. */
export interface OutsideTrade extends PlannedSignal {
  /** 0 is a person's. */
  readonly magic: number;
  readonly comment?: string;
  /** Left out, the first account. */
  readonly account?: string;
}

/** What applies to every symbol's prices. */
export interface PriceSettings {
  /** The run begins this far into them. */
  readonly skipMs?: number;
  /** Multiplies each seeded price's volatility. */
  readonly scale?: number;
  /** Lays trends, ranges and gaps over each seeded price. */
  readonly eventful?: boolean;
  /** Lays lulls, trends and shocks over each seeded price, of this many times its typical move. */
  readonly restless?: number;
  /** From this time of the run on, each seeded price only swings around where it stood, wider each time. */
  readonly swingsFromMs?: number;
  /** From one turn to the next. */
  readonly swingMs?: number;
}

export type View = "positions" | "orders" | "history-orders" | "deals";

export interface VenueProfile extends VenuePromises {
  readonly accountId: string;
  /** What HTTP speaks. Left out, fillproof's own gateway. */
  readonly gateway?: "fillproof" | "metaapi";
  readonly account: AccountMode;
  readonly execution: Execution;
  /** One way, drawn evenly for each request, reply and event. */
  readonly latency: { readonly minMs: number; readonly maxMs: number };
  /** How far each list trails the truth when nothing is wrong. */
  readonly lagMs: Readonly<Record<View, number>>;
  /** How long a filled market order stays in the active list, with position id 0, before its position shows. */
  readonly transitMs: number;
  readonly rateLimit?: RateLimit;
  readonly currency: string;
  readonly balance: number;
  readonly leverage: number;
  /** The margin level, in percent, below which the broker closes positions. */
  readonly stopOutPercent: number;
  /** Broker time minus UTC. */
  readonly timeZoneMs: number;
  /** How many characters of a comment the broker keeps. */
  readonly commentLength: number;
}

export interface RateLimit {
  readonly max: number;
  readonly perMs: number;
  readonly scope: "account" | "symbol";
  /** The file's `then`. */
  readonly excess: "refuse" | "delay" | "ignore";
  /** How long a client that keeps sending over the limit is shut out. */
  readonly banMs?: number;
}

export interface SymbolSpec extends Omit<SymbolInfo, "execution"> {
  /** Overrides the venue's execution mode. */
  readonly execution?: Execution;
  /** The bid at the start. */
  readonly price: number;
  readonly spreadPoints: number;
  /** The typical move of the seeded price in a minute; 0 holds it still. */
  readonly volatilityPoints: number;
  /** Replaces the seeded price. Sorted by time; each tick holds until the next. */
  readonly path?: readonly Tick[];
  /** Lots on offer at successive price levels a point apart. Left out, there is no limit. */
  readonly liquidity?: readonly number[];
  /** Open spans of the week in minutes from Monday 00:00, broker time, end exclusive. Left out, always open. */
  readonly sessions?: readonly (readonly [fromMinute: number, toMinute: number])[];
}

export interface Tick {
  /** Since the start of the run. */
  readonly atMs: number;
  readonly bid: number;
  /** Left out, the bid plus the symbol's spread. */
  readonly ask?: number;
}
