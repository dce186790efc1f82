/** How a built-in function is written down. The compiler's declarations and the reference page both come from this. */
import type { Members } from "../constants/members.ts";
import type { Machine } from "../machine.ts";
import { Unsupported } from "../values/stops.ts";

/**
 * It gets numbers, booleans and strings as they are, a `long` as a `Long`, a reference as a `Box`, an array as an
 * `MqlArray`, a structure as an object, and `void &` as an `AnyVariable`. `...` gives any number of one type.
 */
// biome-ignore lint/suspicious/noExplicitAny: each implementation names the types that its MQL5 signature gives it.
export type Implementation = (ea: Machine, ...parameters: any[]) => unknown;

export interface BuiltIn {
  readonly name: string;
  /** An MQL5 prototype. */
  readonly signature: string;
  readonly run: Implementation;
  readonly isSupported: boolean;
}

export interface Section {
  readonly title: string;
  /** What a user should know of how these differ from a real terminal's. */
  readonly remark?: string;
  readonly functions: readonly BuiltIn[];
  /** The enumerations of properties that its functions take. */
  readonly properties?: readonly PropertyEnum[];
}

export interface PropertyEnum {
  readonly name: string;
  readonly members: Members;
  readonly unsupported: readonly string[];
}

export function builtIn(signature: string, run: Implementation): BuiltIn {
  return { name: /([\w$]+)\(/.exec(signature)?.[1] ?? "", signature, run, isSupported: true };
}

/** The same function under a second name, as `MathAbs` is `fabs`. */
export function withAlias(alias: string, original: BuiltIn): BuiltIn[] {
  return [original, builtIn(original.signature.replace(`${original.name}(`, `${alias}(`), original.run)];
}

/** Functions that compile with any arguments, and stop the run if they are called. */
export function unsupported(returns: string, names: string): BuiltIn[] {
  return names.split(/\s+/).map((name) => ({
    name,
    signature: `${returns} ${name}(void ...)`,
    isSupported: false,
    run: () => {
      throw new Unsupported(name);
    },
  }));
}
