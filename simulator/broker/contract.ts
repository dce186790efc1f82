/**
 * The broker: what truly happens, and what its lists show of that. Every call is synchronous and acts at the
 * clock's present. Latency, keys, rate limits and faults are the link's business.
 */
import type {
  AccountInfo,
  Clock,
  Deal,
  HistoryQuery,
  Order,
  Position,
  Quote,
  Side,
  SymbolInfo,
  TradeEvent,
  TradeRequest,
  TradeResult,
} from "../../engine/ports/index.ts";
import type { Log, PageShown } from "../history.ts";
import type { Bar, BarQuery, PriceQuery } from "../market/price-query.ts";
import type { View, World } from "../world.ts";
import type { TradeServer } from "./trade-server.ts";

export interface BrokerOptions {
  /** Its `venue` is this account's. */
  readonly world: World;
  readonly server: TradeServer;
  readonly clock: Clock;
  /** Whole milliseconds since the start of the run. */
  readonly now: () => number;
  /** The broker appends its order, deal and position events here. */
  readonly history: Log;
  /** Called with each order change and deal just after it is recorded. It must not call the broker back. */
  readonly onChange?: (event: Exclude<TradeEvent, { type: "stream" }>, request: number | undefined) => void;
}

/** Departures from ordinary execution. They apply to `open` and `close`, once the request has passed every rule. */
export interface Handling {
  /**
   * Only this share of the volume is on offer when the order first meets the market, which for a pending order is when
   * the price reaches it. It is rounded down to the volume step, but is at least one step and never all of the order.
   * The rest is cancelled under IOC and keeps working under RETURN. An order that names no filling gets one of those
   * two if its symbol allows. An FOK order, and one of a single step, cannot be split and are handled as usual.
   */
  readonly fraction?: number;
  /** Called with the order once it has filled only that share. It must not call the broker back. */
  readonly onSplit?: (order: Order) => void;
  /** How long the working rest of a market order under RETURN waits for new liquidity. One second if left out. */
  readonly restAfterMs?: number;
  /**
   * Answer 10008 with the order's ticket and decide later: go on as usual (a pending order is placed) or, with
   * `rejectWith`, reject the order with that code on its event. Meanwhile the order is listed as `started`.
   */
  readonly defer?: { readonly delayMs: number; readonly rejectWith?: number };
}

/** Who places an order that is not the bot's. */
export interface Outsider {
  readonly id: string;
  readonly reason: "client" | "expert";
  /** It is older than any list's lag. */
  readonly isBeforeRun: boolean;
}

export interface RequestCheck {
  /** 10009 if the request would be accepted. */
  readonly retcode: number;
  readonly message: string;
  /** The account's margin after a market order or a close; for any other request, as it stands. */
  readonly margin: number;
}

export interface Rows {
  positions: Position;
  orders: Order;
  "history-orders": Order;
  deals: Deal;
}

/** How a list is to be served. */
export interface ListDistortion {
  /** The list is this old, or as old as the view's own lag if that is more. */
  readonly lagMs?: number;
  /** No lag of any kind, no order in transit and no feigned cancel. */
  readonly truthful?: boolean;
  /** Serve no rows at all; everything true is then `hidden`. */
  readonly empty?: boolean;
  /** A cap on the rows of one page, below the query's own limit. */
  readonly pageSize?: number;
}

export interface Page<Row> {
  readonly rows: readonly Row[];
  readonly shown: PageShown;
}

/** What the market faults do. Each acts on all accounts, and with no `symbol` on every symbol. `untilAt` is run time, as from `now`. */
interface MarketControls {
  /** Moves the price by signed points, for good. Whatever it jumps over triggers at once, at the new price. */
  gap(points: number, symbol?: string): void;
  /** Holds the spread at no less than `points`, by raising the ask. */
  widenSpread(points: number, untilAt: number, symbol?: string): void;
  /** Requests get 10018 and nothing triggers; quotes stand still. */
  closeMarket(untilAt: number, symbol?: string): void;
  /** Ends every widened spread and closure now, and this account's feigned cancels. */
  restoreMarket(): void;
}

export interface Broker extends MarketControls {
  /** The true result. Orders that it creates are stamped with `request`. A refusal records nothing. */
  execute(body: TradeRequest, request: number, handling?: Handling): TradeResult;
  /** The same for another trader's request. */
  executeFor(outsider: Outsider, body: TradeRequest): TradeResult;
  /** What `execute` would say. Like the two calculations below, it records and changes nothing. */
  check(body: TradeRequest): RequestCheck;
  /** For that trade alone, in account currency. Undefined for an unknown symbol. */
  margin(symbol: string, side: Side, lots: number, price: number): number | undefined;
  profit(symbol: string, side: Side, lots: number, openPrice: number, closePrice: number): number | undefined;
  /** The request's own symbol, or that of the order or position it names, if that ever existed. */
  symbolOf(body: TradeRequest): string | undefined;
  /** The order as it truly stands, active or ended. */
  order(ticket: number): Order | undefined;
  /** The position as it truly stands, if it is open. */
  position(ticket: number): Position | undefined;
  /** The tickets of the open positions, oldest first. It walks them all. */
  openPositions(symbol?: string): number[];

  /**
   * Fills that share of what remains of an active order, or all of an FOK one, now, at its own price. The market spikes
   * there and back, triggering whatever lies on the way. Returns the lots filled.
   */
  fillOrder(ticket: number, fraction: number): number;
  /** Closes that share of a position with an order that is not the bot's. Returns the lots closed. */
  closePosition(ticket: number, fraction: number, reason: "client" | "sl" | "tp" | "stop-out"): number;
  /** An open position loses its magic number, comment and client id. False if it had none. */
  stripTags(ticket: number): boolean;
  /** Until then, the lists show this active order as cancelled while it works on. Returns what they show. */
  feignCancel(ticket: number, untilAt: number): Order | undefined;
  /** Orders created from now on, and their deals and positions, get this comment and no client id. Undefined ends it. */
  rewriteComments(comment: string | undefined): void;
  /** From now on the broker's clock is this far ahead of its time zone. Sessions and bars do not move. */
  skewClock(offsetMs: number): void;

  /** Positions and active orders take only `offset` and `limit` from the query. */
  list<Name extends View>(view: Name, query: HistoryQuery, distortion?: ListDistortion): Page<Rows[Name]>;
  account(): AccountInfo;
  serverTimeMs(): number;
  symbols(): readonly SymbolInfo[];
  /** This and the reads below give undefined for an unknown symbol. */
  symbol(name: string): SymbolInfo | undefined;
  /** `at` is an earlier moment, in run time, as of which to answer. */
  quote(symbol: string, at?: number): Quote | undefined;
  ticks(query: PriceQuery, at?: number): readonly Quote[] | undefined;
  bars(query: BarQuery, at?: number): readonly Bar[] | undefined;
  /** In run time; infinite if the market never opens again. */
  nextTickAt(symbol: string): number | undefined;
  /** Lots on offer at successive prices; none if there is no limit. */
  liquidity(symbol: string): readonly number[];

  /** Cancels the broker's timers. */
  dispose(): void;
}
