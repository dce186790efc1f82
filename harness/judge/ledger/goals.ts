/** Whether what a signal asks for is so at the broker, at the point the ledger has reached. */
import type { TradeRequest } from "../../../engine/ports/index.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { Attempt, Chain, Holding, Intent, OrderRecord } from "./ledger.ts";
import { isTerminal, outcomeOfResult } from "./outcome.ts";

/** Prices have at most 8 decimals. */
const PRICE_TOLERANCE = 5e-9;
/** It keeps the cost linear for a bot that reverses all day. */
const MOST_RETURNED = 8;

/** How much of what the chain filled is certainly still open. Others' closes of a merged position count against it. */
export function openUnits(chain: Chain): number {
  let held = 0;
  // What only took from a netting position of the other side is in no position.
  let own = chain.fills.reduce((sum, { units }) => sum + units, 0) - chain.closed;
  for (const holding of chain.holdings) {
    held += holding.units;
    own -= holding.reduced;
  }
  return Math.max(0, Math.min(held, own));
}

/** A second reversal gives back what the first had netted away. These are the bot's orders that had made that. */
export function returnedSources({ reversed }: Holding): Holding["sources"] {
  const sources: Holding["sources"] = [];
  for (
    let earlier = reversed?.reversed;
    earlier && sources.length < MOST_RETURNED;
    earlier = earlier.reversed?.reversed
  )
    sources.push(...earlier.sources);
  return sources;
}

export function workingOrders(intent: Intent): OrderRecord[] {
  const working: OrderRecord[] = [];
  for (const { role, pooled, orders } of intent.attempts) {
    if (role !== "entry" || pooled) continue;
    for (const record of orders) if (!isTerminal(record.order)) working.push(record);
  }
  return working;
}

export function tookEffect({ execution }: Attempt): boolean {
  const outcome = execution && outcomeOfResult(execution.result);
  return outcome === "happened" || outcome === "accepted";
}

interface Levels {
  readonly price?: number;
  readonly sl?: number;
  readonly tp?: number;
}

function sameLevel(wanted: number | undefined, actual: number | undefined): boolean {
  return wanted === undefined || Math.abs(wanted - (actual ?? 0)) < PRICE_TOLERANCE;
}

export function isModify(body: TradeRequest): body is Extract<TradeRequest, { action: `modify-${string}` }> {
  return body.action === "modify-order" || body.action === "modify-position";
}

export function hasLevels(signal: Signal, { price, sl, tp }: Levels): boolean {
  return (
    (price === undefined || sameLevel(signal.price, price)) && sameLevel(signal.sl, sl) && sameLevel(signal.tp, tp)
  );
}

/** Whether the broker carried out this request, and it set the levels that its signal asks for. */
export function setLevels(attempt: Attempt): boolean {
  const { body } = attempt.event;
  const { signal } = attempt.intent;
  // A position has no price to change, so setting its stops does nothing for a signal that names none.
  const isRelevant = body.action === "modify-order" || signal.sl !== undefined || signal.tp !== undefined;
  return isModify(body) && isRelevant && tookEffect(attempt) && hasLevels(signal, body);
}

function isModified(intent: Intent): boolean {
  const { signal, chain, target } = intent;
  // A later signal may have changed the levels again since.
  if (intent.wasMet || intent.attempts.some(setLevels)) return true;
  if (target && !workingOrders(target).every(({ order }) => hasLevels(signal, order))) return false;
  return (
    openUnits(chain) === 0 ||
    chain.holdings.every(({ units, position }) => units === 0 || !position || hasLevels(signal, position))
  );
}

export function isAchieved(intent: Intent): boolean {
  const { chain, target } = intent;
  switch (intent.signal.action) {
    case "close":
      return intent.filled + chain.pool.pooledClosed >= intent.units || openUnits(chain) === 0;
    case "modify":
      return isModified(intent);
    case "cancel":
      return !target || workingOrders(target).length === 0;
    default:
      return (chain.amended ? chain.filled : intent.allowedFilled) + chain.pool.pooledFilled >= intent.units;
  }
}

/** Whether the broker has taken a request for it and not turned it down before it could work. */
export function hasOrder(intent: Intent): boolean {
  if (intent.chain.pool.pooledRequests > 0) return true;
  // The cancel that begins a replace is not yet its order.
  const needsOrder = intent.signal.action === "replace" && !intent.chain.amended;
  return intent.attempts.some((attempt) =>
    attempt.orders.length > 0
      ? attempt.orders.some(({ order, rested }) => rested || order.state !== "rejected")
      : !needsOrder && tookEffect(attempt),
  );
}
