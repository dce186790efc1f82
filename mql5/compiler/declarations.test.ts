import { describe, expect, test } from "vitest";
import { prints, run, shows } from "../testing/run.ts";

const NOISY = `class Noisy { public: string name;
  Noisy(string given = "x") : name(given) { Print("+", name); }
  ~Noisy() { Print("-", name); } };`;

describe("functions and statements", () => {
  test("a body may use functions, globals and types that are declared further down", () => {
    expect(
      run(
        "void OnStart() { Later l = ONE; Print(F(l)); } int F(int n) { return n + g; } int g = 2; enum Later { ONE = 1 };",
      ).printed,
    ).toEqual(["3"]);
  });

  test("a reference can be to a variable, a parameter, a member or an element", () => {
    const declarations =
      "struct S { int n; }; int g; void Bump(int &n) { n++; } int Twice(int n) { Bump(n); Bump(n); return n; }";
    const statements =
      "int n = 1; S s; int a[2][2]; Bump(n); Bump(g); Bump(s.n); Bump(a[1][1]); Print(n, g, s.n, a[1][1], Twice(5));";
    expect(prints(statements, declarations)).toEqual(["21117"]);
  });

  test("the overload that needs the least conversion is called", () => {
    const declarations = ["int", "long", "double", "string", "datetime"].map(
      (type) => `string F(${type} x) { return "${type} "; }`,
    );
    expect(
      shows('F((char)1), F(LONG_MAX), F(1.0f), F(""), F(TimeCurrent()), F(PERIOD_M1)', declarations.join("")),
    ).toBe("int long double string datetime int ");
  });

  test("default arguments may stand on the prototype alone", () => {
    expect(shows("F(1)", "int F(int a, int b = 2); int F(int a, int b) { return a * 10 + b; }")).toBe("12");
  });

  test("a static local is set on first entry, and then keeps its value", () => {
    expect(prints("Print(F(5)); Print(F(100));", "int F(int start) { static int n = start; return ++n; }")).toEqual([
      "6",
      "7",
    ]);
  });

  test("switch falls through, and continue inside it goes to the loop", () => {
    const statements = `for (int i = 0; i < 4; i++) { switch (i) { case 0: continue; case 1: Print("a"); case 2: Print("b"); break;
      default: Print("c"); } Print(i); } int n = 0; do n++; while (n < 0); Print(n);`;
    expect(prints(statements).join("")).toBe("ab1b2c31");
  });

  test("function pointers and namespaces", () => {
    const declarations = `typedef int (*Operation)(int, int); namespace Maths { int Subtract(int a, int b) { return a - b; } }
      int Apply(Operation operation) { return operation(7, 2); }`;
    expect(shows("Apply(Maths::Subtract)", declarations)).toBe("5");
  });
});

describe("classes", () => {
  test("virtual calls go to the object's class, and a qualified call to the class named", () => {
    const declarations = `interface Named { string Name(); };
      class A : public Named { public: string Name() { return "A"; } string Plain() { return "a"; } };
      class B : public A { public: string Name() override { return "B" + A::Name(); } string Plain() { return "b"; } };`;
    expect(
      prints("B b; Named *n = &b; A *a = GetPointer(b); Print(n.Name(), a.Plain(), b.Plain());", declarations),
    ).toEqual(["BAab"]);
  });

  test("the base is built first and then the members, and they are destroyed in reverse", () => {
    const declarations = `${NOISY} class D : public Noisy { Noisy a, b; public:
      D() : b("b"), a("a"), Noisy("base") { Print("+d"); } ~D() { Print("-d"); } };`;
    expect(prints("Noisy *p = new D; delete p;", declarations).join(" ")).toBe("+base +a +b +d -d -b -a -base");
  });

  test("locals are destroyed at the end of their block, by every way out of it", () => {
    const declarations = `${NOISY} string F() { Noisy outer("o");
      for (int i = 0; ; i++) { Noisy inner((string)i); if (i == 0) continue; break; }
      { Noisy last("l"); return last.name; } }`;
    expect(prints("Print(F());", declarations).join(" ")).toBe("+o +0 -0 +1 -1 +l -l -o l");
  });

  test("globals are built in order before OnInit, and destroyed in reverse after OnDeinit", () => {
    const source = `${NOISY} Noisy a("a"); Noisy b("b"); int OnInit() { Print("init"); return INIT_FAILED; }
      void OnDeinit(const int reason) { Print(reason); }`;
    expect(run(source).printed.join(" ")).toBe("+a +b init 8 -b -a");
  });

  test("an array builds and destroys its objects as it is resized", () => {
    expect(prints('Noisy a[]; ArrayResize(a, 2); a[1].name = "y"; ArrayResize(a, 1);', NOISY).join(" ")).toBe(
      "+x +x -y -x",
    );
  });

  test("a temporary lives to the end of its statement", () => {
    expect(prints('Print(Noisy("t").name); Print("next");', NOISY).join(" ")).toBe("+t t -t next");
  });

  test("a pointer knows what it points to, and turns invalid with it", () => {
    const statements = `A *made = new A; A *local; { A a; local = &a; Print(EnumToString(CheckPointer(local))); }
      Print(EnumToString(CheckPointer(made))); Print(dynamic_cast<B *>(made) == NULL); delete made;
      Print(CheckPointer(made) == POINTER_INVALID, CheckPointer(local) == POINTER_INVALID, made != NULL);`;
    expect(prints(statements, "class A {}; class B : public A {};")).toEqual([
      "POINTER_AUTOMATIC",
      "POINTER_DYNAMIC",
      "true",
      "truetruetrue",
    ]);
  });

  test("static members belong to the class", () => {
    const declarations =
      "class A { static int count; public: A() { count++; } static int Count() { return count; } }; int A::count = 10;";
    expect(prints("A a, b; Print(A::Count());", declarations)).toEqual(["12"]);
  });

  test("operators can be overloaded", () => {
    const declarations = `struct V { int n; V(int x = 0) : n(x) {} V(const V &other) { n = other.n; }
      V operator+(const V &other) const { return V(n + other.n); } V operator-() const { return V(-n); }
      void operator+=(int x) { n += x; } bool operator==(const V &other) const { return n == other.n; }
      int operator[](int i) const { return n * i; } void operator=(string text) { n = (int)text; } };`;
    expect(prints('V a(1), b(2); V c = -(a + b); c += 10; b = "7"; Print(c.n, c == b, c[3]);', declarations)).toEqual([
      "7true21",
    ]);
  });
});

