import { describe, expect, test } from "vitest";
import { BUY, botWith, events, runBot, runSeeds, said } from "./testing/trial.ts";

const FETCH_ERRORS = ["TypeError ECONNREFUSED", "TypeError ECONNRESET", "TypeError UND_ERR_SOCKET", "TimeoutError 23"];

/** Each posts `order` with a timeout of 3 s and no retries, and gives the parsed reply. */
const CLIENTS = {
  fetch: {
    top: "",
    post: `fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify(order), signal: AbortSignal.timeout(3000) }).then((r) => r.json())`,
    errors: FETCH_ERRORS,
  },
  "fetch of a Request": {
    top: "",
    post: `fetch(new Request(api + "/trade", { method: "POST", headers, body: JSON.stringify(order) }), { signal: AbortSignal.timeout(3000) }).then((r) => r.json())`,
    errors: FETCH_ERRORS,
  },
  axios: {
    top: `import axios from "axios";`,
    post: `axios.post(api + "/trade", order, { headers, timeout: 3000 }).then((r) => r.data)`,
    errors: ["Error ECONNREFUSED", "Error ECONNRESET", "AxiosError ERR_BAD_RESPONSE", "AxiosError ECONNABORTED"],
  },
  got: {
    top: `import got from "got";`,
    // It reports a timeout from a second timer.
    lateMs: 1,
    post: `got.post(api + "/trade", { json: order, headers, timeout: { request: 3000 } }).json()`,
    errors: ["RequestError ECONNREFUSED", "RequestError ECONNRESET", "ReadError ECONNRESET", "TimeoutError ETIMEDOUT"],
  },
  ky: {
    top: `import ky from "ky";`,
    post: `ky.post(api + "/trade", { json: order, headers, timeout: 3000 }).json()`,
    errors: ["TypeError ECONNREFUSED", "TypeError ECONNRESET", "TypeError UND_ERR_SOCKET", "TimeoutError undefined"],
  },
  "node:https": {
    top: `import https from "node:https"; import { json } from "node:stream/consumers";`,
    post: `new Promise((resolve, reject) => {
      const request = https.request(api + "/trade", { method: "POST", headers, timeout: 3000 }, (r) => resolve(json(r)));
      request.on("timeout", () => request.destroy(Object.assign(new Error("idle"), { code: "IDLE" })));
      request.on("error", reject).end(JSON.stringify(order));
    })`,
    errors: ["Error ECONNREFUSED", "Error ECONNRESET", "Error ECONNRESET", "Error IDLE"],
  },
};

const FAULTS = [
  { kind: "refused", nth: 1 },
  { kind: "lost-response", as: "reset", nth: 2 },
  { kind: "lost-response", as: "garbled", nth: 3 },
  { kind: "lost-response", as: "silence", nth: 4 },
].map((fault) => ({ ...fault, op: "open" }));

