import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../scenarios/package-path.ts";

export const MAIN = packagePath("dist/harness/cli/main.js");

/** A user's folder with these files, removed after the test, in which the built command can be run. */
export function project(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "fillproof-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const write = (name, text) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const read = (name) => readFileSync(join(dir, name), "utf8");

  function start(args, env = {}) {
    const child = spawn(process.execPath, [MAIN, ...args], {
      cwd: dir,
      env: { ...process.env, GITHUB_ACTIONS: "", FORCE_COLOR: "", ...env },
    });
    onTestFinished(() => void child.kill());
    const seen = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (seen.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (seen.stderr += text));
    return { child, seen, ended: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...seen }))) };
  }

  return {
    dir,
    write,
    read,
    start,
    run: (...args) => start(args).ended,
    report: (out = "fillproof-out") => JSON.parse(read(join(out, "report.json"))),
  };
}

export const LOST_RESPONSE = `
name: lost
signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1.0 }]
faults: [{ kind: lost-response, op: open }]
`;
