import { marked } from "marked";
import { expect, test } from "vitest";
import { formatMarkdown } from "./markdown.ts";
import { doubledCell, mixedReport, reportWith } from "./testing/samples.ts";

const GITHUB_COMMENT_LIMIT = 65_536;

test("it leads with the verdict, then what gates the run, then the failures", () => {
  const tokens = marked.lexer(formatMarkdown(mixedReport()));
  expect(tokens.filter(({ type }) => type === "heading").map(({ text }) => text)).toEqual([
    "❌ fillproof: FAIL for `./bot.ts`",
    "Against the baseline",
    "Thresholds, leaving out accepted and tolerated cells",
    "Inconclusive",
    "Accepted, but now passing: remove the acceptance",
    "Accepted failures",
    "✗ `duplicate-fill: Blind retry` in 2 cells",
  ]);
  expect(tokens.find(({ type }) => type === "code").text).toContain("fills 1.00 lots for #2: 2.00 in all");
  expect(tokens.findLast(({ type }) => type === "table").header.map(({ text }) => text)).toEqual([
    "Fault",
    "`market`",
    "`limit`",
  ]);
});

test("a huge report still fits a comment, keeps its verdict and says that it was cut", () => {
  const cells = Array.from({ length: 2000 }, (_, nth) =>
    doubledCell(`${"長".repeat(200)}${nth}`, [], { faults: [{ kind: `fault-${"x".repeat(40)}-${nth}`, fired: 1 }] }),
  );
  const markdown = formatMarkdown(reportWith(cells));
  expect(Buffer.byteLength(markdown)).toBeLessThan(GITHUB_COMMENT_LIMIT);
  expect(markdown).toMatch(/^## ❌ fillproof: FAIL.*Blind retry.*Cut to fit/s);
});
