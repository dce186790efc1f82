import { type OpenRequest, RETCODE, toUnits } from "../../../engine/ports/index.ts";
import type { Books } from "../books.ts";
import type { Handling } from "../contract.ts";
import { priceFor } from "../instrument.ts";
import { resultOf } from "../results.ts";
import { trailingOf } from "../trailing.ts";
import * as rules from "./rules.ts";
import { type Decision, refuse, submit } from "./submission.ts";

export function open(books: Books, body: OpenRequest, request: number, handling: Handling): Decision {
  const { side, type } = body;
  const instrument = books.instrument(body.symbol);
  const known = (side === "buy" || side === "sell") && ["market", "limit", "stop", "stop-limit"].includes(type);
  if (!instrument || !known) return resultOf(RETCODE.INVALID);
  const units = toUnits(body.volume);
  const filling = rules.chooseFilling(instrument, type, body.filling, handling);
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
  return () =>
    submit(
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
        trailing: trailingOf(body),
        request,
      },
      handling,
    );
}
