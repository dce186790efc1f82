import type { Metrics } from "../../../reports/report.ts";
import { lotsOf } from "../ledger/units.ts";
import type { Counters } from "./counters.ts";
import { distributionOf } from "./histogram.ts";

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

type Catalogue = {
  readonly [Name in keyof Metrics]: { readonly description: string; of(counters: Counters): Metrics[Name] };
};

export const METRICS: Catalogue = {
  intents: { description: "Signals for which something was sent.", of: ({ sums }) => sums.intents },
  submissions: { description: "Trade requests on the wire.", of: ({ sums }) => sums.submissions },
  reads: { description: "Read requests on the wire.", of: ({ sums }) => sums.reads },
  retryAmplification: {
    description: "Submissions ÷ intents, leaving out top-ups and the cancel leg of a replace.",
    of: ({ sums }) => ratio(sums.tries, sums.intents),
  },
  duplicateOrders: {
    description: "Orders that the broker accepted beyond what was asked, filled or not.",
    of: ({ sums }) => sums.duplicateOrders,
  },
  duplicateOrderRate: {
    description: "Duplicate orders ÷ intents.",
    of: ({ sums }) => ratio(sums.duplicateOrders, sums.intents),
  },
  duplicateFills: { description: "Orders that filled beyond what was asked.", of: ({ sums }) => sums.duplicateFills },
  filledVolume: {
    description: "Lots that the bot's orders traded, closes included.",
    of: ({ sums }) => lotsOf(sums.filledUnits),
  },
  excessVolume: { description: "Lots traded beyond what was asked.", of: ({ sums }) => lotsOf(sums.excessUnits) },
  excessExposure: {
    description: "What the excess volume was worth when it filled, in account currency.",
    of: ({ sums }) => sums.excessCents / 100,
  },
  uncertain: {
    description: "Intents with a request that got no answer, an unclear one, or one after 5 s or after an escalation.",
    of: ({ sums }) => sums.uncertain,
  },
  unresolved: {
    description: "Uncertain intents whose outcome the bot never came to know.",
    of: ({ sums }) => sums.uncertain - sums.resolved,
  },
  escalated: {
    description: "Intents that were claimed `unknown`, or whose call threw, at any time.",
    of: ({ sums }) => sums.escalated,
  },
  escalationRate: { description: "Escalated ÷ intents.", of: ({ sums }) => ratio(sums.escalated, sums.intents) },
  recoveryRate: {
    description: "Uncertain intents that reached a known outcome ÷ uncertain intents.",
    of: ({ sums }) => ratio(sums.resolved, sums.uncertain),
  },
  resolvedWithoutResendRate: {
    description: "Uncertain intents resolved without a second order at the broker, top-ups apart, ÷ uncertain intents.",
    of: ({ sums }) => ratio(sums.resolvedWithOneOrder, sums.uncertain),
  },
  fillRate: {
    description: "Of the intents to buy, sell, replace or close, the share that traded any volume.",
    of: ({ sums }) => ratio(sums.filled, sums.fillable),
  },
  rejectRate: {
    description: "Intents of which nothing came and whose last request was turned down ÷ intents.",
    of: ({ sums }) => ratio(sums.rejected, sums.intents),
  },
  ambiguityMs: {
    description:
      "From an intent's first uncertain request to the first true claim other than `unknown`; with no claims, to the " +
      "first answer that showed the outcome. An unresolved intent counts with its age at the end of the run.",
    of: (counters) => distributionOf(counters.ambiguityMs),
  },
  acknowledgementMs: {
    description: "From a request to the broker's clear answer, for each request that got one.",
    of: (counters) => distributionOf(counters.acknowledgementMs),
  },
  intentToFinalMs: {
    description: "From a signal to its first true final claim; with no claims, to the answer that settled it.",
    of: (counters) => distributionOf(counters.intentToFinalMs),
  },
  recoveryMs: {
    description: "From the last fault, restart or healing during an intent's ambiguity to its resolution.",
    of: (counters) => distributionOf(counters.recoveryMs),
  },
};

export function metricsFrom(counters: Counters): Metrics {
  const entries = Object.entries(METRICS).map(([name, metric]) => [name, metric.of(counters)]);
  return Object.fromEntries(entries) as Metrics;
}
