/** How `explore` scales, as a whole command. The workers' figures are wall times, and need an idle machine. */
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../scenarios/package-path.ts";
import { costOf } from "../command.ts";
import type { Figure } from "../figure.ts";

/** Sixteen long batches, which two workers share evenly. */
const RUNS = "59500";

/** Runs the searches side by side. */
async function secondsOf(...searches: (readonly string[])[]): Promise<number> {
  const cwd = mkdtempSync(join(tmpdir(), "fillproof-bench-"));
  const explore = [packagePath("dist/harness/cli/main.js"), "explore", "--runs", RUNS];
  const startedMs = performance.now();
  await Promise.all(searches.map((words) => promisify(execFile)(process.execPath, [...explore, ...words], { cwd })));
  const seconds = (performance.now() - startedMs) / 1000;
  rmSync(cwd, { recursive: true });
  return seconds;
}

export async function workersFigures(): Promise<Figure[]> {
  const alone = await secondsOf(["--workers", "1"]);
  const threads = await secondsOf(["--workers", "2"]);
  const processes = await secondsOf(
    ...["1", "2"].map((index) => ["--workers", "1", "--shard", `${index}/2`, "--out", index]),
  );
  return [
    { name: "`explore`, 59,500 runs on one worker", value: alone, unit: "s" },
    { name: "Two workers ÷ one", value: alone / threads, unit: "×", goal: { min: 1.8 } },
    { name: "Two processes ÷ one worker", value: alone / processes, unit: "×" },
  ];
}

export function memoryFigures(): Figure[] {
  const [short, long] = ["100000", "1000000"].map((runs) => costOf(["explore", "--runs", runs, "--workers", "2"]));
  const [small = 0, large = 0] = [short?.peakMegabytes, long?.peakMegabytes];
  return [
    { name: "`explore`, a million runs on two workers", value: long?.seconds ?? 0, unit: "s" },
    { name: "Its peak memory", value: large, unit: "MB" },
    { name: "That ÷ the peak at 100,000 runs", value: large / small, unit: "×", goal: { max: 1.1 } },
  ];
}
