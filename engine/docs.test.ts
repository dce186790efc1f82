import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../simulator/defaults.ts";
import { createSimulation } from "../simulator/simulation.ts";
import { connectionVenue } from "../simulator/venue.ts";
import { engineConfigSchema } from "./config.ts";
import { MemoryJournal, systemClock } from "./index.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";

const PAGE = fileURLToPath(new URL("../docs/engine.md", import.meta.url));
const page = readFileSync(PAGE, "utf8");

function rows(schema, defaults, prefix = ""): string[] {
  return Object.entries<z.ZodOptional>(schema.shape).flatMap(([name, optional]) => {
    const field = optional.unwrap() as z.ZodType;
    const value = defaults?.[name];
    if (field instanceof z.ZodObject) return rows(field, value, `${prefix}${name}.`);
    const choices = field instanceof z.ZodEnum ? ` One of \`${field.options.join("`, `")}\`.` : "";
    return `| \`${prefix}${name}\` | ${value === undefined ? "none" : `\`${value}\``} | ${field.description}${choices} |`;
  });
}

test("the table of settings is current", async () => {
  const table = ["| Setting | Default | Meaning |", "|---|---|---|", ...rows(engineConfigSchema, DEFAULT_SETTINGS)];
  const current = page.replace(/(?<=<!-- settings -->\n).*(?=<!-- \/settings -->)/s, `${table.join("\n")}\n`);
  await expect(current).toMatchFileSnapshot(PAGE);
});

test("the quick start opens and closes a position", async () => {
  const folder = mkdtempSync(join(tmpdir(), "fillproof-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const entry = JSON.stringify(fileURLToPath(new URL("index.ts", import.meta.url)));
  const file = join(folder, "quick-start.ts");
  writeFileSync(file, page.split(/```(?:ts)?\n/)[1].replace('"fillproof/engine"', entry));
  const { trade } = await import(file);
  const world = { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols: SHIPPED_SYMBOLS, faults: [] };
  const simulation = createSimulation({ world, seed: "docs", clock: systemClock });
  onTestFinished(() => simulation.end());
  const venue = connectionVenue(simulation.connect(), DEFAULT_VENUE.accountId);
  expect(await trade(venue, new MemoryJournal())).toEqual(["filled", "done"]);
});
