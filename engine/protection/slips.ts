/**
 * Part of an order fills just before its modify lands, and the position takes the order's old stops. The broker says
 * "done", and lists that lag show no fill. Only a sight of the order with its new levels, or of its end, counts every
 * fill that came before them.
 */
import type { Intent } from "../intents/intent.ts";
import { isAccepted } from "../intents/transition.ts";
import { entriesBefore, sumFilledUnits } from "../orders/target.ts";
import type { Subject } from "./subjects.ts";

/** Call before sending new stops to a subject, and call the result after. Only a position's "done" covers later fills. */
export function noteCover(intent: Intent, { key }: Subject): () => void {
  const { record } = intent;
  const filledUnits = sumFilledUnits(entriesBefore(intent));
  const earlier = record.generations.length;
  record.coveredUnits ??= filledUnits;
  return () => {
    if (key < 0 && record.generations.slice(earlier).some(isAccepted)) record.coveredUnits = filledUnits;
  };
}

/** Whether more has filled than the modify's stops were set on. */
export function hasSlipped(intent: Intent): boolean {
  return sumFilledUnits(entriesBefore(intent)) > (intent.record.coveredUnits ?? Infinity);
}

/** Whether such a fill may be still to show. */
export function maySlip({ record }: Intent, subjects: readonly Subject[]): boolean {
  return record.coveredUnits !== undefined && subjects.some(({ key, matches }) => key > 0 && !matches);
}
