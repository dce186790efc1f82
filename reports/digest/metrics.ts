/** How each metric is named, written and compared. */
import type { Distribution, Metrics, Report } from "../report.ts";
import { decimal, duration, lots, money, percent, whole } from "../text/quantities.ts";

type Unit = "count" | "lots" | "money" | "rate" | "factor" | "ms";

interface Measure {
  readonly label: string;
  readonly unit: Unit;
  /** Left out where neither way is better. */
  readonly better?: "lower" | "higher";
}

const MEASURES: Readonly<Record<keyof Metrics, Measure>> = {
  intents: { label: "Intents", unit: "count" },
  submissions: { label: "Submissions", unit: "count" },
  reads: { label: "Reads", unit: "count" },
  retryAmplification: { label: "Retry amplification", unit: "factor", better: "lower" },
  duplicateOrders: { label: "Duplicate orders", unit: "count", better: "lower" },
  duplicateOrderRate: { label: "Duplicate order rate", unit: "rate", better: "lower" },
  duplicateFills: { label: "Duplicate fills", unit: "count", better: "lower" },
  filledVolume: { label: "Filled volume", unit: "lots" },
  excessVolume: { label: "Excess volume", unit: "lots", better: "lower" },
  excessExposure: { label: "Excess exposure", unit: "money", better: "lower" },
  uncertain: { label: "Uncertain intents", unit: "count" },
  unresolved: { label: "Unresolved", unit: "count", better: "lower" },
  escalated: { label: "Escalated", unit: "count", better: "lower" },
  escalationRate: { label: "Escalation rate", unit: "rate", better: "lower" },
  recoveryRate: { label: "Recovery rate", unit: "rate", better: "higher" },
  resolvedWithoutResendRate: { label: "Resolved without resend", unit: "rate", better: "higher" },
  fillRate: { label: "Fill rate", unit: "rate", better: "higher" },
  rejectRate: { label: "Reject rate", unit: "rate", better: "lower" },
  ambiguityMs: { label: "Ambiguity", unit: "ms", better: "lower" },
  acknowledgementMs: { label: "Acknowledgement", unit: "ms", better: "lower" },
  intentToFinalMs: { label: "Intent to final", unit: "ms", better: "lower" },
  recoveryMs: { label: "Recovery after healing", unit: "ms", better: "lower" },
};

const WRITERS: Readonly<Record<Unit, (value: number, currency: string | undefined) => string>> = {
  count: whole,
  lots: (value) => `${lots(value)} lots`,
  money,
  rate: percent,
  factor: (value) => decimal(value, 3),
  ms: duration,
};

const PERCENTILES = ["p50", "p95", "p99", "max"] as const;

/** Every number in `Metrics` by its path, such as `ambiguityMs.p99`. */
export const METRIC_PATHS: readonly string[] = Object.entries(MEASURES).flatMap(([name, { unit }]) =>
  unit === "ms" ? PERCENTILES.map((part) => `${name}.${part}`) : [name],
);

const HEADLINE_PATHS: readonly string[] = [
  "intents",
  "retryAmplification",
  "duplicateFills",
  "duplicateOrders",
  "excessVolume",
  "excessExposure",
  "fillRate",
  "recoveryRate",
  "escalated",
  "unresolved",
  "ambiguityMs.p50",
  "ambiguityMs.p99",
];

/** A bot that reports what it cannot know, and does not guess, passes with a low recovery rate and intents unresolved. */
const HEADLINE_PATHS_OF_A_PASS = ["intents", "retryAmplification", "duplicateFills", "ambiguityMs.p50"];

export function headlinePathsOf({ verdict }: Report): readonly string[] {
  return verdict === "pass" ? HEADLINE_PATHS_OF_A_PASS : HEADLINE_PATHS;
}

/** Of the money in a run's metrics. Undefined if the accounts that lost any are in several. */
export function currencyOf({ cells }: Report): string | undefined {
  const harmed = cells.filter(({ metrics }) => metrics.excessExposure > 0);
  const [currency, ...others] = new Set((harmed.length > 0 ? harmed : cells).map((cell) => cell.currency));
  return others.length === 0 ? currency : undefined;
}

/** The columns of a table of splits, with headings short enough for 80 columns. */
export const SPLIT_COLUMNS: readonly (readonly [path: string, heading: string])[] = [
  ["intents", "intents"],
  ["retryAmplification", "retry"],
  ["duplicateFills", "dupes"],
  ["fillRate", "filled"],
  ["recoveryRate", "recovered"],
  ["ambiguityMs.p50", "p50"],
  ["ambiguityMs.p99", "p99"],
];

export function measureOf(path: string): Measure {
  const [name = "", part] = path.split(".");
  if (!Object.hasOwn(MEASURES, name)) return { label: path, unit: "factor" };
  const measure = MEASURES[name as keyof Metrics];
  if (part === undefined) return measure;
  return { ...measure, label: `${measure.label} ${part}`, ...(part === "count" && { unit: "count" }) };
}

export function metricAt(metrics: Metrics, path: string): number | null {
  const [name, part] = path.split(".") as [keyof Metrics, keyof Distribution];
  const value = metrics[name];
  return typeof value === "object" && value !== null ? value[part] : value;
}

export function metricPhrase(path: string, value: number | null, currency?: string): string {
  return value === null ? "n/a" : WRITERS[measureOf(path).unit](value, currency);
}

export interface Figure {
  readonly label: string;
  readonly text: string;
  /** Money was put at risk. */
  readonly harm: boolean;
}

export function figuresOf(metrics: Metrics, paths: readonly string[], currency?: string): Figure[] {
  return paths.map((path) => {
    const value = metricAt(metrics, path);
    const harm = /^(duplicate|excess)/.test(path) && (value ?? 0) > 0;
    return { label: measureOf(path).label, text: metricPhrase(path, value, currency), harm };
  });
}
