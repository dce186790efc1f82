import { describe, expect, test } from "vitest";
import { nextStepOf } from "../../../reports/digest/next-step.ts";
import { BUY } from "../node/testing/trial.ts";
import { ALERT, judgeService, serverWith, TRADE } from "./testing/services.ts";

const NO_SIZE = 'webhook: { path: /alert, body: { ref: "{{id}}", side: "{{side}}", pair: "{{symbol}}" } }';
const NO_FAULT = "core/no-fault hedging";
const UNCLEAR = "core/ambiguous-code 10031*=none";
const verdicts = (reports) => reports.map(({ verdict }) => verdict);

describe("a service with terms of its own", () => {
  const trading = (order: string) => serverWith(`answer((await trade({ ...alert, ${order} })) === 10009 ? 200 : 500);`);

  test("is held to the size that it sends with no fault", async () => {
    const [calm, unclear] = await judgeService(trading("lots: 0.03"), NO_SIZE, NO_FAULT, UNCLEAR);
    expect(calm.verdict).toBe("pass");
    expect(calm.caveats.join()).toContain("0.03 lots");
    expect(unclear.violations[0]).toMatchObject({ check: "duplicate-fill", excessVolume: 0.03 });
  });

  test("is held to its own size on each account apart", async () => {
    const fanOut = (second: number) =>
      serverWith(`const body = JSON.stringify({ actionType: "ORDER_TYPE_" + alert.side.toUpperCase(), symbol: alert.pair, volume: ${second} });
        const code = await trade({ ...alert, lots: 0.1 });
        await fetch(api + "-2/trade", { method: "POST", body });
        answer(code === 10009 ? 200 : 500);`);
    const [calm, unclear] = await judgeService(fanOut(0.1), NO_SIZE, NO_FAULT, UNCLEAR);
    expect(calm.verdict).toBe("pass");
    expect(unclear.violations[0]).toMatchObject({ check: "duplicate-fill", excessVolume: 0.1 });
    expect(verdicts(await judgeService(fanOut(0.2), NO_SIZE, NO_FAULT))).toEqual(["inconclusive"]);
  });

  test.each([
    ["ignores", "", "fail"],
    ["reports", "return answer(422)", "pass"],
    ["mends", "await close()", "pass"],
  ])("that reverses, and %s a lost close, gets the right verdict", async (_, act, verdict) => {
    const files = serverWith(`for (const { id } of await (await fetch(api + "/positions")).json()) {
        const close = () => post({ actionType: "POSITION_CLOSE_ID", positionId: id });
        if ((await close()) !== 10009) { ${act} }
      }
      answer((await trade(alert)) === 10009 ? 200 : 422);`);
    const reports = await judgeService(
      files,
      ALERT,
      "lifecycle/opposite-signal",
      "lifecycle/plain-sequences instant-entries",
    );
    expect(verdicts(reports)).toEqual([verdict, "pass"]);
  });

  test("is held to the signal's size if its message states one", async () => {
    const [report] = await judgeService(trading("lots: 2 * alert.lots"), ALERT, NO_FAULT);
    expect(report.checks).toContain("duplicate-fill");
  });

  test("may trade a symbol of its own, but not the wrong side", async () => {
    const config = 'webhook: { path: /alert, body: { ref: "{{id}}", side: "{{side}}" } }';
    const gold = await judgeService(trading('lots: 0.1, pair: "XAUUSD"'), config, NO_FAULT, UNCLEAR);
    expect(verdicts(gold)).toEqual(["pass", "fail"]);
    expect(verdicts(await judgeService(trading('lots: 0.1, side: "buy"'), NO_SIZE, NO_FAULT))).toEqual(["fail"]);
  });

  test("gets the bundled signals in the webhook's symbol", async () => {
    const files = serverWith('answer(alert.pair !== "XAUUSD" ? 400 : (await trade(alert)) === 10009 ? 200 : 500);');
    const [two, one] = await judgeService(files, `${ALERT}  symbol: XAUUSD\n`, NO_FAULT, UNCLEAR);
    expect(two.verdict).toBe("skipped");
    expect(one.violations[0].message).toContain("2 lots of XAUUSD");
  });

  test("is not blamed for a rule of one position, but is for a signal that it drops in a rush", async () => {
    const guarded = (release: string) =>
      serverWith(
        `if (busy) return answer(200); busy = true; await trade(alert); ${release}; answer(200);`,
        "let busy;",
      );
    const [rule] = await judgeService(guarded(""), ALERT, "core/signal-burst");
    const [rush] = await judgeService(guarded("busy = false"), ALERT, "core/signal-burst");
    expect([rule.verdict, rule.reason]).toEqual(["skipped", expect.stringContaining("with no fault")]);
    expect(rush.checks).toContain("missed-entry");
  });

  test.each([
    ["answers 500", "return answer(500)"],
    ["never answers", "return"],
    ["exits", "process.exit(1)"],
  ])("fails if it %s on a sell, which is no rule", async (_, act) => {
    const files = serverWith(`if (alert.side === "sell") ${act}; await trade({ ...alert, lots: 0.1 }); answer(200);`);
    expect(verdicts(await judgeService(files, NO_SIZE, NO_FAULT))).toEqual(["fail"]);
  });

  test("is tested on a broker that takes its filling mode", async () => {
    const files = serverWith(
      'await post({ actionType: "ORDER_TYPE_BUY", symbol: alert.pair, volume: 1, fillingModes: ["ORDER_FILLING_RETURN"] }); answer(200);',
    );
    const [report] = await judgeService(files, ALERT, UNCLEAR);
    expect([report.verdict, report.caveats.join()]).toEqual(["pass", expect.stringContaining("exchange execution")]);
  });

  test("is not sent two signals that it could not tell from a repeat", async () => {
    const config = 'webhook: { path: /alert, body: { side: "{{side}}", pair: "{{symbol}}", lots: "{{volume}}" } }';
    const [report] = await judgeService(trading(""), config, "core/signal-burst");
    expect([report.verdict, report.reason]).toEqual(["skipped", expect.stringContaining("{{id}}")]);
  });

  test("gets the time that it needs to start", async () => {
    const files = serverWith(
      "if (ready) await trade(alert); answer(200);",
      "let ready; setTimeout(() => (ready = true), 2000);",
    );
    expect(verdicts(await judgeService(files, ALERT, NO_FAULT))).toEqual(["pass"]);
  });

  test("closes by the ticket that its target got", async () => {
    const files = serverWith(
      'await (request.url === "/close" ? post({ actionType: "POSITION_CLOSE_ID", positionId: alert.ticket }) : trade(alert)); answer(200);',
    );
    const [report] = await judgeService(
      files,
      `${ALERT}  actions: { close: { path: /close, body: { ticket: "{{ticket}}" } } }`,
      {
        signals: [BUY, { ...BUY, at: "1s", volume: 0.5 }, { at: "5s", action: "close", target: "s1" }],
        expect: { position: { EURUSD: 0.5 } },
      },
    );
    expect(report.verdict).toBe("pass");
  });
});

