import type {
  AccountInfo,
  Deal,
  Filling,
  Health,
  Order,
  OrderType,
  Position,
  Quote,
  Side,
  SymbolInfo,
  Tags,
  TimeInForce,
} from "./records.ts";

export interface OpenRequest extends Tags {
  readonly action: "open";
  readonly symbol: string;
  readonly side: Side;
  readonly type: OrderType;
  readonly volume: number;
  /** A pending order's level, or the quote a market order was decided on. */
  readonly price?: number;
  readonly stopLimit?: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly deviationPoints?: number;
  /** Left out, the venue picks one that the symbol allows. */
  readonly filling?: Filling;
  readonly timeInForce?: TimeInForce;
  readonly expiryTimeMs?: number;
}

/** Closes `volume` of a position, or all of it. It is taken never to cross zero. */
export interface CloseRequest extends Tags {
  readonly action: "close";
  readonly position: number;
  readonly volume?: number;
  readonly price?: number;
  readonly deviationPoints?: number;
  readonly filling?: Filling;
}

/** In a modify, a stop that is left out or 0 is removed, as in MT5. */
export type TradeRequest =
  | OpenRequest
  | CloseRequest
  | (Tags & { readonly action: "close-by"; readonly position: number; readonly by: number })
  | (Tags & { readonly action: "close-symbol"; readonly symbol: string })
  | (Tags & {
      readonly action: "modify-position";
      readonly position: number;
      readonly sl?: number;
      readonly tp?: number;
    })
  | (Tags & {
      readonly action: "modify-order";
      readonly order: number;
      readonly price: number;
      /** Left out, a stop-limit order keeps its limit price. */
      readonly stopLimit?: number;
      readonly sl?: number;
      readonly tp?: number;
      readonly expiryTimeMs?: number;
    })
  | (Tags & { readonly action: "cancel"; readonly order: number });

export interface TradeOptions {
  /** The idempotency key. Without it, a venue that has keys uses the request's `clientId`. */
  readonly key?: string;
  /** Who sends it and why, for the venue's audit log. */
  readonly actor?: string;
  readonly reason?: string;
}

export interface TradeResult {
  readonly retcode: number;
  readonly message: string;
  /** Tickets are set only if they were known when the reply was made. */
  readonly order?: number;
  readonly deal?: number;
  readonly position?: number;
  /** Lots filled by then. HTTP gateways leave it out, so a partial fill needs a read there. */
  readonly volume?: number;
  readonly price?: number;
  readonly bid?: number;
  readonly ask?: number;
  /** On a `keyed` venue: applied, no_change, partial, rejected or unknown. Any other word means unknown. */
  readonly outcome?: string;
  /** True when a `keyed` venue answered with the result stored under the key. */
  readonly replayed?: boolean;
}

/** Why a call has no result. Only `refused` and some HTTP statuses say that nothing was executed. */
export type Failure =
  | { readonly kind: "refused" | "reset" | "garbled" | "timeout" }
  | {
      readonly kind: "http";
      readonly status: number;
      /** The gateway's name for it, such as `not_connected` or `idempotency_in_flight`. */
      readonly error?: string;
      readonly retryAfterMs?: number;
    };

export type Answer<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly failure: Failure };

/** A venue may return fewer rows than `limit` though more follow: only an empty page ends a list. */
export interface PageQuery {
  readonly offset?: number;
  /** At most 1,000, which is also the default. */
  readonly limit?: number;
}

/** Oldest first. Times are the broker's, start inclusive and end exclusive. The filters combine. */
export interface HistoryQuery extends PageQuery {
  readonly fromTimeMs?: number;
  readonly toTimeMs?: number;
  /** An order's ticket; for deals, the ticket of the order that made them. */
  readonly order?: number;
  readonly positionId?: number;
}

/** News pushed by a venue. It can be late, repeated, out of order or missing. */
export type TradeEvent =
  | { readonly type: "order"; readonly order: Order; readonly retcode?: number }
  | { readonly type: "deal"; readonly deal: Deal }
  /** The stream broke or came back. What happened in between is not sent again. */
  | { readonly type: "stream"; readonly up: boolean };

/**
 * One account at a broker. Calls resolve with a failure and do not reject. A call that meets
 * silence may never settle: bound it with `within`.
 */
export interface Venue {
  readonly name: string;
  readonly accountId: string;
  trade(request: TradeRequest, options?: TradeOptions): Promise<Answer<TradeResult>>;
  positions(query?: PageQuery): Promise<Answer<readonly Position[]>>;
  /** Active orders. */
  orders(query?: PageQuery): Promise<Answer<readonly Order[]>>;
  /** Terminal orders, filtered by the time they ended. */
  historyOrders(query: HistoryQuery): Promise<Answer<readonly Order[]>>;
  deals(query: HistoryQuery): Promise<Answer<readonly Deal[]>>;
  quote(symbol: string): Promise<Answer<Quote>>;
  symbol(symbol: string): Promise<Answer<SymbolInfo>>;
  account(): Promise<Answer<AccountInfo>>;
  health(): Promise<Answer<Health>>;
  /** Why the venue cannot serve the engine, if its answers show that for certain. An outage is no such reason. */
  check?(): Promise<string | undefined>;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: TradeEvent) => void): () => void;
}

export type Idempotency = "none" | "open-orders" | "keyed";

/** What a venue guarantees. These decide when a resend is safe. */
export interface VenuePromises {
  readonly idempotency: Idempotency;
  /** How long a `keyed` venue keeps a key. */
  readonly keyTtlMs?: number;
  /** By this long after a request leaves, it shows for good in the order lists or will never execute. */
  readonly settleWithinMs?: number;
}
