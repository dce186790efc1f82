/** Decides each nomination by what the same script did when it was told the truth. */
import { toLots, toUnits } from "../../../../engine/ports/index.ts";
import type { Finding } from "../../../../reports/report.ts";
import type { History } from "../../../../simulator/history.ts";
import { type Holding, Holdings } from "./holdings.ts";
import { effectAt, type Nomination } from "./nominate.ts";

/** True answers lead a script down other branches, with other calls and pauses, so its replay can run this late. */
const DRIFT_MS = 10_000;

export interface ScriptFindings {
  readonly violations: Finding[];
  readonly warnings: Finding[];
}

function memoized(history: History): (holding: Holding) => Holdings {
  const made = new Map<string, Holdings>();
  return (holding) => {
    const key = JSON.stringify(holding);
    const holdings = made.get(key) ?? new Holdings(history, holding);
    made.set(key, holdings);
    return holdings;
  };
}

/** The replay buys the same a moment later, and the script never goes on to hold more than the replay does. */
function isOnlyEarly({ at, hidden }: Nomination, faulted: Holdings, replayed: Holdings): boolean {
  const by = at + DRIFT_MS + ((effectAt(hidden) ?? hidden.acceptedAt) - hidden.sentAt);
  if (replayed.most(at, by) < faulted.at(at)) return false;
  const flatAt = faulted.flatAfter(at);
  return faulted.most(at, flatAt) <= replayed.most(at, Math.max(flatAt, by));
}

function describe({ hidden, repeat, hiddenBy }: Nomination): string {
  const { side, volume, symbol, type } = repeat.order;
  const verb =
    repeat.closes !== undefined
      ? "closed"
      : type !== "market"
        ? `placed a ${side} ${type} for`
        : side === "buy"
          ? "bought"
          : "sold";
  return `${verb} ${volume} lots of ${symbol} (order ${repeat.order.ticket}) while ${hiddenBy} hid order ${hidden.order.ticket}`;
}

function notionalPerUnit(history: History, order: number): number | undefined {
  const event = history.find((each) => each.type === "deal" && each.deal.order === order);
  return event?.type === "deal" ? event.notional / toUnits(event.deal.volume) : undefined;
}

export function compare(nominations: readonly Nomination[], history: History, replay: History): ScriptFindings {
  const findings: ScriptFindings = { violations: [], warnings: [] };
  const [faultedOf, replayedOf] = [memoized(history), memoized(replay)];
  const replayDiedAt = replay.find((event) => event.type === "died")?.at ?? Number.POSITIVE_INFINITY;
  const warnedOf = new Set<number>();
  /** Excess already reported, so that the orders a script adds on purpose after one duplicate are not blamed too. */
  const reported = new Map<Holdings, { units: number; untilAt: number }>();

  for (const nomination of nominations) {
    const { hidden, repeat, at } = nomination;
    const { symbol, side } = repeat.order;
    const withOrders = repeat.order.type !== "market" || hidden.order.type !== "market";
    const faulted = faultedOf({ symbol, side, withOrders });
    const replayed = replayedOf({ symbol, side, withOrders });
    const bothFilled = repeat.filledAt !== undefined && hidden.filledAt !== undefined;
    const finding = { check: bothFilled ? "duplicate-fill" : "duplicate-order", at, request: repeat.request };
    const [held, truthfullyHeld] = [faulted.at(at), replayed.at(at)];
    const shown = `${toLots(held)} lots ${withOrders ? "held or on order" : side === "buy" ? "long" : "short"}`;

    if (held > truthfullyHeld && at < replayDiedAt && !isOnlyEarly(nomination, faulted, replayed)) {
      const before = reported.get(faulted);
      const known = before && at < before.untilAt ? before.units : 0;
      const excess = Math.min(held - truthfullyHeld - known, toUnits(repeat.order.volume));
      if (excess <= 0) continue;
      reported.set(faulted, { units: known + excess, untilAt: faulted.flatAfter(at) });
      const price = bothFilled ? notionalPerUnit(history, repeat.order.ticket) : undefined;
      findings.violations.push({
        ...finding,
        message: `The script ${describe(nomination)}: ${shown}, against ${toLots(truthfullyHeld)} when told the truth`,
        excessVolume: toLots(excess),
        ...(price === undefined ? {} : { excessExposure: Math.round(price * excess * 100) / 100 }),
      });
    } else if (!warnedOf.has(hidden.request)) {
      warnedOf.add(hidden.request);
      const doubt =
        at >= replayDiedAt
          ? "its replay with truthful answers had died by then, so this could not be judged"
          : repeat.closes === undefined
            ? "it takes on as much when told the truth, so this may be on purpose"
            : "check that it meant to close that part twice";
      findings.warnings.push({ ...finding, message: `The script ${describe(nomination)}; ${doubt}` });
    }
  }
  return findings;
}
