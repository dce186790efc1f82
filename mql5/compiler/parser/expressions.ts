import { readCharacter, readColor, readNumber, readQuoted } from "../lexer/literals.ts";
import { TYPE_KEYWORDS } from "./known-names.ts";
import { parseName, parseTypeKeyword, parseTypeName, startsType } from "./names.ts";
import type { Expression, TypeName } from "./syntax.ts";
import type { TokenCursor } from "./token-cursor.ts";

/** From the loosest to the tightest. */
const BINARY_LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"];
const PRECEDENCE = new Map(BINARY_LEVELS.flatMap((level, rank) => level.split(" ").map((sign) => [sign, rank])));
const ASSIGNMENTS = new Set(["=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^="]);
const PREFIXES = new Set(["-", "+", "!", "~", "&", "*"]);

/** An expression that may have commas in it. */
export function parseExpression(cursor: TokenCursor): Expression {
  let left = parseAssignment(cursor);
  while (cursor.is(",")) {
    left = { kind: "binary", at: cursor.next(), operator: ",", left, right: parseAssignment(cursor) };
  }
  return left;
}

/** An expression that ends at a comma, as an argument does. */
export function parseAssignment(cursor: TokenCursor): Expression {
  return cursor.nested(() => {
    const left = parseBinary(cursor, 0);
    const at = cursor.peek();
    if (cursor.accept("?")) {
      const yes = parseExpression(cursor);
      cursor.expect(":");
      return { kind: "conditional", at, test: left, yes, no: parseAssignment(cursor) };
    }
    if (!ASSIGNMENTS.has(at.text)) return left;
    return { kind: "assignment", at, operator: cursor.next().text, left, right: parseAssignment(cursor) };
  });
}

export function parseArguments(cursor: TokenCursor): Expression[] {
  cursor.expect("(");
  return cursor.listUntil(")", () => parseAssignment(cursor));
}

function parseBinary(cursor: TokenCursor, loosestRank: number): Expression {
  let left = parseUnary(cursor);
  for (;;) {
    const at = cursor.peek();
    const rank = PRECEDENCE.get(at.text);
    if (rank === undefined || rank < loosestRank) return left;
    left = { kind: "binary", at, operator: cursor.next().text, left, right: parseBinary(cursor, rank + 1) };
  }
}

function parseUnary(cursor: TokenCursor): Expression {
  const at = cursor.peek();
  const operand = () => cursor.nested(() => parseUnary(cursor));
  if (PREFIXES.has(at.text)) return { kind: "unary", at, operator: cursor.next().text, operand: operand() };
  if (cursor.accept("++") || cursor.accept("--")) {
    return { kind: "increment", at, operator: at.text, operand: operand(), isPostfix: false };
  }
  // `(uint &)x` passes x by reference as it is.
  if (cursor.is("(") && TYPE_KEYWORDS.has(cursor.peek(1).text) && cursor.is("&", 2)) {
    while (!cursor.accept("&")) cursor.next();
    return cursor.expect(")") && operand();
  }
  if (startsCast(cursor)) {
    return { kind: "cast", at, type: parseBracketedType(cursor), operand: operand(), isDynamic: false };
  }
  return parsePostfix(cursor, parsePrimary(cursor));
}

function startsBracketedType(cursor: TokenCursor, isFollowedWell: () => boolean): boolean {
  if (!cursor.is("(") || !startsType(cursor, 1)) return false;
  return cursor.lookAhead(() => parseBracketedType(cursor) && isFollowedWell());
}

/** A variable may share a type's name, so `(name)` is a cast only before an operand. */
function startsCast(cursor: TokenCursor): boolean {
  return startsBracketedType(cursor, () => {
    const { kind, text } = cursor.peek();
    return kind !== "punctuation" || PREFIXES.has(text) || ["(", "::", "++", "--"].includes(text);
  });
}

function parseBracketedType(cursor: TokenCursor): TypeName {
  cursor.expect("(");
  const type = parseTypeName(cursor);
  cursor.expect(")");
  return type;
}

