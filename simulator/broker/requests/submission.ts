import { RETCODE, type TradeRequest, type TradeResult, toLots, toUnits } from "../../../engine/ports/index.ts";
import type { Books, OrderTerms } from "../books.ts";
import type { Handling } from "../contract.ts";
import type { BookOrder, Instrument } from "../instrument.ts";
import { activate } from "../matching.ts";
import { resultOf, retcodeMessage } from "../results.ts";
import { fireTriggers } from "../watch.ts";

export type Body<Action> = Extract<TradeRequest, { action: Action }>;

/** A refusal, or what is to be done. Deciding changes nothing, so a request can be checked without being made. */
export type Decision = TradeResult | (() => TradeResult);

/** A refusal, with the quote that a requote needs. */
export function refuse(books: Books, { feed }: Instrument, retcode: number): TradeResult {
  const { bid, ask } = feed.touchAt(books.now);
  return resultOf(retcode, { bid: feed.toPrice(bid), ask: feed.toPrice(ask) });
}

/** Makes the order of a request that has passed the rules, and says what came of it by the time of the reply. */
export function submit(books: Books, instrument: Instrument, terms: OrderTerms, handling: Handling): TradeResult {
  const order = books.addOrder(instrument, terms);
  order.handling = handling;
  if (terms.trailing) order.trailing = terms.trailing;
  const { defer } = handling;
  if (defer) {
    order.waiting = books.agenda.add(books.now + Math.ceil(defer.delayMs), () => {
      const refusal = defer.rejectWith ?? (instrument.feed.hours.isOpen(books.now) ? undefined : RETCODE.MARKET_CLOSED);
      if (refusal === undefined) activate(books, order);
      else books.endOrder(order, order.lastDeal ? "cancelled" : "rejected", refusal);
    });
    return resultOf(RETCODE.PLACED, { order: order.record.ticket });
  }
  activate(books, order);
  // On an exchange a limit order may cross the market, and then it fills before the reply.
  if (terms.type === "limit") fireTriggers(books, instrument);
  return outcomeOf(books, order);
}

export function outcomeOf(books: Books, order: BookOrder): TradeResult {
  const { record, lastDeal, remainingUnits, instrument } = order;
  if (!lastDeal && !order.active) return { ...refuse(books, instrument, RETCODE.REJECT), order: record.ticket };
  const { feed } = instrument;
  const { bid, ask } = feed.touchAt(books.now);
  const filledUnits = toUnits(record.volume) - remainingUnits;
  const retcode = lastDeal && remainingUnits > 0 ? RETCODE.DONE_PARTIAL : RETCODE.DONE;
  return {
    retcode,
    message: retcodeMessage(retcode),
    order: record.ticket,
    deal: lastDeal?.ticket,
    position: order.position?.record.ticket,
    volume: toLots(filledUnits),
    price: lastDeal ? feed.toPrice(Math.round(order.cost / filledUnits)) : record.price,
    bid: feed.toPrice(bid),
    ask: feed.toPrice(ask),
  };
}
