import { describe, expect, test } from "vitest";
import { compile, prints, run, shows } from "../testing/run.ts";
import { PRELUDE } from "./builtins/catalogue.ts";
import { parseSetFile, readInput } from "./inputs.ts";

test("every built-in function's signature and every constant compiles", () => {
  const calls = [...PRELUDE.functions.keys()].map((name) => {
    try {
      compile(`void F() { ${name}(F); }`);
      return undefined;
    } catch (error) {
      return /cannot be called with/.test(error.reason) ? undefined : `${name}: ${error.message}`;
    }
  });
  expect(calls.filter(Boolean)).toEqual([]);
  const uses = [...PRELUDE.constants.keys(), ...PRELUDE.variables.keys()].map((name) => `Comment(${name});`);
  const structs = [...PRELUDE.structs.keys()].map((name) => `{ ${name} value; ZeroMemory(value); }`);
  expect(prints([...uses, ...structs].join("\n"))).toEqual([]);
});

describe("what is not supported compiles, and stops the run by name if it is reached", () => {
  test.each([
    ['DatabaseOpen("a.db", DATABASE_OPEN_CREATE);', "", "DatabaseOpen"],
    ["matrix m(2, 2); m.Transpose();", "", "matrix"],
    ["Print(Beep(1));", '#import "user32.dll"\nint Beep(int);\n#import', "Beep from user32.dll"],
    ['iCustom(NULL, 0, "Market\\\\Bought");', "", 'the custom indicator "Market\\Bought" without its .mq5 source'],
    ["TerminalInfoInteger(TERMINAL_CPU_CORES);", "", "TERMINAL_CPU_CORES"],
    ["Print(ArraySize(model));", '#resource "model.onnx" as uchar model[]', "#resource"],
  ])("%s", (statement, declarations, message) => {
    const { outcome, printed } = run(
      `${declarations}\nvoid OnStart() { if (false) { ${statement} } Print("on"); ${statement} }`,
    );
    expect([printed, outcome.kind, outcome.message]).toEqual([["on"], "unsupported", message]);
  });
});

describe("numbers, strings and times", () => {
  test.each([
    ["MathRound(2.5), MathRound(-2.5)", "3.0-3.0"],
    ["NormalizeDouble(1.005, 2), NormalizeDouble(-1.23456, 3), NormalizeDouble(0.1 + 0.2, 8)", "1.01-1.2350.3"],
    ["DoubleToString(1.5, 0), DoubleToString(1.0 / 3), DoubleToString(1234.5, -2)", "20.333333331.23e+03"],
    ['IntegerToString(7, 3, \'0\'), StringToInteger(" -12ab"), StringToDouble("x1")', "007-120.0"],
    [
      'StringFormat("%5.2f|%-4d|%04d|%s|%c|%x|%%|%+d", 3.14159, 42, -7, "a", 65, 255, 1)',
      " 3.14|42  |-007|a|A|ff|%|+1",
    ],
    [
      'StringFormat("%I64u %d %g %e %.*f", ULONG_MAX, 4294967297, 0.00001, 1500.0, 1, 0.25 + 0.01)',
      "18446744073709551615 1 1e-05 1.500000e+03 0.3",
    ],
    ['StringSubstr("abcdef", 2, 3), StringFind("abcabc", "c", 3), StringCompare("a", "B", false)', "cde5-1"],
    ["TimeToString(86400 + 3661), TimeToString(3661, TIME_SECONDS)", "1970.01.02 01:0101:01:01"],
    ['(long)StringToTime("1970.01.02 00:01"), " ", (long)StringToTime("19700102 000100")', "86460 86460"],
    ["ColorToString(clrRed), ColorToString(clrRed, true), ColorToARGB(clrRed)", `255,0,0clrRed${0xffff0000}`],
  ])("%s", (expression, expected) => expect(shows(expression)).toBe(expected));

  test("a time splits into its parts, and a day past the month's end carries", () => {
    const statements = `MqlDateTime t; TimeToStruct(D'2024.03.01 01:02:03', t); Print(t.day_of_week, " ", t.day_of_year, " ", t.sec);
      t.day = 32; Print(StructToTime(t));`;
    expect(prints(statements)).toEqual([`5 ${31 + 29} 3`, "2024.04.01 01:02:03"]);
  });

  test("strings are changed in place", () => {
    const statements = `string s = " a,b,,c "; StringTrimLeft(s); StringTrimRight(s); Print(StringReplace(s, "b", "$&"));
      string parts[]; Print(StringSplit(s, ',', parts)); Print(parts[1], parts[2] == ""); uchar bytes[];
      Print(StringToCharArray("é", bytes, 0, -1, CP_UTF8)); Print(CharArrayToString(bytes, 0, -1, CP_UTF8));`;
    expect(prints(statements)).toEqual(["1", "4", "$&true", "3", "é"]);
  });

  test("MathRand repeats for a seed", () => {
    const [first, again] = prints('for (int i = 0; i < 2; i++) { MathSrand(7); Print(MathRand(), " ", MathRand()); }');
    expect(again).toBe(first);
    expect(
      first
        .split(" ")
        .map(Number)
        .every((value) => value >= 0 && value <= 32_767),
    ).toBe(true);
  });
});

