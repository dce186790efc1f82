import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../scenarios/package-path.ts";

export interface Cost {
  readonly seconds: number;
  readonly peakMegabytes: number;
}

/** What the whole `fillproof` command costs, in an empty folder with these files. If it fails, the folder is kept. */
export function costOf(
  words: readonly string[],
  files: Readonly<Record<string, string>> = {},
  build = packagePath(),
): Cost {
  const cwd = mkdtempSync(join(tmpdir(), "fillproof-bench-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const preload = new URL("./peak-memory.js", import.meta.url).href;
  const startedMs = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ["--import", preload, join(build, "dist/harness/cli/main.js"), ...words],
    { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit", "pipe"] },
  );
  const seconds = (performance.now() - startedMs) / 1000;
  if (status !== 0) throw new Error(`fillproof ${words.join(" ")} exited with ${status} in ${cwd}:\n${output[1]}`);
  rmSync(cwd, { recursive: true });
  return { seconds, peakMegabytes: Number(output[3]) };
}
