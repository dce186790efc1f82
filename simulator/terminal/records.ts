/**
 * The broker's records as MT5 shows them to a program: under MT5's own field names, with enumerations as numbers, 0 for
 * "none", and times in the broker's seconds. Fields that are always zero here are left to each language.
 */
import type { AccountInfo, Deal, Order, Position, Quote, SymbolInfo } from "../../engine/ports/index.ts";
import type { VenueProfile } from "../world.ts";
import * as mt5 from "./constants.ts";

const QUOTE_FLAGS = mt5.TICK_FLAG.BID | mt5.TICK_FLAG.ASK;
const EVERY_EXPIRATION_MODE = 15;
const EVERY_ORDER_MODE = 127;
const FILLING_BITS = { fok: mt5.SYMBOL_FILLING.FOK, ioc: mt5.SYMBOL_FILLING.IOC, boc: mt5.SYMBOL_FILLING.BOC };

export const COMPANY = "fillproof";
export const BUILD = 4755;

export type OrderRecord = Readonly<ReturnType<typeof orderRecord>>;
export type PositionRecord = Readonly<ReturnType<typeof positionRecord>>;
export type DealRecord = Readonly<ReturnType<typeof dealRecord>>;
export type TickRecord = Readonly<ReturnType<typeof tickRecord>>;
export type SymbolRecord = Readonly<ReturnType<typeof symbolRecord>>;
export type AccountRecord = Readonly<ReturnType<typeof accountRecord>>;

function seconds(timeMs = 0): number {
  return Math.floor(timeMs / 1000);
}

export function orderRecord(order: Order, symbol: string) {
  const sideOffset = order.type === "close-by" ? 0 : mt5.SIDES.indexOf(order.side);
  return {
    ticket: order.ticket,
    time_setup: seconds(order.setupTimeMs),
    time_setup_msc: order.setupTimeMs,
    time_done: seconds(order.doneTimeMs),
    time_done_msc: order.doneTimeMs ?? 0,
    time_expiration: seconds(order.expiryTimeMs),
    type: 2 * mt5.ORDER_TYPES.indexOf(order.type) + sideOffset,
    type_time: mt5.TIMES_IN_FORCE.indexOf(order.timeInForce),
    type_filling: mt5.FILLINGS.indexOf(order.filling),
    state: mt5.ORDER_STATES.indexOf(order.state),
    magic: order.magic ?? 0,
    position_id: order.positionId,
    position_by_id: order.positionById ?? 0,
    reason: mt5.REASONS.indexOf(order.reason),
    volume_initial: order.volume,
    volume_current: order.remaining,
    price_open: order.price,
    sl: order.sl ?? 0,
    tp: order.tp ?? 0,
    price_current: order.price,
    price_stoplimit: order.stopLimit ?? 0,
    symbol,
    comment: order.comment ?? "",
  };
}

export function positionRecord(position: Position, symbol: string) {
  return {
    ticket: position.ticket,
    time: seconds(position.openTimeMs),
    time_msc: position.openTimeMs,
    time_update: seconds(position.updateTimeMs),
    time_update_msc: position.updateTimeMs,
    type: mt5.SIDES.indexOf(position.side),
    magic: position.magic ?? 0,
    identifier: position.identifier,
    reason: mt5.REASONS.indexOf(position.reason),
    volume: position.volume,
    price_open: position.openPrice,
    sl: position.sl ?? 0,
    tp: position.tp ?? 0,
    price_current: position.currentPrice,
    profit: position.profit,
    symbol,
    comment: position.comment ?? "",
  };
}

export function dealRecord(deal: Deal, symbol: string) {
  return {
    ticket: deal.ticket,
    order: deal.order,
    time: seconds(deal.timeMs),
    time_msc: deal.timeMs,
    type: mt5.SIDES.indexOf(deal.side),
    entry: mt5.DEAL_ENTRIES.indexOf(deal.entry),
    magic: deal.magic ?? 0,
    position_id: deal.positionId,
    reason: mt5.REASONS.indexOf(deal.reason),
    volume: deal.volume,
    price: deal.price,
    profit: deal.profit,
    symbol,
    comment: deal.comment ?? "",
  };
}

export function tickRecord({ bid, ask, timeMs }: Quote) {
  return { time: seconds(timeMs), bid, ask, time_msc: timeMs, flags: QUOTE_FLAGS };
}

interface Showing {
  readonly name: string;
  readonly quote: Quote;
  /** What one point on one lot is worth, in account currency. */
  readonly tickValue: number;
  readonly isSelected: boolean;
}

export function symbolRecord(symbol: SymbolInfo, { name, quote, tickValue, isSelected }: Showing) {
  const point = Number(`1e-${symbol.digits}`);
  return {
    name,
    path: `Simulated\\${name}`,
    description: `${symbol.baseCurrency} vs ${symbol.profitCurrency}`,
    select: isSelected,
    visible: isSelected,
    time: seconds(quote.timeMs),
    bid: quote.bid,
    ask: quote.ask,
    digits: symbol.digits,
    point,
    spread: Math.round((quote.ask - quote.bid) / point),
    spread_float: true,
    trade_mode: mt5.TRADE_MODES.indexOf(symbol.tradeMode),
    trade_stops_level: symbol.stopsLevelPoints,
    trade_freeze_level: symbol.freezeLevelPoints,
    trade_exemode: mt5.EXECUTIONS.indexOf(symbol.execution),
    swap_rollover3days: mt5.CONSTANTS.DAY_OF_WEEK_WEDNESDAY as number,
    expiration_mode: EVERY_EXPIRATION_MODE,
    filling_mode: symbol.fillings.reduce((mask, filling) => mask | FILLING_BITS[filling], 0),
    order_mode: EVERY_ORDER_MODE,
    trade_tick_value: tickValue,
    trade_tick_value_profit: tickValue,
    trade_tick_value_loss: tickValue,
    trade_tick_size: point,
    trade_contract_size: symbol.contractSize,
    volume_min: symbol.volumeMin,
    volume_max: symbol.volumeMax,
    volume_step: symbol.volumeStep,
    volume_limit: symbol.volumeLimit,
    currency_base: symbol.baseCurrency,
    currency_profit: symbol.profitCurrency,
    currency_margin: symbol.marginCurrency,
  };
}

/** The money fields that an account and a checked request share. */
export function fundsRecord({ balance, equity }: AccountInfo, margin: number) {
  const cents = (amount: number): number => Math.round(amount * 100) / 100 + 0;
  return {
    balance,
    equity,
    profit: cents(equity - balance),
    margin,
    margin_free: cents(equity - margin),
    margin_level: margin ? (100 * equity) / margin : 0,
  };
}

export function accountRecord(account: AccountInfo, venue: VenueProfile) {
  return {
    login: /^\d+$/.test(account.id) ? Number(account.id) : 1,
    trade_mode: mt5.CONSTANTS.ACCOUNT_TRADE_MODE_DEMO as number,
    leverage: Math.floor(account.leverage),
    trade_allowed: true,
    trade_expert: true,
    margin_mode: mt5.MARGIN_MODES.indexOf(account.mode),
    currency_digits: 2,
    margin_so_call: 100,
    margin_so_so: venue.stopOutPercent,
    name: "Simulated account",
    server: `${COMPANY}-Demo`,
    currency: account.currency,
    company: COMPANY,
    ...fundsRecord(account, account.margin),
  };
}
