/** How an accepted order meets the market: at once, after a wait, or when the price reaches it. */
import { RETCODE, type Reason, toUnits } from "../../engine/ports/index.ts";
import { nextMidnightMs } from "../market/calendar.ts";
import type { Books } from "./books.ts";
import { type BookOrder, type BookPosition, type Instrument, opposite, priceFor, signOf } from "./instrument.ts";
import { bookFill } from "./positions.ts";
import { withdraw } from "./schedule.ts";

const REFILL_MS = 1000;

/** The units on offer at each level from the best price outward, in whole steps. */
export function depthOf({ spec, stepUnits }: Instrument): number[] {
  return spec.liquidity?.map((lots) => Math.floor(toUnits(lots) / stepUnits) * stepUnits) ?? [Infinity];
}

/** Sets a `started` order to work. */
export function activate(books: Books, order: BookOrder): void {
  if (order.record.type === "market") {
    match(books, order);
    return;
  }
  books.relay(order, "request-add");
  books.changeOrder(order, { state: order.lastDeal ? "partial" : "placed" });
  arm(books, order);
}

/** Makes a pending order wait for its price and its expiry, in place of whatever it waited for. */
export function arm(books: Books, order: BookOrder): void {
  const { timeInForce, expiryTimeMs = 0, setupTimeMs } = order.record;
  awaitPrice(order);
  withdraw(order.expiry);
  if (timeInForce === "gtc") return;
  const endMs =
    timeInForce === "specified" ? expiryTimeMs : nextMidnightMs(timeInForce === "day" ? setupTimeMs : expiryTimeMs);
  order.expiry = books.agenda.add(books.now + Math.ceil(endMs - books.timeMs()), () =>
    books.endOrder(order, "expired"),
  );
}

/** The price has reached a pending order. */
export function trigger(books: Books, order: BookOrder): void {
  const { type, stopLimit } = order.record;
  if (type === "stop-limit") {
    books.changeOrder(order, { type: "limit", price: stopLimit, stopLimit: undefined });
    awaitPrice(order);
  } else match(books, order);
}

/** Fills part or all of an active order whatever the market offers, and leaves the rest as it was. */
export function fillAtOwnPrice(books: Books, order: BookOrder, wanted: number): number {
  const { instrument, record } = order;
  const { feed } = instrument;
  const units = Math.min(wanted, order.closes?.units ?? wanted);
  const points =
    record.type === "market"
      ? priceFor(record.side, feed.touchAt(books.now))
      : feed.toPoints(record.stopLimit ?? record.price);
  bookFill(books, order, { units, points });
  if (!endIfDone(books, order)) books.changeOrder(order, { state: "partial" });
  return units;
}

/** Closes with an order that is not the bot's, at the quote, whatever the depth. Its comment is the broker's. */
export function forceClose(
  books: Books,
  position: BookPosition,
  units: number,
  reason: Exclude<Reason, "expert">,
): void {
  const { instrument, record } = position;
  const { feed, spec } = instrument;
  const side = opposite(record.side);
  const price = feed.toPrice(priceFor(side, feed.touchAt(books.now)));
  const comment =
    reason === "stop-out"
      ? "[so]"
      : `[${reason} ${((reason === "sl" ? record.sl : record.tp) ?? price).toFixed(spec.digits)}]`;
  const tags = reason === "client" ? {} : { magic: record.magic, comment };
  const terms = { side, type: "market", price, filling: "ioc", reason, units, tags, closes: position } as const;
  fillAtOwnPrice(books, books.addOrder(instrument, terms), units);
}

function awaitPrice(order: BookOrder): void {
  const { side, type, price } = order.record;
  const { triggers, feed } = order.instrument;
  withdraw(order.waiting);
  order.waiting = triggers.add(side, type === "limit" ? "limit" : "stop", feed.toPoints(price), {
    kind: "order",
    order,
  });
}

function match(books: Books, order: BookOrder): void {
  const { fraction, onSplit, restAfterMs = REFILL_MS } = order.handling ?? {};
  order.handling = undefined;
  const wantedUnits = order.remainingUnits;
  const splitUnits = fraction === undefined ? undefined : splitOf(order, fraction);
  take(books, order, splitUnits ?? Infinity, restAfterMs);
  if (splitUnits !== undefined && order.remainingUnits < wantedUnits) onSplit?.(order.record);
}

function splitOf({ instrument, remainingUnits, record }: BookOrder, fraction: number): number | undefined {
  if (record.filling === "fok" || remainingUnits <= instrument.stepUnits) return undefined;
  return Math.min(instrument.share(remainingUnits, fraction), remainingUnits - instrument.stepUnits);
}

/** Takes what the market offers, one deal for each price level, and deals with the rest by the filling mode. */
function take(books: Books, order: BookOrder, offeredUnits: number, restAfterMs: number): void {
  const { instrument, closes } = order;
  const { side, type, filling, price } = order.record;
  const { feed } = instrument;
  if (!closes && !books.account.affords(instrument, side, order.remainingUnits, books.now)) {
    books.endOrder(order, order.lastDeal ? "cancelled" : "rejected", RETCODE.NO_MONEY);
    return;
  }
  const best = priceFor(side, feed.touchAt(books.now));
  const levels = type === "limit" ? signOf(side) * (feed.toPoints(price) - best) + 1 : Infinity;
  const depth = depthOf(instrument).slice(0, Math.max(0, levels));
  let wanted = Math.min(order.remainingUnits, offeredUnits, closes?.units ?? Infinity);
  if (filling === "fok" && depth.reduce((sum, units) => sum + units, 0) < wanted) wanted = 0;
  for (let level = 0; level < depth.length && wanted > 0; level++) {
    const units = Math.min(wanted, depth[level] as number);
    if (units === 0) continue;
    wanted -= units;
    bookFill(books, order, { units, points: Math.max(1, best + signOf(side) * level) });
    if (endIfDone(books, order)) return;
    books.changeOrder(order, { state: "partial" });
  }
  if (filling === "fok" || filling === "ioc") books.endOrder(order, "cancelled");
  else order.waiting = books.agenda.add(books.now + restAfterMs, () => resume(order));
}

/** The rest of a market or stop order takes any price: it waits as a stop that the next open quote is sure to reach. */
function resume(order: BookOrder): void {
  const { side, type } = order.record;
  const anyPrice = side === "buy" ? 0 : Number.MAX_SAFE_INTEGER;
  if (type === "limit") awaitPrice(order);
  else order.waiting = order.instrument.triggers.add(side, "stop", anyPrice, { kind: "order", order });
}

/** An order is done when it has filled, or when the position it was to close is gone. */
function endIfDone(books: Books, order: BookOrder): boolean {
  if (order.remainingUnits === 0) books.endOrder(order, "filled");
  else if (order.closes?.units === 0) books.endOrder(order, "cancelled");
  return !order.active;
}
