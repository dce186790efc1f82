import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Range } from "./cell.ts";
import { readDocument } from "./files/mistake.ts";
import { withoutForeignKeys } from "./files/own-keys.ts";
import { readYamlFile } from "./files/yaml-file.ts";
import { InputError } from "./input-error.ts";
import { config } from "./schema/config.ts";
import { readThresholds, type Vocabulary } from "./schema/expectations.ts";
import { type OutputOf, under } from "./schema/field.ts";
import { compact } from "./schema/shapes.ts";
import { isBundled } from "./targets.ts";

const DEFAULT_FILES = ["fillproof.config.yaml", "fillproof.config.yml", "fillproof.config.json"];

/** Only what the file sets. Paths are absolute, `tolerance` is a fraction, and `venue` goes into `LoadOptions`. */
export interface Config extends Readonly<Omit<OutputOf<typeof config>, "env" | "thresholds">> {
  /** The file that it came from, if there is one. */
  readonly file?: string;
  readonly env?: Readonly<Record<string, string>>;
  readonly thresholds?: Readonly<Record<string, Range>>;
}

function withAbsolutePaths(read: Config, folder: string): Config {
  const { bot, python, handlers, out, baseline, packs } = read;
  const path = (written?: string): string | undefined => written && resolve(folder, written);
  // A bare word such as python3 is a command, unless there is a virtual environment of that name.
  const isCommand = python !== undefined && !/[/\\]/.test(python) && !existsSync(resolve(folder, python));
  return compact({
    ...read,
    bot: /\.\w+$/.test(bot ?? "") ? path(bot) : bot,
    python: isCommand ? python : path(python),
    handlers: path(handlers),
    out: path(out),
    baseline: path(baseline),
    packs: packs?.map((target) => (isBundled(target) ? target : resolve(folder, target))),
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
  const [document, second] = readYamlFile(file);
  if (!document) return { file };
  if (second) {
    throw new InputError(
      `${second.file}:${second.locate?.([]).line}:1: A config is one document. Remove the "---" above.`,
    );
  }
  return readDocument(document, (complain) => {
    const { env, thresholds, ...plain } = config.read(withoutForeignKeys(document.value), complain) ?? {};
    if (plain.bot !== undefined && plain.exec !== undefined)
      complain(["exec"], 'Give "bot" or "exec", not both.', true);
    if (plain.packs?.length === 0)
      complain(["packs"], "Name a pack or a path, or remove this to run the default packs.");
    const read: Config = {
      ...plain,
      file,
      env: env && Object.fromEntries([...env].map(([name, value]) => [name, value ?? ""])),
      thresholds: thresholds && readThresholds(thresholds, options.vocabulary.metrics, under(complain, "thresholds")),
    };
    return withAbsolutePaths(read, dirname(file));
  });
}
