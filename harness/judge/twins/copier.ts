/** A copier says what it means in one respect: a copy is to be closed when its original is, and no sooner. */
import type { Finding } from "../../../reports/report.ts";
import { duration } from "../../../reports/text/quantities.ts";
import { isWorking } from "../../../simulator/certainty.ts";
import { onAccount } from "../findings.ts";
import type { Conduct, Holding } from "./conduct.ts";

/** Since when the accounts that others have traded on have held nothing. Infinite if they still do. */
function leadersFlatAt({ history }: Conduct, leaders: ReadonlySet<string | undefined>): number {
  const held = new Set<string>();
  let flatAt = Infinity;
  for (const event of history) {
    if (!leaders.has(event.account) || (event.type !== "position" && event.type !== "order")) continue;
    const [key, isHeld] =
      event.type === "position"
        ? [`position ${event.position.identifier}`, event.position.volume > 0]
        : [`order ${event.order.ticket}`, isWorking(event.order)];
    if (isHeld) held.add(key);
    else held.delete(key);
    flatAt = held.size === 0 ? event.at : Infinity;
  }
  return flatAt;
}

/** What the bot still holds on another account, `graceMs` after the last outside trade was closed. */
export function orphanedCopy(run: Conduct, graceMs: number): Finding | undefined {
  const leaders = new Set(run.history.flatMap((event) => (event.type === "outside" ? [event.account] : [])));
  if (leaders.size === 0 || run.accountIds.size === 0) return undefined;
  const flatAt = leadersFlatAt(run, leaders);
  const orphan = [...run.holdings.values()].find(
    ({ account, requests, gone }) => !leaders.has(account) && requests.length > 0 && !gone,
  );
  if (!orphan || flatAt + graceMs > run.endAt) return undefined;
  const { side, kind, symbol, requests, account } = orphan;
  const [request = 0] = requests;
  const copy = `its ${side} ${kind} in ${symbol} (#${request})`;
  const message = `${copy} was still open ${duration(run.endAt - flatAt)} after the leader had closed everything`;
  const calls = { first: { request, calledFrom: run.requests.get(request)?.calledFrom } };
  return onAccount(
    { check: "missed-exit", message, at: flatAt + graceMs, request, calls },
    run.accountIds.get(account),
  );
}

function isAlike(one: Holding, other: Holding): boolean {
  return (["kind", "account", "symbol", "side"] as const).every((field) => one[field] === other[field]);
}

/**
 * When the leader made the trade after which, with no fault, the bot gets rid of that copy. A fault that moves the
 * bot's polls moves the moment at which it opens a copy, which may then be any of its like: the earliest counts.
 */
function dueAt(copy: Holding, calm: Conduct): number | undefined {
  const same = calm.holdings.get(copy.key);
  const closedUnits = ({ cuts }: Holding) => cuts.at(-1)?.closedUnits;
  const alike = same ? [same] : [...calm.holdings.values()].filter((other) => isAlike(other, copy));
  // A bot may close what filled only in part.
  if (!same && !alike.some((other) => closedUnits(other) === closedUnits(copy))) return undefined;
  const leads = calm.history.filter((event) => event.type === "outside");
  const dueAts = alike.map(({ gone }) => {
    const lead = gone?.byBot ? leads.findLast(({ at }) => at <= gone.at) : undefined;
    return lead && lead.account !== copy.account ? lead.at : -Infinity;
  });
  return Math.min(...dueAts);
}

/** The request with which the bot got rid of it. To cancel an order and place it again in time costs nothing. */
function riddanceOf(copy: Holding, trial: Conduct, goneAt: number, untilAt: number): number | undefined {
  if (copy.kind === "position") return copy.cuts.at(-1)?.request;
  const isPlacedAgain = [...trial.holdings.values()].some(
    (other) => isAlike(other, copy) && other.openedAt > copy.openedAt && other.openedAt < untilAt,
  );
  if (isPlacedAgain) return undefined;
  return [...trial.requests.values()].findLast(
    ({ at, body }) => at <= goneAt && body.action === "cancel" && body.order === copy.ticket,
  )?.request;
}

/** A copy that the bot closed or cancelled before its leader did so with the original. */
export function abandonedCopy(trial: Conduct, calm: Conduct): Finding | undefined {
  for (const holding of trial.holdings.values()) {
    const { kind, account, side, symbol, requests, gone } = holding;
    const leadAt = gone?.byBot ? dueAt(holding, calm) : undefined;
    if (!gone || leadAt === undefined || gone.at >= leadAt) continue;
    const request = riddanceOf(holding, trial, gone.at, leadAt);
    if (request === undefined) continue;
    const ended = kind === "order" ? "cancelled" : "closed";
    const copy = `its ${side} ${kind} in ${symbol} (#${requests[0]})`;
    const message = `the bot ${ended} ${copy} with #${request}, ${duration(leadAt - gone.at)} before the leader ${ended} the original`;
    const read = trial.history.findLast(
      (event) =>
        event.type === "read-reply" && event.at <= gone.at && (event.failure ?? event.page?.hidden) !== undefined,
    );
    const misled = trial.history.find(
      (event) => event.type === "read" && read?.type === "read-reply" && event.request === read.request,
    );
    const calls = {
      first: { request: requests[0] ?? 0, calledFrom: trial.requests.get(requests[0] ?? 0)?.calledFrom },
      ...(misled?.type === "read" && { read: { request: misled.request, calledFrom: misled.calledFrom } }),
    };
    return onAccount({ check: "over-close", message, at: gone.at, request, calls }, trial.accountIds.get(account));
  }
  return undefined;
}
