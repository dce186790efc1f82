import { describe, expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../../simulator/gateway/listener.ts";
import { BUY, broker, until } from "./testing/broker.ts";

const S1 = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };
const LOST = { kind: "lost-response", op: "open", as: "reset" };
const RESET = { cause: { code: "ECONNRESET" } };

const codeOf = async (pending) => (await (await pending).json()).numericCode;
const errorOf = async (pending) => (await pending).json().then(({ id, message }) => [id, message]);

describe("the door", () => {
  test("the server listens on the loopback address alone", async () => {
    const { server } = await broker();
    expect(server.baseUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  test.each([undefined, "", "secre", "secrets", "SECRET"])("the token %j opens no route", async (token) => {
    const { send, events } = await broker(undefined, { token: "secret" });
    const init = { headers: token === undefined ? {} : { "auth-token": token } };
    const answers = await Promise.all([
      send("/users/current/accounts/1001/trade", BUY, init),
      send("/users/current/accounts/1001/events", undefined, init),
      send("/admin/accounts/1001/history", undefined, init),
      send("/admin/accounts/1001/faults", LOST, init),
      send("/", undefined, init),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401, 401]);
    expect(await events("request")).toEqual([]);
  });

  test("each server makes a token of its own", async () => {
    const [first, second] = [await broker(), await broker()];
    expect(first.server.token).toMatch(/^[\da-f]{32}$/);
    expect(first.server.token).not.toBe(second.server.token);
  });

  test("a body over the limit is refused on every kind of route, and the server goes on", async () => {
    const { call, admin, events } = await broker();
    const over = (body) => JSON.stringify(body).padEnd(MAX_BODY_BYTES + 1);
    expect((await call("/trade", over(BUY))).status).toBe(413);
    expect((await admin("/faults", over(LOST))).status).toBe(413);
    expect(await codeOf(call("/trade", JSON.stringify(BUY).padEnd(MAX_BODY_BYTES)))).toBe(10009);
    expect(await events("request")).toHaveLength(1);
  });

  test.each([
    ["/orders.json", "/orders.json is not simulated"],
    ["/users/current/accounts/7/positions", "no account 7"],
    ["/admin/accounts/7/report", "no account 7"],
    ["/admin/accounts/1001/reset", "no admin route GET /reset"],
  ])("GET %s is a 404 that says why", async (path, message) => {
    expect(await errorOf((await broker()).send(path))).toEqual([404, expect.stringContaining(message)]);
  });

  test("a full history stops trading, keeps its report, and is emptied by a reset", async () => {
    const { buy, admin } = await broker(undefined, { maxEvents: 3 });
    expect(await codeOf(buy())).toBe(10009);
    expect(await errorOf(buy())).toEqual([507, expect.stringContaining("/admin/accounts/1001/reset")]);
    expect((await admin("/report")).status).toBe(200);
    await admin("/reset", "");
    expect(await codeOf(buy())).toBe(10009);
  });
});

describe("preset accounts", () => {
  test.each([
    ["lost-reply", 2, (reply) => expect(reply).rejects.toMatchObject(RESET)],
    ["cut-off", 2, async (reply) => expect((await reply).text()).rejects.toThrow("terminated")],
    ["unknown", 2, async (reply) => expect(await codeOf(reply)).toBe(10012)],
    ["refusal", 0, async (reply) => expect(await codeOf(reply)).toBe(10006)],
    ["disconnect", 0, async (reply) => expect(await (await reply).json()).toMatchObject({ error: "not_connected" })],
  ])("%s fails each of two orders, fills %d, and leaves other accounts alone", async (id, fills, check) => {
    const main = await broker();
    const { buy, events } = main.account(id);
    await check(buy());
    await check(buy());
    expect(await events("deal")).toHaveLength(fills);
    expect(await main.get("/positions")).toEqual([]);
  });

  test("hang fills and never answers, while reads go on, until a reset drops the connection", async () => {
    const { buy, get, admin } = (await broker()).account("hang");
    let outcome = "waiting";
    const reply = buy().then(
      () => (outcome = "answered"),
      () => (outcome = "dropped"),
    );
    await until(async () => (await get("/positions")).length === 1);
    await get("/health");
    await get("/health");
    expect(outcome).toBe("waiting");
    await admin("/reset", "");
    expect(await reply).toBe("dropped");
  });
});

describe("admin routes", () => {
  test("a fault fails the next two orders, counted from when it is added", async () => {
    const { buy, admin, events } = await broker();
    await buy();
    await admin("/faults", { ...LOST, times: 2 });
    await expect(buy()).rejects.toMatchObject(RESET);
    await expect(buy()).rejects.toMatchObject(RESET);
    expect(await codeOf(buy())).toBe(10009);
    expect(await events("deal")).toHaveLength(4);
  });

  test("a reset forgets trades and added faults, and arms the scenario's own again", async () => {
    const { buy, get, admin } = await broker({ faults: [{ kind: "timeout", op: "open", executes: true }] });
    expect(await codeOf(buy())).toBe(10012);
    await admin("/faults", { ...LOST, every: 1 });
    await admin("/reset", "");
    expect(await get("/positions")).toEqual([]);
    expect([await codeOf(buy()), await codeOf(buy())]).toEqual([10012, 10009]);
  });

  test("a scenario is loaded from YAML, and a filter picks its cell", async () => {
    const { admin, get } = await broker();
    const yaml = "\ufeffname: mine\r\nduration: 1m\r\nmatrix:\r\n  venue.account: [hedging, netting]\r\n";
    expect(await errorOf(admin("/scenario", yaml))).toEqual([400, expect.stringContaining("There are 2 cells")]);
    const loaded = await admin("/scenario?filter=netting", yaml);
    expect(await loaded.json()).toEqual({ scenario: "mine[venue.account=netting]" });
    expect((await get("/account-information")).marginMode).toBe("ACCOUNT_MARGIN_MODE_RETAIL_NETTING");
  });

  test.each([
    ["/scenario", "name: [", "YAML"],
    ["/scenario", "", "empty"],
    ["/scenario", "name: a\nduration: 1m\n---\nname: b\nduration: 1m", "2 cells"],
    ["/scenario", { name: "x", duration: "1m", fault: [] }, '"fault"'],
    ["/faults", { kind: "lost-respons" }, '"lost-response"'],
    ["/faults", "{ kind: refused, kind: timeout }", "kind"],
    ["/faults", { kind: "crash" }, "--exec"],
    ["/faults", { kind: "clock-skew", clock: "bot" }, "client's clock"],
    ["/faults", { ...LOST, symbol: "EURUSDD" }, 'symbol "EURUSDD"'],
    ["/faults", { ...LOST, signal: "s9" }, 'signal "s9"'],
    ["/claims", { signal: "s1", status: "ok" }, "not a claim"],
    ["/claims", { signal: "s9", status: "filled" }, "a signal that is due"],
  ])("POST %s of %j is a 400, and the account keeps its trades", async (path, body, message) => {
    const { buy, admin, events } = await broker({ signals: [S1], venue: { latency: "1ms" } });
    await buy();
    expect(await errorOf(admin(path, body))).toEqual([400, expect.stringContaining(message)]);
    expect(await events("deal")).toHaveLength(1);
  });

  test("only signals that are due are listed", async () => {
    const { admin } = await broker({ signals: [S1, { ...S1, at: "50m" }] });
    expect(await (await admin("/signals")).json()).toMatchObject([{ id: "s1", side: "buy", volume: 1 }]);
  });
});

describe("the report", () => {
  const checksOf = ({ violations }) => violations.map(({ check }) => check);

  test("one fill passes, and a resend after the lost reply fails", async () => {
    const { buy, report } = await broker({ signals: [S1], faults: [LOST] });
    expect((await report()).verdict).toBe("inconclusive");
    await expect(buy()).rejects.toMatchObject(RESET);
    expect(await report()).toMatchObject({ verdict: "pass", replayable: false });
    await buy();
    const failed = await report();
    expect(failed).toMatchObject({ verdict: "fail", metrics: { excessVolume: 1 } });
    expect(checksOf(failed)).toContain("duplicate-fill");
  });

  test("a false claim fails", async () => {
    const { buy, admin, report } = await broker({ signals: [S1] });
    await buy();
    await admin("/claims", { signal: "s1", status: "rejected" });
    expect(checksOf(await report())).toEqual(["false-claim"]);
  });

  test.each([
    ["with no signals", undefined, "no signal says"],
    ["before the last signal is due", { signals: [S1, { ...S1, at: "50m" }] }, "1 of 2 signals"],
  ])("there is no pass %s", async (_, scenario, reason) => {
    const { buy, report } = await broker(scenario);
    await buy();
    expect(await report()).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining(reason) });
  });

  test.each([
    ["held before the broker", { faults: [{ kind: "late-execution", op: "open", delay: "30m" }] }, "fault"],
    ["on a slow link", { venue: { latency: "1m" } }, "request"],
  ])("there is no pass while an order is %s", async (_, scenario, sign) => {
    const { buy, events, report } = await broker({ signals: [S1], ...scenario });
    buy().catch(() => {});
    await until(async () => (await events(sign)).length === 1);
    buy().catch(() => {});
    await until(async () => (await events("request")).length === 2);
    expect(await report()).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining("on its way") });
  });
});
