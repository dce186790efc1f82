import { readReport } from "../../../reports/files.ts";
import type { CellReport, Evidence, Report } from "../../../reports/report.ts";
import { openViewer } from "../../../reports/viewer/open.tsx";
import type { DriverName } from "../../../scenarios/bot-terms.ts";
import { listBundledBots } from "../../bots/bundled.ts";
import { EXIT_CODE } from "../exit-code.ts";
import type { Flags } from "../flags.ts";
import { outFolder, readCells, readConfig, readSettings, withPool } from "../settings.ts";

/**
 * Gets the timeline of a passing cell by running it again. A report may come from anywhere, so it never
 * chooses code to run: the bot is a bundled one, or the one that the flags or the config name.
 */
async function replayEvidence(report: Report, shown: CellReport, flags: Flags): Promise<Evidence> {
  if (!shown.replayable) throw new Error("This run cannot be repeated, so a passing cell has no timeline.");
  const bundled = (await listBundledBots()).some(({ name }) => name === report.bot);
  const chosen = bundled ? { ...flags, exec: undefined, bot: report.bot, driver: report.driver as DriverName } : flags;
  const settings = { ...(await readSettings(chosen)), workers: 1 };
  if (settings.bot.label !== report.bot) throw new Error(`To replay passing cells, open this with --bot ${report.bot}`);
  const loaded = await readCells([shown.pack ?? shown.source?.file ?? shown.scenario], settings.config);
  const cells = loaded.filter(({ name }) => name === shown.name);
  const options = { seed: shown.seed, dishonest: true, keepEvidence: true };
  const [again] = await withPool(settings, (pool) => pool.run("cells", { cells, options }));
  if (again?.report.evidence && again.report.historyHash === shown.historyHash) return again.report.evidence;
  throw new Error("The bot or the scenario has changed since this report was made. Run it again.");
}

export default async function view(path: string | undefined, flags: Flags): Promise<number> {
  const report = await readReport(path ?? outFolder(flags, await readConfig(flags)));
  await openViewer(report, { loadEvidence: (cell) => replayEvidence(report, cell, flags) });
  return EXIT_CODE.pass;
}
