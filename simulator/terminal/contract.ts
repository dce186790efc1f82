/** The MT5 terminal as a program sees it. The Python package and the MQL5 runtime only translate to and from this. */
import type { Failure } from "../../engine/ports/index.ts";
import type { CallSite } from "../history.ts";
import type { Bar } from "../market/price-query.ts";
import type { Period } from "./constants.ts";
import type {
  AccountRecord,
  DealRecord,
  fundsRecord,
  OrderRecord,
  PositionRecord,
  SymbolRecord,
  TickRecord,
} from "./records.ts";
import type { RequestRecord } from "./requests.ts";
import type { ResultRecord } from "./results.ts";
import type { Transaction } from "./transactions.ts";

export type { Bar, CallSite };

export interface TerminalStatus {
  /** False while the broker link is down, and after a restart until the terminal has synchronised. */
  readonly connected: boolean;
  /** How many restarts have begun. Each ends an Expert Advisor, and cuts Python off until it initializes again. */
  readonly restarts: number;
  readonly isRestarting: boolean;
  /** How often an Expert Advisor has been told to run `OnDeinit` and `OnInit` again. */
  readonly reinitializations: number;
}

/** Who makes a call, as far as the driver can tell. */
export interface Caller {
  readonly calledFrom?: CallSite;
  /** The signal whose call it came from. */
  readonly origin?: string;
  /** An Expert Advisor runs inside the terminal, so no link stands between it and the lists: its reads cannot fail. */
  readonly isInTerminal?: boolean;
  /** It has lost its link to the terminal, so that a read of a list fails. */
  readonly isCutOff?: boolean;
}

/** Times are the broker's, start inclusive and end exclusive. The filters combine. */
export interface ListQuery {
  readonly symbol?: string;
  readonly fromTimeMs?: number;
  readonly toTimeMs?: number;
  /** In history: an order's ticket, or that of the order that made the deals. */
  readonly order?: number;
  readonly positionId?: number;
}

export interface ListRows {
  positions: PositionRecord;
  orders: OrderRecord;
  "history-orders": OrderRecord;
  deals: DealRecord;
}

export interface Reading<Row> {
  /** None if the read failed. */
  readonly rows: readonly Row[];
  readonly failure?: Failure;
  /** How long the call holds its thread before it returns. Above 0 only under a fault, or in a twin. */
  readonly delayMs: number;
}

/** Broker time, both ends inclusive. With one end and `count`, that many from that end; with none, the latest. */
export interface Span {
  readonly fromTimeMs?: number;
  readonly toTimeMs?: number;
  readonly count?: number;
}

export interface BookLevel {
  readonly type: number;
  readonly price: number;
  readonly volume: number;
}

/** `MqlTradeCheckResult`. A request that would be accepted has retcode 0. */
export type CheckRecord = Readonly<ReturnType<typeof fundsRecord> & { retcode: number; comment: string }>;

/**
 * The terminal for one life of a program. Every read is immediate, from the terminal's own copy of the account and the
 * market. Symbols go by the program's own names, such as GOLD or EURUSDm, and an unknown one gives undefined.
 */
export interface Terminal {
  status(): TerminalStatus;
  /** The broker's clock, which goes on while the link is down. */
  serverTimeMs(): number;
  account(): AccountRecord;
  /** A whole list. Check that the program is still alive afterwards: a crash can strike at a read. */
  list<Name extends keyof ListRows>(view: Name, query: ListQuery, caller?: Caller): Reading<ListRows[Name]>;

  /** Every symbol on offer. */
  symbolNames(): readonly string[];
  symbol(name: string): SymbolRecord | undefined;
  /** Puts a symbol in Market Watch, or takes it out. False if there is no such symbol. */
  select(name: string, isSelected: boolean): boolean;
  tick(symbol: string): TickRecord | undefined;
  /** When the symbol's next tick is due, in ms since the start of the run. It reaches a program only if `connected`. */
  nextTickAt(symbol: string): number | undefined;
  ticks(symbol: string, span: Span): readonly TickRecord[] | undefined;
  bars(symbol: string, period: Period, span: Span): readonly Bar[] | undefined;
  /** Highest price first. A symbol whose liquidity has no limit has no book, as at most retail brokers. */
  book(symbol: string): readonly BookLevel[] | undefined;

  /** `type` is an ORDER_TYPE_. Amounts are in account currency. */
  margin(trade: { type: number; symbol: string; volume: number; price: number }): number | undefined;
  profit(trade: {
    type: number;
    symbol: string;
    volume: number;
    price: number;
    closePrice: number;
  }): number | undefined;
  check(request: RequestRecord): CheckRecord;
  /**
   * Gives the request's id. `onResult` is called once, from a timer, unless the program dies first. It gets undefined
   * if the program lost touch with the terminal, which may have sent the request all the same.
   */
  send(request: RequestRecord, caller: Caller, onResult: (result: ResultRecord | undefined) => void): number;
  /** Trade transactions from now on. Those that happen while the link is down are never told. */
  subscribe(listener: (transaction: Transaction) => void): void;
}
