import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "../../harness/testing/cli.ts";
import { packagePath } from "../../scenarios/package-path.ts";

const BOT = `
import { HttpVenue, OrderEngine, SqliteJournal, systemClock } from "fillproof/engine";
export default async ({ http }) => {
  const journal = await SqliteJournal.open("orders.db");
  await journal.backup("backup-" + Date.now());
  const engine = await OrderEngine.start({ venue: new HttpVenue(http), journal, clock: systemClock });
  return {
    async onSignal({ id, symbol, side, volume }) {
      const { outcome, filled } = await engine.submit({ action: "open", id, symbol, side, volume });
      return { status: outcome, filled };
    },
  };
};`;

const CRASH = `
name: crash
signals: [{ at: 5s, action: buy, symbol: EURUSD, volume: 1 }]
faults: [{ kind: crash, op: open, point: after-send, downtime: 1s }]
expect: { position: { EURUSD: 1 }, signals: { s1: { status: filled } } }
`;

test("a bot under test gets its journal back after a crash, and neither it nor a backup reaches the project", async () => {
  const { dir } = project({ "bot.mjs": BOT, "crash.yaml": CRASH });
  const installed = join(dir, "node_modules", "fillproof");
  for (const part of ["package.json", "dist", "scenarios/packs"])
    cpSync(packagePath(part), join(installed, part), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(installed, "node_modules"), "junction");
  const args = [join(installed, "dist/harness/cli/main.js"), "run", "crash.yaml", "--bot", "bot.mjs", "--workers", "1"];
  expect(spawnSync(process.execPath, args, { cwd: dir, encoding: "utf8" }).stdout).toContain("PASS bot.mjs");
  expect(readdirSync(dir).sort()).toEqual(["bot.mjs", "crash.yaml", "fillproof-out", "node_modules"]);
});
