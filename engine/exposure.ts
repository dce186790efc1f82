import type { EngineContext } from "./context.ts";
import { askedUnitsOf, isUnsettled, placesOrder, unitsFilledBy } from "./intents/transition.ts";
import { toLots, toUnits } from "./ports/index.ts";

/** A symbol's net lots, and how far orders that are unknown or working could move them. */
export interface Exposure {
  /** Booked from deals. */
  readonly net: number;
  /** Lots that may have been bought, or may yet be, beyond `net`. */
  readonly reservedBuy: number;
  readonly reservedSell: number;
  /** The largest plausible position, long or short. */
  readonly largest: number;
}

export function exposureOf({ register, fillStore, poller }: EngineContext, symbol: string): Exposure {
  const reserved = { buy: 0, sell: 0 };
  // The poller holds the fills whose deals have not come yet.
  const generations = new Set([...poller.followed, ...[...register.live].flatMap((intent) => intent.generations)]);
  for (const { generation, intent } of generations) {
    if (intent.record.symbol !== symbol || !placesOrder(generation)) continue;
    const dealtUnits = generation.orders.reduce((sum, { ticket }) => sum + fillStore.dealtUnits(ticket), 0);
    const buys = (intent.record.side === "buy") === (generation.request.action === "open");
    reserved[buys ? "buy" : "sell"] += Math.max(
      0,
      (isUnsettled(generation) ? askedUnitsOf(generation) : unitsFilledBy(generation)) - dealtUnits,
    );
  }
  const net = fillStore.positions()[symbol] ?? 0;
  const largestUnits = Math.max(Math.abs(toUnits(net) + reserved.buy), Math.abs(toUnits(net) - reserved.sell));
  return { net, reservedBuy: toLots(reserved.buy), reservedSell: toLots(reserved.sell), largest: toLots(largestUnits) };
}
