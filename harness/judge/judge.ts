import type { CellReport, Finding, Metrics } from "../../reports/report.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { findLies } from "../../simulator/honesty.ts";
import type { BotProfile, Run } from "../run/driver.ts";
import { caveatsOf, faultCounts } from "./caveats.ts";
import { idleness, undoneSoFar, unmadeOutside } from "./doubts.ts";
import { expectationsFor, unmetExpectations } from "./expectations.ts";
import { FindingCollector } from "./findings.ts";
import { ledgerOf } from "./ledger/accounts.ts";
import type { Choices, Ledger } from "./ledger/ledger.ts";
import { unitsOf } from "./ledger/units.ts";
import { addRun, emptyTally, metricsOf, type Tally } from "./metrics/tally.ts";
import { applyThresholds, rangeText } from "./metrics/thresholds.ts";
import { obstacleOf } from "./obstacles.ts";
import { ambiguityIn, kindestReading, type Reading } from "./readings.ts";
import { barredFilling, mismatchOf, unreachableFault, unusedFault } from "./suitability.ts";

export { evidenceOf } from "./evidence.ts";

export interface JudgeOptions {
  readonly profile: BotProfile;
  /** Warnings fail the cell. */
  readonly strict: boolean;
  /** Judge any bot in the bundled cells whose venue lies, not only the engine. */
  readonly dishonest: boolean;
}

type Ruling = Pick<CellReport, "verdict" | "reason">;

/** `caveats`, `faults`, `metrics` and `tally` are worked out when first read. */
export interface Judgement
  extends Ruling,
    Pick<CellReport, "lies" | "violations" | "warnings" | "caveats" | "faults" | "attribution" | "metrics"> {
  readonly ledger: Ledger;
  readonly profile: BotProfile;
  readonly tally: Tally;
}

const LYING_VENUE = "its venue breaks a promise, which no bot can be sure to survive; --dishonest judges it anyway";

function sparesLies({ profile, dishonest }: JudgeOptions): boolean {
  return !profile.isEngine && !dishonest;
}

/** Why a bundled cell is not to be run for this bot. A user's own cell is never skipped. */
export function skipReason(cell: Cell, options: JudgeOptions): string | undefined {
  const { profile } = options;
  if (cell.pack === undefined) return undefined;
  if (!profile.isScript && cell.signals.length === 0) return "it has no signals, and is meant for scripts";
  const unsuitable = mismatchOf(cell, profile)?.reason ?? unreachableFault(cell, profile);
  return unsuitable ?? (cell.tolerate.length > 0 && sparesLies(options) ? LYING_VENUE : undefined);
}

