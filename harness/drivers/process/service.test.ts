import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { BUY, events, writeFiles } from "../node/testing/trial.ts";
import { ALERT, judgeService } from "../service/testing/services.ts";

const SERVER = `const { FILLPROOF_BASE_URL: url, FILLPROOF_ACCOUNT_ID: id, FILLPROOF_TOKEN: token, PORT = 3000 } = process.env;
require("node:http").createServer(async (request, response) => {
  const { pair, lots } = await require("node:stream/consumers").json(request);
  const body = JSON.stringify({ actionType: "ORDER_TYPE_BUY", symbol: pair, volume: lots });
  const reply = await fetch(url + "/users/current/accounts/" + id + "/trade", { method: "POST", headers: { "auth-token": token }, body });
  response.writeHead((await reply.json()).numericCode === 10009 ? 200 : 500).end();
}).listen(PORT, "127.0.0.1");`;

const UNCLEAR = { signals: [BUY], faults: [{ kind: "retcode", code: 10012, executes: true }] };

function config(more: string): string {
  const command = JSON.stringify(`node "${writeFiles({ "server.cjs": SERVER })}/server.cjs"`);
  return `exec: ${command}\nidle: 300ms\n${ALERT}  resendAfter: 500ms\n  timeout: 30s\n${more}`;
}

test.each([
  ["inside its namespaces", ""],
  ["unfenced", "unfenced: true"],
])("a process gets a webhook %s", async (_, more) => {
  const [report] = await judgeService({}, config(more), UNCLEAR);
  expect([report.checks, events(report, "signal").length]).toEqual([["duplicate-fill"], 2]);
});

test("unfenced, no signal goes to a port that something else has", async () => {
  let calls = 0;
  const live = createServer(() => calls++).listen(0, "127.0.0.1");
  onTestFinished(() => void live.close());
  await once(live, "listening");
  await expect(judgeService({}, config(`  port: ${live.address().port}\nunfenced: true`), UNCLEAR)).rejects.toThrow(
    /may be your live service/,
  );
  expect(calls).toBe(0);
});
