/** Reports of bundled bots on bundled scenarios, made in this process. */

import { runCell } from "../../harness/campaigns/cells/run-cell.ts";
import { countCell, emptyCounts } from "../../harness/campaigns/gate/counts.ts";
import { runReport } from "../../harness/campaigns/gate/gate.ts";
import { openDirectDriver } from "../../harness/drivers/direct/open.ts";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import type { Capability } from "../../harness/run/bot.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { cellsOf, loadCells } from "../../scenarios/load.ts";
import type { CellReport, Report } from "../report.ts";

const bundledCells = loadCells([], { vocabulary: VOCABULARY });

interface Options {
  readonly keepEvidence?: boolean;
  readonly supports?: readonly Capability[];
}

/** `names` are scenarios or packs. */
export async function realRun(bot: string, names: readonly string[], options: Options = {}): Promise<Report> {
  const cells = (await bundledCells).filter(
    ({ scenario, pack = "" }) => names.includes(scenario) || names.includes(pack),
  );
  return runOf(bot, cells, options);
}

/** `scenario` is what its file would hold, but for the name. */
export function realRunOf(bot: string, scenario: object): Promise<Report> {
  return runOf(bot, cellsOf({ name: "written", ...scenario }, { vocabulary: VOCABULARY }), {});
}

async function runOf(bot: string, planned: readonly Cell[], options: Options): Promise<Report> {
  const driver = await openDirectDriver({ driver: "direct", bot, supports: options.supports });
  const counts = emptyCounts();
  const cells: CellReport[] = [];
  for (const cell of planned) {
    const result = await runCell(driver, cell, { seed: "1", replayFlags: `--bot ${bot}`, ...options });
    cells.push(result.report);
    if (result.tally) countCell(counts, result.report, result.tally);
  }
  await driver.close();
  return runReport({ seed: "1", bot, driver: "direct" }, { cells, counts }, { accept: [], thresholds: {} });
}
