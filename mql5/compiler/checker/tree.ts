/** The typed tree: every name resolved, and every conversion, constructor call and copy spelled out. */
import type { Long } from "../../runtime/values/long.ts";
import type { Position } from "../source/source-file.ts";
import type { Field, FunctionSymbol, Variable } from "./symbols.ts";
import type { RecordType, Type } from "./types.ts";

export type Value = Long | string | boolean | null;

export type Expression = { readonly type: Type } & (
  | { readonly kind: "constant"; readonly value: Value }
  | { readonly kind: "variable"; readonly variable: Variable }
  | { readonly kind: "this" }
  | { readonly kind: "field"; readonly object: Expression; readonly field: Field }
  | {
      readonly kind: "element";
      readonly at: Position;
      readonly array: Expression;
      readonly indexes: readonly Expression[];
    }
  | { readonly kind: "convert"; readonly operand: Expression }
  | { readonly kind: "unary"; readonly operator: string; readonly operand: Expression }
  /** Both sides have one type, but for the count of a shift. */
  | {
      readonly kind: "binary";
      readonly at: Position;
      readonly operator: string;
      readonly left: Expression;
      readonly right: Expression;
    }
  | { readonly kind: "conditional"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: "sequence"; readonly steps: readonly Expression[] }
  | { readonly kind: "assign"; readonly target: Expression; readonly value: Expression }
  /** `+=`, `++` and their kin. The target is worked out once, and `value` reads it as `current`. */
  | { readonly kind: "update"; readonly target: Expression; readonly value: Expression; readonly givesOld: boolean }
  | { readonly kind: "current" }
  | {
      readonly kind: "call";
      readonly at: Position;
      readonly callee: FunctionSymbol;
      readonly receiver?: Expression;
      readonly arguments: readonly Expression[];
      readonly isVirtual: boolean;
    }
  | {
      readonly kind: "indirect-call";
      readonly at: Position;
      readonly callee: Expression;
      readonly arguments: readonly Expression[];
    }
  | { readonly kind: "function-address"; readonly callee: FunctionSymbol }
  /** A box through which a function can change its argument. */
  | { readonly kind: "reference"; readonly operand: Expression }
  /** A reference with its type's shape, for a built-in function that takes any variable. */
  | { readonly kind: "any-variable"; readonly operand: Expression }
  /** An object of zeros, on which no constructor has run yet. */
  | { readonly kind: "blank"; readonly type: RecordType; readonly isDynamic: boolean }
  /** An object that is destroyed at the end of the statement. */
  | { readonly kind: "temporary"; readonly operand: Expression }
  | { readonly kind: "dereference"; readonly at: Position; readonly operand: Expression }
  | { readonly kind: "downcast"; readonly at: Position; readonly operand: Expression; readonly givesNull: boolean }
  /** Copies an object or array into another, and gives the target. */
  | { readonly kind: "copy"; readonly target: Expression; readonly source: Expression }
  | { readonly kind: "construct-elements"; readonly array: Expression }
  | { readonly kind: "load-elements"; readonly array: Expression; readonly values: readonly Expression[] }
  | { readonly kind: "enum-name"; readonly operand: Expression }
  | { readonly kind: "size-of"; readonly subject: Type }
  /** The value that the user gave an input, or else its default. */
  | { readonly kind: "input"; readonly name: string; readonly fallback: Expression }
  | { readonly kind: "unsupported"; readonly at: Position; readonly name: string }
);

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { readonly kind: Kind }>;

export type Statement = { readonly at: Position } & (
  | { readonly kind: "block"; readonly statements: readonly Statement[] }
  /** Makes a local variable of zeros. An object is destroyed at the end of the block. */
  | { readonly kind: "declare"; readonly variable: Variable }
  /** Sets up a static local, the first time that it is reached. */
  | { readonly kind: "once"; readonly variable: Variable; readonly expression: Expression }
  | { readonly kind: "expression" | "delete"; readonly expression: Expression }
  | { readonly kind: "if"; readonly test: Expression; readonly yes: Statement; readonly no?: Statement }
  | {
      readonly kind: "loop";
      readonly test?: Expression;
      readonly step?: Expression;
      readonly body: Statement;
      readonly testsFirst: boolean;
    }
  | { readonly kind: "switch"; readonly value: Expression; readonly cases: readonly SwitchCase[] }
  | { readonly kind: "break" | "continue" }
  | { readonly kind: "return"; readonly value?: Expression }
);

export type StatementOf<Kind extends Statement["kind"]> = Statement & { readonly kind: Kind };

export interface SwitchCase {
  readonly label?: Expression;
  readonly statements: readonly Statement[];
}

export interface Input {
  readonly variable: Variable;
  readonly fallback: Expression;
}

export interface CheckedProgram {
  /** Globals, static members and static locals, in the order of their declarations. */
  readonly globals: Variable[];
  /** Sets the globals that need no code of the program's, before any constructor can read them. */
  readonly constantSetup: Statement[];
  readonly setup: Statement[];
  readonly inputs: Input[];
  /** Only those that the program can reach. */
  readonly functions: Set<FunctionSymbol>;
  /** Bases come before the classes that derive from them. */
  readonly records: Set<RecordType>;
  /** How an array builds each element of a class: a call of the default constructor on `this`. */
  readonly elementConstructors: Map<RecordType, Expression>;
  readonly handlers: Map<string, FunctionSymbol>;
}

export function constant(type: Type, value: Value): Expression {
  return { kind: "constant", type, value };
}

export function sequence(steps: readonly Expression[], type: Type): Expression {
  return { kind: "sequence", type, steps };
}

export function variableOf(variable: Variable): Expression {
  return { kind: "variable", type: variable.type, variable };
}

export function fieldOf(object: Expression, field: Field): Expression {
  return { kind: "field", type: field.type, object, field };
}

/** Whether it names a place that can be assigned to. */
export function isPlace(expression: Expression): boolean {
  return expression.kind === "variable" || expression.kind === "field" || expression.kind === "element";
}
