/** Puts decided nominations into words. */
import { toLots, toUnits } from "../../../../engine/ports/index.ts";
import type { Finding } from "../../../../reports/report.ts";
import type { History } from "../../../../simulator/history.ts";
import { holdingOf, type Runs, reducedBy } from "./compare.ts";
import type { Holdings } from "./holdings.ts";
import type { Nomination } from "./nominate.ts";

function deed({ repeat: { closes, order } }: Nomination): string {
  if (closes !== undefined) return "closed";
  if (order.type !== "market") return `placed a ${order.side} ${order.type} for`;
  return order.side === "buy" ? "bought" : "sold";
}

function standing(nomination: Nomination): string {
  const holding = holdingOf(nomination);
  if ("closedOf" in holding) return "closed";
  if (holding.withOrders) return "held or on order";
  return holding.side === "buy" ? "long" : "short";
}

function circumstanceOf({ hidden: { order }, hiddenBy }: Nomination): string {
  if (hiddenBy === "a restart") return `after a restart, on top of order ${order.ticket}`;
  if (hiddenBy === "a partial fill") return `on top of the part of order ${order.ticket} that had filled`;
  return `while ${hiddenBy} hid order ${order.ticket}`;
}

function inReplay({ hiddenBy }: Nomination): string {
  return hiddenBy === "a partial fill" ? "when its orders fill whole" : "when told the truth";
}

function findingOf(nomination: Nomination, ending: string): Finding {
  const { hidden, repeat, at } = nomination;
  const { volume, symbol, ticket } = repeat.order;
  const bothFilled = repeat.filledAt !== undefined && hidden.filledAt !== undefined;
  const circumstance = circumstanceOf(nomination);
  return {
    check: reducedBy(nomination) !== undefined ? "over-close" : bothFilled ? "duplicate-fill" : "duplicate-order",
    message: `the script ${deed(nomination)} ${volume} lots of ${symbol} (order ${ticket}) ${circumstance}${ending}`,
    at,
    request: repeat.request,
  };
}

function notionalPerUnit(history: History, order: number): number | undefined {
  const event = history.find((each) => each.type === "deal" && each.deal.order === order);
  return event?.type === "deal" ? event.notional / toUnits(event.deal.volume) : undefined;
}

export class ScriptFindings {
  readonly violations: Finding[] = [];
  readonly warnings: Finding[] = [];
  private readonly warned = new Set<string>();
  /** Excess already reported, so that the orders a script adds on purpose after one duplicate are not blamed too. */
  private readonly reported = new Map<Holdings, { units: number; untilAt: number }>();

  fail(nomination: Nomination, { faulted }: Runs, excess: number): void {
    const { repeat, at } = nomination;
    const holdings = faulted.holdings(holdingOf(nomination));
    const before = this.reported.get(holdings);
    const known = before && at < before.untilAt ? before.units : 0;
    const added = Math.min(excess - known, toUnits(repeat.order.volume));
    if (added <= 0) return;
    this.reported.set(holdings, { units: known + added, untilAt: holdings.flatAfter(at) });
    const held = holdings.at(at);
    const finding = findingOf(
      nomination,
      `: ${toLots(held)} lots ${standing(nomination)}, against ${toLots(held - excess)} ${inReplay(nomination)}`,
    );
    const price = finding.check === "duplicate-fill" && notionalPerUnit(faulted.history, repeat.order.ticket);
    const exposure = price ? { excessExposure: Math.round(price * added * 100) / 100 } : {};
    this.violations.push({ ...finding, excessVolume: toLots(added), ...exposure });
  }

  /** Once for each cause, symbol and side: a script that adds on purpose does so all day. */
  warn(nomination: Nomination, doubt: string): void {
    const { hiddenBy, link, repeat } = nomination;
    const key = [hiddenBy, repeat.order.symbol, repeat.order.side, deed(nomination), doubt].join();
    if (link === "remote" || this.warned.has(key)) return;
    this.warned.add(key);
    this.warnings.push(findingOf(nomination, `; ${doubt}`));
  }
}
