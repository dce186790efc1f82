import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CompileError, loadProgram } from "../index.ts";
import { compile, folderWith, prints, run, shows } from "../testing/run.ts";

describe("an error", () => {
  test("has the file, line and column, and the line with a mark under the place", () => {
    expect(() => compile("void OnTick() {\n  int n = lots + 1;\n}")).toThrow(
      "test.mq5:2:11: 'lots' is not declared\n    int n = lots + 1;\n            ^",
    );
  });

  test.each([
    ["void F() { int n = 1 }", "expected ';', but found '}'"],
    ["void F() {", "expected '}', but found the end of the file"],
    ['string s = "abc;', "this quote is never closed"],
    ["/* abc", "this comment is never closed"],
    ["Foo foo;", "'Foo' is not a type"],
    ["int n; int n;", "'n' is already declared"],
    ["void F() {} void F() {}", "'F' is already defined, at test.mq5:1"],
    ["input int n; void F() { n = 1; }", "'n' is a constant or an input"],
    ["void F() { MqlTick t; t.price = 1; }", "MqlTick has no member 'price'"],
    ["void F() { Sleep(); }", "'Sleep' cannot be called with (); there is void Sleep(int)"],
    ["void F() { int a[]; Print(a); }", "'Print' cannot be called with (int[])"],
    ["void G(int &n) {} void F() { G(1); }", "'G' cannot be called with (int)"],
    ["double d = 1.5 % 2;", "'%' cannot be used on double and int"],
    ["void F() { break; }", "this 'break' is not inside a loop"],
    ["int F() { return; }", "this function must return int"],
    ["void G(); void F() { G(); }", "'G' is declared, but has no body"],
    ["struct S { S inner; };", "'S' cannot contain itself"],
    ["class A : public A {};", "the base 'A' is not defined before this"],
    ["class A { virtual void F() = 0; }; A a;", "'A' is abstract: 'F' has no body"],
    ["class A { int n; }; void F() { A a; a.n = 1; }", "'n' is private to 'A'"],
    ["class A { protected: void G() {} }; void F() { A a; a.G(); }", "'G' is protected in 'A'"],
    ["int a[2] = {1, 2, 3};", "the array has no room for all these"],
    ["#ifdef X", "this #ifdef has no #endif"],
    ["#include <Expert/Expert.mqh>", "pass your terminal's MQL5/Include folder with --include"],
    ["#include <Trade/Trade.mq>", "check its name, since a header's ends in .mqh"],
    ["void OnTick() { if (OrderSelect(0, SELECT_BY_POS)) OrderClose(OrderTicket(), 1, 0, 3); }", "This is MQL4 source"],
    ["void OnTick() { if (iRSI(NULL, 0, 14, PRICE_CLOSE, 0) < 30) Print(OP_BUY); }", "MQL4 source (it uses OP_BUY)"],
    ["void OnTick() { Print(Close[1]); }", "This is MQL4 source (it uses Close)"],
    ['#include "indicators/Mine.mqh"', "pass the folder that holds it"],
  ])("for %s says: %s", (source, message) => expect(() => compile(source)).toThrow(message));
});

describe("source that would never end is refused", () => {
  const doubling = Array.from({ length: 40 }, (_, step) => `#define M${step + 1} M${step} + M${step}`).join("\n");
  test.each([
    ["brackets", `int n = ${"(".repeat(5000)}1${")".repeat(5000)};`, "nested too deeply"],
    ["blocks", `void F() ${"{".repeat(5000)}${"}".repeat(5000)}`, "nested too deeply"],
    ["a sum", `int x; int n = x${" + x".repeat(50_000)};`, "nested too deeply"],
    ["constants", "const int A = B; const int B = A; int a[A];", "nested too deeply"],
    ["macros", `${doubling}\nint n = M40;`, "expands to too much text"],
    ["a class template", "template<typename T> class A { A<A<T>> inner; }; A<int> a;", "without end"],
    [
      "a function template",
      "template<typename T> class B {}; template<typename T> void F(T &t) { B<T> b; F(b); } void G() { int n; F(n); }",
      "without end",
    ],
  ])("%s", (_, source, message) => expect(() => compile(source)).toThrow(message));

  test("but a long chain of else-if is not nesting", () => {
    const chain = Array.from({ length: 500 }, (_, value) => `if (n == ${value}) Print(${value});`).join(" else ");
    expect(prints(`int n = 499; ${chain}`)).toEqual(["499"]);
  });

  test("an endless loop is stopped at its line", () => {
    expect(run("void OnTick() {\n  while (true) {}\n}").outcome).toMatchObject({
      message: /^endless loop/,
      lines: ["test.mq5:2"],
    });
  });

  test("endless recursion gives no verdict", () => {
    expect(run("void OnTick() { OnTick(); }").outcome).toMatchObject({ kind: "unsupported", message: /recursion/ });
  });
});

