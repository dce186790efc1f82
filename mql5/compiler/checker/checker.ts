import type * as Syntax from "../parser/syntax.ts";
import type { Prelude } from "../prelude.ts";
import { CompileError } from "../source/compile-error.ts";
import { copyOperatorOf } from "./assignments.ts";
import { checkBody } from "./bodies.ts";
import { BuiltInScope } from "./built-in-scope.ts";
import { checkExpression } from "./expressions.ts";
import { declareFunction } from "./functions.ts";
import { construct, defaultConstructorOf } from "./objects.ts";
import { completeRecord } from "./records.ts";
import type { Checker, Scope } from "./scope.ts";
import type { Callable, FunctionSymbol } from "./symbols.ts";
import type { CheckedProgram, Expression } from "./tree.ts";
import { declareTypes, namespaceScope, ownerOf } from "./type-declarations.ts";
import type { RecordType, Type } from "./types.ts";
import { asObjectIfUndefined, declareGlobal, defineStaticMember } from "./variables.ts";

const HANDLERS = [
  "OnInit",
  "OnDeinit",
  "OnStart",
  "OnTick",
  "OnTimer",
  "OnTrade",
  "OnTradeTransaction",
  "OnChartEvent",
  "OnBookEvent",
  "OnCalculate",
];

/**
 * Resolves every name and type. Types are declared first, then variables and functions, and bodies are checked last,
 * since a body may use what is declared further down. A library's functions are checked only if they can be reached.
 */
export function check(declarations: readonly Syntax.Declaration[], prelude: Prelude): CheckedProgram {
  const checker = new ProgramChecker();
  const scope = new BuiltInScope(checker, prelude).child();
  declareTypes(declarations, scope);
  checker.declareValues(declarations, scope);
  for (const name of HANDLERS) {
    const handler = scope.tables.functions.get(name)?.find((callable) => callable.definition);
    if (handler?.kind !== "function") continue;
    checker.program.handlers.set(name, handler);
    checker.requireFunction(handler);
  }
  checker.finish();
  return checker.program;
}

class ProgramChecker implements Checker {
  readonly program: CheckedProgram = {
    globals: [],
    constantSetup: [],
    setup: [],
    inputs: [],
    functions: new Set(),
    records: new Set(),
    elementConstructors: new Map(),
    handlers: new Map(),
  };
  private readonly jobs: (() => void)[] = [];
  private readonly requiredRecords = new Set<RecordType>();

  expression(node: Syntax.Expression, scope: Scope): Expression {
    return checkExpression(node, scope);
  }

  declareTypes(declarations: readonly Syntax.Declaration[], scope: Scope): void {
    declareTypes(declarations, scope);
  }

  complete(record: RecordType): void {
    completeRecord(record);
  }

  later(job: () => void): void {
    this.jobs.push(job);
  }

  requireFunction(symbol: FunctionSymbol): void {
    if (symbol.builtIn !== undefined || this.program.functions.has(symbol)) return;
    this.program.functions.add(symbol);
    if (symbol.owner) this.requireType(symbol.owner);
    this.requireType(symbol.returns);
    for (const parameter of symbol.parameters) this.requireType(parameter.type);
    this.later(() => checkBody(symbol));
  }

  requireType(type: Type): void {
    if (type.kind === "array") this.requireType(type.element);
    if (type.kind !== "record" || this.requiredRecords.has(type)) return;
    this.requiredRecords.add(type);
    completeRecord(type);
    // A class may hold a static member of its own type, so it can be required before it is complete.
    this.later(() => this.requireMembers(type));
  }

  /** What can run with no call in the source: virtual methods, the destructor, and what arrays and copies need. */
  private requireMembers(record: RecordType): void {
    if (record.base) this.requireType(record.base);
    for (const field of record.fields) this.requireType(field.type);
    this.addRecord(record);
    const virtuals = record.methods.filter((method) => method.virtualRoot);
    for (const symbol of [...virtuals, record.destructor, copyOperatorOf(record)]) {
      if (symbol) this.requireFunction(symbol);
    }
    if (!defaultConstructorOf(record)?.definition) return;
    const { at } = record.declaration;
    this.program.elementConstructors.set(record, construct({ kind: "this", type: record }, [], at, record.scope));
  }

  private addRecord(record: RecordType): void {
    if (record.base) this.addRecord(record.base);
    this.program.records.add(record);
  }

  declareValues(declarations: readonly Syntax.Declaration[], scope: Scope): void {
    for (const written of declarations) {
      const node = asObjectIfUndefined(written, declarations, scope);
      if (node.kind === "namespace") this.declareValues(node.members, namespaceScope(node.name, scope));
      if (node.kind === "record") this.declareRecordMembers(node, scope);
      if (node.kind !== "function" && node.kind !== "variable") continue;
      const owner = ownerOf(node, scope);
      if (owner === undefined || owner.kind === "namespace") {
        if (node.kind === "variable") declareGlobal(node, owner?.scope ?? scope);
        else this.requireIfOwn(declareFunction(node, owner?.scope ?? scope));
      } else if (owner.kind === "record") {
        completeRecord(owner);
        if (owner.progress === "named") throw new CompileError(node.at, `'${owner.name}' is declared but not defined`);
        if (node.kind === "variable") defineStaticMember(node, owner);
      }
    }
  }

  private declareRecordMembers(node: Syntax.RecordDeclaration, scope: Scope): void {
    const record = scope.tables.types.get(node.name);
    if (record?.kind !== "record" || !node.members) return;
    completeRecord(record);
    for (const member of [...record.methods, ...record.constructors]) this.requireIfOwn(member);
  }

  /** An error in the user's own code is reported even where nothing calls it, as MetaEditor does. */
  private requireIfOwn(callable: Callable | undefined): void {
    if (callable?.kind === "function" && !callable.declaration.at.file.isLibrary) this.requireFunction(callable);
  }

  finish(): void {
    // A job may add more jobs, and the loop goes on to them.
    for (const job of this.jobs) job();
  }
}
