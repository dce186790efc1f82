import type { Books } from "./books.ts";
import { type BookOrder, priceFor, signOf } from "./instrument.ts";
import { fillAtOwnPrice } from "./matching.ts";
import { fireTriggers } from "./watch.ts";

/**
 * The price darts to an active order and back within the millisecond, so that the order cannot fill while a nearer one
 * waits. It is held a point short of the order's trigger, which would take all of it. Returns the units filled.
 */
export function fillInSpike(books: Books, order: BookOrder, fraction: number): number {
  const { instrument, record } = order;
  const { feed } = instrument;
  const direction = record.type === "limit" ? -signOf(record.side) : signOf(record.side);
  const away = direction * (feed.toPoints(record.price) - priceFor(record.side, feed.touchAt(books.now)));
  const points = record.type === "market" ? 0 : direction * Math.max(0, away - 1);
  feed.gap(books.now, points);
  fireTriggers(books, instrument);
  const units = record.filling === "fok" ? order.remainingUnits : instrument.share(order.remainingUnits, fraction);
  const filled = order.active ? fillAtOwnPrice(books, order, units) : 0;
  feed.gap(books.now, -points);
  return filled;
}
