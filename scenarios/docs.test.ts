import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openDriver } from "../harness/drivers/open.ts";
import { judge } from "../harness/judge/judge.ts";
import { LIMITS } from "./limits.ts";
import { packagePath } from "./package-path.ts";
import { PACKS } from "./packs.ts";
import { config } from "./schema/config.ts";
import { expectEngine } from "./schema/expectations.ts";
import { prices, symbol } from "./schema/market.ts";
import { scenario } from "./schema/scenario.ts";
import { signal } from "./schema/signals.ts";
import { venue } from "./schema/venue.ts";
import { load } from "./testing/files.ts";

const [page, configPage] = ["scenarios.md", "ci.md"].map((name) => readFileSync(packagePath("docs", name), "utf8"));
const examples = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);

it("shows scenarios that the engine passes", async () => {
  const driver = await openDriver({ bot: "engine", driver: "direct" });
  const cells = await load(examples.join("---\n"));
  expect(cells.filter((cell) => cell.scenario === "my-matrix")).toHaveLength(6);
  for (const cell of cells) {
    const options = { profile: driver.profile, strict: true, dishonest: false };
    expect(judge(cell, await driver.run(cell, "1"), options), cell.name).toMatchObject({ verdict: "pass" });
  }
  await driver.close();
});

it("names every key", () => {
  const missing = (text, ...schemas) =>
    schemas.flatMap(({ json }) => Object.keys(json.properties)).filter((key) => !text.includes(`\`${key}\``));
  expect([missing(page, scenario, signal, venue, symbol, prices, expectEngine), missing(configPage, config)]).toEqual([
    [],
    [],
  ]);
});

it("lists every pack and limit", () => {
  for (const { name, description, inDefaultRun } of PACKS) {
    expect(page).toContain(`| \`${name}\` | ${description} | ${inDefaultRun ? "yes" : "no"} |`);
  }
  for (const [name, limit] of Object.entries(LIMITS)) {
    const unit = name.endsWith("Bytes") ? 2 ** 20 : name.endsWith("Ms") ? 86_400_000 : 1;
    expect(page.slice(page.indexOf("## Limits"))).toContain(` ${(limit / unit).toLocaleString("en")} `);
  }
});
