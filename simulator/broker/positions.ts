/** How deals make, change and end positions. */

import { type Deal, type Position, type Side, toLots } from "../../engine/ports/index.ts";
import { roundMoney } from "./account.ts";
import type { Books } from "./books.ts";
import { type BookOrder, type BookPosition, opposite, signOf } from "./instrument.ts";
import { withdraw } from "./schedule.ts";
import { trail } from "./trailing.ts";

interface Fill {
  readonly units: number;
  readonly points: number;
}

type Stops = Pick<Position, "sl" | "tp"> & Pick<BookPosition, "trailing">;

/** Books one deal of an order. The caller then publishes the order, by changing or ending it. */
export function bookFill(books: Books, order: BookOrder, fill: Fill): void {
  const { instrument, record } = order;
  const netting = books.venue.account === "netting";
  const held = order.closes ?? (netting ? instrument.positions.values().next().value : order.position);
  const positionId = held?.record.identifier ?? record.ticket;
  order.remainingUnits -= fill.units;
  order.cost += fill.units * fill.points;
  order.record = { ...record, remaining: toLots(order.remainingUnits), positionId };
  if (!order.closes) instrument[record.side].workingUnits -= fill.units;

  if (!held?.units || held.record.side === record.side) {
    bookDeal(books, order, { side: record.side, entry: "in", positionId, profit: 0 }, fill);
    increase(books, held?.units ? held : create(books, order), order, fill);
    return;
  }
  const closed = { units: Math.min(fill.units, held.units), points: fill.points };
  const entry = fill.units > closed.units ? "inout" : "out";
  bookDeal(books, order, { side: record.side, entry, positionId, profit: profitOf(books, held, closed) }, fill);
  reduce(books, held, order, closed.units);
  if (entry === "inout") increase(books, create(books, order), order, { ...fill, units: fill.units - closed.units });
}

/** Each position closes at the other's opening price, and the first deal carries the pair's whole profit. */
export function bookCloseBy(books: Books, order: BookOrder, first: BookPosition, second: BookPosition): void {
  const units = order.remainingUnits;
  const close = (position: BookPosition, points: number, profit: number): void => {
    const { side, identifier } = position.record;
    bookDeal(
      books,
      order,
      { side: opposite(side), entry: "out-by", positionId: identifier, profit },
      { units, points },
    );
    reduce(books, position, order, units);
  };
  const profit = profitOf(books, first, { units, points: second.openPoints });
  order.remainingUnits = 0;
  order.cost = units * Math.round(second.openPoints);
  order.record = { ...order.record, remaining: 0 };
  close(first, Math.round(second.openPoints), profit);
  close(second, Math.round(first.openPoints), 0);
  order.position = first;
}

/** Sets both stops, removing any left out. The caller publishes the position. */
export function setStops(books: Books, position: BookPosition, { sl, tp, trailing }: Stops): void {
  const { triggers, feed } = position.instrument;
  const exit = opposite(position.record.side);
  withdraw(position.sl);
  withdraw(position.tp);
  withdraw(position.nextTrail);
  if (trailing || position.trailing) position.trailing = trailing;
  position.sl = sl ? triggers.add(exit, "stop", feed.toPoints(sl), { kind: "sl", position }) : undefined;
  position.tp = tp ? triggers.add(exit, "limit", feed.toPoints(tp), { kind: "tp", position }) : undefined;
  position.record = { ...position.record, sl, tp, updateTimeMs: books.timeMs() };
}

function profitOf(books: Books, position: BookPosition, { units, points }: Fill): number {
  const gain = signOf(position.record.side) * (points - position.openPoints);
  return roundMoney(books.account.worth(position.instrument, units * gain, books.now));
}

function bookDeal(
  books: Books,
  order: BookOrder,
  terms: { side: Side; entry: Deal["entry"]; positionId: number; profit: number },
  { units, points }: Fill,
): void {
  const { record, instrument } = order;
  order.lastDeal = {
    ticket: books.takeTicket(),
    order: record.ticket,
    positionId: terms.positionId,
    symbol: record.symbol,
    side: terms.side,
    entry: terms.entry,
    volume: toLots(units),
    price: instrument.feed.toPrice(points),
    profit: terms.profit,
    reason: record.reason,
    timeMs: books.timeMs(),
    magic: record.magic,
    comment: record.comment,
    clientId: record.clientId,
  };
  books.account.credit(terms.profit);
  books.publishDeal(order, order.lastDeal, roundMoney(books.account.worth(instrument, units * points, books.now)));
}

function create(books: Books, { record, instrument }: BookOrder): BookPosition {
  const position: BookPosition = {
    record: {
      // The order's ticket is taken if its earlier deals made a position that has since been closed.
      ticket: books.positions.has(record.ticket) ? books.takeTicket() : record.ticket,
      identifier: record.positionId,
      symbol: record.symbol,
      side: record.side,
      volume: 0,
      openPrice: 0,
      currentPrice: 0,
      sl: undefined,
      tp: undefined,
      profit: 0,
      reason: record.reason,
      openTimeMs: books.timeMs(),
      updateTimeMs: books.timeMs(),
      magic: record.magic,
      comment: record.comment,
      clientId: record.clientId,
    },
    instrument,
    units: 0,
    openPoints: 0,
    margin: 0,
    closing: [],
    sl: undefined,
    tp: undefined,
  };
  books.positions.set(position.record.ticket, position);
  instrument.positions.add(position);
  return position;
}

function increase(books: Books, position: BookPosition, order: BookOrder, { units, points }: Fill): void {
  const { instrument } = position;
  const totals = instrument[position.record.side];
  const margin = books.account.marginFor(instrument, units, points, books.now);
  position.openPoints += (points - position.openPoints) * (units / (position.units + units));
  position.units += units;
  position.margin += margin;
  totals.units += units;
  totals.cost += units * points;
  totals.margin += margin;
  // As in MT5, each order that adds to a netting position replaces its stops, and one with none removes them.
  if (order.position !== position) setStops(books, position, { ...order.record, trailing: order.trailing });
  order.position = position;
  const openPrice = instrument.feed.toPrice(position.openPoints);
  position.record = { ...position.record, volume: toLots(position.units), openPrice, updateTimeMs: books.timeMs() };
  books.publishPosition(position, order);
  if (position.trailing) trail(books, position);
}

function reduce(books: Books, position: BookPosition, order: BookOrder, units: number): void {
  const { instrument } = position;
  const totals = instrument[position.record.side];
  const margin = position.margin * (units / position.units);
  order.position = position;
  position.units -= units;
  position.margin -= margin;
  totals.units -= units;
  totals.cost = totals.units > 0 ? totals.cost - units * position.openPoints : 0;
  totals.margin = totals.units > 0 ? totals.margin - margin : 0;
  position.record = { ...position.record, volume: toLots(position.units), updateTimeMs: books.timeMs() };
  books.publishPosition(position, order);
  if (position.units > 0) return;
  instrument.positions.delete(position);
  withdraw(position.sl);
  withdraw(position.tp);
  for (const other of position.closing) if (other !== order) books.endOrder(other, "cancelled");
}
