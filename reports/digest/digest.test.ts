import { expect, test } from "vitest";
import { cellWith, doubledCell, reportWith } from "../testing/samples.ts";
import { failureGroupsOf } from "./failures.ts";
import { gridOf, squarePhrase } from "./grid.ts";
import { thresholdPhrase } from "./notices.ts";
import { histogramOf } from "./plots.ts";

test("the grid puts failures first, and gives no pass to a fault that never fired", () => {
  const faults = [
    { kind: "requote", fired: 1 },
    { kind: "stale-read", fired: 0 },
  ];
  const { flows, rows } = gridOf([cellWith("a", { faults, flow: "limit" }), cellWith("b"), doubledCell("c")]);
  expect(flows).toEqual(["market", "limit"]);
  expect(rows.map(({ fault, scores }) => [fault, ...scores.map((score) => score && squarePhrase(score))])).toEqual([
    ["lost-response", "✗ 1/2", undefined],
    ["requote", undefined, "✓ 1"],
  ]);
});

test("a bucket holds its upper end, and the histogram spans only the buckets in use", () => {
  const counts = [
    [200, 3],
    [201, 1],
    [2000, 1],
  ];
  expect(histogramOf(counts, { count: 5, p50: 200, p95: 2000, p99: 2000, max: 2000 })).toEqual([
    { label: "≤ 200ms", count: 3, marks: ["p50"] },
    { label: "≤ 500ms", count: 1, marks: [] },
    { label: "≤ 1s", count: 0, marks: [] },
    { label: "≤ 2s", count: 1, marks: ["p95", "p99"] },
  ]);
});

test("a threshold missed by a hair does not read as met", () => {
  const phrase = thresholdPhrase({ metric: "ambiguityMs.p99", limit: { max: 30_000 }, value: 30_004, outcome: "fail" });
  expect(phrase).toBe("ambiguityMs.p99 is 30004, but must be at most 30s");
});

test("a bot that dies with no fault is told of that before its commonest failure", () => {
  const dead = cellWith("calm", {
    verdict: "fail",
    faults: [],
    violations: [{ check: "no-progress", message: "died" }],
  });
  const groups = failureGroupsOf(reportWith([doubledCell("a"), doubledCell("b"), dead]));
  expect(groups.map(({ cells }) => cells.map(({ name }) => name))).toEqual([["calm"], ["a", "b"]]);
});
