import type { EngineContext } from "./context.ts";
import type { Intent } from "./intents/intent.ts";

import { mayHold } from "./policy/guards/one-position.ts";
import { DAY_MS } from "./reconcile/reconciler.ts";

/**
 * Forgets chains that ended before a wall time and hold no position, and folds old deals into one sum.
 * A chain goes whole or not at all, since a close needs every entry and close before it.
 */
export function prune(context: EngineContext, beforeWallMs: number): number {
  const { register, controllers, matcher, poller, reconciler, fillStore } = context;
  const busy = [...controllers.all()].filter((controller) => controllers.isBusy(controller));
  const needed = new Set(busy.flatMap(({ wishes, writes }) => [...wishes, ...writes].map(({ intent }) => intent)));
  const isOld = ({ id, record }: Intent): boolean =>
    (record.endWallMs ?? Infinity) <= beforeWallMs && !record.escalation && !needed.has(id);
  let pruned = 0;
  let oldestKeptMs = Infinity;
  for (const root of [...register.all()].filter(({ place }) => place === 0)) {
    const { chain } = root;
    const generations = chain.members.flatMap((member) => member.generations);
    if (
      !chain.members.every(isOld) ||
      mayHold(context, chain) ||
      generations.some((live) => poller.followed.has(live))
    ) {
      for (const { generation } of generations)
        oldestKeptMs = Math.min(oldestKeptMs, generation.brokerTimeMs ?? -Infinity);
      continue;
    }
    for (const live of generations) {
      matcher.forget(live);
      for (const { ticket } of live.generation.orders)
        controllers.remove(controllers.find({ kind: "order", id: ticket, side: root.record.side }));
    }
    for (const member of chain.members) register.remove(member);
    for (const chains of register.holders.values()) chains.delete(chain);
    pruned += chain.members.length;
  }
  // Deals that a later read could bring again, or that a kept chain still counts on, stay one by one.
  const horizonMs = Math.min(reconciler.dealsReadToMs ?? -Infinity, oldestKeptMs) - DAY_MS;
  fillStore.fold(horizonMs);
  matcher.forgetStrangers(horizonMs);
  return pruned;
}
