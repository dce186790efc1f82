/**
 * The intent state machine. News only ever adds to what is known, and the state is read off that knowledge,
 * so repeats change nothing and the order of arrival does not matter.
 */

import type { AnswerClass } from "../policy/retry/classify.ts";
import { type Deal, type Order, RETCODE, type TradeResult, toUnits } from "../ports/index.ts";
import type { Attempt, EndingKind, Generation, IntentRecord, OrderEnd, PlacedOrder } from "./record.ts";

export type IntentState =
  "prepared" | "submitted" | "acknowledged" | "partially-filled" | "filled" | "cancelled" | "rejected" | "unknown";

export type News =
  | { readonly type: "answer"; readonly attempt: Attempt; readonly verdict: AnswerClass; readonly result?: TradeResult }
  | { readonly type: "order"; readonly order: Order }
  /** Deals or a position show that an order has filled at least this much. */
  | {
      readonly type: "fills";
      readonly ticket: number;
      readonly units: number;
      readonly positionId: number;
      readonly deal?: Deal;
    }
  | { readonly type: "absent" };

/** `void`: nothing executed. `doubt`: something may have. `working`: an order is under way. `over`: it has run. */
export type GenerationStatus = "void" | "doubt" | "working" | "over";

const ENDS: readonly string[] = ["filled", "cancelled", "rejected", "expired"];

/** Adds news to a generation. True if it told anything new. */
export function learn(generation: Generation, news: News): boolean {
  switch (news.type) {
    case "answer":
      learnAnswer(generation, news);
      return true;
    case "order": {
      const { ticket, state, volume, remaining, positionId, sl, tp } = news.order;
      const end = ENDS.includes(state) ? (state as OrderEnd) : undefined;
      const filledUnits = toUnits(volume) - (end === "filled" ? 0 : toUnits(remaining));
      const rested = !end && state !== "started" && state !== "request-add";
      const stops = end === "cancelled" && (sl || tp) ? { sl, tp } : undefined;
      return merge(generation, { ticket, filledUnits, end, positionId, rested: rested || undefined, stops });
    }
    case "fills":
      return merge(generation, { ticket: news.ticket, filledUnits: news.units, positionId: news.positionId });
    case "absent":
      generation.voided = "absent";
      return true;
  }
}

function learnAnswer(generation: Generation, { attempt, verdict, result }: Extract<News, { type: "answer" }>): void {
  const { request } = generation;
  // "No changes" answers a modify. Said of an order, it tells nothing that can be acted on.
  const unclear = verdict === "unknown" || (result?.retcode === RETCODE.NO_CHANGES && placesOrder(generation));
  if (unclear) {
    attempt.outcome = "unknown";
    if (result?.replayed) generation.stuck = true;
  } else if (verdict !== "accepted") {
    attempt.outcome = "no";
    generation.refusal = verdict;
    if (result?.replayed) generation.voided = "replayed";
    if (isDenied(generation)) generation.orders = generation.orders.filter(hasEffect);
  } else {
    attempt.outcome = "yes";
    if (!result?.order || (request.action !== "open" && request.action !== "close")) return;
    const pending = request.action === "open" && request.type !== "market";
    const askedUnits = askedUnitsOf(generation);
    // Gateways leave the volume out. A close may have been cut down to the position, so it needs a read.
    const whole = result.retcode === RETCODE.DONE && result.outcome !== "partial";
    const implied = whole && request.action === "open" ? askedUnits : 0;
    // For an order that is merely placed, MT5 may echo the volume asked for.
    const rests = result.retcode === RETCODE.PLACED || (pending && result.retcode !== RETCODE.DONE_PARTIAL);
    const filledUnits = rests ? 0 : result.volume === undefined ? implied : toUnits(result.volume);
    const dropsRest =
      result.retcode === RETCODE.DONE_PARTIAL && (request.filling === "ioc" || request.filling === "fok");
    const end = filledUnits >= askedUnits ? "filled" : dropsRest && filledUnits > 0 ? "cancelled" : undefined;
    merge(generation, { ticket: result.order, filledUnits, end, rested: pending || undefined });
  }
}

