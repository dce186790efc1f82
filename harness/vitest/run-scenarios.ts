import { fileURLToPath } from "node:url";
import type { CellReport } from "../../reports/report.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { cellsOf, loadCells, type ScenarioInput } from "../../scenarios/load.ts";
import type { Capability } from "../bot.ts";
import { chooseBot } from "../cli/bot-spec.ts";
import type { Driver } from "../drivers/driver.ts";
import { prepareFakeTimersDriver } from "../drivers/fake-timers/driver.ts";
import { openDriver } from "../drivers/open.ts";
import { filterCells } from "../gate/select.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { DEFAULT_SEED } from "../run/cell-report.ts";
import { runCell } from "../run/run-cell.ts";
import { shellWord } from "../run/shell-word.ts";

/** Each means what the command's flag of that name means. A path is a URL, or is taken from the working folder. */
export interface BotTestOptions {
  readonly bot: string | URL;
  /** Packs, bundled scenarios, files, folders and scenarios written in code. By default, the default packs. */
  readonly scenarios?: readonly (string | URL | ScenarioInput)[];
  readonly filter?: string;
  /** Your kind of broker, which narrows the bundled packs. */
  readonly venue?: ScenarioInput["venue"];
  readonly seed?: string | number;
  readonly strict?: boolean;
  readonly dishonest?: boolean;
  readonly baseUrl?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly allowPorts?: readonly number[];
  readonly handlers?: string | URL;
  readonly supports?: readonly Capability[];
  readonly python?: string;
}

export interface Plan {
  readonly cells: readonly Cell[];
  /** Globals are patched only while this runs, so the user's own hooks and tests never meet the sandbox. */
  run(cell: Cell): Promise<CellReport>;
}

export function pathOf(place: string | URL): string {
  return place instanceof URL ? fileURLToPath(place) : place;
}

async function readCells({ scenarios, filter, venue }: BotTestOptions): Promise<readonly Cell[]> {
  if (scenarios?.length === 0) throw new InputError("scenarios is empty: name some, or leave it out for the default packs.");
  const options = { vocabulary: VOCABULARY, venue: venue && readVenue(venue) };
  const cells = scenarios ? [] : await loadCells([], options);
  for (const scenario of scenarios ?? []) {
    const isPath = typeof scenario === "string" || scenario instanceof URL;
    cells.push(...(isPath ? await loadCells([pathOf(scenario)], options) : cellsOf(scenario, options)));
  }
  return filterCells(cells, filter);
}

export async function planRuns(options: BotTestOptions): Promise<Plan> {
  const { baseUrl, env, allowPorts, supports, python, strict, dishonest } = options;
  const handlers = options.handlers && pathOf(options.handlers);
  const flags = { bot: pathOf(options.bot), baseUrl, env, allowPort: allowPorts, handlers, supports, python, strict, dishonest };
  const cells = await readCells(options);
  const { spec, label } = await chooseBot(flags, {});
  const open: () => Promise<Driver> = spec.driver === "fake-timers" ? await prepareFakeTimersDriver(spec) : () => openDriver(spec);
  const seed = String(options.seed ?? DEFAULT_SEED);
  const cellOptions = { seed, strict, dishonest, replayFlags: replayFlags({ ...flags, bot: label }) };
  return {
    cells,
    async run(cell) {
      const driver = await open();
      try {
        return (await runCell(driver, cell, cellOptions)).report;
      } finally {
        await driver.close();
      }
    },
  };
}

/** Runs the bot through the scenarios and gives each cell's report, for assertions of your own. */
export async function runScenarios(options: BotTestOptions): Promise<CellReport[]> {
  const { cells, run } = await planRuns(options);
  const reports: CellReport[] = [];
  for (const cell of cells) reports.push(await run(cell));
  return reports;
}
