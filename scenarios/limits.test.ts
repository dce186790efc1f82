import { expect, it, onTestFinished, vi } from "vitest";
import { LIMITS } from "./limits.ts";
import { BUY, load, mistakesOf } from "./testing/files.ts";

const HEAD = `name: a\nsignals: [${BUY}]\n`;
const repeated = (times: number, more = "") => `{ action: buy, symbol: EURUSD, volume: 1, repeat: ${times}${more} }`;
const upTo = (length: number) => Array.from({ length }, (_, index) => index + 1);
const laughs = upTo(12).map((level) => `x-${level}: &a${level} [${Array(9).fill(`*a${level - 1}`)}]`);
const merges = upTo(40).map((level) => `x-${level}: &a${level} { <<: [*a${level - 1}, *a${level - 1}] }`);

it("allows 100,000 signals", async () => {
  const [{ signals }] = await load(`name: a\nsignals: [${repeated(100_000, ", every: 1s")}]`);
  expect(signals).toHaveLength(100_000);
  expect(signals.at(-1)).toMatchObject({ id: "s100000", atMs: 99_999_000 });
});

it("allows an anchor to be used thousands of times", async () => {
  const [{ signals }] = await load(`name: a\nx-buy: &buy ${BUY}\nsignals: [${Array(5000).fill("*buy")}]`);
  expect(signals).toHaveLength(5000);
});

it.each([
  ["a large file", HEAD + "#".repeat(LIMITS.fileBytes), "the limit is 16 MB"],
  ["aliases that multiply", `${HEAD}x-0: &a0 lol\n${laughs.join("\n")}`, "Aliases expand to more than"],
  ["merges that multiply", `${HEAD}x-0: &a0 { a: 1 }\n${merges.join("\n")}`, "Aliases expand to more than"],
  ["deep nesting", `${HEAD}x-deep: ${"[".repeat(50)}${"]".repeat(50)}`, "nested at most"],
  ["nesting too deep to parse", `${HEAD}x-deep: ${"[".repeat(20_000)}${"]".repeat(20_000)}`, "nested at most"],
  ["a long path", `${HEAD}matrix:\n  ? venue${".a".repeat(20_000)}\n  : [1]`, "1 to 100 characters"],
  ["a large matrix", `${HEAD}matrix: { seed: [${upTo(101)}], venue.balance: [${upTo(100)}] }`, "makes 10100 cells"],
  ["too many signals", `name: a\nsignals: [${repeated(200_000)}, ${BUY}]`, "There are 200001 signals"],
  [
    "too many signals in all",
    `name: a\nsignals: [${repeated(200_000)}]\nmatrix: { seed: [${upTo(11)}] }`,
    "and ticks in all",
  ],
  ["too many faults", `${HEAD}faults: [${Array(1001).fill("{ kind: refused }")}]`, "the limit is 1000"],
  ["a long duration", `${HEAD}duration: 367d`, "over the limit of 366d"],
  ["repeats that run too long", `name: a\nsignals: [${repeated(400, ", every: 1d")}]`, "after the limit of 366d"],
])("refuses %s", async (_, text, message) => {
  expect(await mistakesOf(load(text))).toEqual([expect.stringContaining(message)]);
});

it("lists the first hundred mistakes and counts the rest", async () => {
  const mistakes = await mistakesOf(load(`name: a\nsignals: [${Array(250).fill("{}")}]`));
  expect(mistakes).toHaveLength(101);
  expect(mistakes.at(-1)).toBe("... and 150 more mistakes.");
});

/** For a limit that takes seconds to reach. */
function lower(limit: keyof typeof LIMITS, value: number): void {
  const spy = vi.spyOn(LIMITS, limit, "get").mockReturnValue(value);
  onTestFinished(() => spy.mockRestore());
}

it.each(["[1, ", "- ", "a: ", '"a" ', "\n"])("counts each %j of a dense file", async (piece) => {
  lower("fileTokens", 1000);
  expect(await load(`${HEAD}description: ${"long text ".repeat(1000)}`)).toHaveLength(1);
  expect(await mistakesOf(load(`${HEAD}x-dense:\n${piece.repeat(1000)}`))).toEqual([
    expect.stringContaining("keys, values, marks and lines"),
  ]);
});

it.each([
  ["signalsInRun", 11],
  ["cellsInRun", 3],
])("refuses a run at the scenario that passes %s, and reads no further", async (limit, value) => {
  lower(limit, value);
  const scenario = (name) => `name: ${name}\nsignals: [${repeated(3)}]\nmatrix: { seed: [1, 2] }\n`;
  expect(await mistakesOf(load([scenario("a"), scenario("b"), "name: broken"].join("---\n")))).toEqual([
    expect.stringMatching(/^a\.yaml:5:7: With this scenario the run is over the limit/),
  ]);
});
