/** What the broker does unasked, and the earliest moment at which it may next have to. */

import type { Band } from "../market/price-source.ts";
import type { Books } from "./books.ts";
import type { Instrument } from "./instrument.ts";
import { forceClose, trigger } from "./matching.ts";
import { trail } from "./trailing.ts";

/** Does all that is due now. */
export function settle(books: Books): void {
  for (let task = books.agenda.take(books.now); task; task = books.agenda.take(books.now)) task();
  for (const instrument of books.instruments.values()) fireTriggers(books, instrument);
  if (books.account.cushion(books.now) < 0) stopOut(books);
}

export function fireTriggers(books: Books, { feed, triggers }: Instrument): void {
  if (!feed.hours.isOpen(books.now)) return;
  const touch = feed.touchAt(books.now);
  for (let due = triggers.take(touch); due; due = triggers.take(touch)) {
    if (due.kind === "order") trigger(books, due.order);
    else if (due.kind === "trail") trail(books, due.position);
    else forceClose(books, due.position, due.position.units, due.kind);
  }
}

/** Closes whole positions, the greatest loss first, until the margin level is restored. */
function stopOut(books: Books): void {
  const { account, now } = books;
  const worstFirst = [...books.instruments.values()]
    .filter(({ feed }) => feed.hours.isOpen(now))
    .flatMap(({ positions }) => [...positions])
    .map((position) => ({ position, profit: account.revalue(position.record, now).profit }))
    .sort((a, b) => a.profit - b.profit);
  for (const { position } of worstFirst) {
    if (account.cushion(now) >= 0) return;
    forceClose(books, position, position.units, "stop-out");
  }
}

/**
 * For the stop-out, each symbol that is held may use up an equal share of the cushion: half of it by its own price,
 * and the rest by the rates that convert its profit. While all stay inside their bands, there can be none.
 */
export function nextWakeAt(books: Books): number {
  const { account, market, now, instruments } = books;
  const share = Math.max(0, account.cushion(now)) / instruments.size;
  let wakeAt = books.agenda.nextLevel();
  for (const instrument of instruments.values()) {
    const { feed, buy, sell, spec } = instrument;
    const band = instrument.triggers.band();
    if (buy.units + sell.units > 0) {
      const { bid, ask } = feed.touchAt(now);
      const points = Math.max(1, Math.floor(share / 2 / account.worth(instrument, buy.units + sell.units, now)));
      if (buy.units > 0) band.bidLow = Math.max(band.bidLow, bid - points);
      if (sell.units > 0) band.askHigh = Math.min(band.askHigh, ask + points);
      for (const { feed: rate } of market.route(spec.profitCurrency, books.venue.currency)) {
        // Two rates that each move by this much change the worst floating result by under half the share.
        const drift = share / 8 / (Math.abs(account.floating(instrument, now)) + share) || 0;
        wakeAt = Math.min(wakeAt, rate.nextExit(now, bandAround(rate.touchAt(now).bid, drift)));
      }
    }
    if (isBounded(band)) wakeAt = Math.min(wakeAt, feed.nextExit(now, band));
  }
  return wakeAt;
}

function isBounded({ bidLow, bidHigh, askLow, askHigh }: Band): boolean {
  return Number.isFinite(bidLow) || Number.isFinite(bidHigh) || Number.isFinite(askLow) || Number.isFinite(askHigh);
}

function bandAround(bid: number, drift: number): Band {
  const points = Math.max(1, Math.floor(bid * drift));
  return { bidLow: bid - points, bidHigh: bid + points, askLow: -Infinity, askHigh: Infinity };
}
