import type { LiveGeneration } from "../intents/intent.ts";
import type { IntentRecord } from "../intents/record.ts";
import { askedUnitsOf, isAccepted, statusOf, unitsFilledBy } from "../intents/transition.ts";
import type { Side } from "../ports/index.ts";

interface KnownStop {
  readonly sl: number;
  readonly sentAtMs: number;
  readonly turn: number;
}

/**
 * The last stop-loss that the engine set on each position. On a netting account many intents share one position,
 * and a modify of its take-profit must not wipe a stop that the position list is too late to show.
 */
export class KnownStops {
  private readonly stops = new Map<number, KnownStop>();
  /** The last modify of each position that carried a stop and got no clear answer. */
  private readonly doubted = new Map<number, LiveGeneration>();
  /** By side and symbol, when an order with no stop was last heard to have filled, or that it may have. */
  private readonly bareFills = new Map<string, number>();
  private readonly heardUnits = new WeakMap<LiveGeneration, number>();
  /** Puts what is heard in order. */
  private turn = 0;
  /** Late news of a generation that has been counted must not bring its stop back. */
  private readonly counted = new WeakSet<LiveGeneration>();

  learnFrom(live: LiveGeneration): void {
    const { request, orders } = live.generation;
    const { side } = live.intent.record;
    if (request.action === "modify-position" || request.action === "modify-order") {
      // An order hands its stops, and its ticket, to the position that it opens.
      const ticket = request.action === "modify-order" ? request.order : request.position;
      if (request.sl !== undefined && isAccepted(live.generation))
        this.set(live, ticket, request.sl, live.lastSentAtMs);
      else if (request.sl && statusOf(live.generation) === "doubt") this.doubted.set(keyOf(ticket, side), live);
    } else if (request.action === "open") {
      if (!orders.some(({ ticket }) => this.get(ticket, side)) && !request.sl) this.noteBareFill(live);
      for (const { ticket, positionId } of orders) {
        const sl = this.get(ticket, side) ?? request.sl;
        // Whatever is known of a position is newer than the order that opened it.
        if (!sl || !positionId || (positionId === ticket && this.get(ticket, side) !== undefined)) continue;
        const before = this.stops.get(keyOf(positionId, side))?.sentAtMs ?? -Infinity;
        // A pending order sets its stop when it fills, however long ago it was sent.
        this.set(live, positionId, sl, Math.max(live.lastSentAtMs, request.type === "market" ? -Infinity : before));
      }
    }
  }

  /** By a position's ticket or identifier. */
  get(position: number, side: Side): number | undefined {
    return this.stops.get(keyOf(position, side))?.sl;
  }

  /** The stop that a modify must keep: the last one set, or a later one that may have been. */
  toKeep(position: number, side: Side): Omit<KnownStop, "turn"> | undefined {
    const key = keyOf(position, side);
    const known = this.stops.get(key);
    const live = this.doubted.get(key);
    if (!live || statusOf(live.generation) !== "doubt" || live.lastSentAtMs <= (known?.sentAtMs ?? -Infinity))
      return known;
    const { request } = live.generation;
    return request.action === "modify-position" && request.sl ? { sl: request.sl, sentAtMs: live.lastSentAtMs } : known;
  }

  /** Whether an order with no stop came after the position's last. On a netting account that takes the stop off. */
  hasBareFillSince(position: number, { symbol, side }: IntentRecord): boolean {
    return (this.bareFills.get(side + symbol) ?? 0) > (this.stops.get(keyOf(position, side))?.turn ?? Infinity);
  }

  /** Whether a modify of a position, if it landed now, would undo a stop that was set without its knowledge. */
  wouldUndo({ intent, generation: { request }, lastSentAtMs }: LiveGeneration): boolean {
    if (request.action !== "modify-position") return false;
    const known = this.toKeep(request.position, intent.record.side);
    if (!known?.sl || known.sl === request.sl) return false;
    return !request.sl || known.sentAtMs >= lastSentAtMs;
  }

  forget({ generation, intent }: LiveGeneration): void {
    for (const { ticket } of generation.orders) {
      const key = keyOf(ticket, intent.record.side);
      this.stops.delete(key);
      this.doubted.delete(key);
    }
  }

  private noteBareFill(live: LiveGeneration): void {
    const units =
      statusOf(live.generation) === "doubt" ? askedUnitsOf(live.generation) : unitsFilledBy(live.generation);
    if (units === 0 || units === this.heardUnits.get(live)) return;
    this.heardUnits.set(live, units);
    const { symbol, side } = live.intent.record;
    this.bareFills.set(side + symbol, ++this.turn);
  }

  private set(live: LiveGeneration, ticket: number, sl: number, sentAtMs: number): void {
    if (this.counted.has(live)) return;
    this.counted.add(live);
    const key = keyOf(ticket, live.intent.record.side);
    if (sentAtMs >= (this.stops.get(key)?.sentAtMs ?? -Infinity))
      this.stops.set(key, { sl, sentAtMs, turn: ++this.turn });
  }
}

/** A reversal keeps a position's identifier, and a long's stop is no use to a short. */
function keyOf(position: number, side: Side): number {
  return side === "buy" ? position : -position;
}
