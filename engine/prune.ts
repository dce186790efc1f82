import type { EngineContext } from "./context.ts";
import type { Chain, Intent } from "./intents/intent.ts";
import type { PlacedOrder } from "./intents/record.ts";
import { isUnsettled, positionsOf, statusOf } from "./intents/transition.ts";
import { entryGenerations, isClose, sumFilledUnits } from "./orders/target.ts";
import { termSuppliers } from "./orders/terms.ts";
import { mayHold } from "./policy/guards/one-position.ts";
import { DAY_MS } from "./reconcile/reconciler.ts";

/**
 * Forgets the intents that ended at least so long ago and that nothing depends on, and folds old deals into one sum.
 * A close needs every fill of its chain, so those go together or not at all.
 */
export function prune(context: EngineContext, olderThanMs: number): number {
  const { register, controllers, poller, fillStore, clock } = context;
  const needed = new Set<string | undefined>();
  for (const controller of [...controllers.all()]) {
    const { kind, id, side, wishes, writes } = controller;
    if (controllers.isBusy(controller)) for (const { intent } of [...wishes, ...writes]) needed.add(intent);
    else if (kind === "position" && fillStore.showsClosed(id, side)) controllers.remove(controller);
  }
  const isOld = ({ id, record, generations }: Intent): boolean =>
    (record.endWallMs ?? Infinity) <= clock.wallMs() - olderThanMs &&
    !record.escalation &&
    !needed.has(id) &&
    !generations.some((live) => poller.followed.has(live));
  const chains = [...register.all()].filter(({ place }) => place === 0).map(({ chain }) => chain);
  const holders = chains.filter((chain) => mayHold(context, chain));
  const holding = new Set(holders);
  for (const chain of displaced(context, holders)) holding.delete(chain);
  let pruned = 0;
  for (const chain of chains) {
    const isWhole = !holding.has(chain) && chain.members.every(isOld);
    const suppliers = termSuppliers(chain);
    const isSpare = (member: Intent): boolean => isOld(member) && member.cameToNothing && !suppliers.has(member);
    pruned += forget(context, chain, isWhole ? chain.members : chain.members.filter(isSpare));
  }
  // Until the broker has been read to the end, there is no telling which positions are open.
  if (!context.recovering) forgetOrphans(context, olderThanMs);
  foldHistory(context);
  return pruned;
}

/**
 * On a netting account opposite entries reduce a position without closing any chain, so the chains' shares come to
 * more than it holds. The oldest and the newest that could each make it up are kept, and these are the rest.
 */
function displaced({ fillStore }: EngineContext, holders: readonly Chain[]): Chain[] {
  const byPosition = new Map<number, Chain[]>();
  for (const chain of holders) {
    const orders = entryGenerations(chain.entries).flatMap(({ generation }) => generation.orders);
    const [id, ...others] = new Set(orders.filter(({ filledUnits }) => filledUnits > 0).flatMap(positionsOf));
    if (id !== undefined && others.length === 0) (byPosition.get(id) ?? byPosition.set(id, []).get(id))?.push(chain);
  }
  return [...byPosition].flatMap(([id, chains]) => {
    const beyond = (ordered: readonly Chain[]): Chain[] => {
      let claimedUnits = 0;
      return ordered.filter(({ entries, members }) => {
        const heldUnits = fillStore.positionUnits(id, members[0]?.record.side ?? "buy");
        const isCovered = heldUnits > 0 && claimedUnits >= heldUnits;
        claimedUnits += sumFilledUnits(entries) - sumFilledUnits(members.filter(isClose));
        return isCovered;
      });
    };
    const notNewest = new Set(beyond(chains.toReversed()));
    return beyond(chains).filter((chain) => notNewest.has(chain));
  });
}

function forget(context: EngineContext, chain: Chain, members: readonly Intent[]): number {
  const { register, matcher, controllers, orphans } = context;
  if (members.length === 0) return 0;
  for (const member of members) {
    for (const live of member.generations) {
      matcher.forget(live);
      for (const { ticket: id } of live.generation.orders) {
        orphans.forget(id);
        controllers.remove(controllers.find({ kind: "order", id, side: member.record.side }));
      }
    }
    register.remove(member);
  }
  chain.forget(new Set(members));
  const [root, ...followers] = chain.members;
  if (!root) for (const chains of register.holders.values()) chains.delete(chain);
  for (const follower of followers) {
    const { record } = follower;
    if (record.root || record.request.action === "open" || register.get(record.request.target)) continue;
    record.root = root?.id;
    register.store(follower);
  }
  return members.length;
}

/** Whatever went into or out of a position that is still open is kept: its id is the only way to close its share. */
function forgetOrphans({ orphans, fillStore, reader }: EngineContext, olderThanMs: number): void {
  const isOpen = (order: PlacedOrder): boolean =>
    fillStore.dealtUnits(order.ticket) < order.filledUnits ||
    positionsOf(order).some((id) => fillStore.positionUnits(id, "buy") !== 0);
  for (const orphan of orphans.all()) {
    const { generation, timeMs, ticket } = orphan;
    const isOld = (reader.brokerAgeMs(timeMs) ?? -Infinity) >= olderThanMs;
    if (!isOld || isUnsettled(generation) || generation.orders.some(isOpen)) continue;
    orphans.remove(orphan);
    orphans.forget(ticket);
  }
}

function foldHistory({ register, reconciler, fillStore, matcher, orphans }: EngineContext): void {
  // Deals that a later read could bring again, or that an order in doubt may prove to have made, stay one by one.
  let horizonMs = reconciler.dealsReadToMs ?? -Infinity;
  for (const { generations, record } of register.all()) {
    for (const live of record.resolvedUnits === undefined ? generations : []) {
      const isOpen =
        (isUnsettled(live.generation) && statusOf(live.generation) === "doubt") || reconciler.owesDeals(live);
      if (isOpen) horizonMs = Math.min(horizonMs, live.generation.brokerTimeMs ?? -Infinity);
    }
  }
  const orphaned = new Set(orphans.all().map(({ ticket }) => ticket));
  fillStore.fold(horizonMs - DAY_MS, (order) => orphaned.has(order) || matcher.generationOf(order) !== undefined);
  matcher.forgetStrangers(horizonMs - DAY_MS);
}