describe("sources as people have them", () => {
  const SOURCE = 'void OnStart() {\r\n\u00a0\u00a0int цена = 1; Print("é", цена);\r\n}';
  test.each([
    ["UTF-8", Buffer.from(SOURCE)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${SOURCE}`)],
    ["UTF-16LE", Buffer.from(`\ufeff${SOURCE}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${SOURCE}`, "utf16le").swap16()],
  ])("%s", (_, bytes) => expect(run(loadProgram(folderWith({ "a.mq5": bytes })("a.mq5"))).printed).toEqual(["é1"]));

  test("UTF-16 with no mark is refused with the reason", () => {
    expect(() => loadProgram(folderWith({ "a.mq5": Buffer.from(SOURCE, "utf16le") })("a.mq5"))).toThrow(
      "UTF-16 with no byte-order mark",
    );
  });

  test("code may follow an #include on its line", () => {
    const source = "#include <Trade/Trade.mqh> CTrade trade;\nvoid OnStart() { Print(trade.RequestMagic()); }";
    expect(run(source).printed).toEqual(["0"]);
  });

  test("includes take backslashes and any letter case, are read once, and may include each other", () => {
    const path = folderWith({
      "MQL5/Experts/Mine/a.mq5":
        '#include <my\\LIB.mqh>\n#include "..\\Shared\\b.mqh"\n#include <extra.mqh>\nvoid OnStart() { Print(a, b, c); }',
      "MQL5/Include/My/Lib.mqh": '#include "../../Experts/shared/B.mqh"\nint a = 1;',
      "MQL5/Experts/Shared/b.mqh": "#include <My/Lib.mqh>\nint b = 2;",
      "more/Extra.mqh": "int c = 3;",
    });
    expect(run(loadProgram(path("MQL5/Experts/Mine/a.mq5"), { include: [path("more")] })).printed).toEqual(["123"]);
  });

  test("the project's own folder is found above the program, even if it is named as a standard one", () => {
    const path = folderWith({
      "old/a.mq5": '#include "./indicators/Mine.mqh"\nvoid OnStart() { Print(mine); }',
      "indicators/Mine.mqh": "int mine = 1;",
    });
    expect(run(loadProgram(path("old/a.mq5"))).printed).toEqual(["1"]);
  });

  test("the user's copy of a standard header wins over ours", () => {
    const path = folderWith({
      "a.mq5": "#include <Trade/Trade.mqh>\nvoid OnStart() { Print(MINE); }",
      "Include/Trade/Trade.mqh": "#define MINE 1",
    });
    expect(run(loadProgram(path("a.mq5"))).printed).toEqual(["1"]);
  });
});

describe("a program's text stays text", () => {
  test("names that mean something in JavaScript mean nothing here", () => {
    const names = [
      "__proto__",
      "constructor",
      "rt",
      "host",
      "fuel",
      "Math",
      "function",
      "eval",
      "arguments",
      "destroy",
      "value",
    ];
    const members = names.map((name) => `int ${name};`).join(" ");
    const statements = `S s; ${names.map((name, index) => `${name} = ${index}; s.${name} = ${name} * 2;`).join(" ")}`;
    expect(
      prints(
        `${statements} Print(${names.map((name) => `s.${name}`).join(" + ")});`,
        `${members} class S { public: ${members} };`,
      ),
    ).toEqual(["110"]);
  });

  test("any string comes out as it went in", () => {
    const pieces = fc.constantFrom(
      '"',
      "\\",
      "`",
      `$\{1}`,
      "*/",
      "/*@0*/",
      "\u2028",
      "\n",
      "</script>",
      "');process.exit();//",
    );
    for (const parts of fc.sample(fc.array(pieces, { minLength: 1 }), { seed: 3, numRuns: 40 })) {
      const text = parts.join("");
      expect(shows(`"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`)).toBe(text);
    }
  });
});

test("a program with tokens dropped, swapped or repeated compiles to valid JavaScript or gets a CompileError", () => {
  const sources = ["../SafeOrder.mqh", "../testing/every-feature.mq5"].map((name) =>
    readFileSync(new URL(name, import.meta.url), "utf8"),
  );
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom("drop", "replace", "insert"));
  const numRuns = Number(process.env.FILLPROOF_FUZZ_RUNS ?? 300);
  fc.assert(
    fc.property(fc.constantFrom(1, 1, 1, 0), fc.array(edit, { minLength: 1, maxLength: 2 }), (which, edits) => {
      const tokens = sources[which].replace(/\/\/.*/g, "").match(/\s*(?:"[^"]*"|\w+|\S)/g);
      for (const [place, other, how] of edits) {
        const added = how === "drop" ? [] : [` ${tokens[other % tokens.length].trim()}`];
        tokens.splice(place % tokens.length, how === "insert" ? 0 : 1, ...added);
      }
      try {
        compile(tokens.join(""));
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
      }
    }),
    { seed: 4, numRuns, endOnFailure: true },
  );
  expect(run(sources[1]).outcome.kind).toBe("finished");
});
