import childProcess from "node:child_process";
import crypto from "node:crypto";
import dns from "node:dns";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { join } from "node:path";
import timers from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../scenarios/input-error.ts";
import { openDriver } from "../open.ts";
import { openFakeTimersDriver } from "./driver.ts";
import { blocked, botWith, cellOf, events, runBot, runSeeds, said, writeFiles } from "./testing/trial.ts";

const HARD_CODED = `export default () => ({
  onSignal: () => fetch(URL_ + "/users/current/accounts/" + ACCOUNT + "/trade", {
    method: "POST", headers: { "auth-token": TOKEN },
    body: JSON.stringify({ actionType: "ORDER_TYPE_BUY", symbol: "EURUSD", volume: 1 }),
  }),
});`;

describe("finding the gateway", () => {
  test.each([
    ["https://mt.broker.invalid", "https://mt.broker.invalid"],
    ["http://mt.broker.invalid:5000/v1", "http://mt.broker.invalid:5000/v1/"],
    ["https://mt.broker.invalid", "https://MT.broker.invalid:443/users/current/accounts/live-7"],
  ])("a bot with %s, a token and an account id hard-coded trades through the base URL %s", async (url, baseUrl) => {
    const bot = `const URL_ = "${url}", ACCOUNT = "live-7", TOKEN = "secret"; ${HARD_CODED}`;
    const run = await runBot(bot, { spec: { baseUrl } });
    expect(events(run, "deal")).toHaveLength(1);
    expect(JSON.stringify(run.history)).not.toContain("secret");
  });

  test("the environment holds it at import, and settings can refer to it", async () => {
    const bot = `import { env } from "node:process";
      const URL_ = process.env.BROKER_URL, ACCOUNT = env.FILLPROOF_ACCOUNT_ID, TOKEN = env.KEY;
      console.log(env.PRICE, env.LEFT_OVER, env.DB === env.FILLPROOF_STATE_DIR + "/db"); process.env.LEFT_OVER = "yes"; ${HARD_CODED}`;
    const env = {
      BROKER_URL: "$FILLPROOF_BASE_URL",
      // biome-ignore lint/suspicious/noTemplateCurlyInString: the driver expands it
      KEY: "${FILLPROOF_TOKEN}",
      DB: "$FILLPROOF_STATE_DIR/db",
      PRICE: "$5",
    };
    const run = await runBot(bot, { spec: { env } });
    expect(events(run, "deal")).toHaveLength(1);
    expect(events(run, "output").map(({ text }) => text)).toEqual(["$5 undefined true"]);
    expect([process.env.KEY, process.env.LEFT_OVER]).toEqual([undefined, undefined]);
  });

  test("without a base URL, a wrong token is refused and the timeline says so", async () => {
    const run = await runBot(
      `const URL_ = process.env.FILLPROOF_BASE_URL, ACCOUNT = "1001", TOKEN = "x"; ${HARD_CODED}`,
    );
    expect(events(run, "request")).toEqual([]);
    expect(events(run, "note")[0].note.message).toMatch(/401.*auth-token/);
  });
});

