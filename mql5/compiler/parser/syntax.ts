/** The syntax tree: a program as it was written, before any name or type is known. */
import type { LiteralValue } from "../lexer/literals.ts";
import type { Position } from "../source/source-file.ts";

interface Node {
  readonly at: Position;
}

export interface NamePart {
  readonly text: string;
  readonly typeArguments?: readonly TypeName[];
}

/** `x`, `::x`, `CBase::x` or `CList<int>::x`. */
export interface Name extends Node, NamePart {
  readonly isGlobal: boolean;
  readonly qualifiers: readonly NamePart[];
}

export interface TypeName extends Node {
  readonly name: Name;
  readonly isConst: boolean;
  readonly isPointer: boolean;
}

export type Expression = Node &
  (
    | ({ readonly kind: "literal" } & LiteralValue)
    | { readonly kind: "date"; readonly text: string }
    | { readonly kind: "name"; readonly name: Name }
    | { readonly kind: "this" }
    | { readonly kind: "unary"; readonly operator: string; readonly operand: Expression }
    | {
        readonly kind: "increment";
        readonly operator: string;
        readonly operand: Expression;
        readonly isPostfix: boolean;
      }
    | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
    | { readonly kind: "assignment"; readonly operator: string; readonly left: Expression; readonly right: Expression }
    | { readonly kind: "conditional"; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
    | { readonly kind: "call"; readonly callee: Expression; readonly arguments: readonly Expression[] }
    | { readonly kind: "member"; readonly object: Expression; readonly name: Name }
    | { readonly kind: "index"; readonly object: Expression; readonly indexes: readonly Expression[] }
    | { readonly kind: "cast"; readonly type: TypeName; readonly operand: Expression; readonly isDynamic: boolean }
    | { readonly kind: "new"; readonly type: TypeName; readonly arguments: readonly Expression[] }
    | { readonly kind: "sizeof" | "typename"; readonly subject: Expression | TypeName }
    | { readonly kind: "list"; readonly items: readonly Expression[] }
  );

export type ExpressionOf<Kind extends Expression["kind"]> = Expression & { readonly kind: Kind };

export type Statement = Node &
  (
    | { readonly kind: "block"; readonly statements: readonly Statement[] }
    | { readonly kind: "declarations"; readonly declarations: readonly Declaration[] }
    | { readonly kind: "expression" | "delete"; readonly expression: Expression }
    | { readonly kind: "if"; readonly test: Expression; readonly yes: Statement; readonly no?: Statement }
    | {
        readonly kind: "loop";
        readonly start?: Statement;
        readonly test?: Expression;
        readonly step?: Expression;
        readonly body: Statement;
        /** False for `do … while`. */
        readonly testsFirst: boolean;
      }
    | { readonly kind: "switch"; readonly value: Expression; readonly cases: readonly SwitchCase[] }
    | { readonly kind: "break" | "continue" }
    | { readonly kind: "return"; readonly value?: Expression }
  );

export type StatementOf<Kind extends Statement["kind"]> = Statement & { readonly kind: Kind };

export interface SwitchCase {
  /** Left out for `default`. */
  readonly label?: Expression;
  readonly statements: readonly Statement[];
}

/** The size in each pair of square brackets; `undefined` where they are empty. */
export type Dimensions = readonly (Expression | undefined)[];

export type Access = "public" | "protected" | "private";

interface Member extends Node {
  /** Left out outside a class. */
  readonly access?: Access;
}

export interface VariableDeclaration extends Member {
  readonly kind: "variable";
  readonly name: Name;
  readonly type: TypeName;
  readonly dimensions: Dimensions;
  readonly storage: "plain" | "static" | "input" | "extern";
  /** What follows `=`. */
  readonly value?: Expression;
  /** What stands in brackets after the name, for a constructor. */
  readonly arguments?: readonly Expression[];
}

export interface ParameterDeclaration extends Node {
  readonly name: string;
  readonly type: TypeName;
  readonly dimensions: Dimensions;
  readonly isReference: boolean;
  /** `type ...`, which only built-in functions have. */
  readonly isRest: boolean;
  readonly defaultValue?: Expression;
}

export interface MemberInitializer {
  readonly name: Name;
  readonly arguments: readonly Expression[];
}

export interface FunctionDeclaration extends Member {
  readonly kind: "function";
  /** A destructor's starts with `~`, and an operator's with `operator`. */
  readonly name: Name;
  readonly typeParameters: readonly string[];
  /** Left out for a constructor or destructor. */
  readonly returns?: TypeName;
  readonly parameters: readonly ParameterDeclaration[];
  readonly isStatic: boolean;
  readonly isVirtual: boolean;
  readonly isConst: boolean;
  /** `= 0`, `= NULL` or `= delete`. */
  readonly isPure: boolean;
  readonly initializers: readonly MemberInitializer[];
  readonly body?: StatementOf<"block">;
  /** The DLL or .ex5 file of the `#import` that it stands in. */
  readonly importedFrom?: string;
}

export type RecordKeyword = "class" | "struct" | "union" | "interface";

export interface RecordDeclaration extends Node {
  readonly kind: "record";
  readonly keyword: RecordKeyword;
  readonly name: string;
  readonly typeParameters: readonly string[];
  readonly base?: TypeName;
  /** Left out for a forward declaration. */
  readonly members?: readonly Declaration[];
}

export interface EnumDeclaration extends Node {
  readonly kind: "enum";
  readonly name: string;
  readonly members: readonly (Node & { readonly name: string; readonly value?: Expression })[];
}

/** `typedef int (*Name)(int)`, the only kind of typedef that MQL5 has. */
export interface TypedefDeclaration extends Node {
  readonly kind: "typedef";
  readonly name: string;
  readonly returns: TypeName;
  readonly parameters: readonly ParameterDeclaration[];
}

export interface NamespaceDeclaration extends Node {
  readonly kind: "namespace";
  readonly name: string;
  readonly members: readonly Declaration[];
}

export type Declaration =
  | VariableDeclaration
  | FunctionDeclaration
  | RecordDeclaration
  | EnumDeclaration
  | TypedefDeclaration
  | NamespaceDeclaration;

export function plainName(at: Position, text: string): Name {
  return { at, text, isGlobal: false, qualifiers: [] };
}
