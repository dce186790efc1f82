/** The package as a stranger gets it. These tests download its dependencies, so they run only where asked for. */
import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { packagePath } from "../../scenarios/package-path.ts";
import { project } from "../testing/cli.ts";

/** Without the settings that `npm test` hands down, which point at this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|GITHUB_ACTIONS)/.test(name)),
);
const sh = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1e8 })).stdout;

async function freshCheckout() {
  const { dir } = project();
  const files = await sh(packagePath(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0"))
    if (file && existsSync(packagePath(file))) cpSync(packagePath(file), join(dir, file));
  await sh(dir, "git", "init", "-q");
  await sh(dir, "git", "add", "-A");
  await sh(dir, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Snapshot");
  return dir;
}

const SOURCES = {
  "a git URL": async () => `git+${pathToFileURL(await freshCheckout())}`,
  "a tarball": async () => {
    const { dir } = project();
    await sh(packagePath(), "npm", "pack", "--ignore-scripts", "--pack-destination", dir);
    return join(dir, readdirSync(dir)[0]);
  },
};

const TYPED_USE = `
import { type BotFactory, readReport } from "fillproof";
import { RETCODE, type Venue } from "fillproof/engine";
import { simulatedBroker } from "fillproof/simulator";
import { defineScenario } from "fillproof/vitest";
export const bot: BotFactory = (context) => ({ onSignal: (signal) => void [context.venue satisfies Venue, signal.volume] });
// @ts-expect-error a scenario needs a name
export const nameless = () => defineScenario({});
// @ts-expect-error a broker needs a clock
export const bare = () => simulatedBroker();
export const used = [readReport, RETCODE.DONE satisfies 10009];
`;

const VITEST_USE = `
import { expect, it } from "vitest";
it("loads every export", async () => {
  for (const name of ["", "/engine", "/simulator", "/vitest"]) expect(Object.keys(await import("fillproof" + name))).not.toEqual([]);
});
`;

/** Each is copied into the user's folder, and run with these flags. */
const EXISTING_BOTS = [
  ["mql5/RetryLoop.mq5", "--bot RetryLoop.mq5 --filter fault=timeout]", /Mend RetryLoop\.mq5:14.*SafeOrder\.mqh/s],
  ["python/polling.py", "--bot polling.py --filter fault=lag", /Mend polling\.py:10/],
  ["services/express/flawed.js", "core/ambiguous-code --config service.yaml", /duplicate-fill/],
];

it.for(Object.keys(SOURCES))("installs from %s and works", { timeout: 900_000 }, async (source, { skip }) => {
  if (!process.env.FILLPROOF_REQUIRE_TOOLS) skip("it downloads packages; set FILLPROOF_REQUIRE_TOOLS=1 to run it");
  const user = project({ "package.json": '{ "type": "module" }', "use.ts": TYPED_USE, "use.test.js": VITEST_USE });
  cpSync(packagePath("examples/services/express/fillproof.config.yaml"), join(user.dir, "service.yaml"));
  const install = (...names) => sh(user.dir, "npm", "install", "--prefer-offline", ...names);
  const npx = (...args) => sh(user.dir, "npx", "--no", "--", ...args);
  await install(await SOURCES[source]());

  await install("express@5");
  for (const [example, flags, line] of EXISTING_BOTS) {
    cpSync(packagePath("examples", example), join(user.dir, basename(example)));
    const { code, stdout } = await npx("fillproof", "run", ...flags.split(" ")).catch((failed) => failed);
    expect([code, stdout]).toEqual([1, expect.stringMatching(line)]);
  }

  expect(await npx("fillproof", "run", "incidents")).toMatch(/PASS engine/);
  expect(await npx("fillproof", "view")).toMatch(/timeout-then-resend/);
  expect(await npx("fillproof", "run", "restarts", "--bot", "engine-http")).toMatch(/PASS engine-http/);
  expect(await npx("fillproof", "explore", "--runs", "200")).toMatch(/PASS engine/);
  await npx("fillproof", "init");
  expect(user.read("fillproof.config.yaml")).toContain("$schema=node_modules/fillproof/schemas/config.schema.json");
  expect(await npx("fillproof", "run", "--filter", "lost")).toMatch(/PASS fillproof\/bot\.ts/);
  await npx("fillproof", "init", "--python");
  expect(await npx("fillproof", "run", "--bot", "fillproof/bot.py", "--filter", "lost-response")).toMatch(/PASS /);

  await install("vitest@4", "typescript@7", "@types/node@20");
  const strict = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  expect(await npx("tsc", ...strict, "use.ts", "fillproof/bot.ts")).toBe("");
  await npx("vitest", "run");
});