test("a close that names only a ticket is not blamed for taking a whole netting position", async () => {
  const files = serverWith(
    'await (alert.ticket ? post({ actionType: "POSITION_CLOSE_ID", positionId: alert.ticket }) : trade(alert)); answer(200);',
  );
  const config = `${ALERT}  actions: { close: { body: { ticket: "{{ticket}}" } } }`;
  const reports = await judgeService(
    files,
    config,
    "lifecycle/close-one-of-two netting",
    "lifecycle/close-one-of-two hedging",
  );
  expect(verdicts(reports)).toEqual(["skipped", "pass"]);
});

describe("a first signal that leads to no order", () => {
  test("shows a 4xx", async () => {
    await expect(judgeService(serverWith('answer(401, "Bad secret");'), ALERT, NO_FAULT)).rejects.toThrow(
      /answered POST \/alert with HTTP 401 Bad secret\n.*secret that it expects/s,
    );
  });

  test("shows first what the gateway turned away", async () => {
    const files = serverWith('await post({ actionType: "BUY" }); answer(500);');
    await expect(judgeService(files, ALERT, NO_FAULT)).rejects.toThrow(
      /first signal.\nThe gateway answered 400: actionType/,
    );
  });

  test("names a symbol that fillproof lacks, with the config that adds it", async () => {
    const files = serverWith('await trade({ ...alert, pair: "XAUUSDm", lots: 0.01 }); answer(200);');
    const config = 'webhook: { path: /, body: { side: "{{side}}" } }\n';
    const advice = await judgeService(files, config, UNCLEAR).catch(({ message }) => /symbols: .*/.exec(message)[0]);
    expect(advice).toContain("like: XAUUSD");
    const [report] = await judgeService(files, config + advice, UNCLEAR);
    expect(report.verdict).toBe("pass");
  });

  test("names the port that the service does listen on", async () => {
    await expect(judgeService(serverWith(""), `${ALERT}  port: 80\n`, NO_FAULT)).rejects.toThrow(
      /never listened.*port 3000/s,
    );
  });
});

test("the summary of any bot opens with what the gateway turned away, though it also called another host", async () => {
  const code = `${TRADE} export default () => ({ async onSignal() { await fetch("https://news.example"); await post({ actionType: "BUY" }); } });`;
  const cells = await judgeService({ "bot.mjs": code }, "", NO_FAULT);
  expect(nextStepOf({ cells, thresholds: [] })).toMatch(/^The gateway answered 400: actionType/);
  expect(cells[0].reason ?? "").not.toContain("news.example");
});
