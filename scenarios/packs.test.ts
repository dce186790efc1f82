import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { openDriver } from "../harness/drivers/open.ts";
import { judge, skipReason } from "../harness/judge/judge.ts";
import { FAULT_KINDS } from "../simulator/faults/catalogue.ts";
import { loadCells } from "./load.ts";
import { packagePath } from "./package-path.ts";
import { PACKS } from "./packs.ts";
import { OPTIONS } from "./testing/files.ts";

async function judged(bot: string, targets: string[], venue?) {
  const driver = await openDriver({ bot, driver: "direct" });
  const options = { profile: driver.profile, strict: true, dishonest: false };
  const results = [];
  for (const cell of await loadCells(targets, { ...OPTIONS, venue })) {
    if (skipReason(cell, options) !== undefined) continue;
    const { verdict, violations, faults, lies } = judge(cell, await driver.run(cell, "packs"), options);
    results.push({ name: cell.name, tolerate: cell.tolerate, verdict, violations, faults, lies });
  }
  await driver.close();
  expect(results.length).toBeGreaterThan(0);
  return results;
}

const failures = (results) => results.filter(({ verdict }) => verdict !== "pass" && verdict !== "skipped");

it("lists every folder of scenarios as a pack", () => {
  expect(PACKS.map(({ name }) => name).sort()).toEqual(readdirSync(packagePath("scenarios", "packs")).sort());
});

it("names each scenario after its file, and says what it guards against", async () => {
  const cells = await loadCells(
    PACKS.map(({ name }) => name),
    OPTIONS,
  );
  for (const { scenario, source, description, pack } of cells) {
    expect(basename(source.file)).toBe(`${scenario}.yaml`);
    expect(description, scenario).toMatch(pack === "incidents" ? /\. Modelled on / : /\.$/);
  }
});

describe("with the engine", () => {
  let results: Awaited<ReturnType<typeof judged>>;
  beforeAll(async () => {
    results = await judged("engine", []);
  });

  it("every cell of the default packs passes", () => {
    expect(results.filter(({ verdict }) => verdict !== "pass")).toEqual([]);
  });

  it("every kind of fault fires", () => {
    const fired = new Set(
      results.flatMap(({ faults }) => faults.filter(({ fired }) => fired > 0).map(({ kind }) => kind)),
    );
    expect(FAULT_KINDS.map(({ kind }) => kind).filter((kind) => !fired.has(kind))).toEqual([]);
  });

  it("a venue lies in just those cells that tolerate harm", () => {
    expect(results.filter(({ lies, tolerate }) => lies.length > 0 !== tolerate.length > 0)).toEqual([]);
  });
});

it("asks nothing that another correct bot does not do", async () => {
  expect(failures(await judged("reference", []))).toEqual([]);
});

it.each(["engine", "reference"])("takes %s through a trading week", async (bot) => {
  expect(new Set((await judged(bot, ["soak"])).map(({ verdict }) => verdict))).toEqual(new Set(["pass"]));
});

it.each([
  { account: "netting", execution: "instant", idempotency: "keyed" },
  { execution: "exchange", idempotency: "open-orders", settleWithinMs: 2000 },
  { account: "hedging", idempotency: "none", commentLength: 16, latency: { minMs: 100, maxMs: 400 }, transitMs: 300 },
])("raises no false alarm at the profile %j", async (venue) => {
  expect(failures([...(await judged("engine", [], venue)), ...(await judged("reference", [], venue))])).toEqual([]);
});
