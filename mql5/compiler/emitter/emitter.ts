import type { CheckedProgram } from "../checker/tree.ts";
import { emitBody, emitFunction } from "./functions.ts";
import { Output, type OutsideCall } from "./output.ts";
import { emitClass, emitCopyFunction, emitShapeDeclaration, emitShapeFields } from "./records.ts";
import { SourceMap } from "./source-map.ts";
import { readyFlag } from "./statements.ts";
import { emitBlankVariable, needsDestroying } from "./values.ts";

export interface Emitted {
  /** The body of a function of `rt` and `builtIns`, which gives an `Instance` (see runtime/instance.ts). */
  readonly code: string;
  readonly sourceMap: SourceMap;
  readonly outsideCalls: readonly OutsideCall[];
}

export function emit(program: CheckedProgram): Emitted {
  const output = new Output();
  const records = [...program.records];
  const functions = [...program.functions].filter((symbol) => symbol.role === "function");
  const body = [
    ...records.flatMap((record) => emitShapeFields(record, output)),
    ...program.globals.map((variable) => `let ${output.name(variable)}, ${readyFlag(variable, output)};`),
    ...records.flatMap((record) => [...emitClass(record, program, output), ...emitCopyFunction(record, output)]),
    ...functions.flatMap((symbol) => ["function", ...emitFunction(symbol, output)]),
    ...emitInstance(program, output),
  ];
  const code = [
    '"use strict";',
    "let host, fuel;",
    `const taken = new Uint8Array(${output.branches});`,
    ...records.flatMap((record) => emitShapeDeclaration(record, output)),
    ...output.hoistedDeclarations(),
    ...body,
  ].join("\n");
  return { code, sourceMap: new SourceMap(code, output.positions), outsideCalls: output.outsideCalls };
}

function emitInstance(program: CheckedProgram, output: Output): string[] {
  const blanks = program.globals.map((variable) => {
    return `${output.name(variable)} = ${emitBlankVariable(variable, output)}; ${readyFlag(variable, output)} = false;`;
  });
  const objects = program.globals.filter((variable) => needsDestroying(variable.type)).reverse();
  const handlers = [...program.handlers].map(([name, symbol]) => `${name}: ${output.functionName(symbol)},`);
  return [
    "return {",
    ...["load(newHost) {", "host = newHost;", "fuel = 0;", "taken.fill(0);", ...blanks],
    ...[...emitBody([...program.constantSetup, ...program.setup], output), "},"],
    ...["unload() {", ...objects.map((variable) => `${output.name(variable)}.destroy();`), "},"],
    ...["handlers: {", ...handlers, "},"],
    "};",
  ];
}
