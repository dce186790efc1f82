import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prints, run, shows } from "../testing/run.ts";

describe("the Reference's page on typecasting", () => {
  test.each([
    ["char c1 = 3; Print(c1 / 2 + 0.3);", "1.3"],
    ["char c1 = 3; Print(c1 / 2.0 + 0.3);", "1.8"],
    ["char c1 = 3; Print((double)c1 / 2 + 0.3);", "1.8"],
    ["char c; uchar u; int big = 400; c = big; u = big; Print(c, ' ', u);", "-11232144"],
    ["int i = 1 / 2; int k = 1 / 2.0; double e = 1 / 2.0; double x = 1 / 2; Print(i, k, e, x == 0);", "000.5true"],
    ["int n = 123456789; float f = n; Print((long)f);", "123456792"],
    ["double g = 9.8; Print((int)g, int(MathRound(g)));", "910"],
    ['string s = "Ticket N" + 12345; Print(s);', "Ticket N12345"],
    ['Print(bool("true"), color("0,255,0"));', "trueclrLime"],
    ['Print(datetime("2009.06.01"));', "2009.06.01 00:00:00"],
    ['Print(double("1.2345e2"));', "123.45"],
    ["long most = LONG_MAX; while (most != long((double)most)) most--; Print(most);", "9223372036854774784"],
  ])("%s", (statements, expected) => expect(prints(statements)).toEqual([expected]));
});

describe("integers", () => {
  const WIDTHS = { char: 8, uchar: 8, short: 16, ushort: 16, int: 32, uint: 32, long: 64, ulong: 64 };
  const RANKS = ["int", "uint", "long", "ulong"];
  const wrap = (type, value) => (type.startsWith("u") ? BigInt.asUintN : BigInt.asIntN)(WIDTHS[type], value);
  const promote = (...types) => RANKS[Math.max(0, ...types.map((type) => RANKS.indexOf(type)))];
  const OPERATIONS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "%": (a, b) => a % b,
    "&": (a, b) => a & b,
    "|": (a, b) => a | b,
    "^": (a, b) => a ^ b,
    "<": (a, b) => a < b,
    "==": (a, b) => a === b,
  };
  const nearEdge = fc.tuple(
    fc.constantFrom(0, 7, 8, 15, 16, 31, 32, 53, 63),
    fc.integer({ min: -3, max: 3 }),
    fc.boolean(),
  );
  const bits = fc.oneof(
    fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }),
    nearEdge.map(([power, offset, isNegative]) =>
      BigInt.asUintN(64, (isNegative ? -1n : 1n) * 2n ** BigInt(power) + BigInt(offset)),
    ),
  );
  const operand = fc.record({ type: fc.constantFrom(...Object.keys(WIDTHS)), bits });

  test("every operator gives what exact arithmetic of that width gives", () => {
    const cases = fc
      .sample(fc.tuple(operand, fc.constantFrom(...Object.keys(OPERATIONS)), operand), { seed: 1, numRuns: 1500 })
      .filter(([, , right]) => wrap(right.type, right.bits) !== 0n);
    const statements = cases.map(
      ([a, sign, b]) => `{ ${a.type} a = ${a.bits}; ${b.type} b = ${b.bits}; Print(a ${sign} b); }`,
    );
    const expected = cases.map(([a, sign, b]) => {
      const type = promote(a.type, b.type);
      const result = OPERATIONS[sign](wrap(type, wrap(a.type, a.bits)), wrap(type, wrap(b.type, b.bits)));
      return String(typeof result === "boolean" ? result : wrap(type, result));
    });
    expect(prints(statements.join("\n"))).toEqual(expected);
  });

  test("shifts, negation and casts keep to the width too", () => {
    const cases = fc.sample(fc.tuple(operand, fc.nat(31), fc.constantFrom(...Object.keys(WIDTHS))), {
      seed: 2,
      numRuns: 400,
    });
    const statements = cases.map(([a, count, to]) => {
      return `{ ${a.type} a = ${a.bits}; Print(a << ${count}, " ", a >> ${count}, " ", -a, " ", ~a, " ", (${to})a); }`;
    });
    const expected = cases.map(([a, count, to]) => {
      const value = wrap(a.type, a.bits);
      const results = [value << BigInt(count), value >> BigInt(count), -value, ~value];
      return [...results.map((result) => wrap(promote(a.type), result)), wrap(to, value)].join(" ");
    });
    expect(prints(statements.join("\n"))).toEqual(expected);
  });

  test("an int product wraps before it is stored in a long", () => {
    expect(prints("int a = 100000; long b = a * a; Print(b);")).toEqual([String(10 ** 10 % 2 ** 32)]);
  });

  test("-1 passed for a ulong is ULONG_MAX", () => {
    expect(shows("IsMost(-1)", "bool IsMost(ulong value) { return value == ULONG_MAX; }")).toBe("true");
  });
});

