import { expect, test } from "vitest";
import { SignalTokens } from "./signal-token.ts";

const tokens = new SignalTokens();
for (const id of ["s1", "s10", "s1-2", "a.b_c"]) tokens.add(id);

test.each([
  ["s1", "s1"],
  ["bot_s1.0", "s1"],
  ["s10", "s10"],
  ["s1-2", "s1-2"],
  ["s1-23", "s1"],
  ["s1 s10", "s10"],
  ["[a.b_c]", "a.b_c"],
  ["s11", undefined],
  ["xs1", undefined],
  ["és1", undefined],
  ["", undefined],
])("%j names %s", (comment, id) => {
  expect(tokens.find({ comment })).toBe(id);
});

test("the longest id wins across the key, client id and comment", () => {
  expect(tokens.find({ clientId: "s10", comment: "s1" }, { key: "s1" })).toBe("s10");
});
