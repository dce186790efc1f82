import type { Long } from "../runtime/values/long.ts";

/** What every program may use without declaring it. The runtime's table of built-ins supplies it. */
export interface Prelude {
  /** Each name's overloads, as MQL5 prototypes. `index` is the place of the implementation in the runtime's list. */
  readonly functions: ReadonlyMap<string, readonly { readonly signature: string; readonly index: number }[]>;
  /** Predefined variables such as `_Symbol`, each with the function that gives its value. */
  readonly variables: ReadonlyMap<string, string>;
  /** `type` names a scalar type or one of `enums`. */
  readonly constants: ReadonlyMap<string, { readonly type: string; readonly value: Long }>;
  readonly enums: ReadonlyMap<string, ReadonlyMap<string, number>>;
  /** The MQL5 source of each structure. */
  readonly structs: ReadonlyMap<string, string>;
  /** Types that a program may name, but whose use stops the run. */
  readonly unsupportedTypes: readonly string[];
}

export function typeNamesOf(prelude: Prelude): string[] {
  return [...prelude.enums.keys(), ...prelude.structs.keys(), ...prelude.unsupportedTypes];
}
