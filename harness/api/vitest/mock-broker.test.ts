import axios from "axios";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { mockBroker } from "./index.ts";

const server = setupServer();
beforeAll(() => server.listen({ onUnhandledRequest: "error" }));
afterEach(() => {
  server.resetHandlers();
  vi.useRealTimers();
});
afterAll(() => server.close());

const BUY = { actionType: "ORDER_TYPE_BUY", symbol: "EURUSD", volume: 1 };

function open(options) {
  const broker = mockBroker(options);
  server.use(...broker.handlers);
  onTestFinished(() => broker.close());
  const { baseUrl, accountId, token } = broker.http;
  const url = `${baseUrl}/users/current/accounts/${accountId}/trade`;
  const headers = { "auth-token": token };
  return {
    broker,
    byFetch: () =>
      fetch(url, { method: "POST", headers, body: JSON.stringify(BUY) }).then((response) => response.json()),
    byAxios: () => axios.post(url, BUY, { headers, proxy: false }).then((response) => response.data),
    deals: () => broker.history.filter(({ type }) => type === "deal").length,
  };
}

test.each([
  [{ kind: "refused" }, "ECONNREFUSED", 0],
  [{ kind: "lost-response", as: "reset" }, "ECONNRESET", 2],
])("under setupServer, %j reaches fetch and axios as %s", async (fault, code, filled) => {
  const { byFetch, byAxios, deals } = open({ faults: [{ ...fault, op: "open", times: 2 }] });
  await expect(byFetch()).rejects.toMatchObject({ name: "TypeError", cause: { code } });
  await expect(byAxios()).rejects.toMatchObject({ code });
  expect(deals()).toBe(filled);
  expect((await byAxios()).numericCode).toBe(10009);
});

test("a fault can be added on the way, and a cut-off body is an error", async () => {
  const { broker, byFetch, byAxios, deals } = open({ baseUrl: "https://mt.broker.invalid" });
  expect((await byFetch()).numericCode).toBe(10009);
  broker.addFault({ kind: "lost-response", op: "open", as: "garbled", times: 2 });
  await expect(byFetch()).rejects.toMatchObject({ code: "ECONNRESET" });
  await expect(byAxios()).rejects.toThrow();
  expect(deals()).toBe(3);
});

test("it runs on vitest's fake timers, and trades on a Saturday", async () => {
  vi.useFakeTimers({ now: new Date("2025-03-01T12:00:00Z") });
  const { byFetch } = open({ faults: [{ kind: "slow-response", op: "open", delay: "30m" }] });
  const answered = vi.fn();
  byFetch().then(answered);
  await vi.advanceTimersByTimeAsync(29 * 60_000);
  expect(answered).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(2 * 60_000);
  expect(answered).toHaveBeenCalledWith(expect.objectContaining({ numericCode: 10009 }));
});
