/** A stop-loss that follows the price. MT5's server has none: a gateway moves the stop, here with no delay. */
import type { TradeRequest } from "../../engine/ports/index.ts";
import type { Books } from "./books.ts";
import { type BookPosition, opposite, priceFor, signOf, type TrailingStop } from "./instrument.ts";
import { withdraw } from "./schedule.ts";

export type { TrailingStop };

export function trailingOf(body: TradeRequest): TrailingStop | undefined {
  return (body as { readonly trailing?: TrailingStop }).trailing;
}

/** Moves the stop as far as the price allows, never back, and waits for the price that will move it again. */
export function trail(books: Books, position: BookPosition): void {
  const { trailing, instrument, record } = position;
  withdraw(position.nextTrail);
  if (!trailing || position.units === 0) return;
  const { feed, triggers, spec } = instrument;
  const exit = opposite(record.side);
  // Signed, so that more is better for a long and a short alike.
  const sign = signOf(record.side);
  const signed = (price: number): number => sign * feed.toPoints(price);
  const now = sign * priceFor(exit, feed.touchAt(books.now));
  const gap = Math.max(1, spec.stopsLevelPoints);
  const behind = trailing.distance === undefined ? Infinity : Math.max(gap, feed.toPoints(trailing.distance));
  const steps = trailing.steps.map(({ at, sl }) => ({ at: Math.max(signed(at), signed(sl) + gap), sl: signed(sl) }));
  const old = record.sl ? signed(record.sl) : -Infinity;
  const stop = Math.max(old, now - behind, ...steps.filter(({ at }) => at <= now).map(({ sl }) => sl));
  if (stop > old) {
    withdraw(position.sl);
    position.sl = triggers.add(exit, "stop", sign * stop, { kind: "sl", position });
    position.record = { ...record, sl: feed.toPrice(sign * stop), updateTimeMs: books.timeMs() };
    books.publishPosition(position);
  }
  const next = Math.min(
    behind < Infinity ? stop + behind + 1 : Infinity,
    ...steps.filter(({ sl }) => sl > stop).map(({ at }) => at),
  );
  if (next < Infinity) position.nextTrail = triggers.add(exit, "limit", sign * next, { kind: "trail", position });
}
