import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../process/service-port.ts";
import { describeWithServers } from "../python/testing/python.ts";
import { ALERT, judgeService, serverWith } from "../service/testing/services.ts";

async function startRedis(): Promise<number> {
  const port = await freePort(undefined);
  const redis = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", ""]);
  onTestFinished(() => void redis.kill());
  for (let said = ""; !said.includes("Ready to accept"); ) said += await once(redis.stdout, "data");
  return port;
}

const SERVICE = `import os, redis, MetaTrader5 as mt5
from flask import Flask, request
app, store = Flask(__name__), redis.Redis("127.0.0.1", int(os.environ["REDIS_PORT"]))
@app.post("/alert")
def alert():
    a = request.json
    if not store.set(a["ref"], 1, nx=True):
        return "seen", 409
    mt5.initialize()
    mt5.order_send({"action": 1, "symbol": a["pair"], "volume": float(a["lots"]), "type": int(a["side"] == "sell")})
    return "sent"`;

describeWithServers("a service that keeps its alerts in Redis", () => {
  test("keeps them over a crash and not over runs, given a reset; with none it is inconclusive", async () => {
    const port = await startRedis();
    const config = `${ALERT}allowPorts: [${port}]\nenv: { REDIS_PORT: ${port} }\n`;
    const cases = ["core/no-fault", "restarts/crash-after-sending"];
    const [without] = await judgeService({ "app.py": SERVICE }, config, cases[0]);
    const reports = await judgeService(
      { "app.py": SERVICE },
      `${config}reset: redis-cli -p $REDIS_PORT flushall`,
      ...cases,
    );
    expect([without.verdict, without.reason]).toEqual(["inconclusive", expect.stringContaining("reset")]);
    expect(reports.map(({ verdict }) => verdict)).toEqual(["pass", "pass"]);
  });
});

test("a reset that fails stops the run, with its own words", async () => {
  await expect(judgeService(serverWith(""), `${ALERT}reset: echo no such table; exit 3`)).rejects.toThrow(
    /exited with status 3.\nno such table/,
  );
});
