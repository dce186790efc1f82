/** What names stand for. */
import type * as Syntax from "../parser/syntax.ts";
import type { Scope } from "./scope.ts";
import type { Expression, Statement } from "./tree.ts";
import type { RecordType, Type } from "./types.ts";

export interface Variable {
  readonly kind: "variable";
  readonly name: string;
  readonly type: Type;
  readonly isConst: boolean;
  /** Kept in a box, because it is a reference parameter or is passed to one. */
  isBoxed: boolean;
  /** It has been declared `extern`, or as a static member, and may yet be given its value. */
  isOnlyAnnounced?: boolean;
  /** What a `const` is set to, so that it can be an array's size. */
  readonly constantValue?: InScope<Syntax.Expression>;
}

export interface Field {
  readonly kind: "field";
  readonly name: string;
  readonly type: Type;
  readonly owner: RecordType;
  readonly declaration: Syntax.VariableDeclaration;
}

/** A piece of syntax, with the scope in which its names are to be looked up. */
export interface InScope<Node> {
  readonly node: Node;
  readonly scope: Scope;
}

export interface Parameter {
  readonly name: string;
  readonly type: Type;
  readonly isReference: boolean;
  readonly isConst: boolean;
  readonly isRest: boolean;
  defaultValue?: InScope<Syntax.Expression>;
}

export interface FunctionSymbol {
  readonly kind: "function";
  readonly name: string;
  readonly role: "function" | "method" | "constructor" | "destructor";
  /** Its class. A static method has one too, but its role is `function`. */
  readonly owner?: RecordType;
  readonly returns: Type;
  readonly parameters: readonly Parameter[];
  readonly declaration: Syntax.FunctionDeclaration;
  /** Its place in the runtime's list, for a built-in function. */
  readonly builtIn?: number;
  /** For a virtual method: the first declaration of it among the bases. */
  virtualRoot?: FunctionSymbol;
  definition?: InScope<Syntax.FunctionDeclaration>;
  /** Set once its body has been checked. */
  body?: { readonly parameters: readonly Variable[]; readonly statements: readonly Statement[] };
}

export interface FunctionTemplate {
  readonly kind: "function-template";
  readonly declaration: Syntax.FunctionDeclaration;
  readonly scope: Scope;
  readonly builtIn?: number;
  readonly instances: { readonly typeArguments: readonly Type[]; readonly instance: FunctionSymbol }[];
  definition?: InScope<Syntax.FunctionDeclaration>;
}

export type Callable = FunctionSymbol | FunctionTemplate;

export interface ClassTemplate {
  readonly kind: "class-template";
  readonly scope: Scope;
  /** Members that are defined outside its braces. */
  readonly definitions: (Syntax.FunctionDeclaration | Syntax.VariableDeclaration)[];
  readonly instances: RecordType[];
  declaration: Syntax.RecordDeclaration;
}

export interface Namespace {
  readonly kind: "namespace";
  readonly scope: Scope;
}

/** A member of an enumeration, a built-in constant or a predefined variable. */
export interface NamedValue {
  readonly kind: "named-value";
  readonly value: Expression;
}

export type ValueSymbol = Variable | Field | NamedValue;
export type TypeSymbol = Type | ClassTemplate | Namespace;
