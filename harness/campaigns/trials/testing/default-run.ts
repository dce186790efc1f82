import { join } from "node:path";
import { onTestFinished } from "vitest";
import { storyOf } from "../../../../reports/story/story.ts";
import { cellsOf, loadCells } from "../../../../scenarios/load.ts";
import { openPythonDriver } from "../../../drivers/python/driver.ts";
import { dedent, folderWith, PYTHON } from "../../../drivers/python/testing/python.ts";
import { VOCABULARY } from "../../../judge/vocabulary.ts";
import { runCell } from "../../cells/run-cell.ts";
import { filterCells } from "../../gate/select.ts";
import { withTrials } from "../trials.ts";

/** A script's file, opened for the `scripts` pack or a scenario of its own. It is closed after the test. */
export async function openScript(bot: string, spec = {}, common = {}) {
  const driver = withTrials(await openPythonDriver({ bot, driver: "python", python: PYTHON, ...spec }));
  onTestFinished(() => driver.close());
  const pack = await loadCells(["scripts"], { vocabulary: VOCABULARY, common });
  const report = async (cell, seed = "1") => {
    const made = (await runCell(driver, cell, { seed })).report;
    return { ...made, facts: Object.fromEntries(storyOf(made, "short").facts) };
  };
  return {
    pack,
    report,
    /** The report of the pack's first cell whose name holds that text. */
    cell: (filter: string) => report(filterCells(pack, filter)[0]),
    scenario: (scenario) => report(cellsOf({ name: "test", ...scenario }, { vocabulary: VOCABULARY })[0]),
    /** The names of the cells that did not pass and were not skipped. */
    async troubles(seed = "1") {
      const reports = [];
      for (const cell of pack) reports.push(await report(cell, seed));
      return reports.flatMap(({ name, verdict, violations, reason }) =>
        verdict === "pass" || verdict === "skipped" ? [] : `${name}: ${violations[0]?.message ?? reason}`,
      );
    },
  };
}

/** Lines 1 to 4 of each script. */
const PRELUDE = `import os, time
import MetaTrader5 as mt5
def order(lots=0.1, kind=0, symbol="EURUSD", **more):
    return mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, "symbol": symbol, "volume": lots, "type": kind, **more})
`;

export function script(source: string, spec = {}, common = {}) {
  return openScript(join(folderWith({ "bot.py": PRELUDE + dedent(source) }), "bot.py"), spec, common);
}
