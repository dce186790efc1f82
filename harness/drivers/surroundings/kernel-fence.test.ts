/** The only server here is the test's own, on loopback. Native SQLite and libc stand for any native code. */
import { once } from "node:events";
import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../../scenarios/package-path.ts";
import { until } from "../../serve/testing/broker.ts";
import { project } from "../../testing/cli.ts";
import { isAlive, READY } from "../process/testing/processes.ts";
import { describeWithPython, runBot } from "../python/testing/python.ts";
import { hasKernelFence } from "./kernel-fence.ts";

const CRASH = `name: crash
signals: [{ at: 0s, action: buy, symbol: EURUSD, volume: 1 }]
faults: [{ kind: crash, op: open, point: after-send, downtime: 100ms }]`;

async function ownServer() {
  const seen = { connections: 0 };
  const server = createServer((socket) => {
    seen.connections++;
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { port: server.address().port, seen };
}

test("without namespaces, --exec does not start unless it is told to go unfenced", async () => {
  const { start, dir } = project({ "crash.yaml": CRASH });
  const { code, stderr } = await start(["run", "crash.yaml", "--exec", `: > ran; ${READY}`], { PATH: dir }).ended;
  expect([code, existsSync(join(dir, "ran"))]).toEqual([2, false]);
  expect(stderr).toContain("--unfenced");
});

describe.runIf(hasKernelFence() || process.env.FILLPROOF_REQUIRE_TOOLS)("the kernel's fence", () => {
  test("gives --exec copies that its lives share and no other run sees, and no network but the gateway", async () => {
    const { port, seen } = await ownServer();
    const home = project({ count: "0" });
    const bot = `
      import fs from "node:fs"; import net from "node:net"; import { createInterface } from "node:readline";
      const { HOME, FILLPROOF_BASE_URL: url, FILLPROOF_TOKEN: token } = process.env;
      const counts = ["count", HOME + "/count"].map((path) => {
        fs.writeFileSync(path, String(Number(fs.readFileSync(path)) + 1));
        return Number(fs.readFileSync(path));
      });
      const errors = [await new Promise((resolve) => net.connect(${port}, "127.0.0.1", resolve).on("error", resolve))];
      try { fs.accessSync("/usr", fs.constants.W_OK); } catch (error) { errors.push(error); }
      console.log("saw " + counts + " " + errors.filter(Boolean).length);
      console.log('{"fillproof":"ready"}');
      for await (const line of createInterface(process.stdin)) {
        const order = { actionType: "ORDER_TYPE_BUY", symbol: "EURUSD", volume: 1, comment: "s1" };
        if (counts[0] === 1) await fetch(url + "/users/current/accounts/1001/trade", { method: "POST", headers: { "auth-token": token }, body: JSON.stringify(order) });
        await new Promise((resolve) => setTimeout(resolve, 500));
        console.log(JSON.stringify({ fillproof: "return", call: JSON.parse(line).call, claim: { status: "filled", filled: 1 } }));
      }`;
    const { start, read } = project({ "crash.yaml": CRASH, "bot.mjs": bot, count: "0" });
    const flags = ["--exec", `"${process.execPath}" bot.mjs`, "--idle", "100ms", "--full"];
    const { code, stdout } = await start(["replay", "crash.yaml", ...flags], { HOME: home.dir }).ended;
    expect(stdout.match(/saw .*/g)).toEqual(["saw 1,1 2", "saw 2,2 2"]);
    expect(stdout).toContain("rewrote a copy of your count");
    expect([code, read("count"), home.read("count"), seen.connections]).toEqual([0, "0", "0", 0]);
  }, 60_000);

  test("leaves no process of --exec behind", async () => {
    const { run } = project({ "crash.yaml": CRASH });
    const answer = `echo '{"fillproof":"return","call":1,"claim":{"status":"not-sent"}}'`;
    const command = `sleep 200 & echo pids $$ $!; ${READY}; read _; ${answer}; wait`;
    const { stdout } = await run(
      "replay",
      "crash.yaml",
      "--exec",
      command,
      "--idle",
      "100ms",
      "--full",
      "--filter",
      "crash",
    );
    const pids = /pids (\d+) (\d+)/.exec(stdout).slice(1);
    await until(() => !pids.some(isAlive));
  }, 60_000);

  test("stops a JavaScript bot's native code, and the report says so", async () => {
    // A require that Node itself provides gets the addon as it is.
    const bot = `
      const Database = process.getBuiltinModule("module").createRequire(import.meta.url)("libsql");
      export default () => ({ onSignal() { new Database("native.db").exec("CREATE TABLE mine (id)"); } });`;
    const { dir, run, report } = project({ "crash.yaml": CRASH, "bot.mjs": bot });
    symlinkSync(packagePath("node_modules"), join(dir, "node_modules"));
    await run("run", "crash.yaml", "--bot", "bot.mjs");
    expect([report().fence, readdirSync(dir).includes("native.db")]).toEqual(["kernel", false]);
    await run("run", "crash.yaml", "--bot", "bot.mjs", "--unfenced");
    expect([report().fence, readdirSync(dir).includes("native.db")]).toEqual(["language", true]);
  }, 60_000);

  describeWithPython("around Python", () => {
    test("does not make the home folder look read-only", async () => {
      expect((await runBot(`import os; print(os.access(os.path.expanduser("~"), os.W_OK))`)).printed).toEqual(["True"]);
    });

    test("stops native code from connecting and from writing", async () => {
      const { port, seen } = await ownServer();
      const path = join(project().dir, "native");
      const source = `
        import ctypes, socket, struct
        libc = ctypes.CDLL(None)
        address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", ${port}, 127, 0, 0, 1)
        print(libc.connect(libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0), address, 16), libc.creat(b"${path}", 0o600) > 0)`;
      expect((await runBot(source)).printed).toEqual(["-1 False"]);
      expect([seen.connections, existsSync(path)]).toEqual([0, false]);
      expect((await runBot(source, {}, { spec: { unfenced: true } })).printed).toEqual(["0 True"]);
    });
  });
});
