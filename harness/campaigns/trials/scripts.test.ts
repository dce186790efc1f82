/** Small whole scripts whose right verdicts were worked out by reading them. FILLPROOF_TRIAL_SEEDS tries more seeds. */
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { describeWithNumpy } from "../../drivers/python/testing/python.ts";
import { project } from "../../testing/cli.ts";
import { openScript } from "./testing/default-run.ts";

const SEEDS = Array.from({ length: Number(process.env.FILLPROOF_TRIAL_SEEDS ?? 1) }, (_, place) => String(place + 1));
const FOLDER = join(import.meta.dirname, "testing/scripts");
const patiently = { timeout: 300_000 * SEEDS.length };

function scriptsIn(kind) {
  return readdirSync(join(FOLDER, kind)).filter((name) => name.endsWith(".py") && name !== "careful.py");
}

/** In a folder of its own, or each run would begin by copying this whole project. */
function copyOf(kind, name) {
  const { dir } = project();
  cpSync(join(FOLDER, kind), dir, { recursive: true });
  return join(dir, name);
}

describeWithNumpy("the default run of a script", () => {
  it.each(scriptsIn("flawed"))("fails %s for its flaw", patiently, async (name) => {
    const path = copyOf("flawed", name);
    const [, check] = /^"""Fails ([a-z-]+):/.exec(readFileSync(path, "utf8"));
    const { pack, report } = await openScript(path);
    const missed = [];
    let likeliestFirst = pack;
    for (const seed of SEEDS) {
      let catcher: unknown;
      for (const cell of likeliestFirst) {
        if (!catcher && (await report(cell, seed)).violations.some((found) => found.check === check)) catcher = cell;
      }
      if (catcher) likeliestFirst = [catcher, ...pack.filter((cell) => cell !== catcher)];
      else missed.push(seed);
    }
    expect(missed).toEqual([]);
  });

  it("does not blame a grid whose second try at a read meets a price that no twin saw", patiently, async () => {
    const { pack, report } = await openScript(copyOf("correct", "market_grid.py"));
    const failedRead = pack.find(({ name }) => name === "script-bad-reads[fault=none]");
    expect((await report(failedRead, "20")).verdict).toBe("pass");
  });

  it.each(scriptsIn("correct"))("passes %s", patiently, async (name) => {
    const { troubles } = await openScript(copyOf("correct", name));
    const found = [];
    for (const seed of SEEDS) found.push(...(await troubles(seed)).map((trouble) => `seed ${seed}, ${trouble}`));
    expect(found).toEqual([]);
  });
});
