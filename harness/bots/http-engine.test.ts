import { expect, test } from "vitest";
import { PACKS } from "../../scenarios/packs.ts";
import { project } from "../testing/cli.ts";

async function outcomes(bot, pack, files = {}) {
  const folder = project(files);
  await folder.run("run", pack, "--bot", bot, "--workers", "1");
  return folder.report().cells.map(({ name, verdict, reason, violations, metrics }) => ({
    name,
    verdict,
    reason,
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

test.each(PACKS.filter(({ inDefaultRun }) => inDefaultRun).map(({ name }) => name))(
  "engine-http passes %s on MetaApi's own API",
  { timeout: 600_000 },
  async (pack) => {
    const cells = await outcomes("engine-http", pack, { "fillproof.config.yaml": "venue: { gateway: metaapi }" });
    // MetaApi's REST routes have no stream of events.
    const others = cells.filter(({ reason }) => !reason?.endsWith("needs a bot that listens to trade events"));
    expect(new Set(others.map(({ verdict }) => verdict))).toEqual(new Set(["pass"]));
  },
);
