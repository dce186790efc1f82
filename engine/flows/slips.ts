/**
 * Part of an order fills just before its modify lands, and the position takes the order's old stops. The broker says
 * "done", and lists that lag show no fill. Only a sight of the order with its new levels, or of its end, counts every
 * fill that came before them.
 */
import type { Intent } from "../intents/intent.ts";
import type { Subject } from "./subjects.ts";
import { entriesBefore, sumFilledUnits } from "./target.ts";

/** Call before sending new stops to a subject. */
export function noteCover(intent: Intent, { key }: Subject): void {
  const { record } = intent;
  if (key < 0 || record.coveredUnits === undefined) record.coveredUnits = sumFilledUnits(entriesBefore(intent));
}

/** Whether more has filled than the modify's stops were set on. */
export function hasSlipped(intent: Intent): boolean {
  return sumFilledUnits(entriesBefore(intent)) > (intent.record.coveredUnits ?? Infinity);
}

/** Whether such a fill may be still to show. */
export function maySlip({ record }: Intent, subjects: readonly Subject[]): boolean {
  return record.coveredUnits !== undefined && subjects.some(({ key, matches }) => key > 0 && !matches);
}
