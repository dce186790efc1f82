import type { Token } from "../lexer/token.ts";
import { CompileError } from "../source/compile-error.ts";
import type { SourceFile } from "../source/source-file.ts";
import { KEYWORDS, type KnownNames } from "./known-names.ts";

const MAX_NESTING = 400;

/** The parser's place in the tokens. */
export class TokenCursor {
  private index = 0;
  private depth = 0;
  /** The first half of a `>>` has closed a list of type arguments. */
  private isHalfwayThroughShift = false;
  private readonly end: Token;

  constructor(
    private readonly tokens: readonly Token[],
    file: SourceFile,
    readonly known: KnownNames,
  ) {
    const last = tokens.at(-1) ?? { file, line: 1, column: 1 };
    this.end = { ...last, kind: "end", text: "", startsLine: true, followsSpace: true };
  }

  peek(ahead = 0): Token {
    const token = this.tokens[this.index + ahead] ?? this.end;
    return ahead === 0 && this.isHalfwayThroughShift ? { ...token, text: ">" } : token;
  }

  next(): Token {
    const token = this.peek();
    this.index++;
    this.isHalfwayThroughShift = false;
    return token;
  }

  get isAtEnd(): boolean {
    return this.peek().kind === "end";
  }

  is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text === text;
  }

  isIdentifier(ahead = 0): boolean {
    const token = this.peek(ahead);
    return token.kind === "word" && !KEYWORDS.has(token.text);
  }

  accept(text: string): boolean {
    if (!this.is(text)) return false;
    this.next();
    return true;
  }

  expect(text: string): Token {
    if (!this.is(text)) throw this.unexpected(`'${text}'`);
    return this.next();
  }

  expectIdentifier(): Token {
    if (!this.isIdentifier()) throw this.unexpected("a name");
    return this.next();
  }

  expectClosingAngle(): void {
    if (this.is(">>")) this.isHalfwayThroughShift = true;
    else this.expect(">");
  }

  /** Items with commas between them, up to and including `close`. A last comma is allowed. */
  listUntil<Item>(close: string, parseItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(close)) {
      items.push(parseItem());
      if (!this.is(close) && !this.accept(",")) throw this.unexpected(`',' or '${close}'`);
    }
    return items;
  }

  /** Runs a test that reads tokens, and then goes back to where it began. */
  lookAhead(test: () => boolean): boolean {
    const { index, depth, isHalfwayThroughShift } = this;
    try {
      return test();
    } catch (error) {
      if (error instanceof CompileError) return false;
      throw error;
    } finally {
      Object.assign(this, { index, depth, isHalfwayThroughShift });
    }
  }

  nested<Result>(parse: () => Result): Result {
    if (++this.depth > MAX_NESTING) throw new CompileError(this.peek(), "the code is nested too deeply here");
    const result = parse();
    this.depth--;
    return result;
  }

  unexpected(expected: string): CompileError {
    const token = this.peek();
    if (token.kind === "invalid") return new CompileError(token, describeInvalid(token.text));
    const found = token.kind === "end" ? "the end of the file" : `'${token.text.slice(0, 40)}'`;
    return new CompileError(token, `expected ${expected}, but found ${found}`);
  }
}

function describeInvalid(character: string): string {
  if (character === '"' || character === "'") return "this quote is never closed";
  if (character === "\0") return "this is not text, or is UTF-16 with no byte-order mark; save it as UTF-8";
  if (character === "\ufffd") return "this character is not UTF-8; save the file as UTF-8 or UTF-16";
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `the character U+${code} cannot stand here`;
}
