/**
 * `settleWithin` promises that, that long after a request left, it either shows for good in the order lists or
 * will never execute. It says nothing of positions and deals, nor of tags: an order whose comment was rewritten
 * still shows.
 */
import type { PageShown } from "../history.ts";
import { partitionPoint } from "../market/partition-point.ts";
import type { VenueProfile } from "../world.ts";
import { changedAnything, type Facts, type OrderLife } from "./facts.ts";

export function brokenSettling(facts: Facts, venue: VenueProfile, settleWithinMs: number): string[] {
  const lies: string[] = [];
  for (const { event, execution } of facts.sent.values()) {
    if (execution && execution.at > event.at + settleWithinMs && changedAnything(execution.result.retcode)) {
      lies.push(
        `Request ${event.request} executed ${execution.at - event.at} ms after it was sent, past settleWithin.`,
      );
    }
  }
  const activePages = facts.pages.orders.toSorted((a, b) => a.servedAt - b.servedAt);
  for (const ticket of invisibleOrders(facts, activePages, venue, settleWithinMs)) {
    lies.push(`Order ${ticket} was missing from the order lists after settleWithin had passed.`);
  }
  for (const request of unseenAmendments(facts, activePages, settleWithinMs)) {
    lies.push(`The order list did not yet show what request ${request} did after settleWithin had passed.`);
  }
  return lies;
}

function invisibleOrders(
  facts: Facts,
  activePages: readonly PageShown[],
  venue: VenueProfile,
  settleWithinMs: number,
): Set<number> {
  const deadlineOf = (life: OrderLife) =>
    (facts.sent.get(life.request ?? 0)?.event.at ?? Number.POSITIVE_INFINITY) + settleWithinMs;
  const invisible = new Set<number>();
  // A working order has only the active list to show in.
  for (const { hidden, servedAt } of activePages) {
    for (const ticket of hidden ?? []) {
      const life = facts.orders.get(ticket);
      if (life && servedAt >= deadlineOf(life)) invisible.add(ticket);
    }
  }

  // An ended order may be missing from history for as long as the active list still holds it. So the promise breaks
  // only when the active list has let it go and history, read later, does not have it. A bot that reads history first
  // can miss it at an honest venue too, and that is the bot's mistake.
  const activeSightings = new Map<number, { readonly firstAt: number; readonly lostAt: number }>();
  for (const { hidden, servedAt, asOf } of facts.pages["history-orders"]) {
    for (const ticket of hidden ?? []) {
      const life = facts.orders.get(ticket);
      if (!life || invisible.has(ticket) || servedAt < deadlineOf(life)) continue;
      const isInTransit = life.order.type === "market" && life.order.remaining < life.order.volume;
      const wasListed = (at: number) => at >= life.createdAt && at < life.endedAt + (isInTransit ? venue.transitMs : 0);
      let sighting = activeSightings.get(ticket);
      if (!sighting) {
        const fromAt = Math.max(deadlineOf(life), life.endedAt);
        let index = partitionPoint(activePages, (page) => page.servedAt < fromAt);
        const firstAt = activePages[index]?.servedAt ?? Number.POSITIVE_INFINITY;
        while (activePages[index]?.total && wasListed((activePages[index] as PageShown).asOf)) index++;
        sighting = { firstAt, lostAt: activePages[index]?.servedAt ?? Number.POSITIVE_INFINITY };
        activeSightings.set(ticket, sighting);
      }
      // With no read of the active list to go by, give it the benefit of being as old as history or as usual.
      const isExcused =
        sighting.firstAt <= servedAt
          ? sighting.lostAt > servedAt
          : wasListed(asOf) || wasListed(servedAt - venue.lagMs.orders);
      if (!isExcused) invisible.add(ticket);
    }
  }
  return invisible;
}

/** Cancels and modifies that had executed, while the active list went on showing the order as it was before. */
function unseenAmendments(facts: Facts, activePages: readonly PageShown[], settleWithinMs: number): Set<number> {
  const unseen = new Set<number>();
  const byOrder = new Map<number, { request: number; executedAt: number; deadline: number }[]>();
  for (const { event, execution } of facts.sent.values()) {
    if (!("order" in event.body) || !execution || !changedAnything(execution.result.retcode)) continue;
    const amendments = byOrder.get(event.body.order) ?? [];
    byOrder.set(event.body.order, amendments);
    amendments.push({ request: event.request, executedAt: execution.at, deadline: event.at + settleWithinMs });
  }
  for (const { tickets, servedAt, asOf } of byOrder.size > 0 ? activePages : []) {
    for (const ticket of asOf < servedAt ? tickets : []) {
      const amendments = byOrder.get(ticket) ?? [];
      const lastDue = amendments[partitionPoint(amendments, ({ deadline }) => deadline <= servedAt) - 1];
      if (lastDue && lastDue.executedAt > asOf) unseen.add(lastDue.request);
    }
  }
  return unseen;
}
