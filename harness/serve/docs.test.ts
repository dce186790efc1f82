/** The parts of the manual that need a running server. */
import { exec } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packagePath } from "../../scenarios/package-path.ts";
import { project } from "../testing/cli.ts";
import { PRESETS } from "./presets.ts";
import { broker } from "./testing/broker.ts";

const page = (name) => readFileSync(packagePath("docs", name), "utf8");
const block = (name, word) =>
  /\n(.*)/s.exec(
    page(name)
      .split("```")
      .find((part, index) => index % 2 && part.includes(word)),
  )[1];

async function shell(command, { baseUrl, accountId, token }, cwd?) {
  const env = {
    PATH: process.env.PATH,
    FILLPROOF_BASE_URL: baseUrl,
    FILLPROOF_ACCOUNT_ID: accountId,
    FILLPROOF_TOKEN: token,
  };
  return (await promisify(exec)(command, { env, cwd })).stdout;
}

test("the table of preset accounts is current", () => {
  expect(page("serve.md")).toContain(
    Array.from(PRESETS, ([id, { description }]) => `| \`${id}\` | ${description} |`).join("\n"),
  );
});

test("the curl session doubles a position and is caught", async () => {
  const { server } = await broker();
  expect(await shell(block("serve.md", "curl"), server)).toMatch(/"verdict":"fail".*"check":"duplicate-fill"/);
});

test("the adapters' example, run twice, buys once", async () => {
  const { server, account } = await broker();
  const source = block("adapters.md", "trade.mjs").replace(
    "fillproof/engine",
    pathToFileURL(packagePath("dist/engine/index.js")).href,
  );
  const run = `"${process.execPath}" trade.mjs`;
  expect(await shell(`${run} && ${run}`, server, project({ "trade.mjs": source }).dir)).toBe("filled\nfilled\n");
  expect(await account("lost-reply").events("deal")).toHaveLength(1);
});
