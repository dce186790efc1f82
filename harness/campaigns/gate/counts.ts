/** What a run's cells add up to, kept so that the gate can leave out the harm that it was told to excuse. */
import type { CellReport, Metrics } from "../../../reports/report.ts";
import { metricsFrom } from "../../judge/metrics/catalogue.ts";
import { addCounters, type Counters, emptyCounters } from "../../judge/metrics/counters.ts";
import { addTally, emptyTally, type Tally } from "../../judge/metrics/tally.ts";

/** Plain JSON, since a shard's report carries it. */
export interface RunCounts {
  readonly tally: Tally;
  /** The cells that neither failed nor had harm tolerated. */
  readonly sound: Counters;
  /** Each failed cell apart: only the gate knows which are accepted. */
  readonly failed: (readonly [cell: string, counters: Counters])[];
}

export function emptyCounts(): RunCounts {
  return { tally: emptyTally(), sound: emptyCounters(), failed: [] };
}

export function countCell(counts: RunCounts, cell: CellReport, tally: Tally): void {
  addTally(counts.tally, tally);
  if (cell.verdict === "fail") counts.failed.push([cell.name, tally.total]);
  else if (!cell.warnings.some(({ tolerated }) => tolerated)) addCounters(counts.sound, tally.total);
}

export function addCounts(into: RunCounts, other: RunCounts): void {
  addTally(into.tally, other.tally);
  addCounters(into.sound, other.sound);
  for (const entry of other.failed) into.failed.push(entry);
}

/** Otherwise `duplicateFills: 0` would fail the very cells that `accept` or `tolerate` lets through. */
export function unexcusedMetrics({ sound, failed }: RunCounts, cells: readonly CellReport[]): Metrics {
  const accepted = new Set(cells.filter((cell) => cell.accepted).map(({ name }) => name));
  const total = emptyCounters();
  addCounters(total, sound);
  for (const [name, counters] of failed) if (!accepted.has(name)) addCounters(total, counters);
  return metricsFrom(total);
}
