import { CHECKS } from "./checks/catalogue.ts";
import { emptyTally, metricsOf } from "./metrics/tally.ts";
import { metricValues } from "./metrics/thresholds.ts";

/** The names that a scenario may use in `thresholds` and `tolerate`. */
export const VOCABULARY: { readonly metrics: readonly string[]; readonly checks: readonly string[] } = {
  metrics: [...metricValues(metricsOf(emptyTally())).keys()],
  checks: CHECKS.map(({ name }) => name),
};
