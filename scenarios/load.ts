import type { Fault } from "../simulator/faults/fault.ts";
import type { Cell } from "./cell.ts";
import { type Document, mapAll, readDocument } from "./files/mistake.ts";
import { quote } from "./files/near-miss.ts";
import { shownPath } from "./files/read-bytes.ts";
import { readYamlFile } from "./files/yaml-file.ts";
import { InputError } from "./input-error.ts";
import { LIMITS } from "./limits.ts";
import { PACKS } from "./packs.ts";
import { type LoadOptions, readScenario, type TickFiles } from "./read-scenario.ts";
import { fault } from "./schema/faults.ts";
import { filesOf, type ScenarioFile } from "./targets.ts";

export type { FaultInput } from "./schema/faults.ts";
export type { ScenarioInput } from "./schema/scenario.ts";
export type { LoadOptions };

const DEFAULT_TARGETS = PACKS.filter(({ inDefaultRun }) => inDefaultRun).map(({ name }) => name);

/**
 * The cells of packs, bundled scenarios (`core/requote`), files, folders and globs; with no targets, of the default
 * packs. Rejects with one `InputError` that lists every mistake in all of them.
 */
export async function loadCells(targets: readonly string[], options: LoadOptions): Promise<Cell[]> {
  const readPaths = new Set<string>();
  const placesByName = new Map<string, string>();
  const tickFiles: TickFiles = new Map();
  let signals = 0;
  const isTooLarge = (): boolean => placesByName.size > LIMITS.cellsInRun || signals > LIMITS.signalsInRun;

  function loadFile({ path, pack, derive }: ScenarioFile): Cell[] {
    if (readPaths.has(path)) return [];
    readPaths.add(path);
    const documents: Document[] = derive ? [{ value: derive() }] : readYamlFile(path);
    if (documents.length === 0) {
      throw new InputError(`${shownPath(path)}:1:1: There is no scenario here. One needs "name" and "signals".`);
    }
    return mapAll(documents, (document) => {
      if (isTooLarge()) return [];
      const cells = readScenario(document, options, { pack, tickFiles });
      const { line, column } = document.locate?.(["name"]) ?? {};
      const place = derive ? `the ${pack} pack` : `${document.file}:${line}:${column}`;
      for (const { name } of cells) {
        const other = placesByName.get(name);
        if (other) throw new InputError(`${place}: name: ${quote(name)} is already used at ${other}. Rename one.`);
        placesByName.set(name, place);
      }
      for (const cell of cells) signals += cell.signals.length;
      if (isTooLarge()) {
        const limit = `the limit of ${LIMITS.cellsInRun} cells or ${LIMITS.signalsInRun} signals`;
        throw new InputError(`${place}: With this scenario the run is over ${limit}. Run fewer at a time.`);
      }
      return cells;
    }).flat();
  }

  const named = targets.length > 0 ? targets : DEFAULT_TARGETS;
  const cells = mapAll(named, (target) => mapAll(filesOf(target), loadFile)).flat(2);
  if (cells.length === 0) {
    throw new InputError(`No scenario in ${named.join(", ")} suits the config's "venue". Name others, or loosen it.`);
  }
  return cells;
}

/** The cells of a scenario given as data. A tick file's path is taken from the working folder. */
export function cellsOf(scenario: unknown, options: LoadOptions): Cell[] {
  return readScenario({ value: scenario }, options);
}

/** One fault as a scenario writes it. The signals, symbols and faults that its aim names are not checked. */
export function parseFault(written: unknown): Fault {
  return readDocument({ value: written }, (complain) => fault.read(written, complain));
}
