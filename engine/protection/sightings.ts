/** Reads positions and orders, and shows them to their controllers. */
import type { EngineContext } from "../context.ts";
import type { LiveGeneration } from "../intents/intent.ts";
import { positionsOf, statusOf } from "../intents/transition.ts";
import {
  entriesBefore,
  entryGenerations,
  findHoldings,
  openGenerations,
  type Vantage,
  workingGeneration,
} from "../orders/target.ts";
import type { OpenRequest, Side } from "../ports/index.ts";
import {
  addWish,
  addWrite,
  type Controller,
  carries,
  LEVELS,
  type LevelName,
  type Levels,
  pick,
  STOPS,
  sight,
  spans,
  wantedOf,
  widen,
} from "./controller.ts";
import { wishesOf } from "./fills.ts";

/** How often the positions are read for one that does not show, before its stops are written unseen. */
export const LOOKS_BEFORE_WRITING = 4;

/** A position or working order of a chain, as one read found it. */
export interface Subject {
  readonly controller: Controller;
  readonly shown: Levels | undefined;
  /** What is shown was kept from an earlier read or event, and says nothing of what has been sent since. */
  readonly isRemembered?: boolean;
  /** False while there is no ticket that a request could name. */
  readonly reachable: boolean;
  readonly expiryTimeMs?: number;
}

/** Positions come first: they are at risk now. An order can become a position between one read and the next. */
export async function findSubjects(
  context: EngineContext,
  from: Vantage,
  read: { readonly order: boolean; readonly positions: boolean },
): Promise<Subject[]> {
  const { controllers, reconciler, matcher } = context;
  const { symbol, side } = from.record;
  const live = workingGeneration(from);
  const look = live && read.order ? await reconciler.look({ generations: [live] }) : undefined;
  const subjects: Subject[] = [];
  for (const { positionId: id, ticket, shown } of read.positions ? await findHoldings(context, from) : []) {
    const fills = entryGenerations(entriesBefore(from)).flatMap((entry) =>
      entry.generation.orders
        .filter((order) => order.filledUnits > 0 && positionsOf(order).includes(id))
        .map((order) => ({ entry, order })),
    );
    // A later reversal keeps the identifier, and the position that it makes is none of this chain's.
    if (fills.every(({ entry, order }) => order.onlyReduced && !reconciler.owesDeals(entry))) continue;
    const known = controllers.find({ kind: "position", id, side });
    const controller = known ?? controllers.create({ kind: "position", id, side }, symbol);
    controller.ticket = ticket ?? controller.ticket;
    // A position can show before its deal comes, and must not lose its entry's stops meanwhile.
    for (const { entry, order } of fills) {
      for (const wish of order.deals ? [] : wishesOf(context, entry, order.ticket)) addWish(controller, wish);
    }
    subjects.push({ controller, shown: observe(context, controller, shown), reachable: ticket !== undefined });
  }
  // An order that filled during the reads is still listed, so that its position is not passed over.
  const order = live?.generation.orders.find(({ end }) => !end) ?? live?.generation.orders[0];
  const request = live?.generation.request as OpenRequest;
  if (!live || !order || request.type === "market" || (look && statusOf(live.generation) !== "working"))
    return subjects;
  const controller = orderController(context, live, order.ticket);
  const sights = [look?.active.get(order.ticket), matcher.working.get(order.ticket)].filter((one) => one !== undefined);
  const best = sights.find((one) => carries(one, wantedOf(controller.wishes))) ?? sights[0];
  const { expiryTimeMs } = request;
  const shown = observe(context, controller, best);
  const isRemembered = !look?.active.has(order.ticket);
  return [...subjects, { controller, shown, isRemembered, reachable: !order.end, expiryTimeMs }];
}

function orderController(
  { controllers }: EngineContext,
  { intent, generation }: LiveGeneration,
  id: number,
): Controller {
  const { symbol, side, version } = intent.record;
  const known = controllers.find({ kind: "order", id, side });
  if (known) return known;
  const controller = controllers.create({ kind: "order", id, side }, symbol);
  const levels = pick(generation.request as OpenRequest, LEVELS);
  addWish(controller, { intent: intent.id, version, levels: { ...levels } });
  addWrite(controller, { intent: intent.id, levels, sentAt: 0, landsBy: 0, state: "confirmed" });
  return controller;
}

/** A level that none of the engine's writes explains was set by someone else, and is wanted from then on. */
export function observe(
  context: EngineContext,
  controller: Controller,
  record?: Levels & { readonly ticket: number },
): Levels | undefined {
  const { controllers } = context;
  const shown = record && pick(record, controller.kind === "order" ? LEVELS : STOPS);
  if (shown) sight(controller, shown, controllers.stamp());
  const holder = controllers.holderOf(controller);
  const isOfEarlier = (controller.reversedBy ?? record?.ticket) !== record?.ticket;
  for (const name of isOfEarlier ? [] : LEVELS) {
    const level = shown?.[name];
    const isHeld = holder && (holder.generations.length > 0 || (holder.record.request as Levels)[name] !== undefined);
    if (!level || isHeld || spans(controller, name, level) || mayBeOurs(context, controller, name, level)) continue;
    const version = (controller.wishes.findLast(({ levels }) => name in levels)?.version ?? 0) + 1;
    controller.wishes.push({ version, levels: { [name]: level } });
    controller.wishes.sort((a, b) => a.version - b.version);
    widen(controller, name, level);
  }
  controllers.store(controller);
  return shown;
}

/** Whether an order whose deal is still to come could have put it there. */
function mayBeOurs(context: EngineContext, controller: Controller, name: LevelName, level: number): boolean {
  return openGenerations(context, controller).some(({ generation }) => {
    const modified = context.controllers.find({
      kind: "order",
      id: generation.orders[0]?.ticket ?? 0,
      side: controller.side,
    });
    return (generation.request as OpenRequest)[name] === level || (modified && spans(modified, name, level));
  });
}

/**
 * A write sets both stops, so one made with no sight of the position takes off or moves back what a person has set.
 * This says whether it has stood long enough for that since its last fill, which set them too.
 */
export function hasStood(
  { fillStore, reader, settings }: EngineContext,
  where: { readonly symbol: string; readonly side: Side },
  positionId?: number,
): boolean {
  const addedAtMs = fillStore.addedAtMs(where, positionId);
  return addedAtMs !== undefined && (reader.brokerAgeMs(addedAtMs) ?? Infinity) > settings.reconcile.escalateAfterMs;
}
