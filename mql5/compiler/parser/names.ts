/** Names and the names of types. */
import { TYPE_KEYWORDS } from "./known-names.ts";
import { type Name, type NamePart, plainName, type TypeName } from "./syntax.ts";
import type { TokenCursor } from "./token-cursor.ts";

export function parseName(cursor: TokenCursor): Name {
  const at = cursor.peek();
  const isGlobal = cursor.accept("::");
  const qualifiers: NamePart[] = [];
  let part = parseNamePart(cursor);
  while (cursor.accept("::")) {
    qualifiers.push(part);
    part = parseNamePart(cursor);
  }
  return { at, isGlobal, qualifiers, ...part };
}

function parseNamePart(cursor: TokenCursor): NamePart {
  if (cursor.accept("operator")) return { text: `operator${parseOperatorSign(cursor)}` };
  if (cursor.accept("~")) return { text: `~${cursor.expectIdentifier().text}` };
  const { text } = cursor.expectIdentifier();
  if (!cursor.known.templates.has(text) || !cursor.is("<") || !startsType(cursor, 1)) return { text };
  cursor.next();
  const typeArguments: TypeName[] = [];
  do typeArguments.push(cursor.nested(() => parseTypeName(cursor)));
  while (cursor.accept(","));
  cursor.expectClosingAngle();
  return { text, typeArguments };
}

function parseOperatorSign(cursor: TokenCursor): string {
  if (cursor.peek().kind !== "punctuation") throw cursor.unexpected("an operator");
  const { text } = cursor.next();
  return text === "[" ? text + cursor.expect("]").text : text;
}

/** Whether the name ahead, with any qualifiers, ends in a type. `CFoo::Bar` does only if `Bar` is one. */
export function startsType(cursor: TokenCursor, ahead = 0): boolean {
  if (cursor.is("const", ahead)) return true;
  let last = cursor.is("::", ahead) ? ahead + 1 : ahead;
  while (cursor.is("::", last + 1)) last += 2;
  return cursor.known.types.has(cursor.peek(last).text);
}

export function parseTypeName(cursor: TokenCursor): TypeName {
  const base = parseBaseType(cursor);
  return { ...base, isPointer: parsePointerMark(cursor) };
}

/** A type without its `*`, which in a list of variables belongs to each name. */
export function parseBaseType(cursor: TokenCursor): TypeName {
  const at = cursor.peek();
  const isConstBefore = cursor.accept("const");
  const name = TYPE_KEYWORDS.has(cursor.peek().text) ? parseTypeKeyword(cursor) : parseName(cursor);
  return { at, name, isConst: cursor.accept("const") || isConstBefore, isPointer: false };
}

export function parsePointerMark(cursor: TokenCursor): boolean {
  if (!cursor.accept("*")) return false;
  cursor.accept("const");
  return true;
}

export function parseTypeKeyword(cursor: TokenCursor): Name {
  const token = cursor.next();
  if (token.text !== "unsigned") return plainName(token, token.text);
  const width = ["char", "short", "int", "long"].find((keyword) => cursor.accept(keyword)) ?? "int";
  return plainName(token, `u${width}`);
}
