/** Checks a stored report, and is the source of the published JSON Schema. Fields that it does not know pass. */
import { z } from "zod";
import type { HistoryEvent } from "../../simulator/history.ts";
import { REPORT_VERSION, type Report } from "../report.ts";
import { historyEventSchema } from "./history.ts";

const text = z.string();
const number = z.number();
const count = z.int().nonnegative();
const ratio = number.nullable();
const counts = z.record(text, count);

const distribution = z
  .object({ count, p50: ratio, p95: ratio, p99: ratio, max: ratio })
  .meta({ id: "distribution", description: "Nearest-rank percentiles in milliseconds; null when count is 0." });

const metrics = z
  .object({
    intents: count,
    submissions: count,
    reads: count,
    retryAmplification: ratio,
    duplicateOrders: count,
    duplicateOrderRate: ratio,
    duplicateFills: count,
    filledVolume: number,
    excessVolume: number,
    excessExposure: number,
    uncertain: count,
    unresolved: count,
    escalated: count,
    escalationRate: ratio,
    recoveryRate: ratio,
    resolvedWithoutResendRate: ratio,
    fillRate: ratio,
    rejectRate: ratio,
    ambiguityMs: distribution,
    acknowledgementMs: distribution,
    intentToFinalMs: distribution,
    recoveryMs: distribution,
  })
  .meta({
    id: "metrics",
    description: "Volumes are lots, money is in account currency, and a ratio of nothing is null.",
  });

const call = z.object({ request: number, calledFrom: z.array(text).optional() });

const scouting = z
  .object({
    watchedMs: number,
    heldMost: z.array(
      z.object({
        symbol: text,
        side: z.enum(["buy", "sell"]),
        lots: number,
        positions: count,
        account: text.optional(),
      }),
    ),
    moments: z.array(text),
    notes: z.array(text),
    leastLagMs: ratio.optional(),
    silence: z.object({ lastLines: z.array(text), refusals: z.array(text), advice: text.optional() }).optional(),
  })
  .meta({ id: "scouting", description: "What a bot that decides for itself did with no fault." });

const finding = z
  .object({
    check: text,
    message: text,
    account: text.optional(),
    signal: text.optional(),
    at: number.optional(),
    request: number.optional(),
    excessVolume: number.optional(),
    excessExposure: number.optional(),
    tolerated: z.literal(true).optional(),
    calls: z.object({ first: call, repeat: call.optional(), read: call.optional() }).optional(),
  })
  .meta({ id: "finding", description: "What a check, an expectation or a threshold found." });

const evidence = z
  .object({
    history: z.array(historyEventSchema),
    omitted: count,
    owners: z.record(text, text),
    ambiguities: z.array(z.object({ signal: text, from: number, to: number, resolved: z.boolean() })),
    failureSeenAs: text.optional(),
  })
  .meta({ id: "evidence", description: "A run's events in order. Times are milliseconds since its start." });

const cell = z
  .object({
    name: text,
    scenario: text,
    description: text.optional(),
    pack: text.optional(),
    source: z.object({ file: text, line: count }).optional(),
    axes: z.record(text, text),
    flow: text,
    seed: text,
    verdict: z.enum(["pass", "fail", "inconclusive", "skipped"]),
    reason: text.optional(),
    accepted: z.object({ reason: text }).optional(),
    historyHash: text.nullable(),
    lies: z.array(text),
    violations: z.array(finding),
    warnings: z.array(finding),
    caveats: z.array(text),
    faults: z.array(z.object({ kind: text, fired: count })),
    attribution: z.object({ tag: count, call: count, pool: count }),
    metrics,
    currency: text.optional(),
    replayable: z.boolean(),
    replay: text,
    cause: text.optional(),
    scouting: scouting.optional(),
    evidence: evidence.optional(),
  })
  .meta({ id: "cell", description: "One run of one combination of a scenario's matrix." });

const threshold = z.object({
  metric: text,
  limit: z.object({ min: number.optional(), max: number.optional() }),
  value: ratio,
  outcome: z.enum(["pass", "fail", "not-applicable"]),
});

const compared = z.union([number, text]).nullable();
const change = z.object({
  subject: z.enum(["metric", "cell"]),
  name: text,
  before: compared,
  after: compared,
  direction: z.enum(["better", "worse", "changed"]),
  regression: z.boolean(),
});

const search = z.object({
  runs: count,
  dishonest: count,
  inconclusive: count,
  failed: count,
  faultsFired: counts,
  statesReached: counts,
  reruns: z.object({ compared: count, mismatches: z.array(text) }),
  crashPoints: z.object({ first: count, second: count }).optional(),
  behaviours: z
    .object({
      seen: count,
      known: count.optional(),
      lastNewRun: count,
      growth: z.array(z.object({ run: count, count })),
    })
    .optional(),
  failures: z.array(
    z.object({ check: text, count, firstRun: count, cell: text, file: text, needs: z.array(text).optional() }),
  ),
});

const split = z.record(text, metrics);

const fields = z
  .object({
    version: z.literal(REPORT_VERSION),
    command: z.enum(["run", "explore"]),
    verdict: z.enum(["pass", "fail", "inconclusive"]),
    reason: text.optional(),
    seed: text,
    bot: text,
    driver: text,
    fence: z.enum(["kernel", "kernel-files", "language", "none"]).optional(),
    incomplete: z.literal(true).optional(),
    shard: z.object({ index: count, count, plan: text }).optional(),
    metrics,
    splits: z.object({
      venue: split,
      operation: split,
      symbol: split,
      session: split,
      fault: split,
      account: split.optional(),
    }),
    ambiguity: z.array(z.tuple([number, count])),
    passRates: z.record(text, ratio),
    thresholds: z.array(threshold),
    baseline: z.array(change).optional(),
    cells: z.array(cell),
    search: search.optional(),
    partial: z.unknown().optional(),
  })
  .meta({ title: "fillproof report", description: "report.json, version 1. See docs/reports.md." });

/** A type without `readonly`, with optional fields marked, and with histories reduced to their kinds of event. */
type Outline<Type> = Type extends { readonly type: infer Kind extends HistoryEvent["type"] }
  ? Kind
  : Type extends readonly (infer Item)[]
    ? Outline<Item>[]
    : Type extends object
      ? {
          -readonly [Key in keyof Type]-?: [Outline<Type[Key]>, object extends Pick<Type, Key> ? "optional" : "needed"];
        }
      : Type;
type Alike<One, Other> = [One, Other] extends [Other, One] ? unknown : never;

/** This line stops compiling when a field or a kind of event is added to, or changed in, only one of type and schema. */
const reportSchema: typeof fields & Alike<Outline<z.infer<typeof fields>>, Outline<Report>> = fields;

/** What is wrong with a would-be report, if anything. */
export function flawOf(value: unknown): string | undefined {
  const [first, ...more] = reportSchema.safeParse(value).error?.issues ?? [];
  if (!first) return undefined;
  return `at ${z.core.toDotPath(first.path)}, ${first.message}${more.length > 0 ? ` (and ${more.length} more)` : ""}`;
}

export function reportJsonSchema(): object {
  return z.toJSONSchema(reportSchema, { io: "input" });
}
