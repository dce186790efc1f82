/**
 * Reads a gateway's records. Extra fields are ignored. A record that lacks what the engine decides by does not
 * parse, and takes its whole list with it: a list with a row left out could pass for proof that an order is absent.
 */
import { z } from "zod";
import type {
  AccountInfo,
  Deal,
  Health,
  Order,
  Position,
  Quote,
  Reason,
  SymbolInfo,
  TradeResult,
} from "../../ports/index.ts";

function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

/** `ORDER_STATE_REQUEST_ADD` as `request-add`. */
function word(prefix: string): z.ZodType<string> {
  return z
    .string()
    .startsWith(prefix)
    .transform((name) => name.slice(prefix.length).toLowerCase().replaceAll("_", "-"));
}

function oneOf<const Word extends string>(
  prefix: string,
  words: readonly Word[],
  spellings: Record<string, Word> = {},
) {
  return word(prefix)
    .transform((found) => spellings[found] ?? found)
    .pipe(z.enum(words));
}

/** A ticket past 2^53 would be rounded into its neighbour, so it does not parse. */
const ticket = z.union([z.number(), z.string().regex(/^\d+$/).transform(Number)]).pipe(z.int().nonnegative());
const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const side = z.enum(["buy", "sell"]);
const number = z.number();
const tags = { magic: optional(number), comment: optional(z.string()), clientId: optional(z.string()) };
const stops = { stopLoss: optional(number), takeProfit: optional(number) };

const FILLINGS = ["fok", "ioc", "return", "boc"] as const;

const REASONS: Readonly<Record<string, Reason>> = { EXPERT: "expert", SL: "sl", TP: "tp", SO: "stop-out" };
/** A rollover, a variation margin or a split closes a position and opens it again, under its comment. */
const NOT_BY_A_PROGRAM = /_(CLIENT|MOBILE|WEB|ROLLOVER|VMARGIN|SPLIT)$/;

/** With no word on who placed it, it may be ours. */
const reason = optional(z.string()).transform(
  (name = ""): Reason =>
    NOT_BY_A_PROGRAM.test(name) ? "client" : (REASONS[name.replace(/^.*_REASON_/, "")] ?? "expert"),
);

export const tradeResult: z.ZodType<TradeResult> = z
  .object({
    numericCode: z.int(),
    message: optional(z.string()),
    orderId: optional(ticket),
    positionId: optional(ticket),
    bid: optional(number),
    ask: optional(number),
    outcome: optional(z.string()),
  })
  .transform(({ numericCode, message = "", orderId, positionId, ...rest }) => ({
    retcode: numericCode,
    message,
    order: orderId || undefined,
    position: positionId || undefined,
    ...rest,
  }));

export const position: z.ZodType<Position> = z
  .object({
    id: ticket,
    identifier: optional(ticket),
    type: word("POSITION_TYPE_").pipe(side),
    symbol: z.string(),
    volume: number,
    openPrice: number,
    currentPrice: number,
    profit: number,
    time,
    updateTime: optional(time),
    reason,
    ...stops,
    ...tags,
  })
  .transform(({ id, identifier = id, type, time, updateTime = time, stopLoss, takeProfit, ...rest }) => ({
    ticket: id,
    identifier,
    side: type,
    sl: stopLoss,
    tp: takeProfit,
    openTimeMs: time,
    updateTimeMs: updateTime,
    ...rest,
  }));

const ORDER_STATES = [
  ...["started", "placed", "partial", "request-add", "request-modify", "request-cancel"],
  ...["filled", "cancelled", "rejected", "expired"],
] as const;

const orderType = word("ORDER_TYPE_")
  .transform((name) =>
    name === "close-by" ? { type: name } : { side: name.split("-")[0], type: name.replace(/^\w+-?/, "") || "market" },
  )
  .pipe(z.object({ side: side.optional(), type: z.enum(["market", "limit", "stop", "stop-limit", "close-by"]) }));

export const order: z.ZodType<Order> = z
  .object({
    id: ticket,
    type: orderType,
    side: optional(side),
    state: oneOf("ORDER_STATE_", ORDER_STATES, { canceled: "cancelled" }),
    symbol: z.string(),
    volume: number,
    currentVolume: number,
    openPrice: optional(number),
    stopLimitPrice: optional(number),
    positionId: optional(ticket),
    closeByPositionId: optional(ticket),
    fillingMode: optional(oneOf("ORDER_FILLING_", FILLINGS)),
    expirationType: optional(oneOf("ORDER_TIME_", ["gtc", "day", "specified", "specified-day"])),
    expirationTime: optional(time),
    time,
    doneTime: optional(time),
    reason,
    ...stops,
    ...tags,
  })
  .transform((row) => ({
    ticket: row.id,
    symbol: row.symbol,
    // MT5's type for a close-by names no side.
    side: row.type.side ?? row.side ?? "buy",
    type: row.type.type,
    state: row.state as Order["state"],
    volume: row.volume,
    remaining: row.currentVolume,
    price: row.openPrice ?? 0,
    stopLimit: row.stopLimitPrice,
    sl: row.stopLoss,
    tp: row.takeProfit,
    filling: row.fillingMode ?? "return",
    timeInForce: row.expirationType ?? "gtc",
    expiryTimeMs: row.expirationTime,
    positionId: row.positionId ?? 0,
    positionById: row.closeByPositionId,
    reason: row.reason,
    setupTimeMs: row.time,
    doneTimeMs: row.doneTime,
    magic: row.magic,
    comment: row.comment,
    clientId: row.clientId,
  }));

