import { CONSTANTS, TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { Enums, Members } from "./members.ts";

/** The terminal's constants whose names start in one of these ways. */
export function terminalConstants(...prefixes: string[]): Members {
  return new Map(Object.entries(CONSTANTS).filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix))));
}

/** The terminal has the values, and this gives them their MQL5 types. */
export const TRADE_ENUMS: Enums = {
  ENUM_TIMEFRAMES: new Map([
    ["PERIOD_CURRENT", 0],
    ...TIMEFRAMES.map(({ name, value }) => [`PERIOD_${name}`, value] as const),
  ]),
  ENUM_ACCOUNT_MARGIN_MODE: terminalConstants("ACCOUNT_MARGIN_MODE_"),
  ENUM_ACCOUNT_STOPOUT_MODE: terminalConstants("ACCOUNT_STOPOUT_MODE_"),
  ENUM_ACCOUNT_TRADE_MODE: terminalConstants("ACCOUNT_TRADE_MODE_"),
  ENUM_BOOK_TYPE: terminalConstants("BOOK_TYPE_"),
  ENUM_DEAL_ENTRY: terminalConstants("DEAL_ENTRY_"),
  ENUM_DEAL_REASON: new Map([...terminalConstants("DEAL_REASON_"), ["DEAL_REASON_CORPORATE_ACTION", 10]]),
  ENUM_DEAL_TYPE: terminalConstants("DEAL_TYPE_", "DEAL_DIVIDEND", "DEAL_TAX"),
  ENUM_ORDER_REASON: terminalConstants("ORDER_REASON_"),
  ENUM_ORDER_STATE: terminalConstants("ORDER_STATE_"),
  ENUM_ORDER_TYPE: terminalConstants("ORDER_TYPE_"),
  ENUM_ORDER_TYPE_FILLING: terminalConstants("ORDER_FILLING_"),
  ENUM_ORDER_TYPE_TIME: terminalConstants("ORDER_TIME_"),
  ENUM_POSITION_REASON: terminalConstants("POSITION_REASON_"),
  ENUM_POSITION_TYPE: terminalConstants("POSITION_TYPE_"),
  ENUM_SYMBOL_CALC_MODE: new Map([
    ...terminalConstants("SYMBOL_CALC_MODE_"),
    ["SYMBOL_CALC_MODE_EXCH_FUTURES_FORTS", 35],
  ]),
  ENUM_SYMBOL_CHART_MODE: terminalConstants("SYMBOL_CHART_MODE_"),
  ENUM_SYMBOL_OPTION_MODE: terminalConstants("SYMBOL_OPTION_MODE_"),
  ENUM_SYMBOL_OPTION_RIGHT: terminalConstants("SYMBOL_OPTION_RIGHT_"),
  ENUM_SYMBOL_SWAP_MODE: new Map([...terminalConstants("SYMBOL_SWAP_MODE_"), ["SYMBOL_SWAP_MODE_CURRENCY_PROFIT", 9]]),
  ENUM_SYMBOL_TRADE_EXECUTION: terminalConstants("SYMBOL_TRADE_EXECUTION_"),
  ENUM_SYMBOL_TRADE_MODE: terminalConstants("SYMBOL_TRADE_MODE_"),
  ENUM_TRADE_REQUEST_ACTIONS: terminalConstants("TRADE_ACTION_"),
  ENUM_TRADE_TRANSACTION_TYPE: terminalConstants("TRADE_TRANSACTION_"),
};
