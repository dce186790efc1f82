import { toLots } from "../ports/index.ts";
import type { EndingKind, IntentRecord } from "./record.ts";
import { filledUnitsOf, type IntentState, stateOf } from "./transition.ts";

/**
 * - `filled`, `partial`: all or some of an entry filled, and no more will. A close can be `partial` too, and so
 *   is a modify that changed some of its target's order and positions but not the rest.
 * - `done`: a close, modify or cancel has had its effect.
 * - `working`, `unknown`: not over. A later `result` event tells the rest.
 * - `cancelled`: it was withdrawn, or its order ended unfilled.
 * - `superseded`: a modify that may or may not have taken effect, and no longer matters.
 * - `exhausted`, `refused`: the attempts ran out, or the broker said no for good. Nothing executed.
 * - `circuit-open`, `queue-full`, `expired`, `guarded`, `dry-run`: the engine held it back.
 */
export type Outcome = "filled" | "working" | "unknown" | EndingKind;

/** Where an intent stands. */
export interface IntentResult {
  readonly id: string;
  readonly outcome: Outcome;
  readonly state: IntentState;
  /** False while the intent is still being worked on or watched. */
  readonly final: boolean;
  /** Lots filled by this intent's own orders. */
  readonly filled: number;
  /** Trade requests sent, or perhaps sent, for it. */
  readonly attempts: number;
  /** The tickets of its orders. */
  readonly orders: readonly number[];
  readonly reason?: string;
  /** The return code or HTTP status behind the outcome. */
  readonly code?: number;
  /** Set while a person should look at it. */
  readonly escalation?: IntentRecord["escalation"];
}

export function attemptsOf({ generations }: IntentRecord): number {
  return generations.reduce((sum, generation) => sum + generation.attempts.length, 0);
}

function ticketsOf({ generations }: IntentRecord): number[] {
  const tickets: number[] = [];
  for (const generation of generations) for (const order of generation.orders) tickets.push(order.ticket);
  return tickets;
}

export function resultOf(record: IntentRecord): IntentResult {
  const filledUnits = filledUnitsOf(record);
  const state = stateOf(record);
  return {
    id: record.request.id,
    outcome: outcomeOf(record, state, filledUnits),
    state,
    final: record.ending !== undefined,
    filled: toLots(filledUnits),
    attempts: attemptsOf(record),
    orders: ticketsOf(record),
    reason: record.ending?.reason,
    code: record.ending?.code,
    escalation: record.escalation,
  };
}

function outcomeOf({ ending, escalation, request }: IntentRecord, state: IntentState, filledUnits: number): Outcome {
  if (!ending) return escalation || state === "unknown" ? "unknown" : "working";
  if (filledUnits === 0) return ending.kind;
  if (state !== "filled") return "partial";
  return request.action === "close" ? "done" : "filled";
}

/** The result of a request that was turned away without being recorded. */
export function turnedAway(id: string, reason: string): IntentResult {
  return { id, outcome: "guarded", state: "rejected", final: true, filled: 0, attempts: 0, orders: [], reason };
}