describe("operators", () => {
  test.each([
    ["2 + 3 * 4 << 1", "28"],
    ["1 | 2 & 3 == 3", "1"],
    ["false ? 1 : true ? 2 : 3", "2"],
    ['"a" "b" + 1 + 2', "ab12"],
    ['"abc" < "abd"', "true"],
    ["sizeof(MqlRates) + sizeof(color) + sizeof(datetime)", "72"],
    ["typename(1 + 2.0)", "double"],
    ["D'2024.02.29 12:30' + 60", "2024.02.29 12:31:00"],
    ["D'29.02.2024'", "2024.02.29 00:00:00"],
    ["(int)C'1,2,0x03'", String(0x030201)],
    ['"\\x41\\66\\t\\""', 'AB\t"'],
    ["(int)PERIOD_H1 + EnumToString(PERIOD_H1)", "16385PERIOD_H1"],
    ["typename(MathMax(1, 2)) + typename(MathMax(1, 2.0)) + typename(MathAbs(-1))", "intdoubleint"],
  ])("%s is %s", (expression, expected) => expect(shows(expression)).toBe(expected));

  test("a NULL string is not an empty one, but joins as one", () => {
    expect(prints('string s; Print(s == NULL, s == "", "[" + s + "]", StringLen(s));')).toEqual(["truefalse[]0"]);
  });

  test("the target of += and ++ is worked out once", () => {
    const statements =
      "int a[3] = {10, 20, 30}; int i = 0; a[i++] += 5; Print(a[i]++); Print(++a[2]); Print(i, a[0], a[1]);";
    expect(prints(statements)).toEqual(["20", "31", "11521"]);
  });

  test("&& and || stop as soon as they know", () => {
    expect(prints("if (Say(0) && Say(1) || Say(2) || Say(3)) {}", "int Say(int n) { Print(n); return n; }")).toEqual([
      "0",
      "2",
    ]);
  });

  test("arguments are worked out from right to left", () => {
    expect(shows("Next(), Next(), Next()", "int Next() { static int n = 0; return ++n; }")).toBe("321");
  });
});

describe("critical errors stop the program at their line, with no OnDeinit or destructor", () => {
  test.each([
    ["int zero = 0; Print(1 / zero);", "zero divide"],
    ["double zero = 0; Print(1 / zero);", "zero divide"],
    ["long zero = 0; Print(1 % zero);", "zero divide"],
    ["int a[2]; a[2] = 0;", "array out of range: index 2, size 2"],
    ["int a[2][3]; a[0][3] = 0;", "array out of range: index 3, size 3"],
    ["A *a; a.Say();", "invalid pointer access"],
    ["B *b = new B; delete b; b.n = 1;", "invalid pointer access"],
    ["B b; C *c = (C *)&b;", "incorrect casting of pointers"],
  ])("%s", (statements, message) => {
    const { outcome, printed } = run(`class A { public: ~A() { Print("destructor"); } void Say() {} } global;
      class B { public: int n; }; class C : public B {};
      void Fail() { A local;
        ${statements}
      }
      void OnTick() { Fail(); }
      void OnDeinit(const int reason) { Print("OnDeinit"); }`);
    expect(outcome).toEqual({ kind: "critical-error", message, lines: ["test.mq5:4", "test.mq5:6"] });
    expect(printed).toEqual([]);
  });
});
