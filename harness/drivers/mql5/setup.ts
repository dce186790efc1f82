import { relative } from "node:path";
import {
  BadInput,
  findInput,
  type Program,
  parseSetFile,
  readInput,
  readText,
  type Scalar,
  type Setup,
} from "../../../mql5/index.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import type { ExpertOptions } from "../../run/driver.ts";
import { type Chart, chooseChart } from "./chart.ts";
import { compileFile } from "./compile.ts";

export interface Prepared extends Setup {
  readonly chart: Chart;
  /** What the user should know of their settings. */
  readonly notes: readonly string[];
}

/** Compiles a program, and settles its inputs and its chart. */
export function prepare(path: string, options: ExpertOptions = {}): Prepared {
  const program = compileFile(path, options.include);
  const shown = relative(".", path);
  if (program.kind === "indicator") {
    throw new InputError(`${shown} is an indicator, which cannot trade. Give the Expert Advisor that uses it.`);
  }
  if (program.compiled.handlers.size === 0) {
    throw new InputError(`${shown} has no OnTick, OnTimer or OnStart, so there is nothing to run.`);
  }
  const { inputs, notes } = readSetFile(program, options.set);
  for (const [name, text] of Object.entries(options.inputs ?? {})) {
    inputs.set(
      name,
      explained(shown, () => readInput(findInput(program.compiled.inputs, name), text)),
    );
  }
  const values = program.compiled.inputs.map(({ name, defaultValue }) => inputs.get(name) ?? defaultValue);
  const chart = chooseChart(
    program,
    options,
    values.filter((value) => typeof value === "string"),
  );
  return { program, chart, inputs, notes };
}

/** MetaTrader passes over names that the program does not have, as a .set file often outlives an input. */
function readSetFile({ compiled }: Program, path: string | undefined) {
  const inputs = new Map<string, Scalar>();
  if (path === undefined) return { inputs, notes: [] };
  const shown = relative(".", path);
  const settings = explained(shown, () => parseSetFile(readText(path)));
  for (const input of compiled.inputs) {
    const text = settings.get(input.name);
    if (text !== undefined)
      inputs.set(
        input.name,
        explained(shown, () => readInput(input, text)),
      );
  }
  if (inputs.size === 0) throw new InputError(`${shown} sets none of this program's inputs. Is it another's?`);
  const unknown = [...settings.keys()].filter((name) => !inputs.has(name));
  const padded = [...inputs].flatMap(([name, value]) =>
    typeof value === "string" && value !== value.trim() ? name : [],
  );
  const notes = [
    ...noteOn(unknown, "The .set file has values for inputs that it does not have"),
    ...noteOn(padded, "The .set file has spaces around these texts, which are kept as part of them"),
  ];
  return { inputs, notes };
}

function noteOn(names: readonly string[], remark: string): string[] {
  return names.length > 0 ? [`${remark}: ${names.slice(0, 10).join(", ")}.`] : [];
}

function explained<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof BadInput) throw new InputError(`${file}: ${error.message}.`);
    if ((error as NodeJS.ErrnoException).syscall)
      throw new InputError(`${file} cannot be read: ${(error as Error).message}`);
    throw error;
  }
}