describe.each(Object.entries(CLIENTS))("%s", (_, { top, post, errors, lateMs = 0 }) => {
  test("meets each fault as its own error, and silence as its own timeout", async () => {
    const body = `
      for (let attempt = 0; attempt < 5; attempt++) {
        const sent = Date.now();
        const outcome = await ${post}.then((reply) => reply.stringCode, (error) => error.name + " " + (error.cause?.code ?? error.code));
        say([outcome, Date.now() - sent]);
      }`;
    const run = await runBot(botWith(body, top), { scenario: { faults: FAULTS } });
    const outcomes = said(run);
    expect(outcomes.map(([outcome]) => outcome)).toEqual([...errors, "TRADE_RETCODE_DONE"]);
    expect(outcomes.slice(1).map(([, tookMs]) => tookMs)).toEqual([100, 100, 3000 + lateMs, 100]);
    expect(events(run, "deal")).toHaveLength(4);
    expect(run.unrepeatable).toBeUndefined();
  });

  test("is not said to have heard an answer that came after it hung up", async () => {
    const faults = [2, 4].map((seconds, index) => ({ kind: "slow-response", delay: `${seconds}s`, nth: index + 1 }));
    const body = `for (const _ of [1, 2]) say(await ${post}.then(() => "heard", () => "gave up"));`;
    const run = await runBot(botWith(body, top), { scenario: { faults } });
    expect(said(run)).toEqual(["heard", "gave up"]);
    expect(events(run, "reply").map(({ request }) => request)).toEqual([1]);
  });

  test("repeats exactly for a seed, whatever ran in between, and differs for another", async () => {
    const body = `
      for (let attempt = 0; attempt < 4; attempt++) {
        order.comment = crypto.randomUUID().slice(0, 8);
        if (await ${post}.catch((error) => void console.log(Date.now(), error.stack))) return;
        await new Promise((resolve) => setTimeout(resolve, 500 * Math.random()));
      }`;
    const scenario = {
      venue: {},
      signals: [{ ...BUY, repeat: 3, every: "30ms" }],
      faults: [
        { kind: "crash", op: "open", nth: 4 },
        { kind: "refused", op: "open", chance: 0.2 },
        ...["reset", "garbled", "silence"].map((as) => ({ kind: "lost-response", op: "open", as, chance: 0.2 })),
      ],
    };
    const seeds = Array.from({ length: 12 }, (_, seed) => String(seed));
    const runs = await runSeeds(botWith(body, top), { scenario, seeds: [...seeds, ...seeds.toReversed()] });
    const histories = runs.map(({ history }) => JSON.stringify(history));
    expect(histories.slice(12).reverse()).toEqual(histories.slice(0, 12));
    expect(new Set(histories).size).toBe(12);
  });

  test("ties overlapping untagged orders to the calls that sent them", async () => {
    const body = `await new Promise((resolve) => setTimeout(resolve, 100 / signal.volume)); await ${post};`;
    const signals = [BUY, { ...BUY, volume: 2 }];
    const run = await runBot(botWith(body, top), { scenario: { signals } });
    expect(events(run, "request").map(({ origin, body }) => [origin, body.volume])).toEqual([
      ["s2", 2],
      ["s1", 1],
    ]);
  });
});

describe.each([
  ["a URL", (path) => `fetch(api + "${path}", { headers })`],
  ["a Request", (path) => `fetch(new Request(api + "${path}", { headers }))`],
])("a fetch of %s", (_, get) => {
  test("with no timeout waits undici's five minutes", async () => {
    const body = `await ${get("/health")}.catch((error) => say([error.cause.code, performance.now()]));`;
    const scenario = { settle: "10m", faults: [{ kind: "lost-request", op: "read" }] };
    expect(said(await runBot(botWith(body), { scenario }))).toEqual([["UND_ERR_HEADERS_TIMEOUT", 300_000]]);
  });

  test("whose body is cut off has a response, and fails only when it is read", async () => {
    const body = `const response = await ${get("/positions")};
      say([response.status, response.statusText, response.url === api + "/positions", await response.text().catch((error) => error.message)]);`;
    const scenario = { faults: [{ kind: "lost-response", op: "read", as: "garbled" }] };
    expect(said(await runBot(botWith(body), { scenario }))).toEqual([[200, "OK", true, "terminated"]]);
  });
});

test.each([
  ["fetch", "", `(await fetch(api + "/events", { headers, signal: stop.signal })).body`],
  [
    "axios",
    `import axios from "axios";`,
    `(await axios.get(api + "/events", { headers, responseType: "stream", signal: stop.signal })).data`,
  ],
])("%s reads the event stream until it aborts", async (_, top, open) => {
  const body = `
    const stop = new AbortController();
    const stream = ${open};
    const buy = () => fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify(order) });
    setTimeout(buy, 1000); setTimeout(() => stop.abort(), 2000); setTimeout(buy, 3000);
    let text = "";
    try { for await (const chunk of stream) text += Buffer.from(chunk); } catch {}
    say(text.match(/event: deal/g));`;
  const run = await runBot(botWith(body, top));
  expect(said(run)).toEqual([["event: deal"]]);
  expect(events(run, "deal")).toHaveLength(2);
  expect(events(run, "news").filter(({ at }) => at > 2000)).toEqual([]);
});

test("a loop that retries a request the gateway turns away lets time pass", async () => {
  const body = `let tries = 0; while (performance.now() < 1000) { await fetch(api + "/nowhere", { headers }); tries++; } say(tries);`;
  expect(said(await runBot(botWith(body)))).toEqual([20]);
});
