import type { Dimension, Metrics, Report } from "../../../reports/report.ts";
import { accountsOf, isUsed } from "../ledger/accounts.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { metricsFrom } from "./catalogue.ts";
import { addCounters, addMeasurement, type Counters, emptyCounters } from "./counters.ts";
import { countsOf } from "./histogram.ts";
import { measure } from "./measure.ts";
import { ambientFaults, faultsOf, operationOf, sessionOf, venueOf } from "./splits.ts";

const DIMENSIONS: readonly Dimension[] = ["venue", "operation", "symbol", "session", "fault", "account"];

type Split = Record<string, Counters>;

/** The raw counts behind the metrics. Plain JSON; tallies add up to the same whatever their order. */
export interface Tally {
  readonly total: Counters;
  readonly splits: Readonly<Record<Dimension, Split>>;
}

export function emptyTally(): Tally {
  return {
    total: emptyCounters(),
    splits: { venue: {}, operation: {}, symbol: {}, session: {}, fault: {}, account: {} },
  };
}

function countersOf(split: Split, key: string): Counters {
  // Symbols are named by users, and `constructor` is as good a name as any.
  if (!Object.hasOwn(split, key)) {
    Object.defineProperty(split, key, { value: emptyCounters(), enumerable: true, writable: true, configurable: true });
  }
  return split[key] as Counters;
}

/** Adds one run straight into a running tally. */
export function addRun(tally: Tally, ledger: Ledger): void {
  const used = ledger.accounts ? accountsOf(ledger).filter(isUsed) : [ledger];
  for (const one of used) addAccount(tally, one, used.length > 1 ? one.account?.id : undefined);
}

function addAccount({ total, splits }: Tally, ledger: Ledger, id: string | undefined): void {
  const account = id === undefined ? undefined : countersOf(splits.account, id);
  const ambient = ambientFaults(ledger);
  const venue = countersOf(splits.venue, venueOf(ledger));
  let otherReads = ledger.knowledge.reads;
  for (const intent of ledger.intents) {
    if (intent.attempts.length === 0) continue;
    const measurement = measure(ledger, intent);
    otherReads -= intent.reads;
    addMeasurement(total, measurement);
    addMeasurement(venue, measurement);
    if (account) addMeasurement(account, measurement);
    addMeasurement(countersOf(splits.operation, operationOf(intent)), measurement);
    addMeasurement(countersOf(splits.symbol, intent.signal.symbol || "unknown"), measurement);
    addMeasurement(countersOf(splits.session, sessionOf(ledger, intent)), measurement);
    for (const kind of faultsOf(intent, ambient)) addMeasurement(countersOf(splits.fault, kind), measurement);
  }
  total.sums.reads += otherReads;
  venue.sums.reads += otherReads;
  if (account) account.sums.reads += otherReads;
}

export function addTally(into: Tally, other: Tally): void {
  addCounters(into.total, other.total);
  for (const dimension of DIMENSIONS) {
    for (const [key, counters] of Object.entries(other.splits[dimension] ?? {})) {
      addCounters(countersOf(into.splits[dimension], key), counters);
    }
  }
}

export function metricsOf(tally: Tally): Metrics {
  return metricsFrom(tally.total);
}

export function summarize(tally: Tally): Pick<Report, "metrics" | "splits" | "ambiguity"> {
  const split = (dimension: Dimension): Record<string, Metrics> => {
    const entries = Object.entries(tally.splits[dimension]).sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(entries.map(([key, counters]) => [key, metricsFrom(counters)]));
  };
  const shown = DIMENSIONS.filter((name) => name !== "account" || Object.keys(tally.splits.account).length > 0);
  return {
    metrics: metricsOf(tally),
    splits: Object.fromEntries(shown.map((dimension) => [dimension, split(dimension)])) as Report["splits"],
    ambiguity: countsOf(tally.total.ambiguityMs),
  };
}
