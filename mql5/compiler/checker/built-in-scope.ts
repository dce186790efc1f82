import { tokenize } from "../lexer/lexer.ts";
import { parse } from "../parser/parser.ts";
import type { Declaration } from "../parser/syntax.ts";
import { type Prelude, typeNamesOf } from "../prelude.ts";
import { createFunction } from "./functions.ts";
import { type Checker, type Entry, Scope, type Table } from "./scope.ts";
import type { Callable } from "./symbols.ts";
import { constant } from "./tree.ts";
import { NULL, SCALAR, type Type, VOID } from "./types.ts";

export const BUILT_IN_PATH = "built-in declarations";

/** The scope around every program. It holds some two thousand names, so each is declared when first looked for. */
export class BuiltInScope extends Scope {
  private readonly typeNames: readonly string[];

  constructor(
    checker: Checker,
    private readonly prelude: Prelude,
  ) {
    super(checker);
    this.typeNames = typeNamesOf(prelude);
    const { types, values } = this.tables;
    for (const type of [...Object.values(SCALAR), VOID]) types.set(type.name, type);
    for (const [name, members] of prelude.enums) types.set(name, { kind: "enum", name, members });
    for (const name of prelude.unsupportedTypes) types.set(name, { kind: "unsupported", name });
    values.set("NULL", { kind: "named-value", value: constant(NULL, null) });
  }

  protected override findOwn<Name extends Table>(table: Name, name: string): Entry<Name> | undefined {
    if (!this.tables[table].has(name)) {
      if (table === "values") this.declareValue(name);
      if (table === "functions") this.declareFunctions(name);
      if (table === "types") this.declareStruct(name);
    }
    return super.findOwn(table, name);
  }

  private declareValue(name: string): void {
    const known = this.prelude.constants.get(name);
    if (known) {
      const value = constant(this.tables.types.get(known.type) as Type, known.value);
      this.tables.values.set(name, { kind: "named-value", value });
    }
    const [callee] = this.findOwn("functions", this.prelude.variables.get(name) ?? "") ?? [];
    if (callee?.kind === "function") {
      const { at } = callee.declaration;
      const value = { kind: "call", at, type: callee.returns, callee, arguments: [], isVirtual: false } as const;
      this.tables.values.set(name, { kind: "named-value", value });
    }
  }

  private declareFunctions(name: string): void {
    for (const { signature, index } of this.prelude.functions.get(name) ?? []) {
      const [declaration] = this.parse(`${signature};`);
      if (declaration?.kind !== "function") throw new Error(`not a prototype: ${signature}`);
      const callable: Callable =
        declaration.typeParameters.length > 0
          ? { kind: "function-template", declaration, scope: this, builtIn: index, instances: [] }
          : createFunction(declaration, this, index);
      this.addFunction(name, callable);
    }
  }

  private declareStruct(name: string): void {
    const source = this.prelude.structs.get(name);
    if (source !== undefined) this.checker.declareTypes(this.parse(source), this);
  }

  private parse(text: string): Declaration[] {
    const file = { path: BUILT_IN_PATH, text, isLibrary: true };
    return parse(tokenize(file), file, this.typeNames);
  }
}
