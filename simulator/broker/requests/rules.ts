/** The symbol's trading rules. Each gives the return code of a refusal, or undefined if it has no objection. */
import {
  type CloseRequest,
  type Filling,
  type OpenRequest,
  type OrderType,
  RETCODE,
  type Side,
  toLots,
  toUnits,
} from "../../../engine/ports/index.ts";
import { nextMidnightMs } from "../../market/calendar.ts";
import type { Books } from "../books.ts";
import type { Handling } from "../contract.ts";
import { type BookOrder, type BookPosition, type Instrument, opposite, priceFor, signOf } from "../instrument.ts";
import { depthOf } from "../matching.ts";

type Refusal = number | undefined;
type Stops = Pick<OpenRequest, "sl" | "tp">;

function isPrice(price: number | undefined): price is number {
  return price !== undefined && Number.isFinite(price) && price > 0;
}

function usesPrice({ execution }: Instrument): boolean {
  return execution === "instant" || execution === "request";
}

/** A level must lie on the right side of its reference even where the symbol sets no distance. */
function leastDistance({ spec }: Instrument): number {
  return Math.max(1, spec.stopsLevelPoints);
}

export function checkTrading(books: Books, { spec, feed }: Instrument): Refusal {
  if (spec.tradeMode === "disabled") return RETCODE.TRADE_DISABLED;
  return feed.hours.isOpen(books.now) ? undefined : RETCODE.MARKET_CLOSED;
}

export function checkVolume({ spec, stepUnits }: Instrument, lots: number): Refusal {
  const units = toUnits(lots);
  const valid =
    units > 0 && units >= toUnits(spec.volumeMin) && units <= toUnits(spec.volumeMax) && units % stepUnits === 0;
  return valid ? undefined : RETCODE.INVALID_VOLUME;
}

/** The trade mode and the limit for a direction. On a netting account, an order that only reduces passes the mode. */
export function checkExposure(books: Books, instrument: Instrument, side: Side, units: number): Refusal {
  const { tradeMode, volumeLimit } = instrument.spec;
  const added = books.venue.account === "netting" ? units - instrument[opposite(side)].units : units;
  if (added > 0) {
    if (tradeMode === "close-only") return RETCODE.CLOSE_ONLY;
    if (tradeMode === "long-only" && side === "sell") return RETCODE.LONG_ONLY;
    if (tradeMode === "short-only" && side === "buy") return RETCODE.SHORT_ONLY;
  }
  const total = instrument[side].units + instrument[side].workingUnits + added;
  return volumeLimit > 0 && toLots(total) > volumeLimit ? RETCODE.LIMIT_VOLUME : undefined;
}

function allows(instrument: Instrument, type: OrderType, filling: Filling): boolean {
  if (filling === "return") return type !== "market" || instrument.execution !== "market";
  const listed = instrument.spec.fillings.includes(filling);
  if (filling === "boc") return listed && (type === "limit" || type === "stop-limit");
  return listed || (usesPrice(instrument) && (filling === "fok" || filling === "ioc"));
}

/**
 * The filling asked for or, with none, the one the venue picks: FOK, unless the order is to be split. Undefined if the
 * symbol does not allow it.
 */
export function chooseFilling(
  instrument: Instrument,
  type: OrderType,
  asked: Filling | undefined,
  { fraction }: Handling,
): Filling | undefined {
  const atMarket: Filling[] = fraction === undefined ? ["fok", "ioc", "return"] : ["ioc", "return", "fok"];
  const choices: Filling[] = asked ? [asked] : type === "market" ? atMarket : ["return"];
  return choices.find((filling) => allows(instrument, type, filling));
}

/** Instant and request execution hold a market order to its price, give or take its deviation, in both directions. */
export function checkQuote(
  books: Books,
  instrument: Instrument,
  side: Side,
  body: OpenRequest | CloseRequest,
): Refusal {
  if (!usesPrice(instrument) || body.price === undefined) return undefined;
  if (!isPrice(body.price)) return RETCODE.INVALID_PRICE;
  const { feed, execution } = instrument;
  const moved = Math.abs(priceFor(side, feed.touchAt(books.now)) - feed.toPoints(body.price));
  if (moved <= (body.deviationPoints ?? 0)) return undefined;
  return execution === "instant" ? RETCODE.REQUOTE : RETCODE.PRICE_CHANGED;
}

