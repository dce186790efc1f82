import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAnnotations } from "../annotations.ts";
import { readReport } from "../files.ts";
import { formatHtml } from "../html/page.ts";
import { formatJUnit } from "../junit.ts";
import { formatMarkdown } from "../markdown.ts";
import { formatJson, slim } from "../stored.ts";
import { formatTimeline } from "../terminal.ts";
import { realRun } from "../testing/real-runs.ts";
import { formatPiped } from "../viewer/piped.ts";
import { flawOf, reportJsonSchema } from "./report.ts";

/** Users keep reports as baselines. Never regenerate this file: a change that cannot open it needs a new version. */
const VERSION_1 = fileURLToPath(new URL("../testing/report-v1.json", import.meta.url));

function renderAll(report) {
  const timelines = report.cells.map((cell) => formatTimeline(cell, { color: false, width: 80, full: true }));
  return [formatPiped, formatJUnit, formatMarkdown, formatHtml, formatAnnotations]
    .map((format) => format(report))
    .concat(timelines);
}

test("the published JSON Schema is current", async () => {
  await expect(`${JSON.stringify(reportJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/report.schema.json",
  );
});

test("real reports meet the schema, by zod and by the published form", async () => {
  const validate = new Ajv2020({ allowUnionTypes: true }).compile(reportJsonSchema());
  const reports = [
    await realRun("engine", ["restarts", "events", "lifecycle"], { keepEvidence: true }),
    await realRun("flawed/one-look", ["reads"]),
  ];
  for (const report of reports) {
    const stored = JSON.parse(formatJson(slim(report)));
    expect(flawOf(stored)).toBeUndefined();
    expect(validate(stored), JSON.stringify(validate.errors)).toBe(true);
    expect(validate({ ...stored, verdict: "fine" })).toBe(false);
  }
});

test("a report of version 1 opens, and every output tells its failure", async () => {
  const outputs = renderAll(await readReport(VERSION_1));
  for (const output of outputs.slice(0, 5)) expect(output).toContain("Blind retry");
});

test("a report with any one field damaged is refused, or else renders", () => {
  const text = readFileSync(VERSION_1, "utf8");
  const pathsOf = (value) =>
    Object.entries(value).flatMap(([key, item]) => [
      [key],
      ...(item && typeof item === "object" ? pathsOf(item).map((path) => [key, ...path]) : []),
    ]);
  const paths = pathsOf(JSON.parse(text)).filter((path) => !path.includes("metrics") && path[0] !== "splits");
  const property = fc.property(
    fc.constantFrom(...paths),
    fc.constantFrom(undefined, null, -1, 1e21, "x", [], {}),
    (path, junk) => {
      const report = JSON.parse(text);
      path.slice(0, -1).reduce((value, key) => value[key], report)[path.at(-1)] = junk;
      if (flawOf(report) === undefined) expect(() => renderAll(report)).not.toThrow();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