function parsePostfix(cursor: TokenCursor, primary: Expression): Expression {
  let object = primary;
  for (;;) {
    const at = cursor.peek();
    if (cursor.is("(")) {
      object = { kind: "call", at: object.at, callee: object, arguments: parseArguments(cursor) };
    } else if (cursor.accept(".")) {
      object = { kind: "member", at: cursor.peek(), object, name: parseName(cursor) };
    } else if (cursor.is("[")) {
      object = { kind: "index", at, object, indexes: parseIndexes(cursor) };
    } else if (cursor.accept("++") || cursor.accept("--")) {
      object = { kind: "increment", at, operator: at.text, operand: object, isPostfix: true };
    } else {
      return object;
    }
  }
}

/** `[i][j]`, which may also be written `[i, j]`. */
function parseIndexes(cursor: TokenCursor): Expression[] {
  const indexes: Expression[] = [];
  while (cursor.accept("[")) {
    do indexes.push(parseAssignment(cursor));
    while (cursor.accept(","));
    cursor.expect("]");
  }
  return indexes;
}

function parsePrimary(cursor: TokenCursor): Expression {
  const at = cursor.peek();
  switch (at.kind) {
    case "number":
      return { kind: "literal", at, ...readNumber(cursor.next()) };
    case "character":
      return { kind: "literal", at, ...readCharacter(cursor.next()) };
    case "color":
      return { kind: "literal", at, ...readColor(cursor.next()) };
    case "date":
      return { kind: "date", at, text: cursor.next().text.slice(2, -1) };
  }
  if (startsText(cursor)) return parseAdjacentStrings(cursor);
  if (cursor.accept("(")) {
    const inner = parseExpression(cursor);
    cursor.expect(")");
    return inner;
  }
  if (cursor.accept("{")) return { kind: "list", at, items: cursor.listUntil("}", () => parseAssignment(cursor)) };
  if (cursor.isIdentifier() || cursor.is("::") || cursor.is("operator")) {
    return { kind: "name", at, name: parseName(cursor) };
  }
  return parseKeywordExpression(cursor);
}

/** The name of the function at hand is a string too, though only the checker knows it. */
function startsText(cursor: TokenCursor): boolean {
  return cursor.peek().kind === "string" || cursor.is("__FUNCTION__") || cursor.is("__FUNCSIG__");
}

/** Strings that stand side by side are one string. */
function parseAdjacentStrings(cursor: TokenCursor): Expression {
  const at = cursor.peek();
  let value = "";
  while (cursor.peek().kind === "string") value += readQuoted(cursor.next());
  const left: Expression =
    at.kind === "string"
      ? { kind: "literal", at, type: "string", value }
      : { kind: "name", at, name: parseName(cursor) };
  return startsText(cursor) ? { kind: "binary", at, operator: "+", left, right: parseAdjacentStrings(cursor) } : left;
}

function parseKeywordExpression(cursor: TokenCursor): Expression {
  const at = cursor.peek();
  if (cursor.accept("true") || cursor.accept("false")) {
    return { kind: "literal", at, type: "bool", value: at.text === "true" };
  }
  if (cursor.accept("this")) return { kind: "this", at };
  if (cursor.accept("new")) {
    const type = cursor.is("(") ? parseBracketedType(cursor) : parseTypeName(cursor);
    return { kind: "new", at, type, arguments: cursor.is("(") ? parseArguments(cursor) : [] };
  }
  if (cursor.accept("dynamic_cast")) {
    cursor.expect("<");
    const type = parseTypeName(cursor);
    cursor.expectClosingAngle();
    return { kind: "cast", at, type, operand: cursor.nested(() => parsePrimary(cursor)), isDynamic: true };
  }
  if (at.text === "sizeof" || at.text === "typename") {
    cursor.next();
    const isType = startsBracketedType(cursor, () => true);
    return {
      kind: at.text,
      at,
      subject: isType ? parseBracketedType(cursor) : cursor.nested(() => parsePrimary(cursor)),
    };
  }
  // `int(x)` is a cast, which the checker sees as a call of a type.
  if (TYPE_KEYWORDS.has(at.text) && cursor.is("(", 1)) return { kind: "name", at, name: parseTypeKeyword(cursor) };
  throw cursor.unexpected("an expression");
}
