import { expect, test } from "vitest";
import { formatAnnotations } from "./annotations.ts";
import { cellWith, doubledCell, mixedReport, reportWith } from "./testing/samples.ts";

test("each finding points at its scenario's file and line", () => {
  const lines = formatAnnotations(mixedReport()).split("\n");
  expect(lines.map((line) => /^::(\w+) (?:file=(.*),line=(\d+),)?title/.exec(line).slice(1))).toEqual([
    ["error", undefined, undefined],
    ["error", undefined, undefined],
    ["error", "scenarios/lost-response.yaml", "3"],
    ["error", "scenarios/idle.yaml", "3"],
    ["warning", "scenarios/known.yaml", "3"],
    ["notice", "scenarios/mended.yaml", "3"],
  ]);
  expect(lines[2]).toContain(
    "::duplicate-fill: 2 lots filled for 1%0AExcess: 1.00 lots, worth 110,000 USD%0ALikely cause: Blind retry",
  );
});

test("GitHub's limit of ten errors hides no kind of failure", () => {
  const many = Array.from({ length: 30 }, (_, nth) => doubledCell(`lost-${nth}`));
  const rare = cellWith("rare", { verdict: "fail", violations: [{ check: "missing-stop", message: "bare" }] });
  const lines = formatAnnotations(reportWith([...many, rare])).split("\n");
  expect(lines).toHaveLength(10);
  expect(lines[1]).toContain("missing-stop: bare");
  expect(lines[9]).toContain("22 more");
});

test("a pass has none, and any other verdict has at least one", () => {
  expect(formatAnnotations(reportWith([cellWith("a")]))).toBe("");
  expect(formatAnnotations(reportWith([], { verdict: "inconclusive", reason: "no cell" }))).toMatch(
    /^::error .*no cell$/,
  );
});
