import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { Silence, waitedForCoreMs } from "./silence.ts";
import { describeWithPython, PYTHON } from "./testing/python.ts";

it("counts only the share of a silence in which the process could run", () => {
  const silence = new Silence();
  for (let tick = 0; tick <= 100; tick++) silence.tick(1000, 5000 + 980 * tick);
  expect(silence.ms).toBe(1000 + 100 * 20);
  silence.tick(1000, 0);
  expect(silence.ms).toBe(4000);
});

describeWithPython("a process that shares its core", () => {
  it.runIf(existsSync("/proc/self/schedstat"))("is seen to wait for it", async () => {
    const source = "import os\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\nwhile True: pass";
    const rivals = [1, 2].map(() => spawn(PYTHON, ["-c", source]));
    onTestFinished(() => {
      for (const rival of rivals) rival.kill();
    });
    await vi.waitFor(() => expect(waitedForCoreMs(rivals[0].pid)).toBeGreaterThan(100), { timeout: 20_000 });
  });
});