const tradeDeal = z
  .object({
    id: ticket,
    orderId: optional(ticket),
    positionId: ticket,
    type: word("DEAL_TYPE_").pipe(side),
    entryType: oneOf("DEAL_ENTRY_", ["in", "out", "inout", "out-by"]),
    symbol: z.string(),
    volume: number,
    price: number,
    profit: number,
    time,
    reason,
    ...tags,
  })
  .transform(({ id, orderId = 0, type, entryType, time, ...rest }) => ({
    ticket: id,
    order: orderId,
    side: type,
    entry: entryType,
    timeMs: time,
    ...rest,
  }));

const NO_TRADE = { order: 0, positionId: 0, symbol: "", side: "buy", entry: "in", volume: 0, price: 0 } as const;

/** A deposit, fee or dividend stays in its list, with no volume: dropping it would shift the offset of every later page. */
const moneyDeal = z
  .object({ id: ticket, type: z.string().regex(/^DEAL_(?!TYPE_(BUY|SELL)$)/), profit: number, time })
  .transform(({ id, profit, time }): Deal => ({ ...NO_TRADE, ticket: id, profit, reason: "client", timeMs: time }));

export const deal: z.ZodType<Deal> = z.union([tradeDeal, moneyDeal]);

export const quote: z.ZodType<Quote> = z
  .object({ symbol: z.string(), bid: number, ask: number, time })
  .transform(({ time, ...rest }) => ({ ...rest, timeMs: time }));

export const symbolInfo: z.ZodType<SymbolInfo> = z
  .object({
    symbol: z.string(),
    digits: z.int(),
    contractSize: number,
    baseCurrency: z.string().default(""),
    profitCurrency: z.string().default(""),
    marginCurrency: z.string().default(""),
    minVolume: number,
    maxVolume: number,
    volumeStep: number.positive(),
    volumeLimit: number.default(0),
    stopsLevel: number.default(0),
    freezeLevel: number.default(0),
    executionMode: oneOf("SYMBOL_TRADE_EXECUTION_", ["market", "instant", "request", "exchange"]),
    // MetaApi's pages spell these in two ways. RETURN is no part of MT5's mask: the execution mode decides it.
    fillingModes: z.array(z.union([oneOf("SYMBOL_FILLING_", FILLINGS), oneOf("ORDER_FILLING_", FILLINGS)])),
    tradeMode: oneOf("SYMBOL_TRADE_MODE_", ["full", "long-only", "short-only", "close-only", "disabled"], {
      longonly: "long-only",
      shortonly: "short-only",
      closeonly: "close-only",
    }).default("full"),
  })
  .transform(({ symbol, minVolume, maxVolume, stopsLevel, freezeLevel, executionMode, fillingModes, ...rest }) => ({
    name: symbol,
    volumeMin: minVolume,
    volumeMax: maxVolume,
    stopsLevelPoints: stopsLevel,
    freezeLevelPoints: freezeLevel,
    execution: executionMode,
    fillings: fillingModes.filter((filling) => filling !== "return"),
    ...rest,
  }));

export const accountInfo: z.ZodType<AccountInfo> = z
  .object({
    login: z.union([z.string(), number]),
    marginMode: oneOf("ACCOUNT_MARGIN_MODE_", ["hedging", "netting"], {
      "retail-hedging": "hedging",
      "retail-netting": "netting",
      exchange: "netting",
    }),
    currency: z.string(),
    leverage: number,
    balance: number,
    equity: number,
    margin: number,
    freeMargin: number,
  })
  .transform(({ login, marginMode, ...rest }) => ({ id: `${login}`, mode: marginMode, ...rest }));

/** MetaApi's has no `healthy`. */
export const serverTime = z.object({ healthy: optional(z.boolean()), time });

export const health: z.ZodType<Health> = z
  .object({ healthy: z.boolean(), time })
  .transform(({ healthy, time }) => ({ healthy, serverTimeMs: time }));
