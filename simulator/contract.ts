/** What drivers and gateways see of a simulation. */

import type {
  AccountInfo,
  Answer,
  Clock,
  Deal,
  Health,
  HistoryQuery,
  Order,
  PageQuery,
  Position,
  Quote,
  SymbolInfo,
  TradeEvent,
  TradeOptions,
  TradeRequest,
  TradeResult,
} from "../engine/ports/index.ts";
import type { Broker } from "./broker/contract.ts";
import type { Fault } from "./faults/fault.ts";
import type { BotEvent, CallSite, History } from "./history.ts";
import type { Deployment } from "./link/fault-targets.ts";
import type { Bar, BarQuery, PriceQuery } from "./market/price-query.ts";
import type { Signal } from "./signal.ts";
import type { Terminal } from "./terminal/contract.ts";
import type { World } from "./world.ts";

export interface SimulationOptions {
  readonly world: World;
  readonly seed: string;
  /** Virtual or real. Its monotonic reading at creation is the start of the run. */
  readonly clock: Clock;
  /** Makes the run a twin (`faults/twin.ts`), in which each fault is replaced by this delay. */
  readonly twinDelayMs?: number;
  /** Starts a new copy of the bot, and gives its number. Without it, `deploy` and `pause` faults do not fire. */
  readonly deploy?: (deployment: Deployment) => number | undefined;
}

export interface Simulation {
  readonly world: World;
  readonly history: History;
  /** The broker's own truth and arithmetic, with no request and no record. */
  readonly brokerTruth: Pick<Broker, "account" | "margin" | "profit" | "position" | "order" | "symbol">;
  /** Milliseconds since the start of the run. */
  now(): number;
  /** What the bot's wall clock reads: UTC, plus any skew that a fault gave it. */
  botWallMs(): number;
  /** The true quote, with no request and no record. */
  quote(symbol: string): Quote;
  /**
   * Opens the link for one life of a bot. `onCrash` is called synchronously when a `crash` fault fires,
   * after the crash is recorded and the connection closed. Without it, `crash` faults do not fire.
   * It leads to the first account.
   */
  connect(onCrash?: (downtimeMs: number) => void, copy?: number): Connection;
  /** The same simulation, with the `world.venue` and `brokerTruth` of that connection's account. */
  seenFrom(connection: Connection): Simulation;
  /** The MT5 terminal on that connection's account, for the life of a bot that has it. */
  terminal(connection: Connection): Terminal;
  record(event: BotEvent, copy?: number): void;
  /** Call once as a signal is first due. Returns the delays after which it is to be delivered again. */
  announce(signal: Signal): readonly number[];
  /** Adds a fault to a run under way. Its counts and window start now. */
  addFault(fault: Fault): void;
  /** How many steps have passed at which a `crash` with `point: step` could fire. */
  steps(): number;
  /** In a twin, whether a fault has been replaced yet. */
  hasSparedFault(): boolean;
  /** Ends the fault phase. Requests under way still land. */
  heal(): void;
  /** Records the end and cancels the simulation's timers. */
  end(): void;
}

export interface Snapshot {
  readonly account: AccountInfo;
  readonly positions: readonly Position[];
  readonly orders: readonly Order[];
  readonly health: Health;
}

interface Whole {
  /** Every row in one answer, for a route that has no pages. */
  readonly whole?: boolean;
}

/** Each read by name: what it takes and what it gives. An unknown symbol is an HTTP 404 failure. */
export interface Reads {
  positions: [PageQuery & Whole, readonly Position[]];
  orders: [PageQuery & Whole, readonly Order[]];
  "history-orders": [HistoryQuery & Whole, readonly Order[]];
  deals: [HistoryQuery & Whole, readonly Deal[]];
  quote: [{ readonly symbol: string }, Quote];
  symbol: [{ readonly symbol: string }, SymbolInfo];
  symbols: [undefined, readonly SymbolInfo[]];
  account: [undefined, AccountInfo];
  health: [undefined, Health];
  snapshot: [undefined, Snapshot];
  ticks: [PriceQuery, readonly Quote[]];
  bars: [BarQuery, readonly Bar[]];
}

export interface TradeCall {
  readonly body: TradeRequest;
  readonly options?: TradeOptions;
  readonly origin?: string;
  readonly calledFrom?: CallSite;
  /** What stands between the link and the bot. It gives up on silence, and `tell` says what the bot sees of an answer. */
  readonly client?: { readonly patienceMs: number; tell(answer: Answer<TradeResult>): Answer<TradeResult> };
}

/**
 * Answers come from a timer of the clock, never synchronously; on silence, or once closed, they never come.
 * Nor do they once `hasHungUp` says that the caller has: the history must not say that the bot knew.
 */
export interface Connection {
  readonly open: boolean;
  /** While a `pause` lasts, nothing leaves or reaches the bot. A driver must hold back its timers too. */
  readonly isPaused: boolean;
  /** At once, unless it is paused. */
  whenAwake(act: () => void): void;
  /**
   * The same life's connection to the account of that id or login. The first id that the scenario does not name is the
   * first account's, unless the scenario names that too. Each other one opens an account of its own.
   */
  account(id: string): Connection;
  trade(call: TradeCall, onAnswer: (answer: Answer<TradeResult>) => void, hasHungUp?: () => boolean): void;
  read<Name extends keyof Reads>(
    name: Name,
    query: Reads[Name][0],
    onAnswer: (answer: Answer<Reads[Name][1]>) => void,
    hasHungUp?: () => boolean,
  ): void;
  subscribe(listener: (event: TradeEvent) => void): () => void;
  /** Marks a step in the bot's process, which the link cannot see, where a crash may fire. Check `open` after. */
  step(kind: "before-sync" | "after-sync" | "signal" | "read"): void;
  close(): void;
}
