import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../../harness/run/real-time/loopback.ts";
import { gatewayListener } from "../../simulator/gateway/listener.ts";
import { served } from "../../simulator/gateway/testing/served.ts";
import { HttpVenue, MemoryJournal, OrderEngine, systemClock } from "../index.ts";

const ACCOUNT = { accountId: "1001", token: "token" };
const BUY = { action: "open", id: "a", symbol: "EURUSD", side: "buy", type: "market", volume: 1 } as const;

async function listening(listener) {
  const server = await listenOnLoopback({ port: 0, token: ACCOUNT.token, listener });
  onTestFinished(() => server.close());
  return server.baseUrl;
}

function gatewayOf(scenario) {
  const { gateway, simulation } = served(systemClock, scenario);
  onTestFinished(() => simulation.end());
  return listening(gatewayListener(gateway));
}

async function start(options, journal = new MemoryJournal()) {
  const engine = await OrderEngine.start({
    venue: new HttpVenue({ ...ACCOUNT, ...options }),
    journal,
    clock: systemClock,
  });
  onTestFinished(() => engine.stop());
  return engine;
}

test("on MetaApi, which gives no identifiers, a reversed position is modified and closed after a restart", async () => {
  const baseUrl = await gatewayOf({ venue: { gateway: "metaapi", account: "netting" } });
  const journal = new MemoryJournal();
  const first = await start({ baseUrl }, journal);
  await first.submit(BUY);
  await first.submit({ ...BUY, id: "b", side: "sell", volume: 3 });
  await first.stop();
  const engine = await start({ baseUrl }, journal);
  const modified = await engine.submit({ action: "modify", id: "c", target: "b", sl: 1.11 });
  const closed = await engine.submit({ action: "close", id: "d", target: "b" });
  expect([modified, closed]).toMatchObject([{ outcome: "done" }, { outcome: "done", filled: 2 }]);
});

test.each([
  ["a wrong token", { token: "other" }, /account-information got HTTP 401: check the token/],
  ["a wrong account", { accountId: "7" }, /HTTP 404: check baseUrl and accountId/],
])("start says at once that it has %s", async (_, options, message) => {
  await expect(start({ baseUrl: await gatewayOf({}), ...options })).rejects.toThrow(message);
});

test.each([
  ["<html>", /account-information cannot be read \(it is not JSON\)/],
  ['{"login":1}', /cannot be read \(marginMode: /],
  ['{"platform":"mt4"}', /MT5 accounts only/],
])("start says at once that a server which answers %s is no gateway", async (body, message) => {
  await expect(start({ baseUrl: await listening((_, response) => response.end(body)) })).rejects.toThrow(message);
});

test("start does not fail for an outage", async () => {
  const baseUrl = await gatewayOf({
    venue: { gateway: "metaapi" },
    faults: [{ kind: "disconnect", at: "0s", for: "1h" }],
  });
  expect((await start({ baseUrl })).status().recovering).toBe(true);
});

test("a trade that gets a 421 is posted once, with its length, and is unknown", async () => {
  const lengths = [];
  const baseUrl = await listening((request, response) => {
    lengths.push(request.headers["content-length"]);
    request.resume().on("end", () => response.writeHead(421).end());
  });
  const answer = await new HttpVenue({ baseUrl, ...ACCOUNT }).trade({ ...BUY, comment: "né" });
  const body = '{"actionType":"ORDER_TYPE_BUY","symbol":"EURUSD","volume":1,"comment":"né"}';
  expect([answer, lengths]).toMatchObject([{ failure: { status: 421 } }, [String(Buffer.byteLength(body))]]);
});
