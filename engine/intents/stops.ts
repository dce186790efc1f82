import type { Side } from "../ports/index.ts";
import type { LiveLeg } from "./intent.ts";
import { isAccepted } from "./transition.ts";

/**
 * The last stop-loss that the engine set on each position. On a netting account many intents share one position,
 * and a modify of its take-profit must not wipe a stop that the position list is too late to show.
 */
export class KnownStops {
  private readonly stops = new Map<number, number>();

  learnFrom({ leg, intent }: LiveLeg): void {
    const { request } = leg;
    const { side } = intent.record;
    if (request.action === "modify-position" && request.sl !== undefined && isAccepted(leg)) {
      this.stops.set(keyOf(request.position, side), request.sl);
    } else if (request.action === "open" && request.sl) {
      for (const { positionId } of leg.orders) if (positionId) this.stops.set(keyOf(positionId, side), request.sl);
    }
  }

  /** By a position's ticket or identifier. */
  get(position: number, side: Side): number | undefined {
    return this.stops.get(keyOf(position, side));
  }

  forget({ leg, intent }: LiveLeg): void {
    for (const { positionId = 0 } of leg.orders) this.stops.delete(keyOf(positionId, intent.record.side));
  }
}

/** A reversal keeps a position's identifier, and a long's stop is no use to a short. */
function keyOf(position: number, side: Side): number {
  return side === "buy" ? position : -position;
}
