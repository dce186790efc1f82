import { groupBy } from "../group-by.ts";
import type { CellReport } from "../report.ts";
import { whole } from "../text/quantities.ts";
import { OUTCOMES, type Score, scoreOf, worstFirst } from "./outcome.ts";

const FLOW_ORDER = ["market", "limit", "stop", "close", "modify", "cancel", "replace", "script"];

interface GridRow {
  readonly fault: string;
  /** One for each flow; undefined where no cell crosses the two. */
  readonly scores: readonly (Score | undefined)[];
}

export interface Grid {
  readonly flows: readonly string[];
  /** Failures first. */
  readonly rows: readonly GridRow[];
}

/** A cell counts under each kind of fault that it has, but a pass only under those that fired. */
export function faultsOf({ faults, verdict, historyHash }: CellReport): string[] {
  const fired = faults.filter((fault) => fault.fired > 0);
  const kinds = (verdict === "pass" || (verdict === "fail" && fired.length > 0) ? fired : faults).map(
    ({ kind }) => kind,
  );
  if (kinds.length > 0) return [...new Set(kinds)];
  return [historyHash === null ? "not run" : "no fault"];
}

export function gridOf(cells: readonly CellReport[]): Grid {
  const present = new Set(cells.map((cell) => cell.flow));
  const flows = [...new Set([...FLOW_ORDER, ...present])].filter((flow) => present.has(flow));
  const pairs = cells.flatMap((cell) => faultsOf(cell).map((fault) => ({ fault, cell })));
  const rows = [...groupBy(pairs, (pair) => pair.fault)].map(([fault, group]) => {
    const own = group.map((pair) => pair.cell);
    const byFlow = groupBy(own, (cell) => cell.flow);
    const scores = flows.map((flow) => (byFlow.has(flow) ? scoreOf(byFlow.get(flow) ?? []) : undefined));
    return { fault, scores, score: scoreOf(own) };
  });
  rows.sort((one, other) => other.score.counts.fail - one.score.counts.fail || (one.fault < other.fault ? -1 : 1));
  return { flows, rows: worstFirst(rows, (row) => row.score.worst) };
}

/** "✗ 4/6" is four failures among six cells that ran; "✓ 6" is six passes. */
export function squarePhrase({ worst, counts, ran }: Score): string {
  const share = worst === "pass" || worst === "skipped" ? "" : `/${whole(ran)}`;
  return `${OUTCOMES[worst].mark} ${whole(counts[worst])}${share}`;
}
