import { tokenize } from "../lexer/lexer.ts";
import { readQuoted } from "../lexer/literals.ts";
import { isPunctuation, type Token } from "../lexer/token.ts";
import { CompileError } from "../source/compile-error.ts";
import { type IncludeFinder, isStandardHeader } from "../source/include-finder.ts";
import type { SourceFile } from "../source/source-file.ts";
import { Conditions } from "./conditions.ts";
import { type Macro, Macros } from "./macros.ts";

const PREDEFINED = `
#define __MQL__ 1
#define __MQL5__ 1
#define _RELEASE 1
#define __MQLBUILD__ 5000
#define __MQL5BUILD__ 5000
`;

export interface Preprocessed {
  readonly tokens: readonly Token[];
  readonly files: readonly SourceFile[];
}

/** Follows the `#` lines of a program, and gives the tokens of all its files as one list. */
export function preprocess(main: SourceFile, finder: IncludeFinder): Preprocessed {
  const preprocessor = new Preprocessor(finder);
  preprocessor.read({ path: "predefined macros", text: PREDEFINED, isLibrary: true });
  preprocessor.include(main);
  return { tokens: preprocessor.tokens, files: [...preprocessor.included] };
}

class Preprocessor {
  readonly tokens: Token[] = [];
  readonly included = new Set<SourceFile>();
  private readonly macros = new Macros();

  constructor(private readonly finder: IncludeFinder) {}

  /** MQL5 reads a file once however often it is included, so headers may include each other. */
  include(file: SourceFile): void {
    if (this.included.has(file)) return;
    this.included.add(file);
    this.read(file);
  }

  read(file: SourceFile): void {
    const conditions = new Conditions(this.macros);
    for (const section of splitSections(tokenize(file))) {
      if (!startsDirective(section[0])) {
        if (conditions.isActive) for (const token of this.macros.expand(section)) this.tokens.push(token);
        continue;
      }
      const [, name, ...rest] = section;
      if (name && !conditions.follow(name, rest) && conditions.isActive) this.obey(name, rest);
    }
    conditions.assertClosed();
  }

  private obey(directive: Token, rest: readonly Token[]): void {
    const [first] = rest;
    switch (directive.text) {
      case "include":
        this.include(this.findHeader(directive, first));
        // The rest of the line is code, such as `CTrade trade;`, or the semicolon of a class that ends the header.
        this.tokens.push(...this.macros.expand(rest.slice(1)));
        break;
      case "define":
        if (first?.kind !== "word") throw new CompileError(directive, "#define needs a name");
        this.macros.defined.set(first.text, readMacro(first, rest.slice(1)));
        break;
      case "undef":
        this.macros.defined.delete(first?.text ?? "");
        break;
      case "property":
        // An indicator may use its own properties as constants.
        if (first?.text.startsWith("indicator_"))
          this.macros.defined.set(first.text, { body: rest.slice(1).filter((token) => token.text !== ";") });
        break;
      case "import":
        this.tokens.push({ ...directive, kind: "import", text: this.libraryName(rest) });
        break;
      case "resource":
        this.declareResource(directive, rest);
        break;
      case "pragma":
      case "region":
      case "endregion":
        break;
      default:
        throw new CompileError(directive, `MQL5 has no directive #${directive.text}`);
    }
  }

  private findHeader(directive: Token, header: Token | undefined): SourceFile {
    if (header?.kind !== "header") throw new CompileError(directive, '#include needs <a file> or "a file"');
    const path = header.text.slice(1, -1);
    const isQuoted = header.text.startsWith('"');
    const file = this.finder.find(path, isQuoted, header.file);
    if (file) return file;
    throw new CompileError(header, `cannot find ${header.text}; ${adviceOnMissing(path, isQuoted)}`);
  }

  /** `#resource "file" as type name[]` declares a variable. We do not load the file, so using it stops the run. */
  private declareResource(directive: Token, rest: readonly Token[]): void {
    const as = rest.findIndex((token) => token.text === "as");
    if (as < 0) return;
    const name = rest.slice(as).findLast((token) => token.kind === "word");
    if (name) this.macros.defined.set(name.text, { body: [{ ...directive, text: "__RESOURCE__" }] });
  }

  private libraryName(rest: readonly Token[]): string {
    const [name] = this.macros.expand(rest);
    return name?.kind === "string" ? readQuoted(name) : "";
  }
}

function startsDirective(token: Token | undefined): boolean {
  return isPunctuation(token, "#") && token?.startsLine === true;
}

/** Each directive is a section, and so is each stretch of code between directives. */
function splitSections(tokens: readonly Token[]): Token[][] {
  const sections: Token[][] = [];
  for (const token of tokens) {
    const section = sections.at(-1);
    const endsDirective = token.startsLine && startsDirective(section?.[0]);
    if (!section || endsDirective || startsDirective(token)) sections.push([token]);
    else section.push(token);
  }
  return sections;
}

function readMacro(name: Token, rest: readonly Token[]): Macro {
  if (!isPunctuation(rest[0], "(") || rest[0]?.followsSpace) return { body: rest };
  const close = rest.findIndex((token) => isPunctuation(token, ")"));
  if (close < 0) throw new CompileError(name, `the parameters of the macro '${name.text}' are never closed`);
  const parameters = rest.slice(1, close).filter((token) => token.kind === "word");
  return { parameters: parameters.map((token) => token.text), body: rest.slice(close + 1) };
}

function adviceOnMissing(path: string, isQuoted: boolean): string {
  if (!/\.mq[h5]$/i.test(path)) return "check its name, since a header's ends in .mqh";
  return !isQuoted && isStandardHeader(path)
    ? "fillproof does not bundle this part of the standard library: pass your terminal's MQL5/Include folder with --include"
    : "pass the folder that holds it with --include";
}
