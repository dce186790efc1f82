import { describe, expect, test } from "vitest";
import { diagnosisOf } from "../../../reports/story/story.ts";
import { BUY, events } from "../node/testing/trial.ts";
import { ALERT, judgeService, serverWith } from "./testing/services.ts";

const UNCLEAR = { faults: [{ kind: "retcode", code: 10012, executes: true }] };
const NOT_EXECUTED = { faults: [{ kind: "retcode", code: 10012, executes: false }] };
const deliveries = (report) => events(report, "signal").map(({ at }) => at);

describe("the message", () => {
  const echo =
    serverWith(`console.log(JSON.stringify([request.url, request.headers["content-type"], request.headers["x-ref"], text]));
    await trade({ side: "buy", pair: "EURUSD", lots: 1 }); answer(200);`);
  const sent = async (webhook: string, signal: object = {}) => {
    const [{ printed }] = await judgeService(echo, `webhook:\n${webhook}`, { signals: [{ ...BUY, ...signal }] });
    return JSON.parse(printed[0]);
  };

  test("keeps the type of a lone placeholder, and of what is written with and without quotes", async () => {
    const [, type, , text] = await sent(
      `  path: /a\n  body: { lots: "{{volume}}", note: "{{SIDE}} {{volume}}", sl: "{{sl}}", risk: 0.5, pin: "0123", key: "77", on: [true, 2] }`,
    );
    expect(type).toMatch(/^application\/json/);
    expect(JSON.parse(text)).toEqual({ lots: 1, note: "BUY 1", risk: 0.5, pin: "0123", key: "77", on: [true, 2] });
  });

  test("a signal's text stays text in a path, a header and JSON that is written as text", async () => {
    const id = 'a"b\\ é&{{side}}$&';
    const [url, type, header, text] = await sent(
      `  path: /a?ref={{id}}\n  headers: { X-Ref: "{{id}}" }\n  body: '{"ref": "#{{id}}", "bare": {{id}}, "lots": {{volume}}}'`,
      { id },
    );
    expect(new URL(url, "http://x").searchParams.get("ref")).toBe(id);
    expect(header).toBe('a"b\\ %C3%A9&{{side}}$&');
    expect(type).toMatch(/^application\/json/);
    expect(JSON.parse(text)).toEqual({ ref: `#${id}`, bare: id, lots: 1 });
  });

  test("other text is sent as plain text, and an action can have a message of its own", async () => {
    const [url, type, , text] = await sent(
      `  path: https://bot.example/a\n  actions: { buy: { body: "LONG {{symbol}} {{price}} {{sl or 500pt}}" } }`,
    );
    const [word, symbol, price, sl] = text.split(" ");
    expect([url, type, word, symbol]).toEqual(["/a", "text/plain; charset=utf-8", "LONG", "EURUSD"]);
    expect(price - sl).toBeCloseTo(0.005, 8);
  });

  test.each([
    [`body: { pair: "{{ticker}}" }`, /"\{\{ticker\}\}" is not a placeholder. Write \{\{symbol\}\}/],
    ["body: { side: {{side}} }", /needs quotes/],
    [`headers: { "x y": 1 }`, /cannot be the name of a header/],
  ])("%s is refused", async (line, message) => {
    await expect(sent(`  path: /a\n  ${line}`)).rejects.toThrow(message);
  });
});

