import { expect, test } from "vitest";
import { compareReports } from "./baseline.ts";
import { cellWith, metricsWith, reportWith, SEARCH } from "./testing/samples.ts";

const measuring = (metrics, changes) => reportWith([cellWith("a")], { metrics: metricsWith(metrics), ...changes });
const brief = (changes) => changes.map(({ name, direction, regression }) => [name, direction, regression]);
const lasting = (ms) => ({ count: 1, p50: 1, p95: 1, p99: ms, max: 9000 });

test.each([
  [{ retryAmplification: 1 }, { retryAmplification: 1.1 }, [["retryAmplification", "worse", false]]],
  [{ retryAmplification: 1 }, { retryAmplification: 1.11 }, [["retryAmplification", "worse", true]]],
  [{ fillRate: 1 }, { fillRate: 0.8 }, [["fillRate", "worse", true]]],
  [{ fillRate: 0.8 }, { fillRate: 1 }, [["fillRate", "better", false]]],
  [{ duplicateFills: 0 }, { duplicateFills: 1 }, [["duplicateFills", "worse", true]]],
  [{ ambiguityMs: lasting(1000) }, { ambiguityMs: lasting(2000) }, [["ambiguityMs.p99", "worse", true]]],
  [{ recoveryRate: 1 }, { recoveryRate: null }, [["recoveryRate", "changed", false]]],
  [{ excessVolume: 0.3 }, { excessVolume: 0.1 + 0.2 }, []],
])("at a tolerance of a tenth, %j to %j gives %j", (before, after, expected) => {
  expect(brief(compareReports(measuring(before), measuring(after), 0.1))).toEqual(expected);
});

test.each([
  ["pass", { verdict: "fail" }, "worse", true],
  ["pass", { verdict: "inconclusive" }, "worse", true],
  ["pass", { verdict: "fail", accepted: { reason: "known" } }, "worse", false],
  ["pass", { verdict: "skipped" }, "worse", true],
  ["fail", { verdict: "pass" }, "better", false],
  ["fail", { verdict: "skipped" }, "changed", false],
  ["skipped", { verdict: "fail" }, "worse", true],
])("a cell that goes from %s to %j is %s", (verdict, after, direction, regression) => {
  const changes = compareReports(reportWith([cellWith("a", { verdict })]), reportWith([cellWith("a", after)]), 100);
  expect(brief(changes)).toEqual([["a", direction, regression]]);
});

test("a new scenario's escalations are no regression, and do not hide an old one's", () => {
  const escalating = (name, escalated) => cellWith(name, { metrics: metricsWith({ escalated }) });
  const before = reportWith([escalating("a", 1), cellWith("gone")], { metrics: metricsWith({ escalated: 1 }) });
  const after = (escalated) =>
    reportWith([escalating("a", escalated), escalating("new", 5)], {
      metrics: metricsWith({ escalated: escalated + 5 }),
    });
  expect(brief(compareReports(before, after(1), 0))).toEqual([
    ["new", "changed", false],
    ["gone", "changed", false],
  ]);
  expect(compareReports(before, after(2), 0)[0]).toMatchObject({
    name: "escalated",
    before: 1,
    after: 2,
    regression: true,
  });
});

test("escalating where it used to fail is no regression, and does not hide one elsewhere", () => {
  const run = (verdict, mended, other) =>
    reportWith(
      [
        cellWith("mended", { verdict, metrics: metricsWith({ escalated: mended }) }),
        cellWith("other", { metrics: metricsWith({ escalated: other }) }),
      ],
      { metrics: metricsWith({ escalated: mended + other }) },
    );
  const before = run("fail", 0, 1);
  expect(brief(compareReports(before, run("pass", 1, 1), 0.1))).toEqual([["mended", "better", false]]);
  expect(compareReports(before, run("pass", 1, 2), 0.1)[0]).toMatchObject({ before: 1, after: 2, regression: true });
});

test("searches of different lengths are compared by rates, not totals", () => {
  const before = measuring({ escalated: 10, escalationRate: 0.1 }, { search: SEARCH });
  const after = measuring({ escalated: 200, escalationRate: 0.2 }, { search: { ...SEARCH, runs: 20_000 } });
  expect(brief(compareReports(before, after, 0.1))).toEqual([["escalationRate", "worse", true]]);
});
