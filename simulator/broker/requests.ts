/** Each kind of trade request: the rules it must pass, in order, and what it then does. */
import {
  type CloseRequest,
  type OpenRequest,
  RETCODE,
  type TradeRequest,
  type TradeResult,
  toLots,
  toUnits,
} from "../../engine/ports/index.ts";
import type { Books } from "./books.ts";
import type { Handling } from "./contract.ts";
import { type BookPosition, opposite, priceFor } from "./instrument.ts";
import { arm } from "./matching.ts";
import { bookCloseBy, setStops } from "./positions.ts";
import { resultOf } from "./results.ts";
import * as rules from "./rules.ts";
import { outcomeOf, refuse, submit } from "./submission.ts";

type Body<Action> = Extract<TradeRequest, { action: Action }>;

export function execute(books: Books, body: TradeRequest, request: number, handling: Handling): TradeResult {
  switch (body.action) {
    case "open":
      return open(books, body, request, handling);
    case "close":
      return close(books, body, request, handling);
    case "close-by":
      return closeBy(books, body, request);
    case "close-symbol":
      return closeSymbol(books, body, request, handling);
    case "modify-position":
      return modifyPosition(books, body);
    case "modify-order":
      return modifyOrder(books, body);
    case "cancel":
      return cancel(books, body);
    default:
      return resultOf(RETCODE.INVALID);
  }
}

function open(books: Books, body: OpenRequest, request: number, handling: Handling): TradeResult {
  const { side, type } = body;
  const instrument = books.instrument(body.symbol);
  const known = (side === "buy" || side === "sell") && ["market", "limit", "stop", "stop-limit"].includes(type);
  if (!instrument || !known) return resultOf(RETCODE.INVALID);
  const units = toUnits(body.volume);
  const filling = rules.chooseFilling(instrument, type, body.filling);
  const barred = rules.checkTrading(books, instrument) ?? rules.checkVolume(instrument, body.volume);
  if (barred || !filling) return refuse(books, instrument, barred ?? RETCODE.INVALID_FILL);

  const atMarket = type === "market";
  const timeInForce = atMarket ? "gtc" : (body.timeInForce ?? (body.expiryTimeMs ? "specified" : "gtc"));
  const expiryTimeMs = timeInForce === "gtc" || timeInForce === "day" ? undefined : body.expiryTimeMs;
  const refusal =
    rules.checkExposure(books, instrument, side, units) ??
    (atMarket
      ? (rules.checkQuote(books, instrument, side, body) ??
        rules.checkPositionStops(books, instrument, side, body) ??
        (books.account.affords(instrument, side, units, books.now) ? undefined : RETCODE.NO_MONEY) ??
        rules.checkDepth(instrument, filling, units))
      : (rules.checkPending(books, instrument, body) ?? rules.checkExpiry(books, { timeInForce, expiryTimeMs })));
  if (refusal) return refuse(books, instrument, refusal);

  const { feed } = instrument;
  const price = feed.toPrice(atMarket ? priceFor(side, feed.touchAt(books.now)) : feed.toPoints(body.price as number));
  const stopLimit = type === "stop-limit" ? instrument.level(body.stopLimit) : undefined;
  const sl = instrument.level(body.sl);
  const tp = instrument.level(body.tp);
  return submit(
    books,
    instrument,
    {
      side,
      type,
      price,
      stopLimit,
      sl,
      tp,
      filling,
      timeInForce,
      expiryTimeMs,
      reason: "expert",
      units,
      tags: body,
      request,
    },
    handling,
  );
}

function checkUnclaimed(position: BookPosition, units: number): number | undefined {
  const claimed = position.closing.reduce((sum, order) => sum + order.remainingUnits, 0);
  return claimed + units > position.units ? RETCODE.CLOSE_ORDER_EXIST : undefined;
}

function close(books: Books, body: CloseRequest, request: number, handling: Handling): TradeResult {
  const position = books.positions.get(body.position);
  if (!position) return resultOf(RETCODE.INVALID);
  const { instrument } = position;
  const side = opposite(position.record.side);
  const units = body.volume === undefined ? position.units : toUnits(body.volume);
  const filling = rules.chooseFilling(instrument, "market", body.filling);
  const barred =
    rules.checkPosition(books, position) ??
    // A partial fill can leave a position below the minimum lot, and it must still be possible to close it.
    (units === position.units ? undefined : rules.checkVolume(instrument, toLots(units))) ??
    (units > position.units ? RETCODE.INVALID_CLOSE_VOLUME : checkUnclaimed(position, units));
  if (barred || !filling) return refuse(books, instrument, barred ?? RETCODE.INVALID_FILL);
  const refusal = rules.checkQuote(books, instrument, side, body) ?? rules.checkDepth(instrument, filling, units);
  if (refusal) return refuse(books, instrument, refusal);
  const price = instrument.feed.toPrice(priceFor(side, instrument.feed.touchAt(books.now)));
  const terms = {
    side,
    type: "market",
    price,
    filling,
    reason: "expert",
    units,
    tags: body,
    request,
    closes: position,
  } as const;
  return submit(books, instrument, terms, handling);
}

