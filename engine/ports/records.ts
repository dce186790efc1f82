/**
 * What an MT5 broker keeps and shows. Volumes are lots and prices are decimals, as on the wire.
 * A field named `...TimeMs` is the broker's wall clock written as epoch milliseconds, so it is off
 * from UTC by the broker's time zone. Records are never changed once handed out.
 */

export type Side = "buy" | "sell";
export type OrderType = "market" | "limit" | "stop" | "stop-limit";
export type Filling = "fok" | "ioc" | "return" | "boc";
export type AccountMode = "hedging" | "netting";
export type Execution = "market" | "instant" | "request" | "exchange";
export type TimeInForce = "gtc" | "day" | "specified" | "specified-day";

/** `filled`, `cancelled`, `rejected` and `expired` are terminal. A cancelled order may have filled in part. */
export type OrderState =
  | "started"
  | "placed"
  | "partial"
  | "request-add"
  | "request-modify"
  | "request-cancel"
  | "filled"
  | "cancelled"
  | "rejected"
  | "expired";

/** `expert` is a program's request and `client` a person at the terminal; the rest are the broker's own. */
export type Reason = "expert" | "client" | "sl" | "tp" | "stop-out";

/** The caller's marks. A broker may cut or overwrite `comment` and `clientId`. */
export interface Tags {
  readonly magic?: number;
  readonly comment?: string;
  readonly clientId?: string;
}

export interface Order extends Tags {
  readonly ticket: number;
  readonly symbol: string;
  readonly side: Side;
  readonly type: OrderType | "close-by";
  readonly state: OrderState;
  readonly volume: number;
  /** What has not filled. It keeps its last value once the order is terminal. */
  readonly remaining: number;
  readonly price: number;
  readonly stopLimit?: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly filling: Filling;
  readonly timeInForce: TimeInForce;
  readonly expiryTimeMs?: number;
  /** The identifier of the position it opened, changed or closes; 0 while there is none. */
  readonly positionId: number;
  readonly positionById?: number;
  readonly reason: Reason;
  readonly setupTimeMs: number;
  readonly doneTimeMs?: number;
}

export interface Deal extends Tags {
  readonly ticket: number;
  readonly order: number;
  readonly positionId: number;
  readonly symbol: string;
  readonly side: Side;
  readonly entry: "in" | "out" | "inout" | "out-by";
  readonly volume: number;
  readonly price: number;
  /** In account currency. */
  readonly profit: number;
  readonly reason: Reason;
  readonly timeMs: number;
}

export interface Position extends Tags {
  /** What a close or modify names. A netting reversal changes it. */
  readonly ticket: number;
  /** The opening order's ticket, stamped on the position's orders and deals as `positionId`. */
  readonly identifier: number;
  readonly symbol: string;
  readonly side: Side;
  readonly volume: number;
  readonly openPrice: number;
  readonly currentPrice: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly profit: number;
  readonly reason: Reason;
  readonly openTimeMs: number;
  readonly updateTimeMs: number;
}

export interface Quote {
  readonly symbol: string;
  readonly bid: number;
  readonly ask: number;
  readonly timeMs: number;
}

export interface SymbolInfo {
  readonly name: string;
  /** Decimal places of a price; a point is 10 to the minus `digits`. */
  readonly digits: number;
  readonly contractSize: number;
  readonly baseCurrency: string;
  readonly profitCurrency: string;
  readonly marginCurrency: string;
  readonly volumeMin: number;
  readonly volumeMax: number;
  readonly volumeStep: number;
  /** The most lots in one direction over positions and pending orders; 0 for no limit. */
  readonly volumeLimit: number;
  readonly stopsLevelPoints: number;
  readonly freezeLevelPoints: number;
  readonly execution: Execution;
  /** The symbol's filling mask. RETURN has no bit: it is allowed except in market execution. */
  readonly fillings: readonly Exclude<Filling, "return">[];
  readonly tradeMode: "full" | "long-only" | "short-only" | "close-only" | "disabled";
}

export interface AccountInfo {
  readonly id: string;
  readonly mode: AccountMode;
  readonly currency: string;
  readonly leverage: number;
  readonly balance: number;
  readonly equity: number;
  readonly margin: number;
  readonly freeMargin: number;
}

export interface Health {
  /** False while the terminal has no link to the broker, or has not read its state anew. */
  readonly healthy: boolean;
  readonly serverTimeMs: number;
}

export function opposite(side: Side): Side {
  return side === "buy" ? "sell" : "buy";
}
