import type { MqlArray } from "../values/array.ts";
import type { Box } from "../values/shape.ts";
import { builtIn, type Section } from "./define.ts";

type Text = Box<string | null>;

/** Changes a string in place, and gives how many characters it lost. */
function edit(text: Text, change: (before: string) => string): number {
  const before = text.value ?? "";
  text.value = change(before);
  return before.length - text.value.length;
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

function setCharacter(text: Text, position: number, code: number): boolean {
  const before = text.value ?? "";
  if (position < 0 || position > before.length) return false;
  // A character of 0 ends the string there.
  const rest = code === 0 ? "" : String.fromCharCode(code) + before.slice(position + 1);
  text.value = before.slice(0, position) + rest;
  return true;
}

function replace(text: Text, find: string, replacement: string): number {
  if (find === "") return -1;
  const parts = (text.value ?? "").split(find);
  if (parts.length > 1) text.value = parts.join(replacement);
  return parts.length - 1;
}

function split(text: string, separator: number, result: MqlArray<string>): number {
  const parts = text === "" ? [] : text.split(String.fromCharCode(separator));
  if (result.isDynamic) result.resize(parts.length);
  if (parts.length > result.length) return -1;
  result.load(parts);
  return parts.length;
}

function succeeds(text: Text, change: (before: string) => string): true {
  edit(text, change);
  return true;
}

export const STRINGS: Section = {
  title: "Strings",
  functions: [
    builtIn("int StringLen(string text)", (_, text: string) => text.length),
    builtIn("int StringBufferLen(string text)", (_, text: string) => text.length),
    builtIn(
      "int StringFind(string text, string find, int start = 0)",
      (_, text: string, find: string, start: number) => {
        return find === "" || start < 0 ? -1 : text.indexOf(find, start);
      },
    ),
    builtIn(
      "string StringSubstr(string text, int start, int length = -1)",
      (_, text: string, start: number, length: number) => {
        return start < 0 ? "" : text.slice(start, length < 0 ? undefined : start + length);
      },
    ),
    builtIn(
      "ushort StringGetCharacter(string text, int position)",
      (_, text: string, position: number) => text.charCodeAt(position) || 0,
    ),
    builtIn(
      "int StringCompare(string a, string b, bool case_sensitive = true)",
      (_, a: string, b: string, isExact: boolean) => {
        return isExact ? compare(a, b) : compare(a.toLowerCase(), b.toLowerCase());
      },
    ),
    builtIn(
      "int StringSplit(string text, ushort separator, string &result[])",
      (_, text: string, separator: number, result: MqlArray<string>) => {
        return split(text, separator, result);
      },
    ),
    builtIn(
      "int StringReplace(string &text, string find, string replacement)",
      (_, text: Text, find: string, replacement: string) => {
        return replace(text, find, replacement);
      },
    ),
    builtIn(
      "bool StringSetCharacter(string &text, int position, ushort character)",
      (_, text: Text, position: number, code: number) => {
        return setCharacter(text, position, code);
      },
    ),
    builtIn("int StringConcatenate(string &text, string ...)", (_, text: Text, ...parts: string[]) => {
      text.value = parts.join("");
      return text.value.length;
    }),
    builtIn("bool StringAdd(string &text, string more)", (_, text: Text, more: string) =>
      succeeds(text, (before) => before + more),
    ),
    builtIn("bool StringFill(string &text, ushort character)", (_, text: Text, code: number) => {
      return succeeds(text, (before) => String.fromCharCode(code).repeat(before.length));
    }),
    builtIn(
      "bool StringInit(string &text, int length = 0, ushort character = 0)",
      (_, text: Text, length: number, code: number) => {
        text.value = length <= 0 ? null : String.fromCharCode(code).repeat(code === 0 ? 0 : length);
        return true;
      },
    ),
    builtIn("bool StringReserve(string &text, uint capacity)", () => true),
    builtIn("bool StringSetLength(string &text, uint length)", (_, text: Text, length: number) =>
      succeeds(text, (before) => before.slice(0, length)),
    ),
    builtIn("bool StringToLower(string &text)", (_, text: Text) => succeeds(text, (before) => before.toLowerCase())),
    builtIn("bool StringToUpper(string &text)", (_, text: Text) => succeeds(text, (before) => before.toUpperCase())),
    builtIn("int StringTrimLeft(string &text)", (_, text: Text) => edit(text, (before) => before.trimStart())),
    builtIn("int StringTrimRight(string &text)", (_, text: Text) => edit(text, (before) => before.trimEnd())),
  ],
};
