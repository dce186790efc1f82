/**
 * The prices, stop-losses and take-profits that the signals leave an order or a position free to have. The last signal
 * to name a level decides it. If that one was refused, or reported as not done, the one before it still stands.
 */
import { returnedSources } from "./goals.ts";
import { lastClaim } from "./intents.ts";
import type { Attempt, Holding, Intent, OrderRecord } from "./ledger.ts";
import { wasRefused } from "./refusals.ts";

export type Level = "price" | "sl" | "tp";

export interface Wanted {
  /** The signal that decides it. */
  readonly asker: Intent;
  /** Each value that would be right; 0 is none. */
  readonly values: readonly number[];
}

/** A working order, or a position. */
type Subject = OrderRecord | Holding;

/** What one order's signals have to say. With no `binding` signal, nothing has to be so. */
interface Wishes {
  readonly binding: Intent | undefined;
  readonly values: readonly number[];
  /** The last moment at which the bot could be setting them, however early they were asked. */
  readonly untilAt: number;
}

function wishesOf(record: OrderRecord, subject: Subject, level: Level, filledAt: number): Wishes {
  const link = record.attempt.intent;
  const { followers } = link.chain;
  const askers = [link, ...followers.slice(followers.indexOf(link) + 1)].filter(
    ({ signal }) => signal[level] !== undefined,
  );
  const values: number[] = [];
  let untilAt = filledAt;
  for (const asker of askers.reverse()) {
    values.push(asker.signal[level] as number);
    untilAt = Math.max(untilAt, asker.deliveredAt, asker.attempts.at(-1)?.event.at ?? 0);
    if (binds(asker, link, subject === record) && !isExcused(asker, record, subject, level)) {
      return { binding: asker, values, untilAt };
    }
  }
  // An order sent before a replace or modify came, or after one was refused, may have an earlier signal's level.
  const earlier = [link.chain.links[0], ...followers].flatMap((intent) => intent?.signal[level] ?? []);
  return { binding: undefined, values: [...values, ...earlier, 0], untilAt };
}

/** A replace leaves what has filled as it is. A modify of a link that was replaced may or may not pass to the new one. */
function binds(asker: Intent, link: Intent, isWorking: boolean): boolean {
  if (asker === link) return true;
  if (asker.signal.action === "replace") return isWorking;
  return (
    asker.target === link ||
    (isWorking && link.chain.links.indexOf(asker.target as Intent) > link.chain.links.indexOf(link))
  );
}

function isExcused(asker: Intent, record: OrderRecord, subject: Subject, level: Level): boolean {
  const status = lastClaim(asker)?.claim.status;
  const isOpener = asker === record.attempt.intent;
  if (asker.calls > 0 && status === undefined) return true;
  if (!isOpener && status !== undefined && status !== "done" && status !== "filled" && status !== "working")
    return true;
  const bearsOnIt = ({ order, holding, event: { body } }: Attempt): boolean =>
    (order ?? holding ?? subject) === subject || order === record
      ? body.action === "cancel" ||
        (level in body && (body as Partial<Record<Level, number>>)[level] === asker.signal[level])
      : false;
  const last = asker.attempts.findLast(bearsOnIt);
  return last !== undefined && wasRefused(last);
}

export function wantedOfOrder(record: OrderRecord, level: Level): Wanted | undefined {
  const { binding, values } = wishesOf(record, record, level, 0);
  return binding && { asker: binding, values };
}

/**
 * On a netting account several signals share a position, and each order that adds to it replaces its stops. So one
 * signal's level is still right if it could have been set after the last other signal came.
 */
export function wantedOfPosition(holding: Holding, level: Level): Wanted | undefined {
  const wishes = holding.sources.map(({ record, at }) => wishesOf(record, holding, level, at));
  let asker: Intent | undefined;
  for (const { binding } of wishes) if (binding && binding.deliveredAt >= (asker?.deliveredAt ?? 0)) asker = binding;
  if (!asker) return undefined;
  const { deliveredAt } = asker;
  // Those signals may set its stops, but need not.
  const returned = returnedSources(holding)
    .map(({ record, at }) => wishesOf(record, holding, level, at))
    .filter(({ binding }) => binding);
  return {
    asker,
    values: [...wishes, ...returned].flatMap(({ values, untilAt }) => (untilAt >= deliveredAt ? values : [])),
  };
}
