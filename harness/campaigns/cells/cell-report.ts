/** The parts of a cell's report that do not come from running it. */
import type { CellReport } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { emptyTally, metricsOf } from "../../judge/metrics/tally.ts";
import { shellWord } from "./shell-word.ts";

export const DEFAULT_SEED = "1";

export interface CellNaming {
  /** The run's seed, for cells without their own. */
  readonly seed: string;
  /** The flags, ready to type, that give `replay` the same bot and rules. */
  readonly replayFlags?: string;
}

/** The most involved thing that the signals ask for. */
function flowOf({ signals }: Cell): string {
  if (signals.length === 0) return "script";
  const asked = new Set<string>(signals.map((signal) => (signal.target === undefined ? signal.type : signal.action)));
  return ["replace", "cancel", "modify", "close", "stop", "limit"].find((flow) => asked.has(flow)) ?? "market";
}

function replayCommand(cell: Cell, { seed, replayFlags }: CellNaming): string {
  const words = ["replay", cell.pack ?? cell.source?.file ?? "FILE", "--filter", cell.name];
  if (cell.seed === undefined && seed !== DEFAULT_SEED) words.push("--seed", seed);
  return `npx fillproof ${words.map((word) => shellWord(word)).join(" ")} ${replayFlags ?? ""}`.trimEnd();
}

export function describeCell(cell: Cell, naming: CellNaming) {
  const { name, scenario, description, pack, source, axes } = cell;
  const seed = cell.seed ?? naming.seed;
  return {
    name,
    scenario,
    description,
    pack,
    source,
    axes,
    flow: flowOf(cell),
    seed,
    currency: cell.world.venue.currency,
    replay: replayCommand(cell, naming),
  };
}

/** The report of a cell that left no history. */
export function notRun(
  cell: Cell,
  naming: CellNaming,
  outcome: Pick<CellReport, "verdict" | "reason"> & Partial<Pick<CellReport, "violations">>,
): CellReport {
  return {
    ...describeCell(cell, naming),
    historyHash: null,
    lies: [],
    violations: [],
    warnings: [],
    caveats: [],
    faults: cell.world.faults.map(({ kind }) => ({ kind, fired: 0 })),
    attribution: { tag: 0, call: 0, pool: 0 },
    metrics: metricsOf(emptyTally()),
    replayable: true,
    ...outcome,
  };
}
