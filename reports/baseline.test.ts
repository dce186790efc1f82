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

test("a change too small to be written is none", () => {
  const [before, after] = [1781, 1784].map((ms) => measuring({ ambiguityMs: lasting(ms) }));
  expect(compareReports(before, after, 0)).toEqual([]);
});

const CARELESS = { duplicateFills: 9, escalated: 1, ambiguityMs: lasting(1000), fillRate: 1 };
const CAREFUL = { duplicateFills: 2, escalated: 30, ambiguityMs: lasting(90_000), fillRate: 0.7 };
const regressions = (before, after) =>
  compareReports(before, after, 0.1).flatMap(({ name, regression }) => (regression ? name : []));

test("fewer duplicates at the price of more escalation and waiting is an improvement", () => {
  expect(regressions(measuring(CARELESS), measuring(CAREFUL))).toEqual([]);
});

test("the same price with nothing gained is a regression", () => {
  expect(regressions(measuring(CARELESS), measuring({ ...CAREFUL, duplicateFills: 9 }))).toEqual([
    "escalated",
    "fillRate",
    "ambiguityMs.p99",
  ]);
});

test("fewer duplicates excuse nothing while another cell has stopped passing", () => {
  const after = reportWith([cellWith("a", { verdict: "inconclusive" })], { metrics: metricsWith(CAREFUL) });
  expect(regressions(measuring(CARELESS), after)).toEqual(expect.arrayContaining(["escalated", "a"]));
});

test("more requests are excused only in the cells that have stopped failing", () => {
  const run = (verdict, mended, other) =>
    reportWith(
      [
        cellWith("mended", { verdict, metrics: metricsWith({ retryAmplification: mended }) }),
        cellWith("other", { metrics: metricsWith({ retryAmplification: other }) }),
      ],
      { metrics: metricsWith({ retryAmplification: (mended + other) / 2 }) },
    );
  expect(regressions(run("fail", 1, 1), run("pass", 3, 1))).toEqual([]);
  expect(regressions(run("fail", 1, 1), run("pass", 3, 2))).toEqual(["retryAmplification"]);
});

test("searches of different lengths are compared by rates, not totals", () => {
  const before = measuring({ escalated: 10, escalationRate: 0.1 }, { search: SEARCH });
  const after = measuring({ escalated: 200, escalationRate: 0.2 }, { search: { ...SEARCH, runs: 20_000 } });
  expect(brief(compareReports(before, after, 0.1))).toEqual([["escalationRate", "worse", true]]);
});
