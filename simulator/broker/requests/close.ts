import { type CloseRequest, RETCODE, type TradeResult, toLots, toUnits } from "../../../engine/ports/index.ts";
import type { Books } from "../books.ts";
import type { Handling } from "../contract.ts";
import { type BookPosition, opposite, priceFor } from "../instrument.ts";
import { bookCloseBy } from "../positions.ts";
import { resultOf } from "../results.ts";
import * as rules from "./rules.ts";
import { type Body, type Decision, outcomeOf, refuse, submit } from "./submission.ts";

function checkUnclaimed(position: BookPosition, units: number): number | undefined {
  const claimed = position.closing.reduce((sum, order) => sum + order.remainingUnits, 0);
  return claimed + units > position.units ? RETCODE.CLOSE_ORDER_EXIST : undefined;
}

export function close(books: Books, body: CloseRequest, request: number, handling: Handling): Decision {
  const position = books.positions.get(body.position);
  if (!position) return resultOf(RETCODE.INVALID);
  const { instrument } = position;
  const side = opposite(position.record.side);
  const units = body.volume === undefined ? position.units : toUnits(body.volume);
  const filling = rules.chooseFilling(instrument, "market", body.filling, handling);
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
  return () => submit(books, instrument, terms, handling);
}

export function closeBy(books: Books, body: Body<"close-by">, request: number): Decision {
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
  return () => {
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
  };
}

/** One close for each position. Once any has gone through, the result must not read as a certain no. */
export function closeSymbol(books: Books, body: Body<"close-symbol">, request: number, handling: Handling): Decision {
  const instrument = books.instrument(body.symbol);
  if (!instrument) return resultOf(RETCODE.INVALID);
  const { magic, comment, clientId } = body;
  const decisions = Array.from(instrument.positions, ({ record }) =>
    close(books, { action: "close", position: record.ticket, magic, comment, clientId }, request, handling),
  );
  const accepted = decisions.filter((decision) => typeof decision === "function");
  if (accepted.length === 0) return decisions[0] ?? refuse(books, instrument, RETCODE.POSITION_CLOSED);
  return () => {
    const results = accepted.map((act) => act());
    const last = results.at(-1) as TradeResult;
    if (last.retcode === RETCODE.PLACED) return last;
    const volume = toLots(results.reduce((sum, result) => sum + toUnits(result.volume ?? 0), 0));
    return { ...last, ...resultOf(instrument.positions.size > 0 ? RETCODE.DONE_PARTIAL : RETCODE.DONE), volume };
  };
}
