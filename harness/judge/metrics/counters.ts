import { addDuration, addHistogram, emptyHistogram, type Histogram } from "./histogram.ts";

/** Whole numbers only, so that they add up to the same in any order. */
export interface Sums {
  intents: number;
  submissions: number;
  /** Submissions less top-ups and the cancel legs of replaces. */
  tries: number;
  reads: number;
  duplicateOrders: number;
  duplicateFills: number;
  filledUnits: number;
  excessUnits: number;
  excessCents: number;
  uncertain: number;
  resolved: number;
  resolvedWithOneOrder: number;
  escalated: number;
  /** Intents that ask for volume to be traded, and those of them that traded any. */
  fillable: number;
  filled: number;
  rejected: number;
}

export const DURATIONS = ["ambiguityMs", "acknowledgementMs", "intentToFinalMs", "recoveryMs"] as const;
type Duration = (typeof DURATIONS)[number];

export type Counters = { readonly sums: Sums } & Readonly<Record<Duration, Histogram>>;

/** What one intent adds to the counters. */
export type Measurement = { readonly sums: Sums } & Readonly<Record<Duration, readonly number[]>>;

export function emptySums(): Sums {
  return {
    intents: 0,
    submissions: 0,
    tries: 0,
    reads: 0,
    duplicateOrders: 0,
    duplicateFills: 0,
    filledUnits: 0,
    excessUnits: 0,
    excessCents: 0,
    uncertain: 0,
    resolved: 0,
    resolvedWithOneOrder: 0,
    escalated: 0,
    fillable: 0,
    filled: 0,
    rejected: 0,
  };
}

export function emptyCounters(): Counters {
  return {
    sums: emptySums(),
    ambiguityMs: emptyHistogram(),
    acknowledgementMs: emptyHistogram(),
    intentToFinalMs: emptyHistogram(),
    recoveryMs: emptyHistogram(),
  };
}

/** Spelt out, because a search does this some twenty times a run and a loop over names is ten times slower. */
function addSums(into: Sums, other: Sums): void {
  into.intents += other.intents;
  into.submissions += other.submissions;
  into.tries += other.tries;
  into.reads += other.reads;
  into.duplicateOrders += other.duplicateOrders;
  into.duplicateFills += other.duplicateFills;
  into.filledUnits += other.filledUnits;
  into.excessUnits += other.excessUnits;
  into.excessCents += other.excessCents;
  into.uncertain += other.uncertain;
  into.resolved += other.resolved;
  into.resolvedWithOneOrder += other.resolvedWithOneOrder;
  into.escalated += other.escalated;
  into.fillable += other.fillable;
  into.filled += other.filled;
  into.rejected += other.rejected;
}

export function addCounters(into: Counters, other: Counters): void {
  addSums(into.sums, other.sums);
  for (const name of DURATIONS) addHistogram(into[name], other[name]);
}

export function addMeasurement(into: Counters, measurement: Measurement): void {
  addSums(into.sums, measurement.sums);
  for (const ms of measurement.ambiguityMs) addDuration(into.ambiguityMs, ms);
  for (const ms of measurement.acknowledgementMs) addDuration(into.acknowledgementMs, ms);
  for (const ms of measurement.intentToFinalMs) addDuration(into.intentToFinalMs, ms);
  for (const ms of measurement.recoveryMs) addDuration(into.recoveryMs, ms);
}
