import { formatTimeline } from "../../../reports/terminal.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { shellWord } from "../../campaigns/cells/shell-word.ts";
import { runReport } from "../../campaigns/gate/gate.ts";
import { runCells } from "../../campaigns/gate/run-cells.ts";
import { filterCells } from "../../campaigns/gate/select.ts";
import { EXIT_CODE } from "../exit-code.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { readCells, readSettings, warnOfRealTime, withPool } from "../settings.ts";
import { print, terminalStyle } from "../terminal.ts";

const MAX_CELLS = 12;

export default async function replay(target: string, flags: Flags & { full?: boolean }): Promise<number> {
  const settings = { ...(await readSettings(flags)), workers: 1 };
  const cells = filterCells(await readCells([target], settings.config), flags.filter);
  if (cells.length > MAX_CELLS) {
    throw new InputError(
      `${target} has ${cells.length} cells here, and replay prints at most ${MAX_CELLS}. ` +
        `Choose with --filter, such as --filter ${shellWord(cells[0]?.name ?? "")}`,
    );
  }
  warnOfRealTime(settings, cells);
  const options = { ...settings.cellOptions, keepEvidence: true };
  const outcome = await interruptible((interrupt) =>
    withPool(settings, (pool) => runCells(pool, cells, options, { batch: 1, interrupt })),
  );
  const heading = { seed: options.seed, bot: settings.bot.label, driver: settings.bot.spec.driver };
  const { verdict } = runReport(heading, outcome, { accept: [], thresholds: {} });
  for (const cell of outcome.cells) print(`${formatTimeline(cell, { ...terminalStyle(), full: flags.full })}\n`);
  return EXIT_CODE[verdict];
}
