import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { SymbolRecord, TickRecord } from "../../../simulator/terminal/records.ts";
import type { Machine } from "../machine.ts";
import type { MqlArray } from "../values/array.ts";
import type { Long } from "../values/long.ts";
import type { Box, Fields } from "../values/shape.ts";
import { SECONDS_PER_DAY } from "../values/time.ts";
import { builtIn, type Section, unsupported } from "./define.ts";
import { always, keyedGetters, Properties } from "./properties.ts";

const DAILY = TIMEFRAMES.find(({ name }) => name === "D1")?.value ?? 0;
const DEFAULT_TICK_COUNT = 2000;

/** A symbol's price is asked for far more often than its terms, and costs less. So a getter starts from the name. */
function terms(read: (symbol: SymbolRecord) => number | string | boolean) {
  return (name: string, ea: Machine) => read(ea.view.symbol(name) as SymbolRecord);
}

function quote(read: (tick: TickRecord) => number) {
  return (name: string, ea: Machine) => {
    ea.thread.poll();
    return read(ea.view.tick(name) as TickRecord);
  };
}

function today(column: "open" | "high" | "low" | "close", { isAsk = false, daysBack = 0 } = {}) {
  return (name: string, ea: Machine) => {
    const tick = ea.view.tick(name) as TickRecord;
    return (ea.view.series(name, DAILY)?.[column].at(-1 - daysBack) ?? 0) + (isAsk ? tick.ask - tick.bid : 0);
  };
}

const SYMBOL = [
  new Properties<string>("ENUM_SYMBOL_INFO_INTEGER", "Integer", {
    SYMBOL_TIME: quote((tick) => tick.time),
    SYMBOL_TIME_MSC: quote((tick) => tick.time_msc),
    SYMBOL_EXIST: () => true,
    SYMBOL_SELECT: terms((symbol) => symbol.select),
    SYMBOL_VISIBLE: terms((symbol) => symbol.visible),
    SYMBOL_DIGITS: terms((symbol) => symbol.digits),
    SYMBOL_SPREAD: terms((symbol) => symbol.spread),
    SYMBOL_SPREAD_FLOAT: terms((symbol) => symbol.spread_float),
    SYMBOL_TRADE_MODE: terms((symbol) => symbol.trade_mode),
    SYMBOL_TRADE_STOPS_LEVEL: terms((symbol) => symbol.trade_stops_level),
    SYMBOL_TRADE_FREEZE_LEVEL: terms((symbol) => symbol.trade_freeze_level),
    SYMBOL_TRADE_EXEMODE: terms((symbol) => symbol.trade_exemode),
    SYMBOL_SWAP_ROLLOVER3DAYS: terms((symbol) => symbol.swap_rollover3days),
    SYMBOL_EXPIRATION_MODE: terms((symbol) => symbol.expiration_mode),
    SYMBOL_FILLING_MODE: terms((symbol) => symbol.filling_mode),
    SYMBOL_ORDER_MODE: terms((symbol) => symbol.order_mode),
    SYMBOL_TICKS_BOOKDEPTH: (name, ea) => ea.view.terminal.book(name)?.length ?? 0,
    ...always(
      0,
      "SYMBOL_",
      `SUBSCRIPTION_DELAY SECTOR INDUSTRY CUSTOM BACKGROUND_COLOR CHART_MODE SESSION_DEALS SESSION_BUY_ORDERS
       SESSION_SELL_ORDERS VOLUME VOLUMEHIGH VOLUMELOW TRADE_CALC_MODE START_TIME EXPIRATION_TIME SWAP_MODE
       MARGIN_HEDGED_USE_LEG ORDER_GTC_MODE OPTION_MODE OPTION_RIGHT`,
    ),
  }),
  new Properties<string>(
    "ENUM_SYMBOL_INFO_DOUBLE",
    "Double",
    {
      SYMBOL_BID: quote((tick) => tick.bid),
      SYMBOL_ASK: quote((tick) => tick.ask),
      SYMBOL_BIDHIGH: today("high"),
      SYMBOL_BIDLOW: today("low"),
      SYMBOL_ASKHIGH: today("high", { isAsk: true }),
      SYMBOL_ASKLOW: today("low", { isAsk: true }),
      SYMBOL_SESSION_OPEN: today("open"),
      SYMBOL_SESSION_CLOSE: today("close", { daysBack: 1 }),
      SYMBOL_POINT: (name, ea) => (name === ea.chart.symbol ? ea.point : (ea.view.symbol(name)?.point ?? 0)),
      SYMBOL_TRADE_TICK_VALUE: terms((symbol) => symbol.trade_tick_value),
      SYMBOL_TRADE_TICK_VALUE_PROFIT: terms((symbol) => symbol.trade_tick_value_profit),
      SYMBOL_TRADE_TICK_VALUE_LOSS: terms((symbol) => symbol.trade_tick_value_loss),
      SYMBOL_TRADE_TICK_SIZE: terms((symbol) => symbol.trade_tick_size),
      SYMBOL_TRADE_CONTRACT_SIZE: terms((symbol) => symbol.trade_contract_size),
      SYMBOL_VOLUME_MIN: terms((symbol) => symbol.volume_min),
      SYMBOL_VOLUME_MAX: terms((symbol) => symbol.volume_max),
      SYMBOL_VOLUME_STEP: terms((symbol) => symbol.volume_step),
      SYMBOL_VOLUME_LIMIT: terms((symbol) => symbol.volume_limit),
      // As at a retail broker, whose symbols have no last price and no exchange session.
      ...always(
        0,
        "SYMBOL_",
        `LAST LASTHIGH LASTLOW VOLUME_REAL VOLUMEHIGH_REAL VOLUMELOW_REAL OPTION_STRIKE TRADE_ACCRUED_INTEREST
       TRADE_FACE_VALUE TRADE_LIQUIDITY_RATE MARGIN_INITIAL MARGIN_MAINTENANCE MARGIN_HEDGED MARGIN_LONG MARGIN_SHORT
       MARGIN_LIMIT MARGIN_STOP MARGIN_STOPLIMIT`,
      ),
      ...always(0, "SYMBOL_SWAP_", "LONG SHORT SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY"),
      ...always(
        0,
        "SYMBOL_SESSION_",
        "VOLUME TURNOVER INTEREST BUY_ORDERS_VOLUME SELL_ORDERS_VOLUME AW PRICE_SETTLEMENT PRICE_LIMIT_MIN PRICE_LIMIT_MAX",
      ),
      ...always(0, "SYMBOL_PRICE_", "VOLATILITY THEORETICAL DELTA THETA GAMMA VEGA RHO OMEGA SENSITIVITY"),
    },
    "SYMBOL_PRICE_CHANGE",
  ),
  new Properties<string>("ENUM_SYMBOL_INFO_STRING", "String", {
    SYMBOL_CURRENCY_BASE: terms((symbol) => symbol.currency_base),
    SYMBOL_CURRENCY_PROFIT: terms((symbol) => symbol.currency_profit),
    SYMBOL_CURRENCY_MARGIN: terms((symbol) => symbol.currency_margin),
    SYMBOL_DESCRIPTION: terms((symbol) => symbol.description),
    SYMBOL_PATH: terms((symbol) => symbol.path),
    ...always("", "SYMBOL_", "BASIS CATEGORY COUNTRY SECTOR_NAME INDUSTRY_NAME BANK EXCHANGE FORMULA ISIN PAGE"),
  }),
];

