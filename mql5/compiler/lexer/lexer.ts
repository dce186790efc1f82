import { CompileError } from "../source/compile-error.ts";
import type { SourceFile } from "../source/source-file.ts";
import type { Token, TokenKind } from "./token.ts";

type Rule = readonly [TokenKind | "space" | "newline" | "open-comment", RegExp];

/** The first rule that matches wins. `\s` covers the no-break spaces in code that was copied from a web page. */
const RULES: readonly Rule[] = [
  ["newline", /\n/y],
  ["space", /[^\S\n]+|\u200b|\\[^\S\n]*\n|\/\/.*|\/\*[\s\S]*?\*\//y],
  ["open-comment", /\/\*/y],
  ["date", /D'[^'\n]*'/y],
  ["color", /C'[^'\n]*'/y],
  ["word", /[\p{L}\p{Sc}_][\p{L}\p{Sc}\p{N}\p{M}_]*/uy],
  ["number", /0[xX][\da-fA-F]+\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*/y],
  ["string", /"(?:[^"\\\n]|\\[\s\S])*"/y],
  ["character", /'(?:[^'\\\n]|\\.)*'/y],
  ["punctuation", /<<=|>>=|\.\.\.|::|##|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=?|[~?:;,.(){}[\]#@]/y],
  ["invalid", /[\s\S]/uy],
];

const RULES_AFTER_INCLUDE: readonly Rule[] = [["header", /<[^>\n]*>|"[^"\n]*"/y], ...RULES];

/** Splits a file into tokens, leaving out spaces and comments. */
export function tokenize(file: SourceFile): Token[] {
  const tokens: Token[] = [];
  let offset = 0;
  let line = 1;
  let lineOffset = 0;
  let startsLine = true;
  let followsSpace = false;

  while (offset < file.text.length) {
    const [kind, text] = match(endsWithInclude(tokens) ? RULES_AFTER_INCLUDE : RULES, file.text, offset);
    const column = offset - lineOffset + 1;
    if (kind === "open-comment") throw new CompileError({ file, line, column }, "this comment is never closed");
    if (kind === "newline" || kind === "space") {
      startsLine ||= kind === "newline";
      followsSpace = true;
    } else {
      tokens.push({ kind, text, file, line, column, startsLine, followsSpace });
      startsLine = false;
      followsSpace = false;
    }
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
      line++;
      lineOffset = offset + at + 1;
    }
    offset += text.length;
  }
  return tokens;
}

function match(rules: readonly Rule[], text: string, offset: number): [Rule[0], string] {
  for (const [kind, pattern] of rules) {
    pattern.lastIndex = offset;
    if (pattern.test(text)) return [kind, text.slice(offset, pattern.lastIndex)];
  }
  throw new Error("the last rule matches any character");
}

function endsWithInclude(tokens: readonly Token[]): boolean {
  return tokens.at(-1)?.text === "include" && tokens.at(-2)?.text === "#";
}
