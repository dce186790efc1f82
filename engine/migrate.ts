/** Brings the records of version 1 up to version 2: `legs` are `generations`, and levels belong to controllers. */

import { keyOf } from "./intents/marks.ts";
import type { Generation, IntentRecord } from "./intents/record.ts";
import { INTENT_PREFIX } from "./intents/register.ts";
import { isDenied, positionsOf, statusOf } from "./intents/transition.ts";
import { onGrid } from "./policy/guards/symbol-rules.ts";
import {
  addWish,
  addWrite,
  type Controller,
  LEVELS,
  type Levels,
  pick,
  STOPS,
  wantedOf,
  widen,
} from "./protection/controller.ts";
import { controllerKey } from "./protection/controllers.ts";
import { type BookedDeal, DEAL_PREFIX } from "./reconcile/fill-store.ts";
import { FORGOTTEN_KEY } from "./reconcile/orphans.ts";

interface RecordV1 extends Omit<IntentRecord, "generations" | "version"> {
  readonly legs: Generation[];
  /** Each of these said that a modify could yet be undone. */
  readonly exposed?: boolean;
  readonly lingering?: boolean;
  readonly coveredUnits?: number;
}

interface ChainLevels {
  readonly controllers: Set<Controller>;
  digits?: number;
}

/** The entries to put. It changes the records that it is given. */
export function fromVersion1(stored: ReadonlyMap<string, unknown>): Map<string, unknown> {
  const changed = new Map<string, unknown>();
  const deals = dealsByOrder(stored);
  const chains = new Map<string, ChainLevels>();
  const controllers = new Map<string, Controller>();
  const watched = new Set<Controller>();
  let version = 0;
  for (const [key, value] of stored) {
    if (!key.startsWith(INTENT_PREFIX)) continue;
    const { legs, exposed, lingering, coveredUnits, ...rest } = value as RecordV1;
    const record: IntentRecord = { ...rest, generations: legs, version: ++version };
    const { request, ending, withdrawn } = record;
    changed.set(key, record);
    for (const order of legs.flatMap(({ orders }) => orders)) order.deals = deals.get(order.ticket);
    const chain = (request.action === "open" ? undefined : chains.get(request.target)) ?? { controllers: new Set() };
    chains.set(request.id, chain);
    chain.digits ??= record.digits;
    for (const controller of enter(record, controllers)) chain.controllers.add(controller);
    if (request.action !== "modify") continue;
    for (const controller of chain.controllers) {
      const levels = onGrid(pick(request, controller.kind === "order" ? LEVELS : STOPS), chain.digits);
      if (ending?.kind === "done" || withdrawn) addWish(controller, { intent: request.id, version, levels });
      if (ending && (exposed || lingering || coveredUnits !== undefined)) watched.add(controller);
      noteAttempts(record, controller);
    }
  }
  for (const [key, controller] of controllers) {
    // Version 1 kept no order among writes, so where it was still watching, the levels are sent once more.
    const state = watched.has(controller) ? "unsure" : "confirmed";
    const levels = wantedOf(controller.wishes);
    controller.writes.unshift({ levels, sentAt: 0, landsBy: 0, state });
    changed.set(key, controller);
  }
  // Version 1 did not note what it pruned, so no order up to that of its last deal is taken for one that it lost.
  return changed.set(
    FORGOTTEN_KEY,
    [...deals.keys()].reduce((latest, order) => Math.max(latest, order), 0),
  );
}

function dealsByOrder(stored: ReadonlyMap<string, unknown>): Map<number, number[]> {
  const deals = new Map<number, number[]>();
  for (const [key, value] of stored) {
    if (!key.startsWith(DEAL_PREFIX)) continue;
    const [, , order] = value as BookedDeal;
    deals.set(order, [...(deals.get(order) ?? []), Number(key.slice(DEAL_PREFIX.length))]);
  }
  return deals;
}

/** The controllers of an entry's pending orders and positions, given its levels. */
function* enter(record: IntentRecord, controllers: Map<string, Controller>): Iterable<Controller> {
  const { symbol, side, version } = record;
  for (const { request, orders } of record.generations) {
    if (request.action !== "open") continue;
    for (const order of orders) {
      const subjects = [
        ...(request.type === "market" || (order.end && order.deals)
          ? []
          : [{ kind: "order", id: order.ticket } as const]),
        ...(order.filledUnits > 0 ? positionsOf(order) : []).map((id) => ({ kind: "position", id }) as const),
      ];
      for (const { kind, id } of subjects) {
        const key = controllerKey({ kind, id, side });
        const known = controllers.get(key);
        const controller = known ?? { kind, id, symbol, side, ticket: id, wishes: [], writes: [], span: {} };
        controllers.set(key, controller);
        // Under version 1 an entry with no stops took off those of the position that it joined, and they stay off.
        const levels = { ...(known && { sl: 0, tp: 0 }), ...pick(request, kind === "order" ? LEVELS : STOPS) };
        addWish(controller, { intent: record.request.id, version, levels });
        for (const name of LEVELS) widen(controller, name, levels[name]);
        yield controller;
      }
    }
  }
}

function noteAttempts({ request: { id }, generations }: IntentRecord, controller: Controller): void {
  for (const [at, generation] of generations.entries()) {
    const { request } = generation;
    if (request.action !== `modify-${controller.kind}` || isDenied(generation)) continue;
    if (request.action === "modify-order" && request.order !== controller.id) continue;
    const levels = pick(request as Levels, LEVELS);
    generation.controller = controllerKey(controller);
    if (statusOf(generation) === "doubt") {
      addWrite(controller, { intent: id, key: keyOf(id, at + 1), levels, sentAt: 1, landsBy: 1, state: "sent" });
    }
    for (const name of LEVELS) widen(controller, name, levels[name]);
  }
}