function merge(generation: Generation, seen: PlacedOrder): boolean {
  const order = generation.orders.find(({ ticket }) => ticket === seen.ticket);
  if (!order) {
    // A broker may keep a record of a request that it refused.
    if (isDenied(generation) && !hasEffect(seen)) return false;
    const { ticket, filledUnits, end, rested, positionId, stops } = seen;
    generation.orders.push({ ticket, filledUnits, end, rested, positionId: positionId || undefined, stops });
    return true;
  }
  const { positionId } = seen;
  const elsewhere = positionId && order.positionId && !positionsOf(order).includes(positionId);
  if (elsewhere) order.otherPositions = [...(order.otherPositions ?? []), positionId];
  const changed =
    Boolean(elsewhere) ||
    seen.filledUnits > order.filledUnits ||
    (!order.end && Boolean(seen.end)) ||
    (!order.rested && Boolean(seen.rested)) ||
    (!order.positionId && Boolean(seen.positionId));
  order.filledUnits = Math.max(order.filledUnits, seen.filledUnits);
  order.end ??= seen.end;
  order.rested ??= seen.rested;
  order.stops ??= seen.stops;
  order.positionId ??= seen.positionId || undefined;
  return changed;
}

/** The identifiers of the positions that it filled into. Until one is known, that of a position it opened. */
export function positionsOf({ ticket, positionId = ticket, otherPositions = [] }: PlacedOrder): number[] {
  return [positionId, ...otherPositions];
}

function hasEffect(order: PlacedOrder): boolean {
  return order.filledUnits > 0 || (Boolean(order.rested) && !order.end);
}

/** Whether the venue has said, or been proven, to have executed none of the generation's attempts. */
export function isDenied(generation: Generation): boolean {
  return generation.voided !== undefined || generation.attempts.every(({ outcome }) => outcome === "no");
}

export function isAccepted(generation: Generation): boolean {
  return generation.attempts.some(({ outcome }) => outcome === "yes");
}

export function isInFlight(generation: Generation): boolean {
  return generation.attempts.at(-1)?.outcome === "sent";
}

/** Opens and closes make orders; cancels and modifies do not. */
export function placesOrder({ request }: Generation): boolean {
  return request.action === "open" || request.action === "close";
}

export function askedUnitsOf({ request }: Generation): number {
  return "volume" in request ? toUnits(request.volume ?? 0) : 0;
}

export function statusOf(generation: Generation): GenerationStatus {
  if (generation.orders.length > 0) {
    const askedUnits = askedUnitsOf(generation);
    return generation.orders.every((order) => order.end || order.filledUnits >= askedUnits) ? "over" : "working";
  }
  if (isAccepted(generation)) return placesOrder(generation) ? "doubt" : "over";
  return isDenied(generation) ? "void" : "doubt";
}

/** Whether it is an order that may yet fill, or may have filled unseen. */
export function isUnsettled(generation: Generation): boolean {
  const status = statusOf(generation);
  return placesOrder(generation) && (status === "doubt" || status === "working");
}

export function unitsFilledBy(generation: Generation): number {
  return generation.orders.reduce((sum, order) => sum + order.filledUnits, 0);
}

export function filledUnitsOf(record: IntentRecord): number {
  const seenUnits = record.generations.reduce((sum, generation) => sum + unitsFilledBy(generation), 0);
  return Math.max(seenUnits, record.resolvedUnits ?? 0);
}

const CUT_SHORT: readonly EndingKind[] = ["partial", "cancelled", "superseded"];

export function stateOf(record: IntentRecord): IntentState {
  const { ending, generations } = record;
  const filledUnits = filledUnitsOf(record);
  if (filledUnits > 0 && filledUnits >= (record.wantedUnits ?? Infinity)) return "filled";
  if (ending?.kind === "done") return "filled";
  if (ending) return filledUnits > 0 || CUT_SHORT.includes(ending.kind) ? "cancelled" : "rejected";
  const doubted = generations.find(
    (generation) => (placesOrder(generation) || generation === generations.at(-1)) && statusOf(generation) === "doubt",
  );
  if (doubted && !isAccepted(doubted) && doubted.attempts.some(({ outcome }) => outcome === "unknown"))
    return "unknown";
  if (filledUnits > 0) return "partially-filled";
  if (generations.some((generation) => generation.orders.length > 0 || isAccepted(generation))) return "acknowledged";
  return generations.length > 0 ? "submitted" : "prepared";
}
