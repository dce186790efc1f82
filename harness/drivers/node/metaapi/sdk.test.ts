import { describe, expect, test } from "vitest";
import { ALERT, judgeService, serverWith } from "../../service/testing/services.ts";
import { botWith, events, runBot, said } from "../testing/trial.ts";

const OPEN = `import MetaApi, { SynchronizationListener } from "metaapi.cloud-sdk";
const account = await new MetaApi("any token").metatraderAccountApi.getAccount("7f3a");
if (account.state !== "DEPLOYED") await account.deploy();
await account.waitConnected();
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const failure = async (call) => {
  const began = Date.now();
  const { name, numericCode, stringCode } = await call.then(() => ({}), (error) => error);
  return { name, numericCode, stringCode, ms: Date.now() - began };
};`;

function using(kind: "RPC" | "Streaming", body: string, faults: object[] = []) {
  const start = `const connection = account.get${kind}Connection(); await connection.connect(); await connection.waitSynchronized();`;
  return runBot(botWith(`${start}\n${body}`, OPEN), { scenario: { faults, duration: "3m" } });
}

const BUY = 'connection.createMarketBuyOrder("EURUSD", 1)';

test.each([
  ["bot.mjs", 'import MetaApi from "metaapi.cloud-sdk/esm-node"; export default'],
  ["bot.mjs", 'import sdk from "metaapi.cloud-sdk"; const MetaApi = sdk.default; export default'],
  ["bot.ts", 'const { default: MetaApi } = await import("metaapi.cloud-sdk"); export default'],
  ["bot.cjs", 'const MetaApi = require("metaapi.cloud-sdk").default; module.exports ='],
])("%s gets the stand-in by %s", async (name, top) => {
  const code = `${top} () => ({ async onSignal() {
    const account = await new MetaApi("t").metatraderAccountApi.getAccount("a");
    await account.getRPCConnection().createMarketSellOrder("EURUSD", 0.2);
  } });`;
  expect(events(await runBot({ [name]: code }), "deal").map(({ deal }) => [deal.side, deal.volume])).toEqual([
    ["sell", 0.2],
  ]);
});

describe("an RPC connection", () => {
  test("trades, and reads what it holds and has done", async () => {
    const run = await using(
      "RPC",
      `const { positionId } = await connection.createMarketBuyOrder("EURUSD", 1, { value: 500, units: "RELATIVE_POINTS" }, null, { comment: "c" });
      const { stopLoss, openPrice, comment, time } = await connection.getPosition(positionId);
      say([Math.round((openPrice - stopLoss) * 1e3), comment, time instanceof Date]);
      await connection.modifyPosition(positionId, 1.05, 1.2);
      await connection.closePositionPartially(positionId, 0.4);
      say((await connection.getPositions()).map(({ volume, takeProfit }) => [volume, takeProfit]));
      await connection.closePosition(positionId);
      const { orderId } = await connection.createLimitBuyOrder("EURUSD", 1, 1.01);
      await connection.modifyOrder(orderId, 1.02);
      say((await connection.getOrders()).map((order) => order.openPrice));
      await connection.cancelOrder(orderId);
      say((await connection.getDealsByTimeRange(new Date(0), new Date())).deals.map((deal) => deal.volume));
      say((await connection.getHistoryOrdersByTicket(orderId)).historyOrders[0].state);
      say((await account.getHistoricalCandles("EURUSD", "1h", undefined, 3)).length);`,
    );
    expect(said(run)).toEqual([[5, "c", true], [[0.6, 1.2]], [1.02], [1, 0.4, 0.6], "ORDER_STATE_CANCELED", 3]);
  });

  test.each([
    [
      { kind: "retcode", code: 10012, executes: true },
      { name: "TradeError", numericCode: 10012, stringCode: "TRADE_RETCODE_TIMEOUT" },
    ],
    [{ kind: "lost-response" }, { name: "TimeoutError", ms: 60_000 }],
    [
      { kind: "lost-response", as: "garbled" },
      { name: "TimeoutError", ms: 60_000 },
    ],
  ])("throws on %j, and does not send the trade again", async (fault, error) => {
    const run = await using("RPC", `say(await failure(${BUY}));`, [{ ...fault, op: "open" }]);
    expect(said(run)).toMatchObject([error]);
    expect(events(run, "request")).toHaveLength(1);
  });

  test("takes a relative stop of 0 on a new order for none", async () => {
    const run = await using(
      "RPC",
      `await connection.createMarketBuyOrder("EURUSD", 1, { value: 0, units: "RELATIVE_CURRENCY" }, { value: 200, units: "RELATIVE_CURRENCY" });
      const [{ stopLoss, takeProfit, openPrice }] = await connection.getPositions();
      say([stopLoss ?? 0, Math.round((takeProfit - openPrice) * 1e3)]);`,
    );
    expect(said(run)).toEqual([[0, 2]]);
  });

  test("tries a read five more times, from 1 to 16 s apart", async () => {
    const run = await using("RPC", "say(await failure(connection.getPositions()));", [
      { kind: "failed-read", times: 9 },
    ]);
    expect(events(run, "read").map(({ at }) => Math.floor(at / 1000))).toEqual([0, 1, 3, 7, 15, 31]);
    expect(said(run)).toMatchObject([{ name: "InternalError" }]);
  });

  test("sends a trade on reconnection, though its caller has given up", async () => {
    const run = await using("RPC", `await Promise.race([${BUY}, sleep(5000)]);`, [
      { kind: "refused", op: "open", at: "0s", for: "70s" },
    ]);
    expect(events(run, "deal").map(({ at }) => at > 70_000)).toEqual([true]);
  });
});