/** The symbol's name, if there is such a symbol. */
function findSymbol(ea: Machine, asked: string): string | undefined {
  const name = ea.symbolOr(asked);
  return ea.view.tick(name) ? name : ea.fail("MARKET_UNKNOWN_SYMBOL", undefined);
}

function writeTick(tick: TickRecord, into: Fields): void {
  into.time = tick.time;
  into.bid = tick.bid;
  into.ask = tick.ask;
  into.last = 0;
  into.volume = 0;
  into.time_msc = tick.time_msc;
  into.flags = tick.flags;
  into.volume_real = 0;
}

function copyTicks(
  ea: Machine,
  symbol: string,
  into: MqlArray<Fields>,
  span: { from: Long; to?: Long; count?: number },
): number {
  const query = {
    fromTimeMs: Number(span.from) || undefined,
    toTimeMs: Number(span.to ?? 0) || undefined,
    count: span.count,
  };
  const ticks = ea.view.terminal.ticks(ea.symbolOr(symbol), query);
  if (!ticks) return ea.fail("MARKET_UNKNOWN_SYMBOL", -1);
  if (into.isDynamic) into.resize(ticks.length);
  const fitting = ticks.slice(0, into.length);
  for (const [offset, tick] of fitting.entries()) writeTick(tick, into.items[offset] as Fields);
  return fitting.length;
}

/** One session on each weekday, the whole day long. */
function readSession(
  ea: Machine,
  symbol: string,
  day: number,
  index: number,
  from: Box<number>,
  to: Box<number>,
): boolean {
  if (!findSymbol(ea, symbol)) return false;
  if (index > 0 || day < 1 || day > 5) return ea.fail("MARKET_SESSION_INDEX", false);
  from.value = 0;
  to.value = SECONDS_PER_DAY;
  return true;
}

