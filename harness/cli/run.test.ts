import { execSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { LOST_RESPONSE, MAIN, project } from "../testing/cli.ts";
import { chooseBot } from "./bot-spec.ts";
import { durationMs } from "./flags.ts";
import { readConfig } from "./settings.ts";

const PATIENT = { timeout: 60_000, interval: 50 };

describe("the gate", () => {
  it("passes the engine in every bundled cell, with fills and no duplicate", async () => {
    const user = project();
    const { code, stdout } = await user.run("run", "--strict");
    const report = user.report();
    expect(report.cells.filter(({ verdict }) => verdict !== "pass").map(({ name }) => name)).toEqual([]);
    expect(code).toBe(0);
    expect(stdout.trimEnd().split("\n").at(-1)).toMatch(/pass.*engine/i);
    const honest = report.cells.filter(({ lies }) => lies.length === 0);
    expect(honest.filter(({ metrics }) => metrics.duplicateFills + metrics.duplicateOrders > 0)).toEqual([]);
    expect(report.metrics.fillRate).toBeGreaterThan(0.5);
    expect(readdirSync(join(user.dir, "fillproof-out")).sort()).toEqual([
      "junit.xml",
      "report.html",
      "report.json",
      "summary.md",
    ]);
  });

  it("fails a blind retry with its duplicate in lots, and the printed command replays it", async () => {
    const user = project({ "my scénarios/lost.yaml": LOST_RESPONSE });
    const { code, stdout } = await user.run("run", "my scénarios", "--bot", "flawed/blind-retry", "--seed", "7");
    const [cell] = user.report().cells;
    expect(code).toBe(1);
    expect(cell.metrics).toMatchObject({ filledVolume: 2, excessVolume: 1, duplicateFills: 1 });
    expect(stdout).toMatch(/duplicate-fill[\s\S]*2(\.0+)? lots/);
    const command = cell.replay.replace("npx fillproof", `"${process.execPath}" "${MAIN}"`);
    expect(execSync(`${command}; echo exit $?`, { cwd: user.dir, encoding: "utf8" })).toMatch(
      /duplicate-fill[\s\S]*exit 1/,
    );
  });

  it("gives a bot that never trades no pass", async () => {
    expect([1, 3]).toContain((await project().run("run", "core", "--bot", "flawed/never-trades")).code);
  });

  it("is inconclusive for a file that neither trades nor exports a bot, and says how to export one", async () => {
    const { code, stdout } = await project({ "empty.mjs": "" }).run("run", "--bot", "empty.mjs");
    expect([code, stdout]).toEqual([3, expect.stringMatching(/export\s+default/)]);
  });

  it("is inconclusive when every cell is skipped", async () => {
    const user = project();
    expect(
      (await user.run("run", "core", "--filter", "flow=limit", "--bot", "reference", "--supports", "market")).code,
    ).toBe(3);
    expect(user.report().reason).toMatch(/skipped/);
  });

  it("repeats a history in another process with the same seed only, whatever the workers", async () => {
    const hashes = async (...flags) => {
      const user = project();
      await user.run("run", "core", "--filter", "lost-response", ...flags);
      return user.report().cells.map(({ historyHash }) => historyHash);
    };
    const [first, again, other] = await Promise.all([
      hashes("--workers", "1"),
      hashes("--workers", "3"),
      hashes("--seed", "2"),
    ]);
    expect(first.length).toBeGreaterThan(8);
    expect(again).toEqual(first);
    expect(other.filter((hash) => first.includes(hash))).toEqual([]);
  });
});

describe("the config", () => {
  const base = "packs: [./lost.yaml]\nbot: flawed/blind-retry\n";
  const configured = (text) => project({ "lost.yaml": LOST_RESPONSE, "fillproof.config.yaml": base + text });

  it("is overridden by flags", async () => {
    const user = configured("");
    expect((await user.run("run")).code).toBe(1);
    expect((await user.run("run", "--bot", "engine")).code).toBe(0);
  });

  it("must name a bot, or its green gate would be the engine's", async () => {
    const user = project({ "lost.yaml": LOST_RESPONSE, "fillproof.config.yaml": "packs: [./lost.yaml]" });
    expect(await user.run("run")).toMatchObject({ code: 2, stderr: expect.stringContaining("names no bot") });
    expect((await user.run("run", "--bot", "engine")).code).toBe(0);
  });

  it("is not passed over from a subfolder in favour of the engine", () => {
    const user = configured("");
    user.write("src/deep/.keep", "");
    const below = (...args) =>
      spawnSync(process.execPath, [MAIN, "run", ...args], { cwd: join(user.dir, "src/deep"), encoding: "utf8" });
    const path = join("..", "..", "fillproof.config.yaml");
    expect(below()).toMatchObject({ status: 2, stderr: expect.stringContaining(path) });
    expect(below("--config", path).status).toBe(1);
    expect(below("../../lost.yaml", "--bot", "engine").status).toBe(0);
  });

  it("sets the watchdog and the idle time, which flags override in any spelling that a file takes", async () => {
    const config = await readConfig({
      config: join(configured("watchdog: 2m\nidle: 3s").dir, "fillproof.config.yaml"),
    });
    expect((await chooseBot({}, config)).spec).toMatchObject({ watchdogMs: 120_000, idleMs: 3_000 });
    const flags = { watchdog: durationMs("1m30s"), idle: durationMs("2 min") };
    expect((await chooseBot(flags, config)).spec).toMatchObject({ watchdogMs: 90_000, idleMs: 120_000 });
  });

  it("accepts a known failure, still shows it, and flags it once it passes", async () => {
    const user = configured("accept: [{ name: lost, reason: due next sprint }]");
    expect(await user.run("run")).toMatchObject({ code: 0, stdout: expect.stringContaining("due next sprint") });
    expect(user.report().cells).toMatchObject([{ verdict: "fail", accepted: { reason: "due next sprint" } }]);
    await user.run("run", "--bot", "engine");
    expect(user.report().cells).toMatchObject([{ verdict: "pass", accepted: {} }]);
  });

  it("leaves accepted and tolerated harm out of the thresholds, and no other", async () => {
    const user = configured("accept: [{ name: lost, reason: later }]\nthresholds: { duplicateFills: 0 }");
    const gated = async (...args) => ({ code: (await user.run("run", ...args)).code, ...user.report() });
    const excused = { code: 0, metrics: { duplicateFills: 1 }, thresholds: [{ value: 0 }] };
    expect(await gated()).toMatchObject(excused);
    expect(await gated("reads", "--filter", "forgotten-key", "--bot", "engine")).toMatchObject(excused);
    user.write("other.yaml", LOST_RESPONSE.replace("name: lost", "name: other"));
    expect(await gated("other.yaml")).toMatchObject({ code: 1, thresholds: [{ value: 1, outcome: "fail" }] });
  });

  it("refuses to accept a name that matches nothing", async () => {
    expect(await configured("accept: [{ name: lots, reason: x }]").run("run")).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/"lots".*nearest is lost/),
    });
  });

  it("holds the whole run to its thresholds", async () => {
    const user = configured("thresholds: { ambiguityMs.max: 1ms }");
    expect((await user.run("run", "--bot", "engine")).code).toBe(1);
    expect(user.report()).toMatchObject({ cells: [{ verdict: "pass" }], thresholds: [{ outcome: "fail" }] });
  });
});

