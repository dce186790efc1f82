import type { Scalar, ScalarName } from "../runtime/values/scalars.ts";
import { check } from "./checker/checker.ts";
import type { CheckedProgram } from "./checker/tree.ts";
import { scalarOf } from "./checker/types.ts";
import { type Emitted, emit } from "./emitter/emitter.ts";
import { findMql4Names } from "./mql4.ts";
import { parse } from "./parser/parser.ts";
import { type Prelude, typeNamesOf } from "./prelude.ts";
import { type Preprocessed, preprocess } from "./preprocessor/preprocessor.ts";
import { CompileError } from "./source/compile-error.ts";
import { IncludeFinder, type IncludeFolders } from "./source/include-finder.ts";
import type { SourceFile } from "./source/source-file.ts";

export interface InputDescription {
  readonly name: string;
  readonly type: ScalarName;
  /** For an enumeration. */
  readonly members?: ReadonlyMap<string, number>;
  /** Left out if it is worked out when the program starts. */
  readonly defaultValue?: Scalar;
}

export interface Compiled extends Emitted {
  readonly main: SourceFile;
  readonly files: readonly SourceFile[];
  /** In the order of their declarations. */
  readonly inputs: readonly InputDescription[];
  /** The name of each event handler that it has, with how many parameters that takes. */
  readonly handlers: ReadonlyMap<string, number>;
  /** The strings in its own files. */
  readonly strings: readonly string[];
}

/** MQL5 to JavaScript: preprocess, parse, check, emit. Throws a `CompileError` for the first thing that is wrong. */
export function compile(main: SourceFile, prelude: Prelude, folders: IncludeFolders): Compiled {
  let source: Preprocessed | undefined;
  try {
    source = preprocess(main, new IncludeFinder(main.path, folders));
    const program = check(parse(source.tokens, main, typeNamesOf(prelude)), prelude);
    const ownStrings = source.tokens.filter((token) => token.kind === "string" && !token.file.isLibrary);
    return {
      ...emit(program),
      main,
      files: source.files,
      inputs: describeInputs(program),
      handlers: new Map([...program.handlers].map(([name, handler]) => [name, handler.parameters.length])),
      strings: ownStrings.map((token) => token.text.slice(1, -1)),
    };
  } catch (error) {
    throw explain(error, main, source);
  }
}

function describeInputs({ inputs }: CheckedProgram): InputDescription[] {
  return inputs.map(({ variable: { name, type }, fallback }) => ({
    name,
    type: scalarOf(type) ?? "int",
    members: type.kind === "enum" ? type.members : undefined,
    defaultValue: fallback.kind === "constant" ? fallback.value : undefined,
  }));
}

export function tooComplex(main: SourceFile): CompileError {
  return new CompileError({ file: main, line: 1, column: 1 }, "this program is nested too deeply to compile");
}

function explain(error: unknown, main: SourceFile, source: Preprocessed | undefined): unknown {
  // Such as a sum of ten thousand terms, or two constants that are defined by each other.
  if (error instanceof RangeError) return tooComplex(main);
  if (!(error instanceof CompileError)) return error;
  const evidence = findMql4Names(source?.tokens ?? [], error)
    .slice(0, 3)
    .join(", ");
  if (evidence === "") return error;
  return new CompileError(
    error.at,
    `${error.reason}. This is MQL4 source (it uses ${evidence}), and fillproof runs MQL5`,
  );
}
