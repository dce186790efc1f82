/** One run of a search, as a worker makes it. */
import { checkOf } from "../../../reports/digest/failures.ts";
import type { CellReport } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import { type Judgement, judge } from "../../judge/judge.ts";
import type { Ledger } from "../../judge/ledger/ledger.ts";
import type { Driver, Run } from "../../run/driver.ts";
import { type CellOptions, runCell } from "../cells/run-cell.ts";

/** A run that failed. */
export interface Failure {
  readonly cell: Cell;
  readonly report: CellReport;
  /** The gravest check that it failed. */
  readonly check: string;
}

/** Plain data, for the thread that asked. */
export interface RunOutcome {
  /** `dishonest`: the venue broke a promise, so the run says nothing about the bot. */
  readonly verdict: "pass" | "fail" | "inconclusive" | "dishonest";
  /** Why it is inconclusive. */
  readonly reason?: string;
  /** The broker took an order, and no fault changed anything. */
  readonly spared: boolean;
  /** The steps at which a crash could have fired. */
  readonly steps: number;
  readonly failure?: Failure;
}

export interface Played extends RunOutcome {
  readonly run: Run;
  readonly judgement: Judgement;
}

/** The faults of a cell that changed something in its run. */
export function firedIn({ world }: Cell, { faults }: Ledger): Fault[] {
  return world.faults.filter((_, place) => faults.some(({ index }) => index === place));
}

export async function play(driver: Driver, cell: Cell, options: CellOptions): Promise<Played> {
  const { strict = false, dishonest = false } = options;
  const run = await driver.run(cell, cell.seed ?? options.seed);
  const judgement = judge(cell, run, { profile: driver.profile, strict, dishonest });
  const { faults, attempts } = judgement.ledger;
  const spared = faults.length === 0 && attempts.some(({ orders }) => orders.length > 0);
  const isLied = judgement.lies.length > 0 && !dishonest;
  const verdict = isLied ? "dishonest" : judgement.verdict === "skipped" ? "inconclusive" : judgement.verdict;
  const reason = verdict === "inconclusive" ? judgement.reason : undefined;
  const played = { verdict, reason, run, judgement, spared, steps: run.steps } as const;
  if (verdict !== "fail") return played;
  // The report must be of this very run: a bot that is not deterministic may not fail twice.
  const recorded: Driver = { profile: driver.profile, run: async () => run, close: async () => {} };
  const { report } = await runCell(recorded, cell, options);
  return { ...played, failure: { cell, report, check: checkOf(report) ?? "" } };
}

export async function tryCell(driver: Driver, cell: Cell, options: CellOptions): Promise<RunOutcome> {
  const { verdict, reason, spared, steps, failure } = await play(driver, cell, options);
  return { verdict, reason, spared, steps, failure };
}
