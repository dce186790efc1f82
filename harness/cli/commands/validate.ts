import { checkAcceptances } from "../../campaigns/gate/accept.ts";
import { filterCells } from "../../campaigns/gate/select.ts";
import { EXIT_CODE } from "../exit-code.ts";
import type { Flags } from "../flags.ts";
import { readCells, readSettings } from "../settings.ts";
import { print } from "../terminal.ts";

export default async function validate(targets: string[], flags: Flags): Promise<number> {
  const { config, bot } = await readSettings(flags);
  const cells = await readCells(targets.length > 0 ? targets : (config.packs ?? []), config);
  // Which packs a Python file gets by default is known only once it is loaded.
  if (targets.length === 0 && (config.packs || bot.spec.driver !== "python")) {
    checkAcceptances(config.accept ?? [], cells);
    filterCells(cells, config.filter);
  }
  const scenarios = new Set(cells.map((cell) => cell.scenario)).size;
  print(
    `Valid: ${scenarios} scenario${scenarios === 1 ? "" : "s"}, ${cells.length} cell${cells.length === 1 ? "" : "s"}.`,
  );
  return EXIT_CODE.pass;
}
