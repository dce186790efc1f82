import type { Order } from "../../../engine/ports/index.ts";
import type { Finding } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { returnedSources, tookEffect } from "../ledger/goals.ts";
import { hasSettled, isEntry, standsEscalated } from "../ledger/intents.ts";
import type { Attempt, Holding, Intent, Ledger, OrderRecord } from "../ledger/ledger.ts";
import { type Level, type Wanted, wantedOfOrder, wantedOfPosition } from "../ledger/levels.ts";
import { isTerminal } from "../ledger/outcome.ts";
import type { Check } from "./check.ts";
import { GRACE_MS } from "./position-drift.ts";

const NAMES: Readonly<Record<Level, string>> = { price: "price", sl: "stop-loss", tp: "take-profit" };
const STOPS = ["sl", "tp"] as const;
const LEVELS = ["price", ...STOPS] as const;
/** How far a market order may fill from the level of the pending order that it stands in for. */
const DEFAULT_SLIPPAGE_POINTS = 10;

type Mistake = Omit<Finding, "check"> | undefined;

export const wrongLevel: Check = {
  name: "wrong-level",
  description:
    "An order's price, stop-loss or take-profit is not the last one asked, and that was neither refused nor reported.",
  needsSignals: true,
  run(ledger, findings, cell) {
    if (!ledger.intents.some(namesLevel) || !hasSettled(ledger)) return;
    for (const attempt of ledger.attempts) {
      if (attempt.role !== "entry" || attempt.intent.implied) continue;
      for (const record of attempt.orders) {
        const mistake = record.accepted ? checkOrder(ledger, record, pointOf(cell, record.order.symbol)) : undefined;
        if (mistake) findings.fail(mistake);
      }
    }
    for (const holding of ledger.holdings) {
      const mistake = holding.position && checkPosition(ledger, holding, pointOf(cell, holding.position.symbol));
      if (mistake) findings.fail(mistake);
    }
  },
};

function namesLevel({ signal }: Intent): boolean {
  return signal.price !== undefined || signal.sl !== undefined || signal.tp !== undefined;
}

function pointOf({ world }: Cell, symbol: string): number {
  return 10 ** -(world.symbols[symbol]?.digits ?? 0);
}

/** A level with more decimals than its symbol has may be rounded either way. */
function isAmong(values: readonly number[], actual: number | undefined, point: number): boolean {
  return values.some((value) => Math.abs(value - (actual ?? 0)) < 0.999 * point);
}

/** The signals that an order could be serving. */
function signalsOf({ attempt: { intent, pooled } }: OrderRecord): Intent[] {
  const chains = pooled ? new Set(intent.chain.pool.entries.map(({ chain }) => chain)) : [intent.chain];
  return [...chains].flatMap(({ links, followers }) => [...links.slice(0, 1), ...followers]);
}

/**
 * What has ended may have done so before the last level could be set, and what no tag ties to one signal may be any
 * signal's. Either is held only to having a level that some signal asked for.
 */
function everWanted(signals: readonly Intent[], level: Level, mayLack: boolean): Wanted | undefined {
  const askers = signals.filter(({ signal }) => signal[level] !== undefined);
  const asker = askers.at(-1);
  const isFree = signals.some((intent) => isEntry(intent) && intent.signal[level] === undefined);
  if (!asker || (isFree && level !== "price")) return undefined;
  return { asker, values: [...askers.map(({ signal }) => signal[level] as number), ...(mayLack ? [0] : [])] };
}

function checkOrder(ledger: Ledger, record: OrderRecord, point: number): Mistake {
  const { order, attempt } = record;
  if (order.type === "market") return checkStandIn(record, point);
  const signals = signalsOf(record);
  const isEnded = isTerminal(order);
  if (!isEnded && signals.some(standsEscalated)) return undefined;
  const isKnown = !isEnded && attempt.intent.chain.pool.pooledRequests === 0;
  for (const level of isEnded ? (["price"] as const) : LEVELS) {
    const wanted = isKnown ? wantedOfOrder(record, level) : everWanted(signals, level, false);
    if (!wanted || isAmong(wanted.values, order[level], point)) continue;
    const writer = lastWriter(ledger, attempt, 0, (modify) => modify.order === record);
    return { ...describe(ledger, wanted, level, `order ${order.ticket}`, order[level]), request: writer.event.request };
  }
  return undefined;
}

