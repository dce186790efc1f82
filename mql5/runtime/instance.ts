/** What compiled code and the runtime know of each other. */
import type { Scalar } from "./values/scalars.ts";

/** Compiled code calls these, and passes the host to every built-in function. */
export interface Host {
  /** Called when the program has used up its fuel, about a unit for each statement. Gives more. */
  refuel(): number;
  /** Called as a branch is first taken. Gives 1, which keeps it from being called for that branch again. */
  reach(branch: number): 1;
  input(name: string, fallback: Scalar): Scalar;
  /** The number that a pointer shows as. */
  numberOf(pointer: object | null): number;
}

/** One set of a program's globals, with the functions that use them. */
export interface Instance {
  /** Starts afresh: sets every global, and runs their constructors. */
  load(host: Host): void;
  /** Runs the destructors of the globals. */
  unload(): void;
  readonly handlers: Readonly<Record<string, ((...parameters: unknown[]) => unknown) | undefined>>;
}
