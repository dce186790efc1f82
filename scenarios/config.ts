import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DEFAULT_VENUE } from "../simulator/defaults.ts";
import type { Range } from "./cell.ts";
import { type Complain, mapAll, readDocument } from "./files/mistake.ts";
import { withoutForeignKeys } from "./files/own-keys.ts";
import { readYamlFile } from "./files/yaml-file.ts";
import { InputError } from "./input-error.ts";
import { planSymbols } from "./plan/symbols.ts";
import { config } from "./schema/config.ts";
import { readThresholds, type Vocabulary } from "./schema/expectations.ts";
import { type OutputOf, under } from "./schema/field.ts";
import { compact } from "./schema/shapes.ts";
import { isBundled } from "./targets.ts";

export const DEFAULT_FILES = ["fillproof.config.yaml", "fillproof.config.yml", "fillproof.config.json"];

/** Only what the file sets. Paths are absolute, durations are in ms, and `tolerance` is a fraction. */
export interface Config extends Readonly<Omit<OutputOf<typeof config>, "env" | "inputs" | "thresholds">> {
  /** The file that it came from, if there is one. */
  readonly file?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly inputs?: Readonly<Record<string, string>>;
  readonly thresholds?: Readonly<Record<string, Range>>;
}

function withAbsolutePaths(read: Config, folder: string): Config {
  const { bot, python, handlers, out, baseline, packs } = read;
  const path = (written?: string): string | undefined => written && resolve(folder, written);
  // A bare word such as python3 is a command, unless there is a virtual environment of that name.
  const isCommand = python !== undefined && !/[/\\]/.test(python) && !existsSync(resolve(folder, python));
  return compact({
    ...read,
    bot: /^[./]|\.\w+$/.test(bot ?? "") ? path(bot) : bot?.trim().toLowerCase(),
    python: isCommand ? python : path(python),
    handlers: path(handlers),
    set: path(read.set),
    include: read.include?.map((headers) => resolve(folder, headers)),
    out: path(out),
    baseline: path(baseline),
    packs: packs?.map((target) => (isBundled(target) ? target : resolve(folder, target))),
  });
}

function noTickFile(): never {
  throw new InputError('A tick file belongs in a scenario, under its own "market".');
}

function readPart(value: unknown, earlier: Config, { metrics }: Vocabulary, complain: Complain): Config {
  const written = config.read(withoutForeignKeys(value), complain) ?? {};
  const { env, inputs, thresholds, ...plain } = written;
  for (const key in written) if (key in earlier) complain([key], `"${key}" is given twice. Keep one.`, true);
  if ((plain.bot ?? earlier.bot) && (plain.exec ?? earlier.exec))
    complain(["exec"], 'Give "bot" or "exec", not both.', true);
  planSymbols({ ...earlier, ...plain }, DEFAULT_VENUE.currency, noTickFile, complain);
  if (plain.packs?.length === 0) complain(["packs"], "Name a pack or a path, or remove this to run the default packs.");
  return compact({
    ...plain,
    env: env && Object.fromEntries([...env].map(([name, text]) => [name, text ?? ""])),
    inputs: inputs && Object.fromEntries([...inputs].map(([name, text]) => [name, text ?? ""])),
    thresholds: thresholds && readThresholds(thresholds, metrics, under(complain, "thresholds")),
  });
}

/** Reads `path`, or else `fillproof.config.yaml` in the working folder, which need not exist. */
export async function loadConfig(
  path: string | undefined,
  options: { readonly vocabulary: Vocabulary },
): Promise<Config> {
  const found = path ?? DEFAULT_FILES.find((name) => existsSync(name));
  if (found === undefined) return {};
  const file = resolve(found);
  // Several documents are one config, so each is checked against what came before it.
  let merged: Config = { file };
  mapAll(readYamlFile(file), (document) => {
    readDocument(document, (complain) => {
      merged = { ...merged, ...readPart(document.value, merged, options.vocabulary, complain) };
      return merged;
    });
  });
  return withAbsolutePaths(merged, dirname(file));
}
