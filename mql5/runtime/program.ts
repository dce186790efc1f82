import { basename, relative, sep } from "node:path";
import { compileFunction } from "node:vm";
import type { Compiled } from "../compiler/compile.ts";
import type { Position } from "../compiler/source/source-file.ts";
import type { Instance } from "./instance.ts";
import * as support from "./support.ts";

let programCount = 0;

function lineName({ file, line }: Position): string {
  return `${relative(".", file.path).replaceAll(sep, "/")}:${line}`;
}

export interface ProgramLinks {
  /** The implementations of the built-in functions, in the order of the prelude's indexes. */
  readonly builtIns: readonly unknown[];
  /** Compiles the custom indicator of that name, if its source is at hand. */
  findIndicator(name: string): Program | undefined;
}

/** A compiled program, which can be run any number of times. */
export class Program {
  private readonly scriptName = `mql5-program-${++programCount}`;
  private readonly instantiate: () => Instance;
  /** An instance is used again by later runs, so that they find its code already optimised. */
  private readonly idle: Instance[] = [];

  constructor(
    readonly compiled: Compiled,
    readonly links: ProgramLinks,
  ) {
    const create = compileFunction(compiled.code, ["rt", "builtIns"], { filename: this.scriptName });
    this.instantiate = () => create(support, links.builtIns);
  }

  get name(): string {
    return basename(this.compiled.main.path).replace(/\.mq5$/i, "");
  }

  get kind(): "expert" | "script" | "indicator" {
    const { handlers } = this.compiled;
    if (handlers.has("OnCalculate")) return "indicator";
    return handlers.has("OnStart") && !handlers.has("OnTick") ? "script" : "expert";
  }

  acquire(): Instance {
    return this.idle.pop() ?? this.instantiate();
  }

  release(instance: Instance): void {
    this.idle.push(instance);
  }

  /** The lines of the user's own code that led to an error, as `file:line`, innermost first. */
  trace(error: Error): string[] {
    const frames = error.stack?.matchAll(new RegExp(`${this.scriptName}:(\\d+):(\\d+)`, "g")) ?? [];
    return [...frames]
      .flatMap(([, line, column]) => this.compiled.sourceMap.find(Number(line), Number(column)) ?? [])
      .filter((position) => !position.file.isLibrary)
      .map(lineName);
  }

  /** The lines of the user's own code that call a built-in or library function of such a name. */
  linesCalling(names: RegExp): string[] {
    return this.compiled.outsideCalls.filter(({ name }) => names.test(name)).map(({ at }) => lineName(at));
  }
}
