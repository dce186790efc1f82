import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../serve/testing/broker.ts";
import { LOST_RESPONSE, project } from "../../testing/cli.ts";
import { isAlive, READY } from "./testing/processes.ts";

/** Deaf to polite signals, with a child in the background. Each start adds both to the file `pids`. */
const STUBBORN = `trap '' INT TERM HUP; sleep 200 & echo $$ $! >> pids; ${READY}; read _`;

function start(command, files = {}) {
  const folder = project({ "lost.yaml": LOST_RESPONSE, ...files });
  return {
    ...folder.start(["run", "lost.yaml", "--exec", command, "--idle", "100ms", "--workers", "1", "--unfenced"]),
    has: (name) => existsSync(join(folder.dir, name)),
    pids: () => folder.read("pids").trim().split(/\s+/),
  };
}

test("an unfenced run says that the network is open, and leaves no process, even one in a session of its own", async () => {
  const stray = `
    const { pid } = require("node:child_process").spawn("sleep", ["200"], { detached: true, stdio: "ignore" });
    require("node:fs").appendFileSync("pids", pid + "\\n");
    console.log(JSON.stringify({ fillproof: "return", call: 1, claim: { status: "not-sent" } }));`;
  const { ended, pids } = start(`${STUBBORN}; "${process.execPath}" stray.cjs`, { "stray.cjs": stray });
  expect(await ended).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("Nothing kept the bot from the network"),
  });
  expect(pids()).toHaveLength(5);
  await until(() => !pids().some(isAlive));
});

test.each(["SIGINT", "SIGTERM", "SIGKILL"])("no process outlives a command that gets %s", async (signal) => {
  const { child, ended, has, pids } = start(`${STUBBORN}; : > signalled; wait`);
  await until(() => has("signalled"));
  expect(pids().slice(-2).map(isAlive)).toEqual([true, true]);
  child.kill(signal);
  expect((await ended).code).not.toBe(0);
  await until(() => !pids().some(isAlive));
});
