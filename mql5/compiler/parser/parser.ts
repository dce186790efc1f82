import type { Token } from "../lexer/token.ts";
import type { SourceFile } from "../source/source-file.ts";
import {
  parseEnum,
  parseNameOfNewType,
  parseParameters,
  parseTypedef,
  parseTypeParameters,
  parseVariables,
} from "./declarators.ts";
import { parseArguments } from "./expressions.ts";
import { findKnownNames } from "./known-names.ts";
import { parseBaseType, parseName, parsePointerMark, parseTypeName, startsType } from "./names.ts";
import { StatementParser } from "./statements.ts";
import {
  type Access,
  type Declaration,
  type FunctionDeclaration,
  type MemberInitializer,
  plainName,
  type RecordDeclaration,
  type RecordKeyword,
  type TypeName,
  type VariableDeclaration,
} from "./syntax.ts";
import { TokenCursor } from "./token-cursor.ts";

const RECORD_KEYWORDS = new Set(["class", "struct", "union", "interface"]);
const ACCESS_KEYWORDS = new Set(["public", "protected", "private"]);
const MODIFIERS = new Set(["static", "virtual", "input", "sinput", "extern", "const", "inline"]);

type Place = "file" | "record" | "function";

/** Turns the tokens of a program into its declarations. */
export function parse(tokens: readonly Token[], file: SourceFile, builtInTypes: Iterable<string>): Declaration[] {
  const cursor = new TokenCursor(tokens, file, findKnownNames(tokens, builtInTypes));
  const parser = new DeclarationParser(cursor);
  const declarations: Declaration[] = [];
  while (!cursor.isAtEnd) declarations.push(...parser.declarations("file"));
  return declarations;
}

class DeclarationParser {
  private readonly statements: StatementParser;
  private importedFrom: string | undefined;

  constructor(private readonly cursor: TokenCursor) {
    this.statements = new StatementParser(cursor, () => this.declarations("function"));
  }

  /** What stands before the next `;`, or up to the end of a body. It may declare several names, or none. */
  declarations(place: Place): Declaration[] {
    const { cursor } = this;
    if (this.skipLineThatDeclaresNothing()) return [];
    if (cursor.is("typedef")) return [parseTypedef(cursor)];
    if (cursor.is("namespace")) return [this.namespace()];

    const typeParameters = parseTypeParameters(cursor);
    const modifiers = this.modifiers();
    if (cursor.is("enum") || RECORD_KEYWORDS.has(cursor.peek().text)) {
      const type = cursor.is("enum") ? parseEnum(cursor) : this.record(typeParameters);
      return [type, ...this.variablesAfterType(type, modifiers)];
    }
    if (place !== "function" && this.startsConstructor())
      return [this.function(place, undefined, typeParameters, modifiers)];

    const baseType = parseBaseType(cursor);
    // `int static x` is as good as `static int x`.
    for (const modifier of this.modifiers()) modifiers.add(modifier);
    const type = { ...baseType, isConst: baseType.isConst || modifiers.has("const") };
    if (place === "function" || !this.startsFunction(place)) return parseVariables(cursor, type, storageOf(modifiers));
    return [this.function(place, { ...type, isPointer: parsePointerMark(cursor) }, typeParameters, modifiers)];
  }

  private skipLineThatDeclaresNothing(): boolean {
    const { cursor } = this;
    if (cursor.peek().kind === "import") {
      this.importedFrom = cursor.next().text || undefined;
      return true;
    }
    const isInput = cursor.is("input") || cursor.is("sinput");
    if (!isInput || !cursor.is("group", 1) || cursor.isIdentifier(2)) return cursor.accept(";");
    cursor.next();
    cursor.next();
    while (cursor.peek().kind === "string") cursor.next();
    return true;
  }

  private modifiers(): Set<string> {
    const { cursor } = this;
    const modifiers = new Set<string>();
    while (MODIFIERS.has(cursor.peek().text)) {
      const { text } = cursor.next();
      modifiers.add(text);
      // `input(name="Shown to the user") int x`
      if (text.endsWith("input") && cursor.is("(")) parseArguments(cursor);
    }
    return modifiers;
  }

  private namespace(): Declaration {
    const at = this.cursor.expect("namespace");
    return { kind: "namespace", at, name: this.cursor.expectIdentifier().text, members: this.members("file") };
  }

