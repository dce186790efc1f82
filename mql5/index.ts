/** MQL5 for the rest of fillproof: compile a program, choose its inputs, and run it in a terminal. */
export type { InputDescription } from "./compiler/compile.ts";
export { CompileError } from "./compiler/source/compile-error.ts";
export { readText } from "./compiler/source/source-file.ts";
export { loadProgram } from "./load.ts";
export type { Setup } from "./runtime/expert.ts";
export { BadInput, findInput, parseSetFile, readInput } from "./runtime/inputs.ts";
export type { Program } from "./runtime/program.ts";
export { type Outcome, runProgram } from "./runtime/run.ts";
export { Storage } from "./runtime/state/storage.ts";
export type { ChartChoice, Pacing, Surroundings } from "./runtime/surroundings.ts";
export type { Scalar } from "./runtime/values/scalars.ts";
