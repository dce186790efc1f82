/** The parts of declarations that hold no statements: variables, parameters and enumerations. */
import { parseArguments, parseAssignment } from "./expressions.ts";
import { parseName, parsePointerMark, parseTypeName } from "./names.ts";
import type {
  Dimensions,
  EnumDeclaration,
  Expression,
  ParameterDeclaration,
  TypedefDeclaration,
  TypeName,
  VariableDeclaration,
} from "./syntax.ts";
import type { TokenCursor } from "./token-cursor.ts";

/** `a, *b, c[3] = {1, 2, 3};` */
export function parseVariables(
  cursor: TokenCursor,
  baseType: TypeName,
  storage: VariableDeclaration["storage"],
): VariableDeclaration[] {
  const variables: VariableDeclaration[] = [];
  do {
    const type = { ...baseType, isPointer: parsePointerMark(cursor) };
    const name = parseName(cursor);
    const dimensions = parseDimensions(cursor);
    const given = cursor.is("(") ? parseArguments(cursor) : undefined;
    const value = cursor.accept("=") ? parseAssignment(cursor) : undefined;
    variables.push({ kind: "variable", at: name.at, name, type, dimensions, storage, arguments: given, value });
  } while (cursor.accept(","));
  cursor.expect(";");
  return variables;
}

function parseDimensions(cursor: TokenCursor): Dimensions {
  const dimensions: (Expression | undefined)[] = [];
  while (cursor.accept("[")) {
    do dimensions.push(cursor.is("]") || cursor.is(",") ? undefined : parseAssignment(cursor));
    while (cursor.accept(","));
    cursor.expect("]");
  }
  return dimensions;
}

export function parseParameters(cursor: TokenCursor): ParameterDeclaration[] {
  cursor.expect("(");
  if (cursor.is("void") && cursor.is(")", 1)) cursor.next();
  return cursor.listUntil(")", () => parseParameter(cursor));
}

function parseParameter(cursor: TokenCursor): ParameterDeclaration {
  const at = cursor.peek();
  const type = parseTypeName(cursor);
  const isReference = cursor.accept("&");
  const isRest = cursor.accept("...");
  const name = cursor.isIdentifier() ? cursor.next().text : "";
  const dimensions = parseDimensions(cursor);
  const defaultValue = cursor.accept("=") ? parseAssignment(cursor) : undefined;
  return { at, name, type, dimensions, isReference, isRest, defaultValue };
}

/** A type's name, or one that no program can spell for a type that has none. */
export function parseNameOfNewType(cursor: TokenCursor): string {
  const { file, line, column } = cursor.peek();
  return cursor.isIdentifier() ? cursor.next().text : `unnamed at ${file.path}:${line}:${column}`;
}

export function parseEnum(cursor: TokenCursor): EnumDeclaration {
  const at = cursor.expect("enum");
  const name = parseNameOfNewType(cursor);
  cursor.expect("{");
  const members = cursor.listUntil("}", () => {
    const token = cursor.expectIdentifier();
    return { at: token, name: token.text, value: cursor.accept("=") ? parseAssignment(cursor) : undefined };
  });
  return { kind: "enum", at, name, members };
}

export function parseTypedef(cursor: TokenCursor): TypedefDeclaration {
  const at = cursor.expect("typedef");
  const returns = parseTypeName(cursor);
  cursor.expect("(");
  cursor.expect("*");
  const name = cursor.expectIdentifier().text;
  cursor.expect(")");
  const parameters = parseParameters(cursor);
  cursor.expect(";");
  return { kind: "typedef", at, name, returns, parameters };
}

/** `template<typename A, typename B>`. A method of a class template may have two such lists. */
export function parseTypeParameters(cursor: TokenCursor): string[] {
  const names: string[] = [];
  while (cursor.accept("template")) {
    cursor.expect("<");
    names.push(...cursor.listUntil(">", () => cursor.expect("typename") && cursor.expectIdentifier().text));
  }
  return names;
}
