/** `corpus.json`: scenarios that showed a bot's behaviours, from which the next search goes on. */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Cell } from "../../../scenarios/cell.ts";
import { readBytes, shownPath } from "../../../scenarios/files/read-bytes.ts";
import { scenarioOf } from "../../../scenarios/format.ts";
import { allows } from "../../../scenarios/generate/faults.ts";
import { bare, type Recipe, withFaults } from "../../../scenarios/generate/generate.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf, parseFault } from "../../../scenarios/load.ts";
import { planVenue } from "../../../scenarios/plan/venue.ts";
import type { VenueProfile } from "../../../simulator/world.ts";
import { mismatchOf } from "../../judge/suitability.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import type { BotProfile } from "../../run/driver.ts";
import { planOf } from "../gate/shards.ts";
import { type Lesson, MOST_SAMPLES } from "./guide/learnt.ts";

export const CORPUS_FILE = "corpus.json";
const VERSION = 1;
const MOST_BYTES = 2 ** 25;
const MOST_BEHAVIOURS = 1_000_000;
const MOST_SIGNALS = 100;

/** A whole scenario, or with `of` only the faults and seed for the user's own scenario that has that hash. */
const entry = z.looseObject({
  of: z.string().optional(),
  seed: z.string().optional(),
  faults: z.array(z.unknown()).max(100).optional(),
});
type Entry = z.infer<typeof entry>;

const file = z.object({
  corpus: z.literal(VERSION),
  scenarios: z.array(entry).max(2 * MOST_SAMPLES),
  behaviours: z.array(z.int32()).max(MOST_BEHAVIOURS),
});

/** Plain JSON. */
export interface Corpus {
  /** Each as JSON. */
  readonly scenarios: readonly string[];
  readonly behaviours: readonly number[];
}

export interface OpenedCorpus extends Corpus {
  /** One for each of `scenarios`. */
  readonly cells: readonly Cell[];
  /** How many more the file held, which do not suit this bot, config or scenario. */
  readonly unsuited: number;
}

const hashes = new WeakMap<Cell, string>();

function hashOf(base: Cell): string {
  const hash = hashes.get(base) ?? planOf([{ ...withFaults(base, []), seed: undefined }]);
  hashes.set(base, hash);
  return hash;
}

/** A cell as a corpus holds it. `base` is the user's scenario, if it is a variation of one. */
export function entryOf(cell: Cell, base: Cell | undefined): string {
  if (!base) return JSON.stringify(scenarioOf(cell));
  const { faults } = scenarioOf({ ...cell, signals: [] }) as Entry;
  return JSON.stringify({ of: hashOf(base), seed: cell.seed, faults });
}

function keepsVenue(venue: VenueProfile, { venue: stated = {} }: Recipe): boolean {
  const wanted = planVenue(stated);
  return (Object.keys(stated) as (keyof VenueProfile)[]).every((key) => isDeepStrictEqual(venue[key], wanted[key]));
}

/** Undefined if this search could not have made it. */
function cellOf(given: Entry, recipe: Recipe, profile: BotProfile): Cell | undefined {
  if (given.of !== undefined) {
    const base = recipe.from?.find((each) => hashOf(each) === given.of);
    const faults = base && (given.faults ?? []).map(parseFault);
    return faults && { ...withFaults(base, faults), seed: given.seed ?? base.seed, tolerate: [] };
  }
  const [loaded] = recipe.from ? [] : cellsOf(given, { vocabulary: VOCABULARY });
  if (!loaded || loaded.signals.length === 0 || loaded.signals.length > MOST_SIGNALS) return undefined;
  const hasCopies = loaded.copies !== undefined || loaded.world.faults.some(({ kind }) => kind === "deploy");
  if (hasCopies && !recipe.isEngine) return undefined;
  if (mismatchOf(loaded, profile) || !keepsVenue(loaded.world.venue, recipe)) return undefined;
  return { ...bare(loaded, recipe.seed), tolerate: [], engine: recipe.isEngine ? loaded.engine : {} };
}

function refusal(path: string, why: string): InputError {
  return new InputError(`${shownPath(path)} ${why}. Give --corpus the ${CORPUS_FILE} that an earlier search wrote.`);
}

export function readCorpus(path: string, recipe: Recipe, profile: BotProfile): OpenedCorpus {
  const text = new TextDecoder().decode(readBytes(path, MOST_BYTES));
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refusal(path, "is not JSON, or is cut short");
  }
  const { data, error } = file.safeParse(value);
  if (!data) throw refusal(path, `is not a corpus that this version reads (at "${error.issues[0]?.path.join(".")}")`);
  const suited = data.scenarios.flatMap((given, place) => {
    try {
      const cell = cellOf(given, recipe, profile);
      return cell?.world.faults.every(({ kind }) => allows(recipe, kind))
        ? [{ cell, text: JSON.stringify(given) }]
        : [];
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      throw refusal(path, `has a mistake in scenario ${place + 1}: ${cause.message.replace(/\.$/, "")}`);
    }
  });
  return {
    cells: suited.map(({ cell }) => cell),
    scenarios: suited.map(({ text }) => text),
    // What another bot or scenario showed says nothing of this one.
    behaviours: suited.length > 0 ? data.behaviours : [],
    unsuited: data.scenarios.length - suited.length,
  };
}

/**
 * The next corpus: this search's failures, then what it was given and had no time to run, then a sample of what it saw.
 * `replayed` is how many of the given scenarios it ran.
 */
export function nextCorpus({ samples, firstRuns }: Lesson, given: Corpus | undefined, replayed: number): Corpus {
  const textsOf = (areFailures: boolean): string[] =>
    samples.filter(({ rank }) => rank < 0 === areFailures).map(({ scenario }) => scenario);
  const waiting = given?.scenarios.slice(replayed, replayed + MOST_SAMPLES) ?? [];
  const behaviours = new Set([...(given?.behaviours ?? []), ...firstRuns.filter((_, place) => place % 2 === 0)]);
  return {
    scenarios: [...new Set([...textsOf(true), ...waiting, ...textsOf(false)])],
    behaviours: [...behaviours].slice(-MOST_BEHAVIOURS),
  };
}

/** The old file stays whole until the new one is, since it may be the very one that the search was given. */
export function writeCorpus({ scenarios, behaviours }: Corpus, out: string): void {
  const path = join(out, CORPUS_FILE);
  const text = `{"corpus":${VERSION},"scenarios":[\n${scenarios.join(",\n")}\n],"behaviours":${JSON.stringify(behaviours)}}\n`;
  try {
    mkdirSync(out, { recursive: true });
    writeFileSync(`${path}.new`, text, { flush: true });
    renameSync(`${path}.new`, path);
  } catch (cause) {
    throw new InputError(`Cannot write ${path}: ${(cause as Error).message}. Choose another folder with --out.`);
  }
}