it("fails on a regression from the baseline past the tolerance", async () => {
  const slow = (delay) => LOST_RESPONSE.replace("lost-response,", `slow-response, delay: ${delay},`);
  const user = project({ "a.yaml": slow("1s"), "b.yaml": slow("2s") });
  await user.run("run", "a.yaml", "--out", "before");
  expect((await user.run("run", "a.yaml", "--baseline", "before/report.json")).code).toBe(0);
  expect((await user.run("run", "b.yaml", "--baseline", "before/report.json")).code).toBe(1);
  expect((await user.run("run", "b.yaml", "--baseline", "before/report.json", "--tolerance", "150%")).code).toBe(0);
});

describe("shards", () => {
  const RUN = ["run", "core", "--filter", "response", "--bot", "flawed/blind-retry"];

  it("merge into the unsharded report, and only when all are there", async () => {
    const user = project();
    await Promise.all([
      user.run(...RUN, "--out", "whole"),
      user.run(...RUN, "--shard", "2/3", "--seed", "9", "--out", "stranger"),
      ...[1, 2, 3].map((index) => user.run(...RUN, "--shard", `${index}/3`, "--out", `s${index}`)),
    ]);
    expect((await user.run("merge", "s3", "s1/report.json", "s2")).code).toBe(1);
    expect(user.report()).toEqual(user.report("whole"));
    for (const [given, message] of [
      [["s1", "s3"], /Missing shard 2\/3/],
      [["s1", "s2", "s2", "s3"], /both shard 2\/3/],
      [["s1", "stranger", "s3"], /different runs/],
      [["whole"], /not a shard/],
    ]) {
      expect(await user.run("merge", ...given)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    }
  });
});

describe("a bot that holds its thread", () => {
  const spinner = `import { writeFileSync } from "node:fs";
    export default (ctx) => ({ onSignal() { writeFileSync(ctx.stateDir + "/spinning", ""); for (;;); } });`;
  const files = { "lost.yaml": LOST_RESPONSE, "bot.mjs": spinner, "tmp/.keep": "" };
  const RUN = ["run", "lost.yaml", "--bot", "bot.mjs", "--driver", "direct"];

  it("is stopped by the watchdog, reported with its scenario, and leaves no files", async () => {
    const user = project(files);
    expect((await user.start([...RUN, "--watchdog", "5s"], { TMPDIR: join(user.dir, "tmp") }).ended).code).toBe(1);
    expect(user.report().cells).toMatchObject([
      { name: "lost", violations: [{ check: "no-progress", message: expect.stringMatching(/spins/) }] },
    ]);
    expect(readdirSync(join(user.dir, "tmp")).filter((name) => name.startsWith("fillproof"))).toEqual([]);
  });

  it("can be interrupted, which leaves a report marked incomplete", async () => {
    const user = project(files);
    const { child, ended } = user.start([...RUN, "--watchdog", "10m"], { TMPDIR: join(user.dir, "tmp") });
    await vi.waitUntil(
      () => readdirSync(user.dir, { recursive: true }).some((name) => name.endsWith("spinning")),
      PATIENT,
    );
    child.kill("SIGINT");
    expect((await ended).code).toBe(3);
    expect(user.report()).toMatchObject({ verdict: "inconclusive", incomplete: true });
  });
});

it("runs again on each save under --watch, and outlives a mistake", async () => {
  const user = project({ "lost.yaml": LOST_RESPONSE });
  const { child, seen, ended } = user.start(["run", "lost.yaml", "--watch"]);
  const rounds = (count) => vi.waitUntil(() => seen.stdout.split("Watching").length > count, PATIENT);
  await rounds(1);
  user.write("lost.yaml", "name: [");
  await rounds(2);
  expect(seen.stderr).toMatch(/lost\.yaml:\d+:\d+/);
  user.write("lost.yaml", LOST_RESPONSE.replace("name: lost", "name: renamed"));
  await vi.waitUntil(() => user.report().cells[0].name === "renamed", PATIENT);
  await rounds(3);
  child.kill("SIGINT");
  expect((await ended).code).toBe(0);
});

describe("bad usage exits 2 with the cause and no stack", () => {
  it.each([
    [["rum"], /Did you mean run/],
    [["run", "--workers", "0"], /whole number/],
    [["run", "--shard", "3/2"], /i\/n/],
    [["run", "empty.mjs"], /Give it as --bot empty\.mjs/],
    [["run", "--watchdog", "5"], /has no unit/],
    [["run", "--watchdog", "0s"], /above zero/],
    [["run", "--bot", ""], /cannot be empty/],
    [["run", "--bot", "flawed/blind-rerty"], /nearest is flawed\/blind-retry/],
    [["run", "--bot", "gone.ts"], /gone\.ts is not there/],
    [["run", "--driver", "python"], /cannot run engine/],
    [["run", "--filter", "nothing-like-it"], /matches none/],
    [["run", "gone.yaml"], /gone\.yaml/],
    [["run", "lost.yaml", "--out", "lost.yaml/out"], /Cannot write/],
    [["run", "--baseline", "lost.yaml"], /damaged/],
    [["replay", "core"], /--filter/],
    [["view"], /Cannot read the report/],
    [["list", "falts"], /Allowed choices/],
  ])("%j", async (args, message) => {
    const { code, stderr } = await project({ "lost.yaml": LOST_RESPONSE, "empty.mjs": "" }).run(...args);
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/\n\s+at /);
  });
});

it("lists what is bundled, and validates without running", async () => {
  const user = project({ "lost.yaml": LOST_RESPONSE });
  expect((await user.run("list")).stdout).toMatch(
    /core[\s\S]*lost-response[\s\S]*duplicate-fill[\s\S]*flawed\/blind-retry/,
  );
  expect(await user.run("validate", "lost.yaml")).toMatchObject({ code: 0, stdout: "Valid: 1 scenario, 1 cell.\n" });
  expect(existsSync(join(user.dir, "fillproof-out"))).toBe(false);
});
