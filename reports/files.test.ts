import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { ReportFileError, readReport, writeReport } from "./files.ts";
import { slim } from "./stored.ts";
import { cellWith, doubledCell, mixedReport, reportWith } from "./testing/samples.ts";

const BUILT = new URL("../dist/reports/", import.meta.url).href;
let dir: string;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "fillproof-reports-"));
});
afterEach(() => rmSync(dir, { recursive: true }));

const contents = () =>
  Object.fromEntries(readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]));

test("four files are written, and the report reads back from its file or its folder", async () => {
  const report = reportWith([cellWith("a")], { partial: { sums: [1] } });
  await writeReport(report, join(dir, "new/out"));
  expect(readdirSync(join(dir, "new/out")).sort()).toEqual(["junit.xml", "report.html", "report.json", "summary.md"]);
  expect(await readReport(join(dir, "new/out"))).toEqual(report);
  expect(await readReport(join(dir, "new/out/report.json"))).toEqual(report);
});

test("a folder that cannot be made is an error that names it", async () => {
  writeFileSync(join(dir, "file"), "");
  const failure = writeReport(mixedReport(), join(dir, "file/out"));
  await expect(failure).rejects.toThrow(ReportFileError);
  await expect(failure).rejects.toThrow(/Cannot write the report to .*out: not a directory.*--out/);
});

test.skipIf(process.platform === "win32")(
  "running out of room on the last file leaves all four as they were",
  async () => {
    await writeReport(reportWith([cellWith("a")]), dir);
    const before = contents();
    // Only report.json holds `partial`, so the other three fit under the limit on a file's size.
    const script = `import { writeReport } from "${BUILT}files.js";
    await writeReport({ ...JSON.parse(process.argv[1]), partial: "x".repeat(2e6) }, process.argv[2])
      .catch((error) => console.log(error.name, error.message));`;
    const node = [process.execPath, "--input-type=module", "-e", script, JSON.stringify(mixedReport()), dir];
    const { stdout } = spawnSync("sh", ["-c", 'ulimit -f 1000; exec "$@"', "sh", ...node], { encoding: "utf8" });
    expect(stdout).toMatch(/^ReportFileError Cannot write the report to .*: file too large/);
    expect(contents()).toEqual(before);
  },
);

test("writing and printing a report load neither Ink, React nor zod", () => {
  const hook = `export function resolve(name, context, next) {
    if (/^(ink|react|zod)(\\/|$)/.test(name)) throw new Error("loaded " + name);
    return next(name, context);
  }`;
  const script = `import { register } from "node:module";
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const [files] = await Promise.all(["files", "terminal", "annotations", "baseline"].map((name) => import("${BUILT}" + name + ".js")));
    await files.writeReport(JSON.parse(process.argv[1]), process.argv[2]);
    console.log("written");
    await files.readReport(process.argv[2]).catch((error) => console.log(error.message));`;
  const { stdout } = spawnSync(
    process.execPath,
    ["--input-type=module", "-e", script, JSON.stringify(mixedReport()), dir],
    { encoding: "utf8" },
  );
  expect(stdout).toBe("written\nloaded zod\n");
});

describe("reading", () => {
  const whole = JSON.stringify(mixedReport());

  test.each([
    ["an empty file", "", /is damaged.*it is empty/],
    ["a file cut short", whole.slice(0, 500), /is damaged.*not whole JSON.*Run fillproof again/],
    ["other JSON", '{"name":"x","version":"1.0.0"}', /is not a fillproof report/],
    ["null", "null", /is not a fillproof report/],
    ["a newer report", '{"version":2}', /newer fillproof: it is version 2.*Upgrade/],
    ["a wrong field", whole.replace('"verdict":"pass"', '"verdict":"ok"'), /is damaged: at cells\[0\]\.verdict/],
    ["a broken event", whole.replace('"deal":{', '"dael":{'), /at cells\[2\]\.evidence\.history\[4\]\.deal/],
    ["terminal escapes", "\u001b[2J", /\\u\{1b\}\[2J/],
  ])("%s gets a clear message", async (_name, text, message) => {
    writeFileSync(join(dir, "report.json"), text);
    await expect(readReport(dir)).rejects.toThrow(message);
    await expect(readReport(dir)).rejects.toThrow(ReportFileError);
  });

  test("a missing report says how to get one", async () => {
    await expect(readReport(dir)).rejects.toThrow(/report\.json: no such file or directory\. fillproof run writes one/);
  });

  test("a byte-order mark and unknown fields do no harm", async () => {
    writeFileSync(join(dir, "report.json"), `\ufeff${whole.replace("{", '{"later":1,')}`);
    expect((await readReport(dir)).cells).toHaveLength(8);
  });
});

describe("a stored report", () => {
  const failures = Array.from({ length: 6 }, (_, nth) => doubledCell(`lost[n=${nth}]`));

  test("keeps two histories of a kind, the cause of all, and whatever cannot be replayed", () => {
    const { cells } = slim(
      reportWith([...failures, doubledCell("lost[live]", [], { replayable: false }), doubledCell("other")]),
    );
    expect(cells.map((cell) => "evidence" in cell)).toEqual([true, true, false, false, false, false, true, true]);
    expect(new Set(cells.map((cell) => cell.cause))).toEqual(new Set(["blind-retry"]));
  });

  test("is the same whether or not it was stored in shards first", () => {
    const shards = [0, 1].map((index) => slim(reportWith(failures.filter((_, nth) => nth % 2 === index))).cells);
    const merged = failures.map((_, nth) => shards[nth % 2][nth >> 1]);
    expect(JSON.stringify(slim(reportWith(merged)))).toBe(JSON.stringify(slim(reportWith(failures))));
  });
});
