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
import { atProfile } from "./plan/profile.ts";
import type { TickReader } from "./plan/symbols.ts";
import type { Vocabulary } from "./schema/expectations.ts";
import { scenario, type WrittenScenario } from "./schema/scenario.ts";
import { compact } from "./schema/shapes.ts";
import type { VenueSettings } from "./schema/venue.ts";

export interface LoadOptions {
  readonly vocabulary: Vocabulary;
  /** The user's kind of broker, which narrows the bundled packs and leaves other scenarios as they are. */
  readonly venue?: VenueSettings;
  /** From the config, for every scenario. What a scenario says itself wins. */
  readonly common?: Pick<WrittenScenario, "symbols" | "market" | "maxExposure">;
}

function withCommon(
  written: WrittenScenario,
  { symbols, market, maxExposure }: LoadOptions["common"] = {},
): WrittenScenario {
  return {
    ...(maxExposure !== undefined && { maxExposure }),
    ...written,
    ...(symbols && { symbols: new Map([...symbols, ...(written.symbols ?? [])]) }),
    ...(market && { market: new Map([...market, ...(written.market ?? [])]) }),
  };
}

/** What came of reading each tick file, by its path. */
export type TickFiles = Map<string, { ticks: readonly Tick[] } | { error: unknown }>;

/** Reads each file once, good or bad, however many cells and scenarios name it. */
function tickReader(folder: string, outcomes: TickFiles): TickReader {
  return (file) => {
    const path = resolve(folder, file);
    let outcome = outcomes.get(path);
    try {
      outcome ??= { ticks: readTickFile(path) };
    } catch (error) {
      outcome = { error };
    }
    outcomes.set(path, outcome);
    if ("error" in outcome) throw outcome.error;
    return outcome.ticks;
  };
}

function sizeOf({ signals = [], outside = [], faults = [], market }: WrittenScenario): number {
  const ticks = [...(market?.values() ?? [])].reduce((sum, prices) => sum + (prices?.path?.length ?? 0), 0);
  return [...signals, ...outside].reduce((sum, signal) => sum + (signal?.repeat ?? 1), faults.length + ticks);
}

/** Reads every combination before any is planned, so that one too large is refused before the costly part. */
function readCombinations(value: unknown, complain: Complain) {
  const combinations: { axes: Cell["axes"]; written: WrittenScenario; here: Complain }[] = [];
  let size = 0;
  for (const { axes, layers } of expandMatrix(value, complain)) {
    const here: Complain = (path, message, inKey) => complain(originOf(layers, path, inKey), message, inKey);
    const data = flatten(layers, ({ origin }, step) => {
      complain(origin.slice(0, -1), `The list on this path has no item ${quote(step)}. Items count from 0.`, true);
    });
    const written = scenario.read(data, here);
    if (!written) return [];
    size += sizeOf(written);
    if (size > LIMITS.itemsInScenario && combinations.length > 0) {
      const message = `The cells hold over ${LIMITS.itemsInScenario} signals, faults and ticks in all. Split the scenario.`;
      complain(["matrix"], message, true);
      return [];
    }
    combinations.push({ axes, written, here });
  }
  return combinations;
}

/** The cells of one scenario. Throws every mistake in it as one `InputError`. */
export function readScenario(
  document: Document,
  { vocabulary, venue, common }: LoadOptions,
  { pack, tickFiles = new Map() }: { readonly pack?: string; readonly tickFiles?: TickFiles } = {},
): Cell[] {
  const { file } = document;
  const source = file && document.locate ? { file, line: document.locate(["name"]).line } : undefined;
  const tools = { vocabulary, readTicks: tickReader(dirname(file ?? "."), tickFiles) };
  return readDocument(document, (complain) =>
    readCombinations(withoutForeignKeys(document.value), complain).flatMap(({ axes, written, here }) => {
      const cell = { ...planCell(withCommon(written, common), axes, tools, here), ...compact({ pack, source }) };
      return pack && venue ? (atProfile(cell, written.venue ?? {}, venue) ?? []) : cell;
    }),
  );
}
