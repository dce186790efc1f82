/** What an intent with a target needs to know of its chain. */
import type { EngineContext } from "../context.ts";
import type { Chain, Intent, LiveGeneration } from "../intents/intent.ts";
import type { PlacedOrder } from "../intents/record.ts";
import type { OpenIntent } from "../intents/request.ts";
import { filledUnitsOf, positionsOf, statusOf, unitsFilledBy } from "../intents/transition.ts";
import type { Position, Side } from "../ports/index.ts";
import { patience } from "./inquiry.ts";
import { clearDoubt } from "./report.ts";

/** A place in a chain, from which to look at the entries before it. */
export type Vantage = Pick<Intent, "chain" | "place" | "record">;

type SymbolSide = Pick<Position, "symbol" | "side">;

export function entriesBefore({ chain, place }: Vantage): Intent[] {
  return chain.entries.filter((entry) => entry.place < place);
}

export function isClose({ record }: Intent): boolean {
  return record.request.action === "close";
}

export function entryGenerations(entries: readonly Intent[]): LiveGeneration[] {
  return entries.flatMap(({ generations }) =>
    generations.filter(({ generation }) => generation.request.action === "open"),
  );
}

export function workingGeneration(intent: Vantage): LiveGeneration | undefined {
  return entryGenerations(entriesBefore(intent)).find(({ generation }) => statusOf(generation) === "working");
}

export function sumFilledUnits(intents: readonly Intent[]): number {
  return intents.reduce((sum, { record }) => sum + filledUnitsOf(record), 0);
}

/** The terms of the chain's first entry. */
export function rootTerms(chain: Chain): OpenIntent {
  return chain.members[0]?.record.request as OpenIntent;
}

/** Whether it has stopped sending and knows where it stands: it has ended, or its order rests. */
export function isAtRest(intent: Intent): boolean {
  const { unsettled, told, record } = intent;
  if (record.ending) return true;
  return unsettled !== undefined && statusOf(unsettled.generation) === "working" && told?.outcome === "working";
}

/**
 * Whether a close or modify has all that it is to act on. A market order that is yet to fill has no position, and one
 * that may be topped up can still get another.
 */
export function isReachable({ settings }: EngineContext, entry: Intent): boolean {
  const generation = entry.record.ending ? undefined : entry.unsettled?.generation;
  const atMarket = generation?.request.action === "open" && generation.request.type === "market";
  return isAtRest(entry) && !(atMarket && (unitsFilledBy(generation) === 0 || settings.partialFill === "top-up"));
}

/**
 * Waits until no earlier intent of the chain is in the way. Waiting behind one that is merely queued is no
 * doubt; waiting behind one that has been reported unsettled is, and is escalated in its turn.
 */
export async function waitBehind(
  context: EngineContext,
  intent: Intent,
  blocks: (earlier: Intent) => boolean,
): Promise<void> {
  for (;;) {
    let blocker: Intent | undefined;
    for (const other of intent.chain.live) {
      if (other.place >= intent.place) break;
      if (!other.standsAside && blocks(other) && !blocker?.told) blocker = other;
    }
    if (!blocker) break;
    const doubt = `it is still waiting for intent ${blocker.id}, whose outcome is unknown`;
    await intent.wait(context.clock, blocker.told ? patience(context, intent, doubt) : Infinity);
  }
  clearDoubt(context, intent);
}

/** Whether the deals show a position that an order filled into closed. Half of its own deals would show that early. */
export function showsGone(
  { fillStore }: EngineContext,
  { ticket, filledUnits }: PlacedOrder,
  positionId: number,
  side: Side,
): boolean {
  return fillStore.dealtUnits(ticket) >= filledUnits && fillStore.showsClosed(positionId, side);
}

/**
 * The broker can call a ticket closed while the fill lives under one that the lists do not show yet: an order that
 * rested can fill again, and a netting position that an order joined gets a new ticket at each reversal.
 * It asks of the positions whose identifiers are `among` those given.
 */
export function mayHoldUnseen({ fillStore }: EngineContext, intent: Intent, among: (id: number) => boolean): boolean {
  const orders = entryGenerations(entriesBefore(intent)).flatMap(({ generation }) => generation.orders);
  const mayHold = (order: PlacedOrder, positionId: number): boolean =>
    among(positionId) &&
    (order.rested || positionId !== order.ticket) &&
    (fillStore.dealtUnits(order.ticket) < order.filledUnits ||
      fillStore.lacksDeal(positionId) ||
      fillStore.positionUnits(positionId, intent.record.side) > 0);
  return orders.some((order) => positionsOf(order).some((positionId) => mayHold(order, positionId)));
}