function closeBy(books: Books, body: Body<"close-by">, request: number): TradeResult {
  const first = books.positions.get(body.position);
  const second = books.positions.get(body.by);
  if (!first || !second || books.venue.account === "netting") return resultOf(RETCODE.INVALID);
  const { instrument } = first;
  if (second.instrument !== instrument || first.record.side === second.record.side) return resultOf(RETCODE.INVALID);
  const units = Math.min(first.units, second.units);
  const refusal =
    rules.checkPosition(books, first) ??
    rules.checkPosition(books, second) ??
    checkUnclaimed(first, units) ??
    checkUnclaimed(second, units);
  if (refusal) return refuse(books, instrument, refusal);
  const order = books.addOrder(instrument, {
    side: second.record.side,
    type: "close-by",
    price: instrument.feed.toPrice(Math.round(second.openPoints)),
    filling: "fok",
    reason: "expert",
    positionById: second.record.identifier,
    units,
    tags: body,
    request,
    closes: first,
  });
  bookCloseBy(books, order, first, second);
  books.endOrder(order, "filled");
  return outcomeOf(books, order);
}

/** One close for each position. Once any has gone through, the result must not read as a certain no. */
function closeSymbol(books: Books, body: Body<"close-symbol">, request: number, handling: Handling): TradeResult {
  const instrument = books.instrument(body.symbol);
  if (!instrument) return resultOf(RETCODE.INVALID);
  const { magic, comment, clientId } = body;
  const results = [...instrument.positions].map(({ record }) =>
    close(books, { action: "close", position: record.ticket, magic, comment, clientId }, request, handling),
  );
  const last = results.findLast((result) => result.order !== undefined);
  if (!last) return results[0] ?? refuse(books, instrument, RETCODE.POSITION_CLOSED);
  if (last.retcode === RETCODE.PLACED) return last;
  const volume = toLots(results.reduce((sum, result) => sum + toUnits(result.volume ?? 0), 0));
  return { ...last, ...resultOf(instrument.positions.size > 0 ? RETCODE.DONE_PARTIAL : RETCODE.DONE), volume };
}

function modifyPosition(books: Books, body: Body<"modify-position">): TradeResult {
  const position = books.positions.get(body.position);
  if (!position) return resultOf(RETCODE.INVALID);
  const { instrument, record } = position;
  const sl = instrument.level(body.sl);
  const tp = instrument.level(body.tp);
  // A stop that stays where it is need not clear the stops level again.
  const moved = { sl: sl && sl === record.sl ? undefined : body.sl, tp: tp && tp === record.tp ? undefined : body.tp };
  const refusal =
    rules.checkPosition(books, position) ?? rules.checkPositionStops(books, instrument, record.side, moved);
  if (refusal) return refuse(books, instrument, refusal);
  if (sl === record.sl && tp === record.tp) return resultOf(RETCODE.NO_CHANGES, { position: record.ticket });
  setStops(books, position, { sl, tp });
  books.publishPosition(position);
  return resultOf(RETCODE.DONE, { position: record.ticket });
}

function modifyOrder(books: Books, body: Body<"modify-order">): TradeResult {
  const order = books.orders.get(body.order);
  if (!order || order.record.type === "market") return resultOf(RETCODE.INVALID);
  const { instrument, record } = order;
  const expiryTimeMs = body.expiryTimeMs || record.expiryTimeMs;
  const timeInForce = body.expiryTimeMs && record.timeInForce !== "specified-day" ? "specified" : record.timeInForce;
  const refusal =
    rules.checkOrder(books, order) ??
    rules.checkPending(books, instrument, { ...record, price: body.price, sl: body.sl, tp: body.tp }) ??
    rules.checkExpiry(books, { timeInForce, expiryTimeMs });
  if (refusal) return refuse(books, instrument, refusal);
  const [price, sl, tp] = [body.price, body.sl, body.tp].map((level) => instrument.level(level));
  if (price === record.price && sl === record.sl && tp === record.tp && expiryTimeMs === record.expiryTimeMs) {
    return resultOf(RETCODE.NO_CHANGES, { order: record.ticket });
  }
  books.changeOrder(order, { price, sl, tp, timeInForce, expiryTimeMs });
  arm(books, order);
  return resultOf(RETCODE.DONE, { order: record.ticket });
}

function cancel(books: Books, body: Body<"cancel">): TradeResult {
  const order = books.orders.get(body.order);
  if (!order) return resultOf(RETCODE.INVALID);
  const refusal = rules.checkOrder(books, order);
  if (refusal) return refuse(books, order.instrument, refusal);
  books.endOrder(order, "cancelled");
  return resultOf(RETCODE.DONE, { order: order.record.ticket });
}
