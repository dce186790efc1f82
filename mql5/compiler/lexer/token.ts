import type { Position } from "../source/source-file.ts";

export type TokenKind =
  | "word"
  | "number"
  | "string"
  | "character"
  | "date"
  | "color"
  | "punctuation"
  /** The `<name>` or `"name"` of an `#include`, in which a backslash is only a backslash. */
  | "header"
  /** An `#import` line. Its text is the library's name, or empty for the line that ends the list. */
  | "import"
  /** Not MQL5. It is an error only if it reaches the parser, since skipped lines may hold anything. */
  | "invalid"
  | "end";

export interface Token extends Position {
  readonly kind: TokenKind;
  readonly text: string;
  readonly startsLine: boolean;
  readonly followsSpace: boolean;
}

export function isPunctuation(token: Token | undefined, text: string): boolean {
  return token?.kind === "punctuation" && token.text === text;
}
