/** A fill is a write: an order hands its stops to the position that it opens, and on a netting account to one that it joins. */

import type { EngineContext } from "../context.ts";
import { reached } from "../coverage.ts";
import type { LiveGeneration } from "../intents/intent.ts";
import type { Generation, PlacedOrder } from "../intents/record.ts";
import { isDenied } from "../intents/transition.ts";
import { openGenerations, owing } from "../orders/target.ts";
import { type Deal, type OpenRequest, opposite } from "../ports/index.ts";
import {
  addWish,
  addWrite,
  type Controller,
  carries,
  type Levels,
  namesOf,
  pick,
  STOPS,
  type Wish,
  wantedOf,
  widen,
} from "./controller.ts";
import { controllerKey } from "./controllers.ts";

/** The stops that an entry asks for, and then each modify of its order. */
export function wishesOf(
  { controllers }: EngineContext,
  { intent, generation }: LiveGeneration,
  ticket: number,
): Wish[] {
  if (generation.adopted === "ended") return [];
  const named = STOPS.filter((name) => !generation.inherited?.includes(name));
  const own = { intent: intent.id, version: intent.record.version, levels: pick(generation.request as object, named) };
  const wishes = controllers.find({ kind: "order", id: ticket, side: intent.record.side })?.wishes ?? [own];
  return wishes.map((wish) => ({ ...wish, levels: pick(wish.levels, STOPS) }));
}

/** Call for each deal as it is booked, and for each sight of one that is known to be ours. */
export function hearDeal(context: EngineContext, deal: Deal, live: LiveGeneration | undefined): void {
  const { controllers, fillStore, register } = context;
  const order = live?.generation.orders.find(({ ticket }) => ticket === deal.order);
  if (order?.deals?.includes(deal.ticket)) return;
  if (live && order) {
    order.onlyReduced = deal.entry.startsWith("out") && (order.onlyReduced ?? true);
    order.deals = [...(order.deals ?? []), deal.ticket];
    register.store(live.intent);
  }
  const { positionId: id, symbol, side } = deal;
  const reduced = deal.entry === "in" ? undefined : controllers.find({ kind: "position", id, side: opposite(side) });
  if (
    reduced &&
    (deal.entry === "inout" || (fillStore.showsClosed(id, reduced.side) && !owing(context, reduced).length))
  ) {
    controllers.remove(reduced);
  }
  if (deal.entry !== "in" && deal.entry !== "inout") return;
  const known = controllers.find({ kind: "position", id, side });
  if (live && order) {
    const controller = known ?? controllers.create({ kind: "position", id, side }, symbol);
    if (deal.entry === "inout") controller.reversedBy = deal.order;
    if (deal.order !== id && !context.matcher.generationOf(id)) controller.isShared = true;
    // Lost modifies may have followed an order that the journal lost, so only the lists can tell its position's stops.
    if (live.generation.adopted === "ended") return;
    if (live.generation.isBlind || (!known && mayBeAnothers(context, live, deal)))
      warnOfUnseenStops(context, live, deal);
    handOver(context, controller, { live, order, deal });
  } else if (known && deal.order !== id) {
    reached("a stranger adds to a position");
    known.isShared = true;
    if (known.wishes.some(({ intent }) => intent !== undefined))
      addWrite(known, { levels: {}, sentAt: 0, landsBy: controllers.stamp(), state: "unsure" });
    controllers.save(known);
  }
}

function handOver(
  context: EngineContext,
  controller: Controller,
  { live, order, deal }: { readonly live: LiveGeneration; readonly order: PlacedOrder; readonly deal: Deal },
): void {
  const { controllers, register, reader } = context;
  const { intent, generation } = live;
  const request = generation.request as OpenRequest;
  const isFirst = order.deals?.length === 1;
  const opens = deal.entry === "inout" || (isFirst && deal.order === deal.positionId);
  const wishes = wishesOf(context, live, order.ticket);
  const asked = wantedOf(wishes);
  if (isFirst && request.type !== "market") {
    // A pending order's stops are meant for when it fills, so they replace what other chains asked for until then.
    const filledAt = controllers.stamp(-(reader.brokerAgeMs(deal.timeMs) ?? 0));
    // A modify that is still under way will ask again, so for its levels the latest intent goes on deciding.
    const underWay = (controllers.holderOf(controller)?.record.request ?? {}) as Levels;
    for (const { intent: asker = "", version, levels } of controller.wishes) {
      if (version > filledAt || register.get(asker)?.chain === intent.chain) continue;
      reached("a pending order's fill overrules a wish");
      for (const name of namesOf(asked)) if (underWay[name] === undefined) delete levels[name];
    }
  }
  for (const wish of wishes) addWish(controller, wish);
  // The position whose stops it carried had closed unseen, and they were not meant for this one.
  if (opens && generation.inherited) {
    reached("inherited stops reach a new position");
    addWish(controller, { intent: intent.id, version: 0, levels: pick({ sl: 0, tp: 0 }, generation.inherited) });
  }
  // An order whose stops were changed may have filled just before the change landed, and have handed over its old ones.
  const modified = controllers.find({ kind: "order", id: order.ticket, side: deal.side });
  const unsure = modified !== undefined && stopsWereChanged(live, modified);
  if (unsure) reached("a fill races its order's modify");
  if (!opens) reached("a fill joins a position");
  addWrite(controller, {
    intent: intent.id,
    levels: unsure ? asked : pick(request, STOPS),
    sentAt: opens ? 0 : intent.record.version,
    landsBy: opens ? 0 : controllers.stamp(),
    state: unsure ? "unsure" : "confirmed",
    // A list may still show a position that its earlier deals made, and that has been closed since.
    novel: isFirst ? undefined : false,
  });
  for (const name of STOPS) for (const level of modified?.span[name] ?? []) widen(controller, name, level);
  // The modify that is changing the order goes on to its position. One that is stuck in doubt has no attempts for this.
  if (wishes.some((wish) => wish.intent === modified?.holder && namesOf(wish.levels).length > 0))
    controller.holder ??= modified?.holder;
  if (controllers.holderOf(controller)?.isStuck) controller.holder = undefined;
  controllers.save(controller);
}

function stopsWereChanged({ intent, generation: entry }: LiveGeneration, order: Controller): boolean {
  const differs = (levels: Levels): boolean => !carries(levels, entry.request as Levels, [...STOPS]);
  const changes = (generation: Generation): boolean =>
    generation.controller === controllerKey(order) && !isDenied(generation) && differs(generation.request as Levels);
  return differs(wantedOf(order.wishes)) || intent.chain.members.some(({ record }) => record.generations.some(changes));
}

function mayBeAnothers(context: EngineContext, { generation }: LiveGeneration, deal: Deal): boolean {
  if (generation.adopted || context.matcher.generationOf(deal.positionId)) return false;
  return openGenerations(context, deal).every((other) => other.generation.orders.length > 0);
}

/** An entry has joined a position that no list had shown it, and so could not keep its stops. */
function warnOfUnseenStops(context: EngineContext, { intent, generation }: LiveGeneration, deal: Deal): void {
  const { sl, tp } = generation.request as OpenRequest;
  if (deal.entry !== "in" || deal.order === deal.positionId || (sl !== undefined && tp !== undefined)) return;
  const reason = `it joined position ${deal.positionId} while no list showed it, and has taken off any stops that someone else had set`;
  context.emit(intent, { type: "alert", alert: "unprotected" }, reason);
}
