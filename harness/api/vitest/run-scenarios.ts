import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { CellReport } from "../../../reports/report.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import type { Config } from "../../../scenarios/config.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf, type ScenarioInput } from "../../../scenarios/load.ts";
import { runCell } from "../../campaigns/cells/run-cell.ts";
import { filterCells } from "../../campaigns/gate/select.ts";
import { TrialMemory, withTrials } from "../../campaigns/trials/trials.ts";
import { readCells, readSettings } from "../../cli/settings.ts";
import { prepareFakeTimersDriver } from "../../drivers/node/driver.ts";
import { openDriver } from "../../drivers/open.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import type { Capability } from "../../run/bot.ts";
import type { Driver } from "../../run/driver.ts";

/**
 * Each means what the command's flag of that name means, and overrides `fillproof.config.yaml` as a flag does.
 * A path is a URL, or is taken from the working folder.
 */
export interface BotTestOptions {
  readonly bot: string | URL;
  /** Packs, bundled scenarios, files, folders and scenarios written in code. By default, those of `fillproof run`. */
  readonly scenarios?: readonly (string | URL | ScenarioInput)[];
  readonly filter?: string;
  readonly seed?: string | number;
  readonly strict?: boolean;
  readonly dishonest?: boolean;
  readonly baseUrl?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly allowPorts?: readonly number[];
  readonly handlers?: string | URL;
  readonly supports?: readonly Capability[];
  readonly python?: string;
  readonly answers?: readonly string[];
}

export interface Plan {
  readonly cells: readonly Cell[];
  /** Globals are patched only while this runs, so the user's own hooks and tests never meet the sandbox. */
  run(cell: Cell): Promise<CellReport>;
}

export function pathOf(place: string | URL): string {
  return place instanceof URL ? fileURLToPath(place) : place;
}

async function chooseCells({ scenarios, filter }: BotTestOptions, config: Config): Promise<readonly Cell[]> {
  if (scenarios?.length === 0)
    throw new InputError("scenarios is empty: name some, or leave it out for the default packs.");
  const cells = scenarios ? [] : await readCells(config.packs ?? [], config);
  for (const scenario of scenarios ?? []) {
    const isPath = typeof scenario === "string" || scenario instanceof URL;
    cells.push(
      ...(isPath ? await readCells([pathOf(scenario)], config) : cellsOf(scenario, { vocabulary: VOCABULARY })),
    );
  }
  return filterCells(cells, filter);
}

export async function planRuns(options: BotTestOptions): Promise<Plan> {
  const { bot, scenarios: _, handlers, seed, allowPorts, answers, ...flags } = options;
  const settings = await readSettings(
    {
      ...flags,
      bot: bot instanceof URL ? relative(".", pathOf(bot)) : bot,
      handlers: handlers && relative(".", pathOf(handlers)),
      seed: seed?.toString(),
      allowPort: allowPorts,
      answer: answers,
    },
    false,
  );
  const { spec } = settings.bot;
  const cells = await chooseCells(options, settings.config);
  const open: () => Promise<Driver> =
    spec.driver === "fake-timers" ? await prepareFakeTimersDriver(spec) : () => openDriver(spec);
  const memory = new TrialMemory();
  return {
    cells,
    async run(cell) {
      const driver = await open();
      try {
        return (await runCell(withTrials(driver, memory), cell, settings.cellOptions)).report;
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
