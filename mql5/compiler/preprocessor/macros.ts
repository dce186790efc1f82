import { tokenize } from "../lexer/lexer.ts";
import { isPunctuation, type Token } from "../lexer/token.ts";
import { CompileError } from "../source/compile-error.ts";

/** Macros that use each other can double at every step. */
const MAX_EXPANDED_TOKENS = 1_000_000;
const MAX_NESTING = 200;
const MAX_TOKEN_LENGTH = 100_000;

export interface Macro {
  /** Left out for a macro with no brackets. */
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

/** A token remembers the macros that it came from, so that a macro is not expanded inside itself. */
interface MacroToken extends Token {
  readonly cameFrom?: readonly string[];
}

export class Macros {
  readonly defined = new Map<string, Macro>();
  private expandedTokens = 0;

  /** Replaces each use of a macro. What it gives takes the place of the use, so errors point there. */
  expand(tokens: readonly MacroToken[], depth = 0): Token[] {
    const output: Token[] = [];
    const pending = tokens.toReversed();
    for (let token = pending.pop(); token; token = pending.pop()) {
      const macro = token.kind === "word" ? this.defined.get(token.text) : undefined;
      const lacksBrackets = macro?.parameters !== undefined && !isPunctuation(pending.at(-1), "(");
      if (!macro || lacksBrackets || token.cameFrom?.includes(token.text)) {
        output.push(expandPlace(token));
        continue;
      }
      const cameFrom = [...(token.cameFrom ?? []), token.text];
      if (depth + cameFrom.length > MAX_NESTING) throw new CompileError(token, "macros are nested too deeply here");
      const given = macro.parameters ? takeArguments(token, macro.parameters, pending) : new Map();
      const { file, line, column } = token;
      for (const part of this.substitute(token, macro.body, given, depth).reverse()) {
        const { kind, text, followsSpace } = part;
        pending.push({
          kind,
          text,
          file,
          line,
          column,
          startsLine: false,
          followsSpace,
          cameFrom: part.cameFrom ?? cameFrom,
        });
      }
    }
    return output;
  }

  private substitute(use: Token, body: readonly Token[], given: Map<string, Token[]>, depth: number): MacroToken[] {
    const result: Token[] = [];
    for (const [index, token] of body.entries()) {
      if (isPunctuation(token, "#") || isPunctuation(token, "##")) continue;
      const isPasted = isPunctuation(body[index - 1], "##");
      const argument = given.get(token.text);
      let parts = argument ?? [token];
      if (argument && isPunctuation(body[index - 1], "#")) parts = [quote(use, argument)];
      else if (argument && !isPasted && !isPunctuation(body[index + 1], "##")) parts = this.expand(argument, depth + 1);
      if (isPasted) parts = [...paste(use, result.pop(), parts[0]), ...parts.slice(1)];
      this.count(use, parts);
      for (const part of parts) result.push(part);
    }
    this.count(use, [use]);
    return result;
  }

  private count(use: Token, parts: readonly Token[]): void {
    this.expandedTokens += parts.length;
    if (this.expandedTokens > MAX_EXPANDED_TOKENS || parts.some((part) => part.text.length > MAX_TOKEN_LENGTH)) {
      throw new CompileError(use, `the macro '${use.text}' expands to too much text`);
    }
  }
}

/** Takes `(a, b)` off the end of `pending`, which is in reverse order. */
function takeArguments(use: Token, parameters: readonly string[], pending: Token[]): Map<string, Token[]> {
  const given: Token[][] = [[]];
  let depth = 0;
  pending.pop();
  for (let token = pending.pop(); depth > 0 || !isPunctuation(token, ")"); token = pending.pop()) {
    if (!token) throw new CompileError(use, `the brackets of the macro '${use.text}' are never closed`);
    if (isPunctuation(token, "(")) depth++;
    if (isPunctuation(token, ")")) depth--;
    if (depth === 0 && isPunctuation(token, ",")) given.push([]);
    else given.at(-1)?.push(token);
  }
  if (given.length !== Math.max(1, parameters.length)) {
    throw new CompileError(use, `the macro '${use.text}' takes ${parameters.length} arguments, not ${given.length}`);
  }
  return new Map(parameters.map((name, index) => [name, given[index] ?? []]));
}

function quote(use: Token, tokens: readonly Token[]): Token {
  const text = tokens.map((token) => (token.followsSpace ? ` ${token.text}` : token.text)).join("");
  return stringToken(use, text.trim());
}

function paste(use: Token, left: Token | undefined, right: Token | undefined): Token[] {
  return tokenize({ ...use.file, text: `${left?.text ?? ""}${right?.text ?? ""}` });
}

function stringToken(at: Token, text: string): Token {
  return { ...at, kind: "string", text: `"${text.replace(/["\\]/g, "\\$&")}"` };
}

/** The macros whose value is the place where they stand. */
function expandPlace(token: Token): Token {
  if (token.kind !== "word") return token;
  if (token.text === "__LINE__") return { ...token, kind: "number", text: String(token.line) };
  if (token.text === "__FILE__" || token.text === "__PATH__") {
    return stringToken(token, token.file.path.split(/[\\/]/).at(-1) ?? "");
  }
  return token;
}
