/** MT5's enumerations, by the names that programs use. */
import { RETCODE } from "../../engine/ports/index.ts";

/** A list counts up from `first`. */
function counted(prefix: string, names: string, first = 0): Record<string, number> {
  return Object.fromEntries(names.split(" ").map((name, index) => [prefix + name, first + index]));
}

function valued(prefix: string, values: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));
}

export const TRADE_ACTION = { DEAL: 1, PENDING: 5, SLTP: 6, MODIFY: 7, REMOVE: 8, CLOSE_BY: 10 } as const;

export const TRADE_TRANSACTION = {
  ORDER_ADD: 0,
  ORDER_UPDATE: 1,
  ORDER_DELETE: 2,
  HISTORY_ADD: 3,
  HISTORY_UPDATE: 4,
  HISTORY_DELETE: 5,
  DEAL_ADD: 6,
  DEAL_UPDATE: 7,
  DEAL_DELETE: 8,
  POSITION: 9,
  REQUEST: 10,
} as const;

/** A symbol's filling mask, which is not the order's enumeration. */
export const SYMBOL_FILLING = { FOK: 1, IOC: 2, BOC: 4 } as const;
export const TICK_FLAG = { BID: 2, ASK: 4, LAST: 8, VOLUME: 16, BUY: 32, SELL: 64 } as const;
export const BOOK_TYPE = { SELL: 1, BUY: 2, SELL_MARKET: 3, BUY_MARKET: 4 } as const;

/** A bar's length in minutes, or the calendar's unit. */
export type Period = number | "week" | "month";

const HOURS_FLAG = 0x4000;

export const TIMEFRAMES: readonly { readonly name: string; readonly value: number; readonly period: Period }[] = [
  ...[1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30].map((minutes) => ({
    name: `M${minutes}`,
    value: minutes,
    period: minutes,
  })),
  ...[1, 2, 3, 4, 6, 8, 12].map((hours) => ({ name: `H${hours}`, value: HOURS_FLAG + hours, period: 60 * hours })),
  { name: "D1", value: HOURS_FLAG + 24, period: 1440 },
  { name: "W1", value: 0x8001, period: "week" },
  { name: "MN1", value: 0xc001, period: "month" },
];

const PEOPLE_AND_PROGRAMS = "CLIENT MOBILE WEB EXPERT";