export function checkDepth(instrument: Instrument, filling: Filling, units: number): Refusal {
  const offered = depthOf(instrument).reduce((sum, level) => sum + level, 0);
  if (offered === 0) return RETCODE.PRICE_OFF;
  return filling === "fok" && offered < units ? RETCODE.REJECT : undefined;
}

function checkStops(instrument: Instrument, side: Side, fromPoints: number, { sl, tp }: Stops): Refusal {
  const clears = (price: number | undefined, direction: number): boolean =>
    price === undefined ||
    price === 0 ||
    (isPrice(price) && direction * (instrument.feed.toPoints(price) - fromPoints) >= leastDistance(instrument));
  return clears(sl, -signOf(side)) && clears(tp, signOf(side)) ? undefined : RETCODE.INVALID_STOPS;
}

/** A position's stops are measured from the price at which it would close. */
export function checkPositionStops(books: Books, instrument: Instrument, side: Side, stops: Stops): Refusal {
  return checkStops(instrument, side, priceFor(opposite(side), instrument.feed.touchAt(books.now)), stops);
}

/** A pending order's level is measured from the price at which it would open, and its stops from that level. */
export function checkPending(
  books: Books,
  instrument: Instrument,
  order: Pick<OpenRequest, "side" | "price" | "stopLimit" | "sl" | "tp" | "filling"> & { readonly type: string },
): Refusal {
  const { side, type, price, stopLimit } = order;
  const { feed, execution } = instrument;
  const entry = type === "stop-limit" ? stopLimit : price;
  if (!isPrice(price) || !isPrice(entry)) return RETCODE.INVALID_PRICE;
  const beyond = signOf(side) * (feed.toPoints(price) - priceFor(side, feed.touchAt(books.now)));
  const mayCross = type === "limit" && execution === "exchange" && order.filling !== "boc";
  if (!mayCross && (type === "limit" ? -beyond : beyond) < leastDistance(instrument)) return RETCODE.INVALID_PRICE;
  if (signOf(side) * (feed.toPoints(entry) - feed.toPoints(price)) > 0) return RETCODE.INVALID_PRICE;
  return checkStops(instrument, side, feed.toPoints(entry), order);
}

export function checkExpiry(books: Books, order: Pick<OpenRequest, "timeInForce" | "expiryTimeMs">): Refusal {
  const { timeInForce, expiryTimeMs = Number.NaN } = order;
  if (timeInForce !== "specified" && timeInForce !== "specified-day") return undefined;
  const endMs = timeInForce === "specified" ? expiryTimeMs : nextMidnightMs(expiryTimeMs);
  return Number.isFinite(endMs) && endMs > books.timeMs() ? undefined : RETCODE.INVALID_EXPIRATION;
}

function checkFreeze(books: Books, { spec, feed }: Instrument, side: Side, level: number | undefined): Refusal {
  if (spec.freezeLevelPoints === 0 || level === undefined) return undefined;
  const distance = Math.abs(feed.toPoints(level) - priceFor(side, feed.touchAt(books.now)));
  return distance <= spec.freezeLevelPoints ? RETCODE.FROZEN : undefined;
}

/** Whether a position may be closed or modified now. */
export function checkPosition(books: Books, { instrument, record, units }: BookPosition): Refusal {
  if (units === 0) return RETCODE.POSITION_CLOSED;
  const exit = opposite(record.side);
  return (
    checkTrading(books, instrument) ??
    checkFreeze(books, instrument, exit, record.sl) ??
    checkFreeze(books, instrument, exit, record.tp)
  );
}

/** Whether an order may be cancelled or modified now. MT5 knows no order that has ended, so naming one is invalid. */
export function checkOrder(books: Books, { instrument, record, active }: BookOrder): Refusal {
  if (!active) return RETCODE.INVALID;
  if (record.state === "started" && record.type === "market") return RETCODE.FROZEN;
  const level = record.type === "market" ? undefined : record.price;
  return checkTrading(books, instrument) ?? checkFreeze(books, instrument, record.side, level);
}
