/** Groups like failures, so that one mistake that fails 300 cells is told once. */
import { groupBy } from "../group-by.ts";
import type { CellReport, Report } from "../report.ts";
import { byWeight } from "../story/diagnosis/diagnose.ts";
import { diagnosisOf } from "../story/story.ts";
import { counted, listed } from "../text/quantities.ts";
import { outcomeOf } from "./outcome.ts";

export interface FailureGroup {
  /** The check, and the likely cause if there is one. */
  readonly title: string;
  /** The one with the fewest intents and faults, which reads best. */
  readonly example: CellReport;
  readonly cells: readonly CellReport[];
  /** "12 cells", or in a search, whose cells stand for the runs that were shrunk to them, "40 runs". */
  readonly extent: string;
}

export function checkOf(cell: CellReport): string | undefined {
  return byWeight(cell.violations)[0]?.check;
}

/** Why a cell did not pass, in a line. */
export function complaintOf(cell: CellReport): string {
  const [first] = byWeight(cell.violations);
  return first ? `${first.check}: ${first.message}` : (cell.reason ?? "");
}

function kindOf(cell: CellReport): string {
  const check = checkOf(cell) ?? "failure";
  const diagnosis = diagnosisOf(cell);
  return diagnosis ? `${check}: ${diagnosis.title}` : `${check} in ${cell.scenario}`;
}

/** A bot that breaks down with nothing going wrong has that to mend before any fault can tell much. */
function breaksByItself(cell: CellReport): number {
  return Number(cell.faults.length === 0 && checkOf(cell) === "no-progress");
}

function isSimpler(cell: CellReport, other: CellReport): boolean {
  if (!cell.evidence || !other.evidence) return cell.evidence !== undefined;
  if (breaksByItself(cell) !== breaksByItself(other)) return breaksByItself(cell) > 0;
  const fewer = cell.metrics.intents - other.metrics.intents || cell.faults.length - other.faults.length;
  return (fewer || cell.metrics.submissions - other.metrics.submissions) < 0;
}

/** Failures that fail the run. A breakdown with no fault comes first, and then the largest group with a known cause. */
export function failureGroupsOf(report: Report): FailureGroup[] {
  const explained = (group: FailureGroup): number => Number(diagnosisOf(group.example) !== undefined);
  const failed = report.cells.filter((cell) => outcomeOf(cell) === "fail");
  const runs = new Map(report.search?.failures.map(({ cell, count }) => [cell, count]));
  const sizeOf = (cells: readonly CellReport[]): number =>
    cells.reduce((sum, { name }) => sum + (runs.get(name) ?? 1), 0);
  return [...groupBy(failed, kindOf)]
    .map(([title, cells]) => {
      const example = cells.reduce((best, cell) => (isSimpler(cell, best) ? cell : best));
      return { title, example, cells, extent: counted(sizeOf(cells), report.search ? "run" : "cell") };
    })
    .sort(
      (one, other) =>
        breaksByItself(other.example) - breaksByItself(one.example) ||
        explained(other) - explained(one) ||
        sizeOf(other.cells) - sizeOf(one.cells),
    );
}

/** "12 cells of lost-response and timeout", or the one cell's name. */
export function whereOf(cells: readonly CellReport[], mostNamed = 3): string {
  if (cells.length === 1 || cells.every(({ name, scenario }) => name === scenario)) {
    return listed(
      cells.map(({ name }) => name),
      mostNamed,
    );
  }
  return `${counted(cells.length, "cell")} of ${listed([...new Set(cells.map((cell) => cell.scenario))], mostNamed)}`;
}

export function alikeOf({ example, cells }: FailureGroup): string | undefined {
  const others = cells.filter((cell) => cell !== example);
  return others.length > 0 ? whereOf(others) : undefined;
}
