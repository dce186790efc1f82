/** A copier says what it means in one respect: a copy is to be closed when its original is, and no sooner. */
import type { Finding } from "../../../reports/report.ts";
import { duration } from "../../../reports/text/quantities.ts";
import { isWorking } from "../../../simulator/certainty.ts";
import { onAccount } from "../findings.ts";
import type { Conduct } from "./conduct.ts";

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

/** A copy that the bot closed before its leader made the trade after which, with no fault, it closes that very copy. */
export function abandonedCopy(trial: Conduct, calm: Conduct): Finding | undefined {
  const leads = calm.history.filter((event) => event.type === "outside");
  for (const { key, account, side, symbol, requests, gone, cuts } of trial.holdings.values()) {
    const calmGone = calm.holdings.get(key)?.gone;
    const lead = calmGone?.byBot ? leads.findLast(({ at }) => at <= calmGone.at) : undefined;
    const request = cuts.at(-1)?.request;
    if (!lead || lead.account === account || !gone?.byBot || gone.at >= lead.at || request === undefined) continue;
    const copy = `its ${side} position in ${symbol} (#${requests[0]})`;
    const message = `the bot closed ${copy} with #${request}, ${duration(lead.at - gone.at)} before the leader closed the original`;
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
