import { RETCODE } from "../../../engine/ports/index.ts";
import type { Books } from "../books.ts";
import { arm } from "../matching.ts";
import { setStops } from "../positions.ts";
import { resultOf } from "../results.ts";
import { trail, trailingOf } from "../trailing.ts";
import * as rules from "./rules.ts";
import { type Body, type Decision, refuse } from "./submission.ts";

export function modifyPosition(books: Books, body: Body<"modify-position">): Decision {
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
  const trailing = trailingOf(body);
  if (sl === record.sl && tp === record.tp && !trailing)
    return resultOf(RETCODE.NO_CHANGES, { position: record.ticket });
  return () => {
    setStops(books, position, { sl, tp, trailing });
    books.publishPosition(position);
    trail(books, position);
    return resultOf(RETCODE.DONE, { position: record.ticket });
  };
}

export function modifyOrder(books: Books, body: Body<"modify-order">): Decision {
  const order = books.orders.get(body.order);
  if (!order || order.record.type === "market") return resultOf(RETCODE.INVALID);
  const { instrument, record } = order;
  const expiryTimeMs = body.expiryTimeMs || record.expiryTimeMs;
  const timeInForce = body.expiryTimeMs && record.timeInForce !== "specified-day" ? "specified" : record.timeInForce;
  const stopLimit =
    record.type === "stop-limit" ? (instrument.level(body.stopLimit) ?? record.stopLimit) : record.stopLimit;
  const refusal =
    rules.checkOrder(books, order) ??
    (record.state === "started" ? RETCODE.FROZEN : undefined) ??
    rules.checkPending(books, instrument, { ...record, price: body.price, stopLimit, sl: body.sl, tp: body.tp }) ??
    rules.checkExpiry(books, { timeInForce, expiryTimeMs });
  if (refusal) return refuse(books, instrument, refusal);
  const [price, sl, tp] = [body.price, body.sl, body.tp].map((level) => instrument.level(level));
  const isSame = price === record.price && stopLimit === record.stopLimit && sl === record.sl && tp === record.tp;
  if (isSame && expiryTimeMs === record.expiryTimeMs && !trailingOf(body)) {
    return resultOf(RETCODE.NO_CHANGES, { order: record.ticket });
  }
  return () => {
    books.relay(order, "request-modify");
    books.changeOrder(order, { state: record.state, price, stopLimit, sl, tp, timeInForce, expiryTimeMs });
    order.trailing = trailingOf(body);
    arm(books, order);
    return resultOf(RETCODE.DONE, { order: record.ticket });
  };
}

export function cancel(books: Books, body: Body<"cancel">): Decision {
  const order = books.orders.get(body.order);
  if (!order) return resultOf(RETCODE.INVALID);
  const refusal = rules.checkOrder(books, order);
  if (refusal) return refuse(books, order.instrument, refusal);
  return () => {
    books.relay(order, "request-cancel");
    books.endOrder(order, "cancelled");
    return resultOf(RETCODE.DONE, { order: order.record.ticket });
  };
}