describe("loading", () => {
  test("a module may sleep and call the gateway as it loads, and knows where it is", async () => {
    const top = `import { readFileSync } from "node:fs"; import { here } from "./lib/here.cjs";
      await new Promise((resolve) => setTimeout(resolve, 2000));
      const { FILLPROOF_BASE_URL: base, FILLPROOF_TOKEN: token } = process.env;
      const health = await fetch(base + "/users/current/accounts/1001/health", { headers: { "auth-token": token } });
      const setting = readFileSync(new URL("./setting.txt", import.meta.url), "utf8");`;
    const run = await runBot({
      "bot.mjs": botWith("say([performance.now(), health.status, setting, here]);", top),
      "setting.txt": "on",
      "lib/here.cjs": `exports.here = require("node:path").basename(__dirname);`,
    });
    expect(said(run)).toEqual([[2100, 200, "on", "lib"]]);
  });

  test("a CommonJS bot declares what it supports, and may do without an optional package", async () => {
    const source = `try { require("not-installed"); } catch {}
      const got = require("got"); module.exports = () => ({ onSignal() {} }); module.exports.supports = ["market", "close"];`;
    const driver = await openFakeTimersDriver({
      bot: join(writeFiles({ "bot.cjs": source }), "bot.cjs"),
      driver: "fake-timers",
    });
    await driver.close();
    expect(driver.profile).toMatchObject({ supports: ["market", "close"], isEngine: false });
  });

  test.each([
    ["bot.ts", "default"],
    ["bot.mts", "object"],
  ])("%s imports the default of a package compiled to CommonJS as tsc or Node would", async (name, expected) => {
    const run = await runBot({
      [`app/${name}`]: botWith(`say(typeof value === "string" ? value : typeof value);`, `import value from "old";`),
      "app/node_modules/old/index.js": `exports.__esModule = true; exports.default = "default";`,
    });
    expect(said(run)).toEqual([expected]);
  });

  test("ES modules are strict, classes keep their names, and tsconfig paths resolve", async () => {
    const top = `import { Timeout as Theirs } from "@/errors"; class Timeout {}`;
    const body =
      "say([Timeout.name, Theirs.name]); try { Object.freeze({}).lots = 1; } catch (error) { say(error.name); }";
    const run = await runBot({
      "bot.ts": botWith(body, top),
      "src/errors.ts": "export class Timeout {}",
      "tsconfig.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
    });
    expect(said(run)).toEqual([["Timeout", "Timeout"], "TypeError"]);
  });

  test.each([
    ["a syntax error", "export default (;", {}, /bot\.mjs:1:17: Unexpected ";"/],
    ["a missing package", `import "not-installed";`, {}, /Could not resolve "not-installed"/],
    ["an exception", `\nthrow new Error("no token");`, {}, /no token\n {4}at .*bot\.mjs:2:7/],
    [
      "an exit",
      botWith("", `console.error("Set TOKEN"); process.exit(1);`),
      {},
      /Set TOKEN\nit called process.exit\(1\)/,
    ],
    ["a wait with no end", botWith("", "await new Promise(() => {});"), {}, /never finished starting/],
    [
      "a call to another host",
      botWith("", `(await (await fetch("https://mt.broker.invalid/x")).json()).account.id;`),
      {},
      /mt\.broker\.invalid was not reached.*--base-url/,
    ],
    ["a bad base URL", botWith(""), { baseUrl: "broker.invalid:80" }, /must begin with http/],
    ["a misspelt variable", botWith(""), { env: { A: "$FILLPROOF_URL" } }, /A refers to \$FILLPROOF_URL/],
    ["handlers that are not", botWith(""), { handlers: "bot.mjs" }, /default array of msw request handlers/],
    ["missing handlers", botWith(""), { handlers: "none.mjs" }, /There is no file .*none\.mjs/],
  ])("%s is an input error", async (_, source, spec, message) => {
    const error = await runBot(source, { spec }).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

test("the user's handlers stub other hosts, afresh in each run, and cannot pass a request through", async () => {
  const stubs = `import { http, HttpResponse, passthrough, delay } from "msw";
    let calls: number = 0;
    export default [
      http.post("https://chat.invalid/:room", async ({ request, params }) => {
        await delay(1000);
        return HttpResponse.json([params.room, await request.text(), ++calls]);
      }),
      http.get("https://down.invalid/", () => HttpResponse.error()),
      http.get("https://through.invalid/", () => passthrough()),
    ];`;
  const body = `say((await axios.post("https://chat.invalid/desk", "hi")).data); say(performance.now());
    for (const host of ["down", "through"]) await fetch("https://" + host + ".invalid/").then(({ status }) => say(status), (error) => say(error.cause.code));`;
  const files = { "bot.mjs": botWith(body, `import axios from "axios";`), "stubs.ts": stubs };
  const runs = await runSeeds(files, { spec: { handlers: "stubs.ts" }, seeds: ["1", "2"] });
  expect(runs.map(said)).toEqual(Array(2).fill([["desk", "hi", 1], 1050, "ECONNRESET", 200]));
  expect(blocked(runs[0])).toEqual(["https://through.invalid"]);
});

test.each(["engine", "reference"])("the bundled %s does exactly what it does under the direct driver", async (bot) => {
  const faults = [
    { kind: "lost-response", op: "open" },
    { kind: "crash", op: "open", point: "after-send" },
  ];
  const histories = [];
  for (const name of ["direct", "fake-timers"]) {
    const driver = await openDriver({ bot, driver: name });
    const run = await driver.run(cellOf({ venue: {}, faults }), "1");
    await driver.close();
    expect(driver.profile.isEngine).toBe(bot === "engine");
    expect(events(run, "deal")).toHaveLength(1);
    histories.push(run.history.map(({ origin: _, ...event }) => event));
  }
  expect(histories[1]).toEqual(histories[0]);
});

test("globals are real for other code while a bot runs, and the same objects as before once it closes", async () => {
  const owners = [
    globalThis,
    Date,
    Date.prototype,
    Math,
    Error,
    console,
    process,
    performance,
    AbortSignal,
    process.stdout,
  ];
  owners.push(fs, fs.promises, crypto, dns, timers, childProcess, net.Socket.prototype, http.Agent.prototype);
  const properties = () =>
    owners.flatMap((owner) =>
      Object.entries(Object.getOwnPropertyDescriptors(owner)).flatMap(([key, { value, get }]) =>
        typeof value === "function" || get || key === "env" ? [[key, value ?? get]] : [],
      ),
    );
  // Node swaps some of its own getters for values on first use.
  await runBot(botWith(`await fetch(api + "/health", { headers });`));
  const before = properties();
  const startedMs = Date.now();
  const seen = [];
  const watcher = setInterval(() => seen.push(Date.now()), 1);
  await runBot(botWith(`setInterval(() => fetch(api + "/health", { headers }), 1000);`));
  clearInterval(watcher);
  expect(Math.min(...seen)).toBeGreaterThanOrEqual(startedMs);
  const after = properties();
  expect(after.filter(([, value], index) => value !== before[index]?.[1]).map(([key]) => key)).toEqual([]);
  expect(after).toHaveLength(before.length);
});