describe("the sender", () => {
  const answering = (status: number) => serverWith(`answer((await trade(alert)) === 10009 ? 200 : ${status});`);

  test("a service that only answers 500 after an unclear order doubles it", async () => {
    const [report] = await judgeService(answering(500), ALERT, UNCLEAR);
    expect(report.checks).toEqual(["duplicate-fill"]);
    expect(deliveries(report)).toEqual([0, 5100]);
  });

  test("is named as the cause, however long the service then takes", async () => {
    const files = serverWith(
      "await sleep(calls++ * 20_000); answer((await trade(alert)) === 10009 ? 200 : 500);",
      'import { setTimeout as sleep } from "node:timers/promises"; let calls = 0;',
    );
    const [report] = await judgeService(files, ALERT, UNCLEAR);
    expect(diagnosisOf(report).name).toBe("resent-after-5xx");
  });

  test("tries again three times, 5 s after each 5xx", async () => {
    const [report] = await judgeService(answering(503), ALERT, {
      faults: [{ kind: "retcode", code: 10006, times: 9 }],
    });
    expect(deliveries(report)).toEqual([0, 5100, 10_200, 15_300]);
  });

  test("a 4xx reports trouble and is not sent again; a 200 for a lost order is a missed entry", async () => {
    const [told] = await judgeService(answering(422), ALERT, NOT_EXECUTED);
    const [hidden] = await judgeService(answering(200), ALERT, NOT_EXECUTED);
    expect([told.verdict, deliveries(told)]).toEqual(["pass", [0]]);
    expect(hidden.checks).toEqual(["missed-entry"]);
  });

  test("a 200 whose body holds the webhook's alarm reports trouble", async () => {
    const files = serverWith(
      "answer(200, JSON.stringify({ details: '.'.repeat(999), success: (await trade(alert)) === 10009 }));",
    );
    const reports = await judgeService(files, `${ALERT}  alarm: '"success": false'\n`, NOT_EXECUTED, {});
    expect(reports.map((report) => [report.verdict, events(report, "exception").length])).toEqual([
      ["pass", 1],
      ["pass", 0],
    ]);
  });

  test("hangs up after 3 s, and a later 500 reports trouble but brings no resend", async () => {
    const slow = serverWith(`const began = Date.now();
      response.on("close", () => console.log(Date.now() - began));
      const code = await trade(alert);
      setTimeout(() => answer(code === 10009 ? 200 : 500), 4000);`);
    const [lost, plain] = await judgeService(slow, ALERT, NOT_EXECUTED, {});
    expect([lost.verdict, lost.printed, deliveries(lost)]).toEqual(["pass", ["3000"], [0]]);
    expect(plain.verdict).toBe("pass");
  });

  test("a service that never answers makes no progress", async () => {
    const [mute] = await judgeService(serverWith("await trade(alert);"), ALERT);
    expect(mute.checks).toEqual(["no-progress"]);
  });

  test("to turn a repeat away is no trouble", async () => {
    const files = serverWith(
      "if (seen.has(alert.ref)) return answer(409); seen.add(alert.ref); await trade(alert); answer(200);",
      "const seen = new Set();",
    );
    const reports = await judgeService(
      files,
      ALERT,
      "core/duplicate-signal delay=0s",
      "core/duplicate-signal delay=30s",
    );
    expect(reports.map(({ verdict }) => verdict)).toEqual(["pass", "pass"]);
  });

  test.each([
    ["is acknowledged at once", "return answer(200);", 422, []],
    ["waits its turn", "return seen.get(alert.ref).then(() => setTimeout(() => answer(200), 10));", 422, []],
    ["is turned away", "return answer(409);", 200, ["missed-entry"]],
  ])("where a repeat %s, the request that traded still has its say", async (_, repeat, status, checks) => {
    const files = serverWith(
      `if (seen.has(alert.ref)) ${repeat} seen.set(alert.ref, trade(alert)); await seen.get(alert.ref); answer(${status});`,
      "const seen = new Map();",
    );
    const faults = [{ kind: "duplicate-signal", delay: "10ms" }, ...NOT_EXECUTED.faults];
    const [report] = await judgeService(files, ALERT, { faults });
    expect([deliveries(report), report.checks]).toEqual([[0, 10], checks]);
  });
});

describe("a service that answers first and trades later", () => {
  const later = serverWith(`answer(202);
    setTimeout(async () => (await trade(alert)) === 10009 || console.error("NEEDS A LOOK", alert.ref), alert.ref === "s1" ? 9000 : 1000);`);

  test("has each order tied to the request that caused it", async () => {
    const [report] = await judgeService(later, ALERT, { signals: [BUY, BUY] });
    expect(events(report, "request").map(({ origin }) => origin)).toEqual(["s2", "s1"]);
    expect(report.verdict).toBe("pass");
  });

  test("reports trouble by the webhook's alarm, and is told so", async () => {
    const [without] = await judgeService(later, ALERT, NOT_EXECUTED);
    const [withAlarm] = await judgeService(later, `${ALERT}  alarm: NEEDS A LOOK\n`, NOT_EXECUTED);
    expect(without.checks).toEqual(["missed-entry"]);
    expect(without.caveats.join()).toContain("give the webhook an alarm");
    expect(withAlarm.verdict).toBe("pass");
  });
});
