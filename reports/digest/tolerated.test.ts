import { expect, test } from "vitest";
import { formatHtml } from "../html/page.ts";
import { formatJUnit } from "../junit.ts";
import { formatMarkdown } from "../markdown.ts";
import { formatRun } from "../terminal.ts";
import { realRun } from "../testing/real-runs.ts";
import { cellWith, doubledCell, metricsWith, reportWith } from "../testing/samples.ts";
import { formatPiped } from "../viewer/piped.ts";
import { runFiguresOf } from "./tolerated.ts";

const harm = (count) => metricsWith({ duplicateFills: count, excessVolume: count });
const doubled = { warnings: [{ check: "duplicate-fill", message: "2 lots for 1" }], metrics: harm(1) };
const liedTo = cellWith("lied-to", {
  ...doubled,
  warnings: [{ ...doubled.warnings[0], tolerated: true }],
  lies: ["A key was dropped."],
});
const figureOf = (cells, total) => runFiguresOf(reportWith(cells, { metrics: harm(total) }), ["duplicateFills"])[0];

test("a figure is called tolerated only if all of it is from passing cells that tolerate it", () => {
  expect(figureOf([liedTo], 1)).toMatchObject({ text: "1 (tolerated)", harm: false });
  expect(figureOf([liedTo, doubledCell()], 2)).toMatchObject({ text: "2", harm: true });
  expect(figureOf([cellWith("warned", doubled)], 1)).toMatchObject({ text: "1", harm: true });
  expect(figureOf([{ ...liedTo, verdict: "fail" }], 1)).toMatchObject({ text: "1", harm: true });
  expect(figureOf([cellWith("clean")], 0)).toMatchObject({ text: "0", harm: false });
});

test("every output says which promise was broken", () => {
  const report = reportWith([liedTo], { metrics: harm(1) });
  const printed = formatRun(report, { color: false, width: 120 });
  for (const output of [printed, formatPiped(report), formatMarkdown(report), formatHtml(report)]) {
    expect(output).toContain("lied-to: duplicate-fill, 1.00 lots too many. A key was dropped.");
    expect(output).toMatch(/1(<small>)? \(?tolerated/);
    expect(output).not.toContain("Warnings");
  }
  expect(formatJUnit(report)).toContain("The venue lied: A key was dropped.");
});

test("the engine's duplicate under a forgotten key is told as tolerated", async () => {
  const report = await realRun("engine", ["forgotten-key"]);
  expect(formatRun(report, { color: false, width: 120 })).toMatch(/0 duplicate fills .* apart from 1 tolerated/);
});

test("harm tolerated on a venue that kept its promises is pointed out", () => {
  const printed = formatRun(reportWith([{ ...liedTo, lies: [] }]), { color: false, width: 120 });
  expect(printed).toContain("! lied-to: duplicate-fill, 1.00 lots too many. Yet the venue broke no promise.");
});