const SESSION = "(string symbol, ENUM_DAY_OF_WEEK day, uint index, datetime &from, datetime &to)";

export const MARKET: Section = {
  title: "Symbols and ticks",
  remark:
    "Symbols have no swaps, last price or real volume. The session functions give one whole-day session on each weekday.",
  properties: SYMBOL,
  functions: [
    ...SYMBOL.flatMap((table) => keyedGetters("SymbolInfo", "string symbol", table, findSymbol)),
    builtIn("bool SymbolInfoTick(string symbol, MqlTick &tick)", (ea, symbol: string, into: Fields) => {
      ea.thread.poll();
      const tick = ea.view.tick(ea.symbolOr(symbol));
      if (tick) writeTick(tick, into);
      return tick ? true : ea.fail("MARKET_UNKNOWN_SYMBOL", false);
    }),
    builtIn("int SymbolsTotal(bool selected)", (ea) => ea.view.terminal.symbolNames().length),
    builtIn(
      "string SymbolName(int index, bool selected)",
      (ea, index: number) => ea.view.terminal.symbolNames()[index] ?? "",
    ),
    builtIn("bool SymbolSelect(string symbol, bool select)", (ea, symbol: string, isSelected: boolean) => {
      return ea.view.terminal.select(ea.symbolOr(symbol), isSelected) || ea.fail("MARKET_UNKNOWN_SYMBOL", false);
    }),
    builtIn("bool SymbolExist(string symbol, bool &is_custom)", (ea, symbol: string, isCustom: Box<boolean>) => {
      isCustom.value = false;
      return findSymbol(ea, symbol) !== undefined;
    }),
    builtIn("bool SymbolIsSynchronized(string symbol)", (ea, symbol: string) => {
      ea.thread.poll();
      return findSymbol(ea, symbol) !== undefined && ea.view.terminal.status().connected;
    }),
    builtIn(
      "bool SymbolInfoMarginRate(string symbol, ENUM_ORDER_TYPE type, double &initial, double &maintenance)",
      (ea, symbol: string, _type: number, initial: Box<number>, maintenance: Box<number>) => {
        initial.value = 1;
        maintenance.value = 1;
        return findSymbol(ea, symbol) !== undefined;
      },
    ),
    builtIn(`bool SymbolInfoSessionQuote${SESSION}`, readSession),
    builtIn(`bool SymbolInfoSessionTrade${SESSION}`, readSession),
    builtIn(
      "int CopyTicks(string symbol, MqlTick &ticks[], uint flags = COPY_TICKS_ALL, ulong from_msc = 0, uint count = 0)",
      (ea, symbol: string, into: MqlArray<Fields>, _flags: number, from: Long, count: number) => {
        return copyTicks(ea, symbol, into, { from, count: count || DEFAULT_TICK_COUNT });
      },
    ),
    builtIn(
      "int CopyTicksRange(string symbol, MqlTick &ticks[], uint flags = COPY_TICKS_ALL, ulong from_msc = 0, ulong to_msc = 0)",
      (ea, symbol: string, into: MqlArray<Fields>, _flags: number, from: Long, to: Long) =>
        copyTicks(ea, symbol, into, { from, to }),
    ),
    builtIn("bool MarketBookAdd(string symbol)", (ea, symbol: string) => {
      if (!findSymbol(ea, symbol)) return false;
      if (ea.view.terminal.book(ea.symbolOr(symbol))?.length) ea.workspace.events.books.add(ea.symbolOr(symbol));
      return true;
    }),
    builtIn("bool MarketBookRelease(string symbol)", (ea, symbol: string) =>
      ea.workspace.events.books.delete(ea.symbolOr(symbol)),
    ),
    builtIn("bool MarketBookGet(string symbol, MqlBookInfo &book[])", (ea, symbol: string, into: MqlArray<Fields>) => {
      const levels = ea.view.terminal.book(ea.symbolOr(symbol));
      if (!levels || !into.isDynamic) return ea.fail("BOOKS_CANNOT_GET", false);
      into.resize(levels.length);
      for (const [offset, { type, price, volume }] of levels.entries()) {
        into.store(offset, { type, price, volume: Math.round(volume), volume_real: volume });
      }
      return true;
    }),
    ...unsupported(
      "bool",
      `CustomSymbolCreate CustomSymbolDelete CustomSymbolSetInteger CustomSymbolSetDouble CustomSymbolSetString
      CustomSymbolSetMarginRate CustomSymbolSetSessionQuote CustomSymbolSetSessionTrade`,
    ),
    ...unsupported(
      "int",
      "CustomRatesDelete CustomRatesReplace CustomRatesUpdate CustomTicksAdd CustomTicksDelete CustomTicksReplace CustomBookAdd",
    ),
  ],
};