describe("a streaming connection", () => {
  const LISTEN = `connection.addSynchronizationListener(new (class extends SynchronizationListener {
    async onDealAdded(_, deal) { say(["deal", deal.volume]); }
    async onPositionRemoved() { say("removed"); }
  })());`;

  test("shows a trade in its state, its history and its listeners", async () => {
    const run = await using(
      "Streaming",
      `${LISTEN} const { terminalState: state, historyStorage } = connection;
      say(state.price("GBPUSD") ?? "no price");
      await connection.subscribeToMarketData("GBPUSD");
      say([state.price("GBPUSD").bid > 1, state.specification("GBPUSD").digits, state.accountInformation.currency]);
      const { positionId } = await ${BUY};
      say([state.positions.length, historyStorage.getDealsByPosition(positionId).length]);
      await connection.closePosition(positionId);`,
    );
    expect(said(run)).toEqual(["no price", [true, 5, "USD"], ["deal", 1], [1, 1], ["deal", 1], "removed"]);
  });

  test("lets a listener hear a deal twice", async () => {
    const run = await using(
      "Streaming",
      `${LISTEN} await ${BUY}; await sleep(30_000); say(connection.historyStorage.deals.length);`,
      [{ kind: "duplicate-event" }],
    );
    expect(said(run)).toEqual([["deal", 1], ["deal", 1], 1]);
  });

  test("stays as it was for a minute after a lost update", async () => {
    const look = "say(connection.terminalState.positions.length);";
    const run = await using("Streaming", `await ${BUY}; await sleep(50_000); ${look} await sleep(15_000); ${look}`, [
      { kind: "dropped-event", times: 9 },
    ]);
    expect(said(run)).toEqual([0, 1]);
  });
});

test("a method that the stand-in lacks is inconclusive, by name", async () => {
  const files = serverWith(
    "try { await connection.refreshTerminalState(); } catch {} answer(200);",
    `${OPEN} const connection = account.getRPCConnection();`,
  );
  const [report] = await judgeService(files, ALERT, "core/no-fault");
  expect([report.verdict, report.reason]).toEqual([
    "inconclusive",
    expect.stringContaining("connection.refreshTerminalState() of MetaApi's SDK"),
  ]);
});
