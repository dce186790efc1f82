/** MT5 records as the gateway writes them. Tickets are strings; a field that is undefined is left out by JSON. */

import {
  type AccountInfo,
  type Deal,
  type Filling,
  type Health,
  METAAPI_CODE,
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
import { roundMoney } from "../broker/account.ts";
import type { Simulation, Snapshot } from "../contract.ts";
import { dealsOf } from "./deal-index.ts";
import type { Dialect } from "./dialect.ts";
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

/** The simulator charges none. */
const NO_FEES = { swap: 0, commission: 0 };
const MANY_LOTS = 10_000;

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
  const metaApiName = name ? undefined : Object.entries(METAAPI_CODE).find(([, code]) => code === result.retcode)?.[0];
  return {
    numericCode: result.retcode,
    stringCode: metaApiName ?? `TRADE_RETCODE_${name ?? "UNKNOWN"}`,
    message: result.message,
    orderId: ticket(result.order),
    positionId: ticket(result.position),
    outcome: result.outcome,
    ...(result.retcode === RETCODE.REQUOTE && { bid: result.bid, ask: result.ask }),
  };
}

/** A pip is ten points where a price has an odd, fractional last digit. */
export function pipSizeOf({ digits }: SymbolInfo): number {
  return Number(`1e-${digits === 3 || digits === 5 ? digits - 1 : digits}`);
}

/** Times are given both in UTC and on the broker's clock. */
export class WireRecords {
  constructor(
    private readonly simulation: Simulation,
    private readonly dialect: Dialect,
  ) {}

  readonly account = ({ id, mode, ...figures }: AccountInfo): WireRecord => ({
    platform: "mt5",
    broker: "fillproof",
    server: "fillproof",
    name: "fillproof",
    login: this.dialect === "metaapi" ? Number(id.replace(/\D/g, "").slice(-15)) : id,
    marginMode: `ACCOUNT_MARGIN_MODE_RETAIL_${constant(mode)}`,
    tradeAllowed: true,
    ...figures,
    credit: 0,
    marginLevel: figures.margin > 0 ? (figures.equity / figures.margin) * 100 : undefined,
  });

  readonly specification = (symbol: SymbolInfo): WireRecord => {
    const point = Number(`1e-${symbol.digits}`);
    const listsReturn = this.dialect === "metaapi" && symbol.execution !== "market";
    return {
      symbol: symbol.name,
      digits: symbol.digits,
      point,
      tickSize: point,
      pipSize: pipSizeOf(symbol),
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
      fillingModes: [...symbol.fillings, ...(listsReturn ? ["return"] : [])].map(
        (filling) => `SYMBOL_FILLING_${constant(filling)}`,
      ),
      tradeMode: `SYMBOL_TRADE_MODE_${constant(symbol.tradeMode.replace("-", ""))}`,
    };
  };

  readonly position = (position: Position): WireRecord => ({
    id: String(position.ticket),
    identifier: this.ownField(String(position.identifier)),
    type: `POSITION_TYPE_${constant(position.side)}`,
    symbol: position.symbol,
    ...this.times(position.openTimeMs),
    updateTime: this.utc(position.updateTimeMs),
    openPrice: position.openPrice,
    currentPrice: position.currentPrice,
    stopLoss: position.sl,
    takeProfit: position.tp,
    volume: position.volume,
    currentTickValue: this.tickValue(position.symbol, position.currentPrice),
    ...this.profits(position),
    ...NO_FEES,
    ...tags(position),
    reason: `POSITION_REASON_${REASON_NAMES[position.reason]}`,
  });

  readonly order = (order: Order): WireRecord => ({
    id: String(order.ticket),
    type: orderType(order),
    side: this.ownField(order.side),
    platform: "mt5",
    state: `ORDER_STATE_${order.state === "cancelled" ? "CANCELED" : constant(order.state)}`,
    symbol: order.symbol,
    ...this.times(order.setupTimeMs),
    doneTime: this.utc(order.doneTimeMs),
    doneBrokerTime: order.doneTimeMs === undefined ? undefined : brokerTime(order.doneTimeMs),
    openPrice: order.price,
    currentPrice: this.simulation.quote(order.symbol)[order.side === "buy" ? "ask" : "bid"],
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
    ...NO_FEES,
    platform: "mt5",
    positionId: ticket(deal.positionId),
    orderId: ticket(deal.order),
    ...tags(deal),
    reason: `DEAL_REASON_${REASON_NAMES[deal.reason]}`,
  });

  readonly tick = ({ symbol, bid, ask, timeMs }: Quote): WireRecord => ({ symbol, bid, ask, ...this.times(timeMs) });

  readonly price = (quote: Quote): WireRecord => {
    const value = this.tickValue(quote.symbol, quote.bid);
    return { ...this.tick(quote), profitTickValue: value, lossTickValue: value };
  };

  readonly health = ({ healthy, serverTimeMs }: Health): WireRecord => ({ healthy, ...this.times(serverTimeMs) });

  readonly snapshot = (snapshot: Snapshot): WireRecord => ({
    account: this.account(snapshot.account),
    positions: snapshot.positions.map(this.position),
    orders: snapshot.orders.map(this.order),
    ...this.health(snapshot.health),
  });

  /** A field that MetaApi does not have. */
  private ownField<Value>(value: Value): Value | undefined {
    return this.dialect === "fillproof" ? value : undefined;
  }

  /** What a lot gains by a point. It is worked out for many lots, as profits are rounded to cents. */
  private tickValue(symbol: string, price: number): number {
    const { brokerTruth } = this.simulation;
    const point = 10 ** -(brokerTruth.symbol(symbol)?.digits ?? 0);
    return (brokerTruth.profit(symbol, "buy", MANY_LOTS, price, price + point) ?? 0) / MANY_LOTS;
  }

  /** MetaApi's `profit` counts what partial closes have made. */
  private profits({ identifier, profit }: Position): WireRecord {
    const realizedProfit = roundMoney(dealsOf(this.simulation.history).realizedProfit.get(identifier) ?? 0);
    return {
      profit: this.ownField(profit) ?? roundMoney(profit + realizedProfit),
      unrealizedProfit: profit,
      realizedProfit,
    };
  }

  private utc(brokerMs: number | undefined): string | undefined {
    return brokerMs === undefined ? undefined : isoTime(brokerMs - this.simulation.world.venue.timeZoneMs);
  }

  times(brokerMs: number): WireRecord {
    return { time: this.utc(brokerMs), brokerTime: brokerTime(brokerMs) };
  }
}