/** Every enumeration that is not a timeframe, whose names differ between the languages. */
export const CONSTANTS: Readonly<Record<string, number>> = {
  ...valued("TRADE_ACTION_", TRADE_ACTION),
  ...valued("TRADE_RETCODE_", RETCODE),
  ...valued("TRADE_TRANSACTION_", TRADE_TRANSACTION),
  ...counted("ORDER_TYPE_", "BUY SELL BUY_LIMIT SELL_LIMIT BUY_STOP SELL_STOP BUY_STOP_LIMIT SELL_STOP_LIMIT CLOSE_BY"),
  ...counted("ORDER_FILLING_", "FOK IOC RETURN BOC"),
  ...counted("ORDER_TIME_", "GTC DAY SPECIFIED SPECIFIED_DAY"),
  ...counted("ORDER_STATE_", "STARTED PLACED CANCELED PARTIAL FILLED REJECTED EXPIRED"),
  ...counted("ORDER_STATE_REQUEST_", "ADD MODIFY CANCEL", 7),
  ...counted("ORDER_REASON_", `${PEOPLE_AND_PROGRAMS} SL TP SO`),
  ...counted("POSITION_TYPE_", "BUY SELL"),
  ...counted("POSITION_REASON_", PEOPLE_AND_PROGRAMS),
  ...counted("DEAL_TYPE_", "BUY SELL BALANCE CREDIT CHARGE CORRECTION BONUS COMMISSION"),
  ...counted("DEAL_TYPE_COMMISSION_", "DAILY MONTHLY AGENT_DAILY AGENT_MONTHLY", 8),
  ...counted("DEAL_TYPE_", "INTEREST BUY_CANCELED SELL_CANCELED", 12),
  ...counted("DEAL_", "DIVIDEND DIVIDEND_FRANKED TAX", 15),
  ...counted("DEAL_ENTRY_", "IN OUT INOUT OUT_BY"),
  ...counted("DEAL_REASON_", `${PEOPLE_AND_PROGRAMS} SL TP SO ROLLOVER VMARGIN SPLIT`),
  ...valued("COPY_TICKS_", { ALL: -1, INFO: 1, TRADE: 2 }),
  ...valued("TICK_FLAG_", TICK_FLAG),
  ...valued("BOOK_TYPE_", BOOK_TYPE),
  ...counted("DAY_OF_WEEK_", "SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY"),
  ...valued("SYMBOL_FILLING_", SYMBOL_FILLING),
  ...counted("SYMBOL_CHART_MODE_", "BID LAST"),
  ...counted("SYMBOL_CALC_MODE_", "FOREX FUTURES CFD CFDINDEX CFDLEVERAGE FOREX_NO_LEVERAGE"),
  ...counted("SYMBOL_CALC_MODE_EXCH_", "STOCKS FUTURES OPTIONS", 32),
  ...counted("SYMBOL_CALC_MODE_EXCH_", "OPTIONS_MARGIN BONDS STOCKS_MOEX BONDS_MOEX", 36),
  SYMBOL_CALC_MODE_SERV_COLLATERAL: 64,
  ...counted("SYMBOL_TRADE_MODE_", "DISABLED LONGONLY SHORTONLY CLOSEONLY FULL"),
  ...counted("SYMBOL_TRADE_EXECUTION_", "REQUEST INSTANT MARKET EXCHANGE"),
  ...counted("SYMBOL_SWAP_MODE_", "DISABLED POINTS CURRENCY_SYMBOL CURRENCY_MARGIN CURRENCY_DEPOSIT"),
  ...counted("SYMBOL_SWAP_MODE_", "INTEREST_CURRENT INTEREST_OPEN REOPEN_CURRENT REOPEN_BID", 5),
  ...counted("SYMBOL_ORDERS_", "GTC DAILY DAILY_NO_STOPS"),
  ...counted("SYMBOL_OPTION_RIGHT_", "CALL PUT"),
  ...counted("SYMBOL_OPTION_MODE_", "EUROPEAN AMERICAN"),
  ...counted("ACCOUNT_TRADE_MODE_", "DEMO CONTEST REAL"),
  ...counted("ACCOUNT_STOPOUT_MODE_", "PERCENT MONEY"),
  ...counted("ACCOUNT_MARGIN_MODE_", "RETAIL_NETTING EXCHANGE RETAIL_HEDGING"),
};

// The simulator's words for those enumerations. In each list, a word's index is its constant.
export const SIDES = ["buy", "sell"] as const;
/** Each comes twice in ORDER_TYPE_, as a buy and then as a sell. */
export const ORDER_TYPES = ["market", "limit", "stop", "stop-limit", "close-by"] as const;
export const FILLINGS = ["fok", "ioc", "return", "boc"] as const;
export const TIMES_IN_FORCE = ["gtc", "day", "specified", "specified-day"] as const;
export const ORDER_STATES = [
  "started",
  "placed",
  "cancelled",
  "partial",
  "filled",
  "rejected",
  "expired",
  "request-add",
  "request-modify",
  "request-cancel",
] as const;
export const REASONS = ["client", "mobile", "web", "expert", "sl", "tp", "stop-out"] as const;
export const DEAL_ENTRIES = ["in", "out", "inout", "out-by"] as const;
export const EXECUTIONS = ["request", "instant", "market", "exchange"] as const;
export const TRADE_MODES = ["disabled", "long-only", "short-only", "close-only", "full"] as const;
export const MARGIN_MODES = ["netting", "exchange", "hedging"] as const;
