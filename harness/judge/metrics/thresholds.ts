import type { Distribution, Metrics, ThresholdResult } from "../../../reports/report.ts";
import type { Range } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";

/** Every number in the metrics by its path, such as `ambiguityMs.p99`. */
export function metricValues(metrics: Metrics): Map<string, number | null> {
  const values = new Map<string, number | null>();
  for (const [name, value] of Object.entries(metrics) as [string, number | null | Distribution][]) {
    if (value === null || typeof value === "number") values.set(name, value);
    else for (const [part, number] of Object.entries(value)) values.set(`${name}.${part}`, number);
  }
  return values;
}

export function isWithin(value: number, { min = value, max = value }: Range): boolean {
  return value >= min && value <= max;
}

export function rangeText({ min, max }: Range): string {
  if (min === undefined) return `at most ${max}`;
  if (max === undefined) return `at least ${min}`;
  return min === max ? `${min}` : `${min} to ${max}`;
}

export function applyThresholds(metrics: Metrics, thresholds: Readonly<Record<string, Range>>): ThresholdResult[] {
  const values = metricValues(metrics);
  return Object.entries(thresholds).map(([metric, limit]) => {
    const value = values.get(metric);
    if (value === undefined) {
      throw new InputError(`There is no metric named ${metric}. Use one of: ${[...values.keys()].join(", ")}.`);
    }
    const outcome = value === null ? "not-applicable" : isWithin(value, limit) ? "pass" : "fail";
    return { metric, limit, value, outcome };
  });
}
