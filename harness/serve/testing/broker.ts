import { onTestFinished, vi } from "vitest";
import { cellsOf } from "../../../scenarios/load.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { startServer } from "../server.ts";

export const BUY = { actionType: "ORDER_TYPE_BUY", symbol: "EURUSD", volume: 1 };

/** Real time on a busy machine: wait for what must come, never for a length of time. */
export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

/** A real server for the length of the test. Its main account plays the scenario, if one is given. */
export async function broker(scenario?, options = {}) {
  const cell = scenario && cellsOf({ name: "served", duration: "1h", ...scenario }, { vocabulary: VOCABULARY })[0];
  const server = await startServer({ cell, ...options });
  onTestFinished(() => server.close());
  const send = (path, body?, init = {}) =>
    fetch(server.baseUrl + path, {
      method: body === undefined ? "GET" : "POST",
      body: typeof body === "object" ? JSON.stringify(body) : body,
      headers: { "auth-token": server.token },
      ...init,
    });
  const account = (id) => {
    const call = (path, body?, init?) => send(`/users/current/accounts/${id}${path}`, body, init);
    const admin = (path, body?) => send(`/admin/accounts/${id}${path}`, body);
    return {
      call,
      admin,
      buy: (fields = {}, init?) => call("/trade", { ...BUY, ...fields }, init),
      get: async (path) => (await call(path)).json(),
      events: async (type) => (await (await admin("/history")).json()).filter((event) => event.type === type),
      report: async () => (await (await admin("/report")).json()).cells[0],
    };
  };
  return { server, send, account, ...account(server.accountId) };
}
