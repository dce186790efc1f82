import { XMLParser } from "fast-xml-parser";
import { expect, test } from "vitest";
import { formatJUnit } from "./junit.ts";
import { cellWith, mixedReport, reportWith } from "./testing/samples.ts";

function parsed(report) {
  const isArray = (name) => name === "testsuite" || name === "testcase";
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "", isArray });
  const { testsuites } = parser.parse(formatJUnit(report), true);
  const cases = testsuites.testsuite.flatMap((suite) => suite.testcase);
  const results = cases.map((each) => [
    each.name,
    ["failure", "error", "skipped"].find((tag) => tag in each) ?? "pass",
  ]);
  return { testsuites, cases, results };
}

test("each cell, threshold and regression is a case, and the totals add up", () => {
  const { testsuites, results } = parsed(mixedReport());
  expect(results).toEqual([
    ["calm[account=netting]", "pass"],
    ["calm[account=hedging]", "pass"],
    ["lost-response[account=netting]", "failure"],
    ["lost-response[account=hedging]", "failure"],
    ["idle", "error"],
    ["limits", "skipped"],
    ["known", "skipped"],
    ["mended", "pass"],
    ["threshold fillRate", "pass"],
    ["threshold ambiguityMs.p99", "failure"],
    ["threshold recoveryRate", "skipped"],
    ["baseline duplicateFills", "failure"],
    ["verdict", "failure"],
  ]);
  expect(testsuites).toMatchObject({ tests: "13", failures: "5", errors: "1", skipped: "3" });
});

test("a failure carries its place and its story", () => {
  const failed = parsed(mixedReport()).cases[2];
  expect(failed).toMatchObject({ classname: "lost-response", file: "scenarios/lost-response.yaml", line: "3" });
  expect(failed.failure).toMatchObject({ type: "duplicate-fill", message: "duplicate-fill: 2 lots filled for 1" });
  expect(failed.failure["#text"]).toMatch(/2\.00 in all.*Blind retry.*npx fillproof replay/s);
});

test("a run that is inconclusive for no cell's fault is still red", () => {
  const skipped = reportWith([cellWith("a", { verdict: "skipped" })], {
    verdict: "inconclusive",
    reason: "every cell was skipped",
  });
  expect(parsed(skipped).cases.at(-1).error.message).toContain("every cell was skipped");
});

test("a pass has no failure and no error", () => {
  expect(parsed(reportWith([cellWith("a")])).testsuites).toMatchObject({ failures: "0", errors: "0" });
});
