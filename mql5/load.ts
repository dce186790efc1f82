/** From a path to a program that is ready to run. */
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { compile, tooComplex } from "./compiler/compile.ts";
import { CompileError } from "./compiler/source/compile-error.ts";
import { findFile, findFolder, foldersUpFrom, splitPath } from "./compiler/source/paths.ts";
import { readText } from "./compiler/source/source-file.ts";
import { IMPLEMENTATIONS, PRELUDE } from "./runtime/builtins/catalogue.ts";
import { Program } from "./runtime/program.ts";
import { Unsupported } from "./runtime/values/stops.ts";

const LIBRARY = join(dirname(createRequire(import.meta.url).resolve("fillproof/package.json")), "mql5/library/Include");

export interface LoadOptions {
  /** More folders of headers. */
  readonly include?: readonly string[];
  /** Stands in for the file's text. */
  readonly text?: string;
}

/** Throws a `CompileError` for a program that cannot be compiled. */
export function loadProgram(path: string, { include = [], text = readText(path) }: LoadOptions = {}): Program {
  const main = { path, text, isLibrary: false };
  const compiled = compile(main, PRELUDE, { extra: include, bundled: LIBRARY });
  const indicators = new Map<string, Program | undefined>();
  const findIndicator = (name: string) => {
    if (!indicators.has(name)) indicators.set(name, loadIndicator(name, path, include));
    return indicators.get(name);
  };
  try {
    return new Program(compiled, { builtIns: IMPLEMENTATIONS, findIndicator });
  } catch (error) {
    throw error instanceof RangeError ? tooComplex(main) : error;
  }
}

function loadIndicator(name: string, programPath: string, include: readonly string[]): Program | undefined {
  const path = findIndicatorSource(name, dirname(resolve(programPath)), include);
  try {
    return path === undefined ? undefined : loadProgram(path, { include });
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const { file, line } = error.at;
    throw new Unsupported(
      `the custom indicator "${name}", which does not compile (${file.path}:${line}: ${error.reason})`,
    );
  }
}

/** It is looked for beside the program, and in an `Indicators` folder above it or beside an `--include` folder. */
function findIndicatorSource(name: string, folder: string, include: readonly string[]): string | undefined {
  const steps = splitPath(name.replace(/^::/, "").replace(/(\.ex5|\.mq5)?$/i, ".mq5"));
  if (steps.includes("..")) return undefined;
  const around = [...foldersUpFrom(folder), ...include.map((headers) => dirname(resolve(headers)))];
  const roots = [folder, ...around.flatMap((above) => findFolder(above, "Indicators") ?? [])];
  const spellings = steps.map((_, skipped) => steps.slice(skipped).join("/"));
  return spellings.flatMap((spelling) => roots.flatMap((root) => findFile(root, spelling) ?? []))[0];
}