describe("arrays", () => {
  const after = (statements) => prints(`int a[] = {3, 1, 4, 1, 5}; ${statements}; ArrayPrint(a);`).join("|");
  test.each([
    ["ArraySort(a); Print(ArrayBsearch(a, 4), ArrayBsearch(a, 99))", "34|1 1 3 4 5"],
    ["Print(ArrayMaximum(a), ArrayMinimum(a), ArrayMaximum(a, 0, 2))", "410|3 1 4 1 5"],
    ["ArraySetAsSeries(a, true); Print(ArrayMaximum(a))", "0|3 1 4 1 5"],
    ["ArrayRemove(a, 1, 2)", "3 1 5"],
    ["int b[] = {8, 9}; ArrayInsert(a, b, 1)", "3 8 9 1 4 1 5"],
    ["ArrayCopy(a, a, 1, 0)", "3 3 1 4 1 5"],
    ["ArrayReverse(a, 1, 2); ArrayFill(a, 3, 2, 2.9)", "3 4 1 2 2"],
    ["a.Push(9); Print(a.Size()); Print(ArrayResize(a, -1))", "6|-1|3 1 4 1 5 9"],
  ])("%s", (statements, expected) => expect(after(statements)).toBe(expected));
});

describe("files", () => {
  test.each(["FILE_ANSI", "FILE_UNICODE"])("a CSV file in %s gives back its fields", (encoding) => {
    const statements = `int f = FileOpen("Logs\\\\A.csv", FILE_WRITE | FILE_CSV | ${encoding}, ';');
      FileWrite(f, "a", 1.5, true); FileWrite(f, D'2024.01.02'); FileClose(f);
      f = FileOpen("logs/a.CSV", FILE_READ | FILE_CSV | ${encoding}, ';');
      Print(FileReadString(f)); Print(FileReadNumber(f)); Print(FileReadBool(f)); Print(FileIsLineEnding(f));
      Print(FileReadDatetime(f)); Print(FileIsEnding(f));`;
    expect(prints(statements)).toEqual(["a", "1.5", "true", "true", "2024.01.02 00:00:00", "true"]);
  });

  test("a binary file holds packed structures", () => {
    const statements = `S s = {-2, 0.5}, t; int f = FileOpen("s", FILE_READ | FILE_WRITE | FILE_BIN); FileWriteStruct(f, s);
      FileWriteLong(f, LONG_MIN); Print(FileSize(f)); FileSeek(f, 0, SEEK_SET); FileReadStruct(f, t); Print(t.n, t.x, FileReadLong(f));`;
    expect(prints(statements, "struct S { short n; double x; };")).toEqual(["18", "-20.5-9223372036854775808"]);
  });

  test("no real file or address is reached", () => {
    const own = new URL(import.meta.url).pathname;
    const { printed, blocked } = run(`void OnStart() { char none[]; string headers;
      Print(FileOpen("${own}", FILE_READ), FileOpen("..\\\\package.json", FILE_READ), FileOpen("package.json", FILE_READ));
      Print(WebRequest("GET", "https://bot.invalid/secret-token", "", 1, none, none, headers)); Print(GetLastError()); }`);
    expect([printed, blocked]).toEqual([["-1-1-1", "-1", "4014"], ["https://bot.invalid"]]);
  });
});

describe("a .set file", () => {
  test("gives the first field of each line, and passes over comments and MetaTrader 4's extra lines", () => {
    const settings = parseSetFile("; saved\nLots=0.2||0.1||0.1||1.0||N\nLots,F=0\nNote=a||b = c\n\nEmpty=\n");
    expect(Object.fromEntries(settings)).toEqual({ Lots: "0.2", Note: "a||b = c", Empty: "" });
  });

  test("its values are read by the input's type, and a wrong one is named", () => {
    const { inputs } = compile(
      "input bool on; input ENUM_TIMEFRAMES frame; input double lots; input datetime from; input ulong magic;",
    ).compiled;
    const read = (index, text) => readInput(inputs[index], text);
    expect([
      read(0, "true"),
      read(0, "0"),
      read(1, "PERIOD_H1"),
      read(1, "15"),
      read(2, "1"),
      read(3, "86400"),
      read(4, "18446744073709551615"),
    ]).toEqual([true, false, 16_385, 15, 1, 86_400, 2n ** 64n - 1n]);
    expect(() => read(2, "0,5")).toThrow('the input lots takes a number such as 0.5, not "0,5"');
  });
});
