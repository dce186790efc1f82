import type * as Syntax from "../parser/syntax.ts";
import type { Callable, FunctionSymbol, TypeSymbol, ValueSymbol } from "./symbols.ts";
import type { CheckedProgram, Expression } from "./tree.ts";
import type { RecordType, Type } from "./types.ts";

/** The parts of the checker call each other in a circle. They do it through this. */
export interface Checker {
  readonly program: CheckedProgram;
  expression(node: Syntax.Expression, scope: Scope): Expression;
  /** Declares the types among some declarations. */
  declareTypes(declarations: readonly Syntax.Declaration[], scope: Scope): void;
  /** Declares a record's members, if that has not been done. */
  complete(record: RecordType): void;
  /** Notes that the program can call a function, so that its body is checked and emitted. */
  requireFunction(symbol: FunctionSymbol): void;
  /** Notes that the program has objects of a type. */
  requireType(type: Type): void;
  /** Does a job once every global name has been declared. Jobs run in the order in which they came. */
  later(job: () => void): void;
}

/** A variable, a function and a type may share a name, so each has a table of its own. */
interface Tables {
  values: ValueSymbol;
  functions: Callable[];
  types: TypeSymbol;
}

export type Table = keyof Tables;
export type Entry<Name extends Table> = Tables[Name];

export class Scope {
  readonly tables: { readonly [Name in Table]: Map<string, Tables[Name]> } = {
    values: new Map(),
    functions: new Map(),
    types: new Map(),
  };
  /** Set on the scope that holds a record's members. */
  record: RecordType | undefined;
  /** The function whose body this is in. */
  function: FunctionSymbol | undefined;

  constructor(
    readonly checker: Checker,
    readonly parent?: Scope,
  ) {
    this.function = parent?.function;
  }

  child(): Scope {
    return new Scope(this.checker, this);
  }

  /** A scope in which a template's parameters stand for types. */
  binding(names: readonly string[], types: readonly Type[]): Scope {
    const scope = this.child();
    for (const [index, type] of types.entries()) scope.tables.types.set(names[index] ?? "", type);
    return scope;
  }

  /** The program's own outermost scope. Only the built-in names lie beyond it. */
  get global(): Scope {
    return this.parent?.parent ? this.parent.global : this;
  }

  get enclosingRecord(): RecordType | undefined {
    return this.record ?? this.parent?.enclosingRecord;
  }

  /** What a name means here and in the bases of a record, nearest first. */
  findMembers<Name extends Table>(table: Name, name: string): Entry<Name>[] {
    const own = this.findOwn(table, name);
    const inherited = this.record?.base?.scope.findMembers(table, name) ?? [];
    return own === undefined ? inherited : [own, ...inherited];
  }

  /** What a name means here and in every scope around, nearest first. */
  findAll<Name extends Table>(table: Name, name: string): Entry<Name>[] {
    return [...this.findMembers(table, name), ...(this.parent?.findAll(table, name) ?? [])];
  }

  protected findOwn<Name extends Table>(table: Name, name: string): Entry<Name> | undefined {
    return this.tables[table].get(name);
  }

  addFunction(name: string, callable: Callable): void {
    this.tables.functions.set(name, [...(this.tables.functions.get(name) ?? []), callable]);
  }
}
