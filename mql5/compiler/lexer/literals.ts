/** The values that literal tokens stand for. */
import { type Long, toLong, toUlong } from "../../runtime/values/long.ts";
import type { ScalarName } from "../../runtime/values/scalars.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Token } from "./token.ts";

export interface LiteralValue {
  readonly type: ScalarName;
  readonly value: Long | string | boolean;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "\n": "" };

export function readNumber(token: Token): LiteralValue {
  const integer = /^(0x[\da-f]+|\d+)(u?)(l{0,2})$/i.exec(token.text);
  if (integer) return integerLiteral(BigInt(integer[1] ?? 0), integer[2] !== "", integer[3] !== "", token);
  const real = /^([\d.]+(?:e[+-]?\d+)?)(f?)$/i.exec(token.text);
  if (!real) throw new CompileError(token, `'${token.text}' is not a number`);
  const value = Number(real[1]);
  return real[2] ? { type: "float", value: Math.fround(value) } : { type: "double", value };
}

/** An integer takes the first type that holds it. */
function integerLiteral(value: bigint, isUnsigned: boolean, isLong: boolean, token: Token): LiteralValue {
  if (value < 2n ** 31n && !isUnsigned && !isLong) return { type: "int", value: Number(value) };
  const isHex = /^0x/i.test(token.text);
  if (value < 2n ** 32n && (isUnsigned || isHex) && !isLong) return { type: "uint", value: Number(value) };
  if (value < 2n ** 63n && !isUnsigned) return { type: "long", value: toLong(value) };
  if (value < 2n ** 64n) return { type: "ulong", value: toUlong(value) };
  throw new CompileError(token, "this number does not fit in 64 bits");
}

/** The text between the quotes of a string or a character. */
export function readQuoted(token: Token): string {
  return token.text
    .slice(1, -1)
    .replace(/\\(?:[xX]([\da-fA-F]{1,4})|u([\da-fA-F]{4})|(\d{1,5})|([\s\S]))/g, readEscape);
}

function readEscape(_whole: string, hex?: string, unicode?: string, decimal?: string, letter = ""): string {
  const hexDigits = hex ?? unicode;
  if (hexDigits !== undefined) return String.fromCharCode(Number.parseInt(hexDigits, 16));
  if (decimal !== undefined) return String.fromCharCode(Number(decimal));
  return ESCAPES[letter] ?? letter;
}

export function readCharacter(token: Token): LiteralValue {
  const text = readQuoted(token);
  if (text.length !== 1) throw new CompileError(token, "single quotes hold one character; text needs double quotes");
  return { type: "ushort", value: text.charCodeAt(0) };
}

/** `C'255,0,0x80'` is red, green and blue. Red is the lowest byte. */
export function readColor(token: Token): LiteralValue {
  const parts = token.text.slice(2, -1).split(",").map(Number);
  const [red = 0, green = 0, blue = 0] = parts;
  if (parts.length !== 3 || !parts.every(Number.isInteger)) {
    throw new CompileError(token, "a colour is written C'red,green,blue'");
  }
  return { type: "color", value: (red & 255) | ((green & 255) << 8) | ((blue & 255) << 16) };
}
