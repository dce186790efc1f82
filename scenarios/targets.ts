/** From what the user named to the files that it stands for. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { globSync, isDynamicPattern } from "tinyglobby";
import { nearest, quote } from "./files/near-miss.ts";
import { InputError } from "./input-error.ts";
import { packagePath } from "./package-path.ts";
import { PACKS, TABLE_PACK } from "./packs.ts";
import { TABLE_SCENARIOS } from "./table/pack.ts";

export interface ScenarioFile {
  readonly path: string;
  readonly pack?: string;
  /** Gives the scenario, where it is derived and there is no such file. */
  readonly derive?: () => unknown;
}

const SCENARIO_FILE = /\.(ya?ml|json)$/i;
/** What else lives in a project's folders with those endings. */
const NOT_SCENARIOS = [
  "node_modules/**",
  "fillproof-out/**",
  "fillproof.config.*",
  "{package,package-lock,tsconfig,report}.json",
];

function search(pattern: string, cwd: string, ignore: readonly string[]): ScenarioFile[] {
  const paths = globSync(pattern, { cwd, ignore: ignore.map((name) => `**/${name}`), absolute: true });
  return paths
    .filter((path) => SCENARIO_FILE.test(path))
    .sort()
    .map((path) => ({ path: resolve(path) }));
}

function filesOfPack(pack: string): ScenarioFile[] {
  const folder = packagePath("scenarios", "packs", pack);
  if (pack === TABLE_PACK) {
    return [...TABLE_SCENARIOS].map(([name, derive]) => ({ path: join(folder, name), pack, derive }));
  }
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => SCENARIO_FILE.test(name)) : [];
  return names.sort().map((name) => ({ path: join(folder, name), pack }));
}

/** The bundled scenarios, by names such as `core/lost-response`. */
function bundledFiles(): Map<string, ScenarioFile> {
  const files = PACKS.flatMap(({ name }) => filesOfPack(name));
  return new Map(files.map((file) => [`${file.pack}/${basename(file.path, ".yaml")}`, file]));
}

/** Whether it names a pack or one of its scenarios. Those win over a path: `./core` is the folder. */
export function isBundled(target: string): boolean {
  const name = target.toLowerCase();
  return PACKS.some((pack) => pack.name === name) || (!existsSync(target) && bundledFiles().has(name));
}

function nothingAt(target: string): InputError {
  const folder = dirname(target);
  const neighbours = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  const packs = PACKS.map(({ name }) => name);
  const bundled = [...bundledFiles().keys()];
  const file = nearest(basename(target), neighbours);
  const near =
    bundled.find((name) => basename(name) === target) ??
    nearest(target, packs) ??
    (file === undefined ? nearest(target, bundled) : join(folder, file));
  const advice = near === undefined ? `The packs are: ${packs.join(", ")}.` : `Did you mean ${quote(near)}?`;
  return new InputError(`No scenario file, folder or pack matches ${JSON.stringify(target)}. ${advice}`);
}

export function filesOf(target: string): ScenarioFile[] {
  let files: ScenarioFile[] = [];
  if (isBundled(target)) {
    const one = bundledFiles().get(target.toLowerCase());
    files = one ? [one] : filesOfPack(target.toLowerCase());
  } else if (existsSync(target)) {
    if (!statSync(target).isDirectory()) return [{ path: resolve(target) }];
    files = search("**/*", target, NOT_SCENARIOS);
  } else if (target !== "" && isDynamicPattern(target)) files = search(target, process.cwd(), NOT_SCENARIOS);
  else throw nothingAt(target);
  if (files.length === 0)
    throw new InputError(`${JSON.stringify(target)} holds or matches no .yaml, .yml or .json file.`);
  return files;
}