/** The orders of entries on this side that may yet fill, or whose deals may be still to come. */
export function openGenerations({ poller, register }: EngineContext, { symbol, side }: SymbolSide): LiveGeneration[] {
  return [...poller.followed, ...[...register.live].flatMap(({ generations }) => generations)].filter(
    ({ generation, intent: { record } }) =>
      generation.request.action === "open" &&
      record.symbol === symbol &&
      record.side === side &&
      statusOf(generation) !== "void",
  );
}

/** Fills on this side whose deals are not booked. On a netting account the position is larger by them. */
export function owing(context: EngineContext, where: SymbolSide): LiveGeneration[] {
  return openGenerations(context, where).filter((live) => context.reconciler.owesDeals(live));
}

/**
 * MetaApi gives a position's ticket alone, which then stands for its identifier. The two part at a netting reversal,
 * when the position takes the ticket of the order that reversed it, or when an order opens a second position.
 */
export function identifierOf({ fillStore, matcher }: EngineContext, position: Position): number {
  const { ticket, identifier } = position;
  if (identifier !== ticket || fillStore.positionUnits(ticket, position.side) !== 0) return identifier;
  const maker = (matcher.generationOf(ticket) ?? matcher.taggedBy(position))?.generation.orders.at(-1);
  return (maker && positionsOf(maker).at(-1)) ?? fillStore.positionOf(ticket) ?? identifier;
}

/** A position that the chain's fills went into. */
export interface Holding {
  /** What they put in. On a netting account that can be several orders' worth. */
  readonly units: number;
  /** They may have put in more, which only deals that are still to come can tell. */
  readonly mayBeMore: boolean;
  readonly positionId: number;
  /** What the position list shows of it, if anything. */
  readonly shown: Position | undefined;
  /** The ticket to name, if it is known. */
  readonly ticket: number | undefined;
}

/**
 * Finds the positions that hold the chain's fills. One that the list does not show may just be late, so it is
 * left out only when the deals, or the broker's answer to an earlier request, show that it is gone.
 */
export async function findHoldings(context: EngineContext, intent: Vantage): Promise<Holding[]> {
  const { reader, reconciler, fillStore } = context;
  const { side, symbol } = intent.record;
  const generations = entryGenerations(entriesBefore(intent));
  const filled = (): PlacedOrder[] =>
    generations.flatMap(({ generation }) => generation.orders).filter((order) => order.filledUnits > 0);
  if (filled().length === 0) return [];
  const { rows } = await reader.positions();
  const held = rows.filter((position) => position.symbol === symbol);
  const shownAs = (positionId: number): Position | undefined =>
    held.find((position) => position.side === side && identifierOf(context, position) === positionId);
  const isGone = (order: PlacedOrder, positionId: number): boolean =>
    showsGone(context, order, positionId, side) && owing(context, intent.record).length === 0;
  const fills = (): (readonly [PlacedOrder, number])[] =>
    filled().flatMap((order) => positionsOf(order).map((positionId) => [order, positionId] as const));
  // An order that rested can fill into one position and, once that is closed, into another that others share.
  const mayBeSplit = ({ rested, ticket, filledUnits }: PlacedOrder, positionId: number): boolean =>
    Boolean(rested) && positionId !== ticket && fillStore.dealtUnits(ticket) < filledUnits;
  if (!fills().every(([order, id]) => (shownAs(id) && !mayBeSplit(order, id)) || isGone(order, id))) {
    await reconciler.look({ generations: [...generations, ...owing(context, intent.record)], dealsSince: true });
  }
  if (fills().some(([, positionId]) => fillStore.lacksDeal(positionId))) await reconciler.catchUp();
  const holdings = new Map<number, Holding>();
  for (const [order, positionId] of fills()) {
    const shown = shownAs(positionId);
    if (!shown && isGone(order, positionId)) continue;
    // An order that opened a position gave it its ticket, and a reversal retires that ticket, so naming it blind
    // cannot touch the other side. An order that joined a netting position tells nothing of the ticket.
    const ticket = shown?.ticket ?? (order.positionId && positionId === order.ticket ? positionId : undefined);
    const earlier = holdings.get(positionId);
    const isSplit = mayBeSplit(order, positionId);
    const elsewhere = positionsOf(order).length > 1 ? fillStore.dealtElsewhere(order.ticket, positionId) : 0;
    const units =
      (earlier?.units ?? 0) + (isSplit ? fillStore.dealtUnits(order.ticket) : order.filledUnits) - elsewhere;
    const mayBeMore = isSplit || Boolean(earlier?.mayBeMore);
    holdings.set(positionId, { units, mayBeMore, positionId, shown, ticket: earlier?.ticket ?? ticket });
  }
  return [...holdings.values()];
}
