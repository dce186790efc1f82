import { BUILT_IN_PATH } from "../checker/built-in-scope.ts";
import type { Field, FunctionSymbol } from "../checker/symbols.ts";
import type { Value } from "../checker/tree.ts";
import type { Position } from "../source/source-file.ts";

/** A call from the user's own code to a built-in function or to the standard library. */
export interface OutsideCall {
  readonly name: string;
  readonly at: Position;
}

/**
 * What the whole of the JavaScript shares: names, constants and marks of position.
 * A program's text reaches the JavaScript only through `name` and `literal`, so it can never become code.
 */
export class Output {
  readonly positions: Position[] = [];
  readonly outsideCalls: OutsideCall[] = [];
  branches = 0;
  private readonly names = new Map<object, string>();
  private readonly hoisted = new Map<string, string>();

  /** A JavaScript name of its own for each thing. The number keeps it clear of keywords and of the runtime's names. */
  name(symbol: { readonly name: string }): string {
    const known = this.names.get(symbol);
    if (known) return known;
    const name = `${symbol.name.slice(0, 40).replace(/[^A-Za-z0-9_]|^\d/g, "_")}$${this.names.size}`;
    this.names.set(symbol, name);
    return name;
  }

  /** An override shares its name with the method that it overrides, which is how JavaScript finds it. */
  functionName(symbol: FunctionSymbol): string {
    return this.name(symbol.virtualRoot ?? symbol);
  }

  /** The members of built-in structures keep their names, for the runtime to use. */
  fieldName(field: Field): string {
    const { path, isLibrary } = field.declaration.at.file;
    return isLibrary && path === BUILT_IN_PATH ? field.name : this.name(field);
  }

  /** Names an expression that is worked out once, when the program is loaded. */
  hoist(code: string): string {
    const name = this.hoisted.get(code) ?? `constant${this.hoisted.size}`;
    this.hoisted.set(code, name);
    return name;
  }

  hoistedDeclarations(): string[] {
    return [...this.hoisted].map(([code, name]) => `const ${name} = ${code};`);
  }

  /** Tells the host when a branch of the user's own code is first taken. */
  branch({ file }: Position): string {
    if (file.isLibrary) return "";
    const id = this.branches++;
    return ` if (taken[${id}] === 0) taken[${id}] = host.reach(${id});`;
  }

  /** A comment that ties the code after it to a place in the source. */
  mark(at: Position): string {
    return `/*@${this.positions.push(at) - 1}*/`;
  }
}

export function literal(value: Value): string {
  // With no `@` in any string, none can pass for a mark.
  if (typeof value === "string") return JSON.stringify(value).replace(/[@\u2028\u2029]/g, escapeCharacter);
  if (typeof value === "bigint") return `(${value}n)`;
  if (Object.is(value, -0)) return "(-0)";
  return typeof value === "number" && value < 0 ? `(${value})` : String(value);
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
