import { checkAcceptances } from "../../campaigns/gate/accept.ts";
import { filterCells } from "../../campaigns/gate/select.ts";
import { EXIT_CODE } from "../exit-code.ts";
import { includeFolders } from "../expert-options.ts";
import type { Flags } from "../flags.ts";
import { readCells, readConfig, readSettings } from "../settings.ts";
import { inertLines, print } from "../terminal.ts";

function isProgram(target: string): boolean {
  return /\.(mq[45h]|ex[45])$/i.test(target);
}

async function compileAll(programs: readonly string[], include: readonly string[]): Promise<void> {
  const { compileFile } = await import("../../drivers/mql5/compile.ts");
  for (const path of programs) {
    compileFile(path, include);
    print(inertLines(`Valid: ${path} compiles.`));
  }
}

export default async function validate(given: string[], flags: Flags): Promise<number> {
  const programs = given.filter(isProgram);
  const targets = given.filter((target) => !isProgram(target));
  if (programs.length > 0) await compileAll(programs, includeFolders(flags, await readConfig(flags)));
  if (programs.length > 0 && targets.length === 0) return EXIT_CODE.pass;

  const { config, bot } = await readSettings({ ...flags, include: undefined });
  if (given.length === 0 && bot.spec.driver === "mql5") {
    const { prepare } = await import("../../drivers/mql5/setup.ts");
    prepare(bot.spec.bot, { ...bot.spec.expert, include: includeFolders(flags, config) });
  }
  const cells = await readCells(targets.length > 0 ? targets : (config.packs ?? []), config);
  // Which packs a Python or MQL5 file gets by default is known only once it is loaded.
  if (targets.length === 0 && (config.packs || !["python", "mql5"].includes(bot.spec.driver))) {
    checkAcceptances(config.accept ?? [], cells);
    filterCells(cells, config.filter);
  }
  const scenarios = new Set(cells.map((cell) => cell.scenario)).size;
  print(
    `Valid: ${scenarios} scenario${scenarios === 1 ? "" : "s"}, ${cells.length} cell${cells.length === 1 ? "" : "s"}.`,
  );
  return EXIT_CODE.pass;
}
