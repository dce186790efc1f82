/** MT5 records as the gateway writes them. Tickets are strings; a field that is undefined is left out by JSON. */
import {
  type AccountInfo,
  type Deal,
  type Filling,
  type Health,
  type Order,
  type Position,
  type Quote,
  RETCODE,
  type Reason,
  retcodeName,
  type SymbolInfo,
  type Tags,
  type TimeInForce,
  type TradeResult,
} from "../../engine/ports/index.ts";
import type { Snapshot } from "../contract.ts";
import { brokerTime, isoTime } from "./times.ts";

export type WireRecord = Readonly<Record<string, unknown>>;

export const FILLING_NAMES = {
  fok: "ORDER_FILLING_FOK",
  ioc: "ORDER_FILLING_IOC",
  return: "ORDER_FILLING_RETURN",
  boc: "ORDER_FILLING_BOC",
} as const satisfies Record<Filling, string>;

export const TIME_IN_FORCE_NAMES = {
  gtc: "ORDER_TIME_GTC",
  day: "ORDER_TIME_DAY",
  specified: "ORDER_TIME_SPECIFIED",
  "specified-day": "ORDER_TIME_SPECIFIED_DAY",
} as const satisfies Record<TimeInForce, string>;

const REASON_NAMES: Record<Reason, string> = {
  expert: "EXPERT",
  client: "CLIENT",
  sl: "SL",
  tp: "TP",
  "stop-out": "SO",
};

function constant(word: string): string {
  return word.toUpperCase().replaceAll("-", "_");
}

function ticket(value: number | undefined): string | undefined {
  return value ? String(value) : undefined;
}

function tags({ magic = 0, comment, clientId }: Tags): WireRecord {
  return { magic, comment, clientId };
}

function orderType({ side, type }: Order): string {
  if (type === "close-by") return "ORDER_TYPE_CLOSE_BY";
  return constant(type === "market" ? `order-type-${side}` : `order-type-${side}-${type}`);
}

export function tradeReply(result: TradeResult): WireRecord {
  const name = retcodeName(result.retcode);
  return {
    numericCode: result.retcode,
    stringCode: `TRADE_RETCODE_${name ?? "UNKNOWN"}`,
    message: result.message,
    orderId: ticket(result.order),
    positionId: ticket(result.position),
    outcome: result.outcome,
    ...(result.retcode === RETCODE.REQUOTE && { bid: result.bid, ask: result.ask }),
  };
}

export function accountRecord(account: AccountInfo): WireRecord {
  const { id, mode, ...figures } = account;
  return {
    platform: "mt5",
    login: id,
    marginMode: `ACCOUNT_MARGIN_MODE_RETAIL_${constant(mode)}`,
    tradeAllowed: true,
    ...figures,
    marginLevel: account.margin > 0 ? (account.equity / account.margin) * 100 : undefined,
  };
}

export function specificationRecord(symbol: SymbolInfo): WireRecord {
  const point = Number(`1e-${symbol.digits}`);
  return {
    symbol: symbol.name,
    digits: symbol.digits,
    point,
    tickSize: point,
    contractSize: symbol.contractSize,
    baseCurrency: symbol.baseCurrency,
    profitCurrency: symbol.profitCurrency,
    marginCurrency: symbol.marginCurrency,
    minVolume: symbol.volumeMin,
    maxVolume: symbol.volumeMax,
    volumeStep: symbol.volumeStep,
    volumeLimit: symbol.volumeLimit,
    stopsLevel: symbol.stopsLevelPoints,
    freezeLevel: symbol.freezeLevelPoints,
    executionMode: `SYMBOL_TRADE_EXECUTION_${constant(symbol.execution)}`,
    fillingModes: symbol.fillings.map((filling) => `SYMBOL_FILLING_${constant(filling)}`),
    tradeMode: `SYMBOL_TRADE_MODE_${constant(symbol.tradeMode.replace("-", ""))}`,
  };
}

/** The records that carry times, which the wire gives both in UTC and on the broker's clock. */
export class TimedRecords {
  constructor(private readonly timeZoneMs: number) {}

  readonly position = (position: Position): WireRecord => ({
    id: String(position.ticket),
    identifier: String(position.identifier),
    type: `POSITION_TYPE_${constant(position.side)}`,
    symbol: position.symbol,
    ...this.times(position.openTimeMs),
    updateTime: this.utc(position.updateTimeMs),
    openPrice: position.openPrice,
    currentPrice: position.currentPrice,
    stopLoss: position.sl,
    takeProfit: position.tp,
    volume: position.volume,
    profit: position.profit,
    ...tags(position),
    reason: `POSITION_REASON_${REASON_NAMES[position.reason]}`,
  });

  readonly order = (order: Order): WireRecord => ({
    id: String(order.ticket),
    type: orderType(order),
    side: order.side,
    state: `ORDER_STATE_${order.state === "cancelled" ? "CANCELED" : constant(order.state)}`,
    symbol: order.symbol,
    ...this.times(order.setupTimeMs),
    doneTime: this.utc(order.doneTimeMs),
    doneBrokerTime: order.doneTimeMs === undefined ? undefined : brokerTime(order.doneTimeMs),
    openPrice: order.price,
    stopLimitPrice: order.stopLimit,
    stopLoss: order.sl,
    takeProfit: order.tp,
    volume: order.volume,
    currentVolume: order.remaining,
    positionId: ticket(order.positionId),
    closeByPositionId: ticket(order.positionById),
    fillingMode: FILLING_NAMES[order.filling],
    expirationType: TIME_IN_FORCE_NAMES[order.timeInForce],
    expirationTime: this.utc(order.expiryTimeMs),
    ...tags(order),
    reason: `ORDER_REASON_${REASON_NAMES[order.reason]}`,
  });

  readonly deal = (deal: Deal): WireRecord => ({
    id: String(deal.ticket),
    type: `DEAL_TYPE_${constant(deal.side)}`,
    entryType: `DEAL_ENTRY_${constant(deal.entry)}`,
    symbol: deal.symbol,
    ...this.times(deal.timeMs),
    volume: deal.volume,
    price: deal.price,
    profit: deal.profit,
    positionId: ticket(deal.positionId),
    orderId: ticket(deal.order),
    ...tags(deal),
    reason: `DEAL_REASON_${REASON_NAMES[deal.reason]}`,
  });

  readonly price = ({ symbol, bid, ask, timeMs }: Quote): WireRecord => ({ symbol, bid, ask, ...this.times(timeMs) });

  readonly serverTime = (health: Health): WireRecord => this.times(health.serverTimeMs);

  readonly health = (health: Health): WireRecord => ({ healthy: health.healthy, ...this.serverTime(health) });

  readonly snapshot = (snapshot: Snapshot): WireRecord => ({
    account: accountRecord(snapshot.account),
    positions: snapshot.positions.map(this.position),
    orders: snapshot.orders.map(this.order),
    ...this.health(snapshot.health),
  });

  private utc(brokerMs: number | undefined): string | undefined {
    return brokerMs === undefined ? undefined : isoTime(brokerMs - this.timeZoneMs);
  }

  private times(brokerMs: number): WireRecord {
    return { time: this.utc(brokerMs), brokerTime: brokerTime(brokerMs) };
  }
}