describe("structures, unions and arrays", () => {
  test("a structure is copied whole, with its strings and arrays", () => {
    const declarations =
      'struct S { string text; int items[]; MqlTick tick; }; S Make() { S s; s.text = "a"; ArrayResize(s.items, 1); return s; }';
    const statements =
      'S a = Make(); S b; b = a; b.text = "b"; b.items[0] = 1; b.tick.bid = 2; Print(a.text, a.items[0], a.tick.bid, b.items[0]);';
    expect(prints(statements, declarations)).toEqual(["a00.01"]);
  });

  test("braces fill structures and arrays, and zero the rest", () => {
    const statements = `S s[] = {{1, "a"}, {2}}; int grid[2][3] = {{1}, {4, 5}}; MqlTradeRequest request = {0};
      Print(ArraySize(s), s[0].text, s[1].n, s[1].text == NULL, grid[0][1], grid[1, 1], request.symbol == NULL);`;
    expect(prints(statements, "struct S { int n; string text; };")).toEqual(["2a2true05true"]);
  });

  test("the members of a union share their bytes", () => {
    const declarations = "union U { long whole; double real; uchar bytes[8]; };";
    const statements = "U u; u.real = 1; Print(u.whole); u.bytes[7] += 0x80; U copy = u; Print(copy.real, sizeof(U));";
    expect(prints(statements, declarations)).toEqual([String(0x3ffn << 52n), "-1.08"]);
  });

  test("the series flag reverses the indexes of a dynamic array, and of no other", () => {
    const statements =
      "int a[]; int fixed[2] = {1, 2}; ArrayCopy(a, fixed); Print(ArraySetAsSeries(a, true), ArraySetAsSeries(fixed, true), a[0], fixed[0]);";
    // Arguments are worked out from right to left, so the flag is set only after this line has read a[0].
    expect(prints(`${statements} Print(a[0]);`)).toEqual(["truefalse11", "2"]);
  });
});

describe("templates", () => {
  test("a function's types come from its arguments, or from angle brackets", () => {
    const declarations = `template<typename T> T Last(const T &items[]) { return items[ArraySize(items) - 1]; }
      template<typename T> string NameOf() { return typename(T); }`;
    expect(
      prints('string s[] = {"a", "b"}; double d[] = {1.5}; Print(Last(s), Last(d), NameOf<uchar>());', declarations),
    ).toEqual(["b1.5uchar"]);
  });

  test("a class has an instance for each type, with statics and outside definitions of its own", () => {
    const declarations = `template<typename T> class Box { public: T item; static int made; Box() { made++; } T Get(); };
      template<typename T> int Box::made = 0; template<typename T> T Box::Get() { return item; }
      template<typename T> T Open(Box<T> &box) { return box.Get(); }`;
    const statements =
      "Box<int> a, b; Box<Box<int>*> outer; outer.item = &a; a.item = 4; Print(Open(outer).Get(), Box<int>::made, outer.made);";
    expect(prints(statements, declarations)).toEqual(["421"]);
  });
});

describe("the preprocessor", () => {
  test("macros take arguments, quote and paste them, and do not expand inside themselves", () => {
    const declarations = `#define SHOW(x) (#x + "=" + (string)(x))
      #define FIELD(name) int field_##name = 3;
      int twice = 1;
      #define twice (twice * \\
        2)
      FIELD(a)`;
    expect(shows("SHOW(field_a + 1), twice, __LINE__, __FUNCTION__", declarations)).toBe("field_a + 1=428OnStart");
  });

  test("skipped lines may hold anything", () => {
    expect(shows("N", "#ifdef __MQL4__\n it's ` MQL4\n#ifndef X\n#endif\n#else\n#define N 5\n#endif")).toBe("5");
  });
});
