/** The runs that crash a bot at each step of a scenario, and again at each step of its recovery. */
import type { Cell } from "../../../scenarios/cell.ts";
import { withFaults } from "../../../scenarios/generate/generate.ts";
import { crash } from "../../../simulator/faults/kinds/process.ts";
import { partitionPoint } from "../../../simulator/market/partition-point.ts";
import { FIRST_CRASH, SECOND_CRASH } from "./findings.ts";
import type { Runner } from "./runner.ts";
import type { Space } from "./space.ts";

/** How many steps after a restart count as recovery. A bot that polls has no last step, and pairs grow as a square. */
const RECOVERY_STEPS = 50;
const BATCH_RUNS = 25;

function crashedAt(cell: Cell, id: string, step: number): Cell {
  const parameters = { ...crash.defaults, point: "step" };
  return withFaults(cell, [...cell.world.faults, { kind: crash.kind, id, aim: { nth: step }, parameters }]);
}

/** Runs each cell to count its steps, and with each first crash to count the steps after that. */
export async function crashSpace(runner: Runner, cells: readonly Cell[]): Promise<Space> {
  /** `run` has only the first crash, or none at step 0. Each run up to the next point's adds a later second one. */
  const points: { readonly cell: Cell; readonly step: number; readonly run: number }[] = [];
  let runs = 0;
  for (const cell of cells) {
    const steps = (await runner.tryCell(cell, runs + 1))?.steps ?? 0;
    points.push({ cell, step: 0, run: ++runs });
    const crashed = Array.from({ length: steps }, (_, place) => crashedAt(cell, FIRST_CRASH, place + 1));
    for (const [place, outcome] of (await runner.tryCells(crashed, runs)).entries()) {
      const step = place + 1;
      points.push({ cell: crashed[place] as Cell, step, run: ++runs });
      runs += Math.max(0, Math.min(RECOVERY_STEPS, (outcome?.steps ?? 0) - step));
    }
  }
  const cellOf = (run: number): Cell => {
    const point = points[partitionPoint(points, (each) => each.run <= run) - 1] as (typeof points)[number];
    return run === point.run ? point.cell : crashedAt(point.cell, SECOND_CRASH, point.step + run - point.run);
  };
  return {
    runs,
    sizes: { short: 1, long: BATCH_RUNS, doublings: 0 },
    kinds: [...new Set([...cells.flatMap(({ world }) => world.faults.map(({ kind }) => kind)), crash.kind])],
    cellOf,
    sourceOf: ({ first, count }) => Array.from({ length: count }, (_, place) => cellOf(first + place)),
  };
}