export function judge(given: Cell, run: Run, options: JudgeOptions): Judgement {
  const { history, trial: cell = given } = run;
  const { profile } = options;
  const scripted = profile.isScript || (cell.signals.length === 0 && !history.some(({ type }) => type === "signal"));
  const world = run.startMs ? { ...cell.world, startMs: run.startMs } : cell.world;
  const lies = findLies(history);
  // A bundled cell tolerates harm for its venue's lie, so where no lie was told the harm is the bot's own.
  const tolerated = cell.pack === undefined || lies.length > 0 ? cell.tolerate : [];
  const read = (choices: Choices): Reading => {
    const ledger = ledgerOf(history, world, scripted, choices);
    const collector = new FindingCollector(cell, options.strict, tolerated);
    for (const finding of run.violations ?? []) {
      bookExcess(ledger, finding);
      collector.add(finding, true);
    }
    collector.runChecks(ledger);
    for (const finding of run.warnings ?? []) collector.add(finding, options.strict);
    for (const expected of expectationsFor(cell, profile)) {
      for (const finding of unmetExpectations(ledger, expected)) collector.add(finding, true);
    }
    return { choices, ledger, collector };
  };
  const reading = kindestReading(read);
  const { ledger, collector } = reading;

  const tally = once(() => {
    const fresh = emptyTally();
    addRun(fresh, ledger);
    return fresh;
  });
  const metrics = once(() => metricsOf(tally()));
  const thresholds = Object.keys(cell.thresholds).length > 0 ? applyThresholds(metrics(), cell.thresholds) : [];
  for (const { metric, limit, value, outcome } of thresholds) {
    if (outcome !== "fail") continue;
    collector.add({ check: "threshold", message: `${metric} is ${value}; it must be ${rangeText(limit)}` }, true);
  }

  const ruling = run.untried ?? rule(cell, ledger, options, lies.length > 0, collector.violations);
  const obstacle = obstacleOf(history, collector.violations);
  const { verdict, reason }: Ruling = obstacle ? { verdict: "inconclusive", reason: obstacle } : ruling;
  // What a bot does in a cell that is not for it is shown, but not held against it.
  const isVoid = verdict !== "fail" && collector.violations.length > 0;
  const shown = collector.violations.filter(({ check }) => verdict !== "skipped" || check !== "expectation");
  const caveats = (): string[] => {
    const idle = thresholds.filter(({ outcome }) => outcome === "not-applicable");
    return [
      ...(run.caveats ?? []),
      ...caveatsOf(cell, ledger, profile),
      ...[ambiguityIn(reading, read) ?? []].flat(),
      ...idle.map(({ metric }) => `the threshold on ${metric} is not applicable: there was nothing to measure`),
      ...(run.unrepeatable === undefined ? [] : [`a rerun may differ: ${run.unrepeatable}`]),
    ];
  };
  return Object.assign(new LazyParts({ caveats, faults: () => faultCounts(cell, ledger), metrics, tally }), {
    verdict,
    reason,
    lies,
    violations: isVoid ? [] : collector.violations,
    warnings: isVoid ? [...shown, ...collector.warnings] : collector.warnings,
    attribution: ledger.attribution,
    ledger,
    profile,
  });
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

/**
 * A class, because V8 keeps the getters of an object literal among its old objects. They would hold each run's whole
 * history through every young collection, and a search would spend a tenth of its time copying dead runs.
 */
class LazyParts {
  constructor(private readonly make: { [Name in "caveats" | "faults" | "metrics" | "tally"]: () => Judgement[Name] }) {}

  get caveats(): Judgement["caveats"] {
    return this.make.caveats();
  }

  get faults(): Judgement["faults"] {
    return this.make.faults();
  }

  get metrics(): Metrics {
    return this.make.metrics();
  }

  get tally(): Tally {
    return this.make.tally();
  }
}

/** A script's duplicates are found by its twins, and belong in the metrics like any others. */
function bookExcess(ledger: Ledger, { request, excessVolume, excessExposure = 0 }: Finding): void {
  const attempt = request === undefined ? undefined : ledger.byRequest.get(request);
  if (!attempt || !excessVolume || attempt.excess > 0) return;
  attempt.duplicate = true;
  attempt.excess = unitsOf(excessVolume);
  attempt.excessExposure = excessExposure;
}

function rule(
  cell: Cell,
  ledger: Ledger,
  options: JudgeOptions,
  lied: boolean,
  violations: readonly Finding[],
): Ruling {
  const { profile } = options;
  const bundled = cell.pack !== undefined;
  const skip = skipReason(cell, options);
  if (skip) return { verdict: "skipped", reason: skip };
  const mismatch = mismatchOf(cell, profile);
  if (mismatch && !violations.some(({ at }) => at !== undefined && at < mismatch.fromMs)) {
    return { verdict: "inconclusive", reason: mismatch.reason };
  }
  if (bundled && lied && sparesLies(options) && !ledger.remarks.some(({ type }) => type === "died")) {
    return { verdict: "skipped", reason: LYING_VENUE };
  }
  const barred = bundled && violations.every(({ check }) => check === "expectation") && barredFilling(cell, ledger);
  if (barred) return { verdict: "skipped", reason: barred };
  if (violations.length > 0) return { verdict: "fail" };

  const doubt =
    idleness(cell, ledger, expectationsFor(cell, profile)) ??
    unreachableFault(cell, profile) ??
    unmadeOutside(cell, ledger) ??
    undoneSoFar(cell, ledger);
  if (doubt) return { verdict: "inconclusive", reason: doubt };
  const reached = ledger.faults.some(({ kind }) => !profile.unreachableFaults.includes(kind));
  if (reached || cell.world.faults.length === 0) return { verdict: "pass" };
  // The engine meets every bundled fault, but for those that need our own gateway's events and pages.
  const meetsAll = profile.isEngine && cell.world.venue.gateway !== "metaapi";
  const unused = bundled && !meetsAll ? unusedFault(cell, ledger, profile) : undefined;
  return unused
    ? { verdict: "skipped", reason: unused }
    : { verdict: "inconclusive", reason: "none of its faults fired" };
}