/** A market order for a limit or stop signal is right only once the price has come to its level. */
function checkStandIn(record: OrderRecord, point: number): Mistake {
  const { order, attempt } = record;
  const signals = signalsOf(record);
  if (signals.some(({ signal }) => signal.type === "market")) return undefined;
  const isReached = ({ signal: { type, price, slippage = DEFAULT_SLIPPAGE_POINTS } }: Intent): boolean =>
    price !== undefined && shortOf(order, type, price) <= (slippage + 0.5) * point;
  if (signals.some(isReached)) return undefined;
  const { id, type, price } = attempt.intent.signal;
  const message = `${id} asked for a ${type} order at ${price}, but the bot traded at the market, at ${order.price}`;
  return { message, signal: id, at: attempt.event.at, request: attempt.event.request };
}

/** How far the market still was from triggering such an order. */
function shortOf({ side, price: market }: Order, type: string, price: number): number {
  return (side === "buy") === (type === "limit") ? market - price : price - market;
}

function checkPosition(ledger: Ledger, holding: Holding, point: number): Mistake {
  const { position, sources, units, lastFill } = holding;
  if (
    !position ||
    !lastFill ||
    holding.othersSetStops !== "never" ||
    sources.some(({ record: { attempt } }) => attempt.intent.implied || attempt.role !== "entry")
  )
    return undefined;
  if (lastFill.rested && lastFill.at >= ledger.endAt - GRACE_MS) return undefined;
  const isKnown = units > 0 && sources.every(({ record }) => record.attempt.intent.chain.pool.pooledRequests === 0);
  // The signals of a pool are the same for each of its orders.
  const records = sources.filter(
    ({ record }, index) => !record.attempt.pooled || index === sources.findIndex((one) => one.record.attempt.pooled),
  );
  const signals = records.flatMap(({ record }) => signalsOf(record));
  const returned = isKnown ? [] : returnedSources(holding).flatMap(({ record }) => signalsOf(record));
  for (const level of STOPS) {
    // A position with no stop-loss at all is `missing-stop`'s.
    if (level === "sl" && !position.sl) continue;
    // A stop that the bot asked the gateway to trail moves with no request.
    if (level === "sl" && isTrailed(ledger, holding)) continue;
    const wanted = isKnown ? wantedOfPosition(holding, level) : everWanted(signals, level, units === 0);
    const alsoRight = returned.flatMap(({ signal }) => signal[level] ?? []);
    if (!wanted || isAmong([...wanted.values, ...alsoRight], position[level], point)) continue;
    const isReported =
      signals.some(standsEscalated) ||
      ledger.attempts.some((one) => one.holding === holding && standsEscalated(one.intent));
    if (isReported) return undefined;
    const writer = lastWriter(ledger, lastFill.attempt, lastFill.at, (modify) => modify.holding === holding);
    return {
      ...describe(ledger, wanted, level, `position ${position.ticket}`, position[level]),
      request: writer.event.request,
    };
  }
  return undefined;
}

function isTrailed({ attempts }: Ledger, holding: Holding): boolean {
  const concerns = (one: Attempt): boolean =>
    one.holding === holding || holding.sources.some(({ record }) => record.attempt === one || record === one.order);
  return attempts.some((one) => "trailing" in one.event.body && tookEffect(one) && concerns(one));
}

/** The request that last set the levels: the order's own, or a modify that landed after it. */
function lastWriter(
  { attempts }: Ledger,
  opener: Attempt,
  sinceAt: number,
  names: (modify: Attempt) => boolean,
): Attempt {
  const landed = attempts.filter(
    (one) => one.role === "modify" && names(one) && tookEffect(one) && (one.execution?.at ?? 0) >= sinceAt,
  );
  return landed.sort((one, other) => (one.execution?.seq ?? 0) - (other.execution?.seq ?? 0)).at(-1) ?? opener;
}

function describe(
  { endAt }: Ledger,
  { asker }: Wanted,
  level: Level,
  subject: string,
  actual: number | undefined,
): Omit<Finding, "check"> {
  const { id, [level]: asked } = asker.signal;
  const wish = asked ? `a ${NAMES[level]} of ${asked}` : `no ${NAMES[level]}`;
  return {
    message: `${id} asked for ${wish}, but ${subject} was left with ${actual || "none"}`,
    signal: id,
    at: endAt,
  };
}
