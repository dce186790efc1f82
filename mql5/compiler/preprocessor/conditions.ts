import type { Token } from "../lexer/token.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Macros } from "./macros.ts";

/** The `#ifdef` blocks that are open in one file. */
export class Conditions {
  private readonly open: { readonly at: Token; holds: boolean }[] = [];

  constructor(private readonly macros: Macros) {}

  /** Whether the lines here are compiled. */
  get isActive(): boolean {
    return this.open.every((condition) => condition.holds);
  }

  /** Follows a directive if it is a conditional one, and says whether it was. */
  follow(directive: Token, rest: readonly Token[]): boolean {
    const isDefined = this.macros.defined.has(rest[0]?.text ?? "");
    switch (directive.text) {
      case "ifdef":
        this.open.push({ at: directive, holds: isDefined });
        return true;
      case "ifndef":
        this.open.push({ at: directive, holds: !isDefined });
        return true;
      case "else": {
        const condition = this.innermost(directive);
        condition.holds = !condition.holds;
        return true;
      }
      case "endif":
        this.innermost(directive);
        this.open.pop();
        return true;
      default:
        return false;
    }
  }

  assertClosed(): void {
    const [first] = this.open;
    if (first) throw new CompileError(first.at, `this #${first.at.text} has no #endif`);
  }

  private innermost(directive: Token): { holds: boolean } {
    const condition = this.open.at(-1);
    if (!condition) throw new CompileError(directive, `this #${directive.text} has no #ifdef`);
    return condition;
  }
}
