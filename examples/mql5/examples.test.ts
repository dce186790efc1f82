import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../harness/testing/cli.ts";

function example(name) {
  const text = readFileSync(new URL(name, import.meta.url), "utf8");
  const lineOf = (code) => `${name}:${text.split("\n").findIndex((line) => line.includes(code)) + 1}`;
  return { folder: project({ [name]: text }), lineOf };
}

test.each([
  ["RetryLoop.mq5", "fault=timeout]"],
  ["PositionCheck.mq5", "fault=lag]"],
  ["OncePerBar.mq5", "fault=reinitialize]"],
])("%s doubles its position under %s, and the line that did it is marked", async (name, filter) => {
  const { folder, lineOf } = example(name);
  const { code, stdout } = await folder.start(["run", "--bot", name, "--filter", filter, "--workers", "1"], {
    GITHUB_ACTIONS: "true",
  }).ended;
  const [violation] = folder.report().cells[0].violations;
  expect([code, violation.check, violation.calls.repeat.calledFrom]).toEqual([
    1,
    "duplicate-fill",
    [lineOf("trade.Buy(")],
  ]);
  expect(stdout).toContain(`::error file=${lineOf("trade.Buy(").replace(":", ",line=")},`);
});

test("a restart of the terminal is told as one of the EA, which CSafeTrade cannot mend", async () => {
  const { folder } = example("OncePerBar.mq5");
  const filter = "fault=terminal-restart]";
  const { stdout } = await folder.run("run", "--bot", "OncePerBar.mq5", "--filter", filter, "--workers", "1");
  expect(folder.report().cells[0].cause).toBe("state-in-memory");
  expect(stdout).not.toContain("CSafeTrade");
});

test("init --mql5 writes Corrected.mq5 and SafeOrder.mqh, which pass every trial", async () => {
  const folder = project();
  await folder.run("init", "--mql5");
  const body = (text) => text.split("\n").slice(2);
  expect(body(folder.read("fillproof/Example.mq5"))).toEqual(
    body(readFileSync(new URL("Corrected.mq5", import.meta.url), "utf8")),
  );
  expect((await folder.run("run", "--workers", "1")).code).toBe(0);
  const passed = folder.report().cells.filter(({ verdict }) => verdict === "pass");
  expect(passed.length).toBeGreaterThanOrEqual(15);
  expect(passed.flatMap(({ warnings }) => warnings)).toEqual([]);
});
