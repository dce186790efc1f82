import { XMLParser, XMLValidator } from "fast-xml-parser";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { formatAnnotations } from "./annotations.ts";
import { formatHtml } from "./html/page.ts";
import { formatJUnit } from "./junit.ts";
import { formatMarkdown } from "./markdown.ts";
import { formatJson } from "./stored.ts";
import { formatRun, formatTimeline } from "./terminal.ts";
import { HOSTILE, hostileReport, RUNNER_COMMAND, UNPRINTABLE } from "./testing/hostile.ts";
import { formatPiped } from "./viewer/piped.ts";

const tagsOf = (markup) => new Set(markup.match(/<\/?[\w!]+/g));
const harmless = hostileReport("harmless");

describe.each(Object.entries(HOSTILE))("text that attacks %s", (_name, text) => {
  const report = hostileReport(text);
  const printed = (screen) =>
    [formatRun(report, screen), ...report.cells.map((cell) => formatTimeline(cell, screen))].join("\n");

  test("stays text in plain terminal output, at any width", () => {
    for (const output of [
      formatPiped(report),
      ...[40, 57, 80, 120].map((width) => printed({ color: false, width, full: true })),
    ]) {
      expect(output).not.toMatch(UNPRINTABLE);
      expect(output).not.toMatch(RUNNER_COMMAND);
    }
  });

  test("adds no escape to coloured output", () => {
    const output = printed({ color: true, width: 80 }).replace(/\p{Cc}\[(0|1|2|31|32|33|36)m/gu, "");
    expect(output).toBe(printed({ color: false, width: 80 }));
  });

  test("adds no element or command to JUnit", () => {
    const xml = formatJUnit(report);
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(tagsOf(xml)).toEqual(tagsOf(formatJUnit(harmless)));
    expect(xml).not.toMatch(UNPRINTABLE);
    expect(xml).not.toMatch(RUNNER_COMMAND);
    expect(xml).not.toContain("[[ATTACHMENT|");
    expect(new XMLParser().parse(xml).testsuites.testsuite[0].testcase).toHaveLength(6);
  });

  test("renders from Markdown only inside code", () => {
    const outsideCode = (source) =>
      marked.parse(formatMarkdown(source)).replace(/<code[^>]*>[^<]*<\/code>/g, "<code/>");
    expect(outsideCode(report)).toBe(outsideCode(harmless));
    expect(formatMarkdown(report)).not.toMatch(UNPRINTABLE);
    expect(formatMarkdown(report)).not.toMatch(RUNNER_COMMAND);
  });

  test("adds no command or property to annotations", () => {
    const lines = formatAnnotations(report).split("\n");
    expect(lines).toHaveLength(formatAnnotations(harmless).split("\n").length);
    for (const line of lines) {
      expect(line).toMatch(/^::(error|warning|notice) (file=[^:,]*,line=1,)?title=[^:,]*::/);
      expect(line).not.toMatch(UNPRINTABLE);
      // The runner echoes the decoded message into the log.
      const message = line.slice(line.indexOf("::", 2) + 2).replaceAll("%0A", "\n");
      expect(message).not.toMatch(RUNNER_COMMAND);
    }
  });

  test("adds no element to the HTML", () => {
    expect(tagsOf(formatHtml(report))).toEqual(tagsOf(formatHtml(harmless)));
    expect(formatHtml(report)).not.toMatch(UNPRINTABLE);
  });

  test("is escaped in report.json, and reads back exactly", () => {
    const json = formatJson(report);
    expect(json).not.toMatch(UNPRINTABLE);
    expect(json).not.toMatch(RUNNER_COMMAND);
    expect(JSON.parse(json).cells[0].name).toBe(text);
  });
});

test("an escape is spelt out rather than dropped, and other scripts are left alone", () => {
  const [cell] = hostileReport("a\u001b[2J\u202eb 日本語 é").cells;
  expect(formatTimeline(cell, { color: false, width: 80 })).toContain("a\\u{1b}[2J\\u{202e}b 日本語 é");
});
