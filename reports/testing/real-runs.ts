/** Reports of bundled bots on bundled scenarios, made in this process. */
import type { Capability } from "../../harness/bot.ts";
import { openDirectDriver } from "../../harness/drivers/direct/open.ts";
import { runReport } from "../../harness/gate/gate.ts";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import { addTally, emptyTally } from "../../harness/metrics/tally.ts";
import { runCell } from "../../harness/run/run-cell.ts";
import { loadCells } from "../../scenarios/load.ts";
import type { CellReport, Report } from "../report.ts";

const bundledCells = loadCells([], { vocabulary: VOCABULARY });

interface Options {
  readonly keepEvidence?: boolean;
  readonly supports?: readonly Capability[];
}

/** `names` are scenarios or packs. */
export async function realRun(bot: string, names: readonly string[], options: Options = {}): Promise<Report> {
  const driver = await openDirectDriver({ driver: "direct", bot, supports: options.supports });
  const tally = emptyTally();
  const cells: CellReport[] = [];
  for (const cell of await bundledCells) {
    if (!names.includes(cell.scenario) && !names.includes(cell.pack ?? "")) continue;
    const result = await runCell(driver, cell, { seed: "1", replayFlags: `--bot ${bot}`, ...options });
    cells.push(result.report);
    if (result.tally) addTally(tally, result.tally);
  }
  return runReport({ seed: "1", bot, driver: "direct" }, { cells, tally }, { accept: [], thresholds: {} });
}