  private record(typeParameters: readonly string[]): RecordDeclaration {
    const { cursor } = this;
    const at = cursor.next();
    const keyword = at.text as RecordKeyword;
    const name = parseNameOfNewType(cursor);
    if (cursor.accept("pack")) parseArguments(cursor);
    cursor.accept("final");
    if (cursor.is(";")) return { kind: "record", at, keyword, name, typeParameters };
    const base = cursor.accept(":") ? this.baseClass() : undefined;
    return {
      kind: "record",
      at,
      keyword,
      name,
      typeParameters,
      base,
      members: this.members("record", keyword === "class" ? "private" : "public"),
    };
  }

  private baseClass(): TypeName {
    if (ACCESS_KEYWORDS.has(this.cursor.peek().text)) this.cursor.next();
    return parseTypeName(this.cursor);
  }

  private members(place: Place, firstAccess?: Access): Declaration[] {
    const { cursor } = this;
    const members: Declaration[] = [];
    cursor.expect("{");
    let access = firstAccess;
    while (!cursor.accept("}")) {
      if (ACCESS_KEYWORDS.has(cursor.peek().text)) {
        access = cursor.next().text as Access;
        cursor.expect(":");
      } else {
        members.push(...cursor.nested(() => this.declarations(place)).map((member) => ({ ...member, access })));
      }
    }
    return members;
  }

  /** The `a, b` of `struct S { … } a, b;` */
  private variablesAfterType(
    { at, name }: { at: TypeName["at"]; name: string },
    modifiers: Set<string>,
  ): Declaration[] {
    if (this.cursor.accept(";")) return [];
    const type = { at, name: plainName(at, name), isConst: modifiers.has("const"), isPointer: false };
    return parseVariables(this.cursor, type, storageOf(modifiers));
  }

  /** Constructors and destructors are the functions with no type before their name. */
  private startsConstructor(): boolean {
    const { cursor } = this;
    if (!cursor.is("~") && !cursor.isIdentifier()) return false;
    return cursor.lookAhead(() => parseName(cursor) && cursor.is("("));
  }

  /** `CFoo a(1);` is a variable and `CFoo a(int);` a function. */
  private startsFunction(place: Place): boolean {
    const { cursor } = this;
    return cursor.lookAhead(() => {
      parsePointerMark(cursor);
      parseName(cursor);
      if (!cursor.accept("(")) return false;
      if (place === "record" || cursor.is(")")) return true;
      const isUnknownType = cursor.isIdentifier() && (cursor.isIdentifier(1) || cursor.is("&", 1));
      return isUnknownType || (startsType(cursor) && parseTypeName(cursor) && !cursor.is("("));
    });
  }

  private function(
    place: Place,
    returns: TypeName | undefined,
    typeParameters: readonly string[],
    modifiers: Set<string>,
  ): FunctionDeclaration {
    const { cursor } = this;
    const name = parseName(cursor);
    const parameters = parseParameters(cursor);
    const suffixes = new Set<string>();
    while (["const", "override", "final", "export"].includes(cursor.peek().text)) suffixes.add(cursor.next().text);
    const isPure = cursor.accept("=") && Boolean(cursor.next());
    const initializers = cursor.accept(":") ? this.memberInitializers() : [];
    const body = cursor.is("{") ? this.statements.block() : undefined;
    if (!body) cursor.expect(";");
    return {
      kind: "function",
      at: name.at,
      name,
      typeParameters,
      returns,
      parameters,
      isStatic: modifiers.has("static"),
      isVirtual: modifiers.has("virtual"),
      isConst: suffixes.has("const"),
      isPure,
      initializers,
      body,
      importedFrom: body || place !== "file" ? undefined : this.importedFrom,
    };
  }

  private memberInitializers(): MemberInitializer[] {
    const initializers: MemberInitializer[] = [];
    do initializers.push({ name: parseName(this.cursor), arguments: parseArguments(this.cursor) });
    while (this.cursor.accept(","));
    return initializers;
  }
}

function storageOf(modifiers: ReadonlySet<string>): VariableDeclaration["storage"] {
  if (modifiers.has("input") || modifiers.has("sinput")) return "input";
  if (modifiers.has("extern")) return "extern";
  return modifiers.has("static") ? "static" : "plain";
}
