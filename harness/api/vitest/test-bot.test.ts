/** Runs a user's suite in a vitest of its own, against the built package, and reads what it reports. */
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../../scenarios/package-path.ts";
import { writeFiles } from "../../drivers/node/testing/trial.ts";
import { runScenarios } from "./index.ts";

const VERDICTS = `
  import { testBot } from "fillproof/vitest";
  import { expect, test } from "vitest";
  const { fetch: realFetch, setTimeout: realTimeout, Date: RealDate } = globalThis;
  const signals = [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1 }];
  testBot({ bot: "flawed/blind-retry", scenarios: [{ name: "fails", signals, faults: [{ kind: "lost-response", op: "open" }] }] });
  testBot({ bot: "idle.mjs", scenarios: [{ name: "inconclusive", signals }] });
  testBot({ bot: "rejects.mjs", scenarios: [{ name: "rejects", signals }] });
  test("globals", () => expect([fetch === realFetch, setTimeout === realTimeout, Date === RealDate]).toEqual([true, true, true]));`;

const SKIPPED = `import { testBot } from "fillproof/vitest";
  testBot({ bot: "idle.mjs", scenarios: ["core/lost-response"], filter: "flow=limit" });`;

const MISSPELT = `import { testBot } from "fillproof/vitest"; testBot({ bot: "idle.mjs", scenarios: ["croe"] });`;

test("a user's suite is green only where a cell passes", () => {
  const app = join(
    writeFiles({
      "app/idle.mjs": "export default () => ({ onSignal() {} });",
      "app/rejects.mjs": `export default () => ({ onSignal() { Promise.reject(new Error("nobody caught this")); } });`,
      "app/verdicts.test.ts": VERDICTS,
      "app/skipped.test.ts": SKIPPED,
      "app/misspelt.test.ts": MISSPELT,
      "app/vitest.config.mjs": "export default { test: { isolate: false, server: { deps: { external: [/dist/] } } } };",
    }),
    "app",
  );
  mkdirSync(join(app, "node_modules"));
  symlinkSync(packagePath(), join(app, "node_modules/fillproof"), "junction");
  const vitest = packagePath("node_modules/vitest/vitest.mjs");
  const { stdout, stderr } = spawnSync(
    process.execPath,
    [vitest, "run", "--maxWorkers=1", "--reporter=json", "--outputFile=out.json", "--reporter=dot"],
    { cwd: app, encoding: "utf8" },
  );
  const files = Object.fromEntries(
    JSON.parse(readFileSync(join(app, "out.json"), "utf8")).testResults.map((file) => [
      file.name.split("/").at(-1),
      file,
    ]),
  );

  const results = Object.fromEntries(
    files["verdicts.test.ts"].assertionResults.map((result) => [result.title, result]),
  );
  expect(Object.values(results).map(({ status }) => status)).toEqual(["failed", "failed", "failed", "passed"]);
  expect(results.fails.failureMessages[0]).toMatch(/^ScenarioFailed.*lost-response.*duplicate-fill/s);
  expect(results.fails.failureMessages[0]).toContain("npx vitest run verdicts.test.ts -t ' fails$'");
  expect(results.inconclusive.failureMessages[0]).toMatch(/^ScenarioInconclusive/);
  expect(results.rejects.failureMessages[0]).toContain("nobody caught this");
  expect(stdout + stderr).not.toMatch(/Unhandled (Rejection|Error)/);

  expect(files["skipped.test.ts"].status).toBe("failed");
  expect(stderr).toContain("every cell was skipped");
  expect(files["misspelt.test.ts"]).toMatchObject({ status: "failed", message: expect.stringContaining("core") });
});

test("no scenarios is an error, never a pass", async () => {
  await expect(runScenarios({ bot: "reference", scenarios: [] })).rejects.toThrow(/scenarios is empty/);
});
