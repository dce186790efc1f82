import { expect, test } from "vitest";
import { PACKS } from "../../scenarios/packs.ts";
import { project } from "../testing/cli.ts";

async function outcomes(bot, pack, files = {}) {
  const folder = project(files);
  await folder.run("run", pack, "--bot", bot, "--workers", "1");
  return folder.report().cells.map(({ name, verdict, violations, metrics }) => ({
    name,
    verdict,
    violations,
    excessVolume: metrics?.excessVolume,
  }));
}

test.each(PACKS.map(({ name }) => name))(
  "engine-http gets the engine's verdict in every cell of %s",
  { timeout: 600_000 },
  async (pack) => {
    const overHttp = await outcomes("engine-http", pack);
    expect(overHttp).toEqual(await outcomes("engine", pack));
    for (const { name, verdict } of overHttp) expect(verdict, name).toBe(/^script-/.test(name) ? "skipped" : "pass");
  },
);

test.each(["lifecycle", "restarts", "finds"])(
  "engine-http passes %s on MetaApi's own API",
  { timeout: 600_000 },
  async (pack) => {
    const cells = await outcomes("engine-http", pack, { "fillproof.config.yaml": "venue: { gateway: metaapi }" });
    expect(cells.filter(({ verdict }) => verdict !== "pass" && verdict !== "skipped")).toEqual([]);
    expect(cells.filter(({ verdict }) => verdict === "pass").length).toBeGreaterThan(20);
  },
);
