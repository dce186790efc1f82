import { dirname, resolve } from "node:path";
import type { Tick } from "../simulator/world.ts";
import type { Cell } from "./cell.ts";
import { type Complain, type Document, readDocument } from "./files/mistake.ts";
import { quote } from "./files/near-miss.ts";
import { withoutForeignKeys } from "./files/own-keys.ts";
import { readTickFile } from "./files/tick-file.ts";
import { LIMITS } from "./limits.ts";
import { expandMatrix } from "./matrix/expand.ts";
import { flatten, originOf } from "./matrix/layers.ts";
import { planCell } from "./plan/cell.ts";
import type { TickReader } from "./plan/symbols.ts";
import { fitVenue } from "./plan/venue.ts";
import type { Vocabulary } from "./schema/expectations.ts";
import { scenario } from "./schema/scenario.ts";
import { compact } from "./schema/shapes.ts";
import type { VenueSettings } from "./schema/venue.ts";

export interface LoadOptions {
  readonly vocabulary: Vocabulary;
  /** The user's kind of broker, which narrows the bundled packs and leaves other scenarios as they are. */
  readonly venue?: VenueSettings;
}

/** Reads each file once, good or bad, however many cells name it. */
function tickReader(folder: string): TickReader {
  const outcomes = new Map<string, { ticks: readonly Tick[] } | { error: unknown }>();
  return (file) => {
    let outcome = outcomes.get(file);
    try {
      outcome ??= { ticks: readTickFile(resolve(folder, file)) };
    } catch (error) {
      outcome = { error };
    }
    outcomes.set(file, outcome);
    if ("error" in outcome) throw outcome.error;
    return outcome.ticks;
  };
}

function atProfile(cell: Cell, stated: VenueSettings, profile: VenueSettings): Cell[] {
  const fit = fitVenue(stated, profile);
  if (!fit?.isChanged) return fit ? [cell] : [];
  // The engine's exact counts were worked out for the scenario's own venue.
  return [{ ...cell, world: { ...cell.world, venue: fit.venue }, expectEngine: {} }];
}

/** The cells of one scenario. Throws every mistake in it as one `InputError`. */
export function readScenario(document: Document, { vocabulary, venue }: LoadOptions, pack?: string): Cell[] {
  const { file } = document;
  const source = file && document.locate ? { file, line: document.locate(["name"]).line } : undefined;
  const tools = { vocabulary, readTicks: tickReader(dirname(file ?? ".")) };
  return readDocument(document, (complain) => {
    const cells: Cell[] = [];
    let signals = 0;
    for (const { axes, layers } of expandMatrix(withoutForeignKeys(document.value), complain)) {
      const here: Complain = (path, message, inKey) => complain(originOf(layers, path), message, inKey);
      const data = flatten(layers, ({ origin }, step) => {
        complain(origin.slice(0, -1), `The list on this path has no item ${quote(step)}. Items count from 0.`, true);
      });
      const written = scenario.read(data, here);
      if (!written) break;
      const cell = { ...planCell(written, axes, tools, here), ...compact({ pack, source }) };
      cells.push(...(pack && venue ? atProfile(cell, written.venue ?? {}, venue) : [cell]));
      signals += cell.signals.length;
      if (signals > LIMITS.signalsInScenario) {
        complain(
          ["matrix"],
          `The cells hold over ${LIMITS.signalsInScenario} signals in all. Split the scenario.`,
          true,
        );
        break;
      }
    }
    return cells;
  });
}
