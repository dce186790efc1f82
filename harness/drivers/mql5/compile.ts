import { statSync } from "node:fs";
import { extname, relative } from "node:path";
import { CompileError, loadProgram, type Program } from "../../../mql5/index.ts";
import { InputError } from "../../../scenarios/input-error.ts";

/** More than any Expert Advisor's source, and little enough to compile in seconds. */
const MAX_SOURCE_BYTES = 10_000_000;

const NOT_SOURCE: Readonly<Record<string, string>> = {
  ".ex5": "is compiled. fillproof needs the .mq5 source that it was made from",
  ".ex4": "is compiled MQL4. fillproof runs MQL5 source, in a .mq5 file",
  ".mq4": "is MQL4 source. fillproof runs MQL5, whose trading functions are different",
};

/** A program that does not compile is an `InputError`. */
export function compileFile(path: string, include: readonly string[] = []): Program {
  const shown = relative(".", path);
  const problem = NOT_SOURCE[extname(path).toLowerCase()];
  if (problem) throw new InputError(`${shown} ${problem}.`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`${shown} is not a file.`);
  if (stats.size > MAX_SOURCE_BYTES)
    throw new InputError(`${shown} is over the limit of ${MAX_SOURCE_BYTES / 1e6} MB.`);
  for (const folder of include) {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`--include ${folder} is not a folder.`);
  }
  try {
    return loadProgram(path, { include });
  } catch (error) {
    throw error instanceof CompileError ? new InputError(error.message) : error;
  }
}
