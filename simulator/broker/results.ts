import { METAAPI_CODE, RETCODE, type TradeResult } from "../../engine/ports/index.ts";

const MESSAGES: Readonly<Record<keyof typeof RETCODE, string>> = {
  REQUOTE: "Requote",
  REJECT: "Request rejected",
  CANCEL: "Request canceled by trader",
  PLACED: "Order placed",
  DONE: "Request executed",
  DONE_PARTIAL: "Request executed partially",
  ERROR: "Request processing error",
  TIMEOUT: "Request timeout",
  INVALID: "Invalid request",
  INVALID_VOLUME: "Invalid volume",
  INVALID_PRICE: "Invalid price",
  INVALID_STOPS: "Invalid stops",
  TRADE_DISABLED: "Trade disabled",
  MARKET_CLOSED: "Market closed",
  NO_MONEY: "No money",
  PRICE_CHANGED: "Prices changed",
  PRICE_OFF: "No prices",
  INVALID_EXPIRATION: "Invalid expiration",
  ORDER_CHANGED: "Order state changed",
  TOO_MANY_REQUESTS: "Too many requests",
  NO_CHANGES: "No changes",
  SERVER_DISABLES_AT: "AutoTrading disabled by server",
  CLIENT_DISABLES_AT: "AutoTrading disabled by client",
  LOCKED: "Request locked for processing",
  FROZEN: "Order or position frozen",
  INVALID_FILL: "Unsupported filling mode",
  CONNECTION: "No connection",
  ONLY_REAL: "Only for real accounts",
  LIMIT_ORDERS: "Too many pending orders",
  LIMIT_VOLUME: "Volume limit reached",
  INVALID_ORDER: "Invalid order type",
  POSITION_CLOSED: "Position already closed",
  INVALID_CLOSE_VOLUME: "Close volume exceeds the position",
  CLOSE_ORDER_EXIST: "A close order already exists",
  LIMIT_POSITIONS: "Too many positions",
  REJECT_CANCEL: "Activation rejected, order canceled",
  LONG_ONLY: "Only long positions are allowed",
  SHORT_ONLY: "Only short positions are allowed",
  CLOSE_ONLY: "Only position closing is allowed",
  FIFO_CLOSE: "Positions must be closed first in, first out",
  HEDGE_PROHIBITED: "Opposite positions are prohibited",
};

const METAAPI_MESSAGES: Readonly<Record<keyof typeof METAAPI_CODE, string>> = {
  TRADE_RETCODE_DISCONNECTED_DURING_TRADE: "The link to the broker broke after the request had left",
  TRADE_RETCODE_DISCONNECTED_BEFORE_TRADE: "The terminal has no link to the broker, so nothing was sent",
  ERR_PIP_SIZE_NOT_DEFINED: "The symbol has no pip size",
  ERR_INVESTOR: "An investor password cannot trade",
  ERR_TRADE_TIMED_OUT: "No answer came in time",
  ERR_NO_QUOTES: "There is no price to trade at",
  TRADE_RETCODE_ORDER_TYPE_NOT_SUPPORTED: "No such type of order",
  TRADE_RETCODE_UNKNOWN: "The broker's code was not recognised",
  ERR_TRADE_POSITION_NOT_FOUND: "No such position",
  ERR_TRADE_ORDER_NOT_FOUND: "No such order",
};

const BY_CODE = new Map<number, string>([
  ...Object.entries(RETCODE).map(([name, code]) => [code, MESSAGES[name as keyof typeof RETCODE]] as const),
  ...Object.entries(METAAPI_CODE).map(
    ([name, code]) => [code, METAAPI_MESSAGES[name as keyof typeof METAAPI_CODE]] as const,
  ),
]);

export function retcodeMessage(retcode: number): string {
  return BY_CODE.get(retcode) ?? `Return code ${retcode}`;
}

export function resultOf(retcode: number, details?: Omit<TradeResult, "retcode" | "message">): TradeResult {
  return { retcode, message: retcodeMessage(retcode), ...details };
}
