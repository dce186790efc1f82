import { describe, expect, test } from "vitest";
import { BUY, botWith, events, runBot, runSeeds, said } from "./testing/trial.ts";

const POST = `fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify(order) })`;
const CRASH = { faults: [{ kind: "crash", op: "open", point: "after-send", downtime: "1s" }] };

describe("a crash", () => {
  test("kills timers and requests, and keeps the state folder for that run only", async () => {
    const top = `import { appendFileSync, readFileSync } from "node:fs";`;
    const body = `
      const log = (text) => appendFileSync(ctx.stateDir + "/log", text + " ");
      const life = Date.now() % 10000 < 1000 ? 1 : 2;
      log("start" + life);
      setTimeout(log, 500, "timer" + life);
      const interval = setInterval(() => { log("interval" + life); clearInterval(interval); }, 600);
      await ${POST}.finally(() => log("reply" + life));
      setTimeout(() => say(readFileSync(ctx.stateDir + "/log", "utf8")), 5000);`;
    const runs = await runSeeds(botWith(body, top), { scenario: CRASH, seeds: ["1", "2"] });
    expect(runs.map(said)).toEqual(Array(2).fill(["start1 start2 reply2 timer2 interval2 "]));
  });

  test("leaves undone the file writes that had not begun", async () => {
    const top = `import fs from "node:fs";`;
    const body = `
      say(fs.existsSync(ctx.stateDir + "/sent"));
      fs.promises.writeFile(ctx.stateDir + "/sent", "");
      await ctx.venue.trade({ action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 });`;
    expect(said(await runBot(botWith(body, top), { scenario: CRASH }))).toEqual([false, false]);
  });

  const USES = `say([next(), nextCommon(), required(), computed(), (await import("./late.mjs")).late()]); await ${POST};`;
  const COUNTER = "let count = 0;";
  const MODULES = {
    "lib/counter.ts": `${COUNTER} export const next = (): number => ++count;`,
    "common.cjs": `${COUNTER} exports.nextCommon = () => ++count; exports.computed = require("./comp" + "uted".slice(0) + ".cjs");`,
    "computed.cjs": `${COUNTER} module.exports = () => ++count;`,
    "required.cjs": `${COUNTER} module.exports = () => ++count;`,
    "late.mjs": `${COUNTER} export const late = () => ++count;`,
  };
  const IMPORTS = `import { next } from "./lib/counter.js"; import { nextCommon, computed } from "./common.cjs";
    import { createRequire } from "node:module";
    const require = createRequire(import.meta.url); const required = require("./required.cjs");`;

  test.each([
    ["bot.ts", "{}"],
    ["bot.ts", `{ "type": "module" }`],
    ["bot.js", "{}"],
    ["bot.js", `{ "type": "module" }`],
    ["bot.mjs", `{ "type": "commonjs" }`],
  ])("resets the modules of %s beside the package.json %s", async (name, manifest) => {
    const files = { [name]: botWith(USES, IMPORTS), "package.json": manifest, ...MODULES };
    const runs = await runSeeds(files, { scenario: CRASH, seeds: ["1", "2"] });
    expect(runs.flatMap(said)).toEqual(Array(4).fill([1, 1, 1, 1, 1]));
  });

  test("resets interceptors added to axios's default instance", async () => {
    const top = `import axios from "axios"; axios.interceptors.request.use((config) => (console.log("hook"), config));`;
    const body = `await axios.post(api + "/trade", order, { headers });`;
    const runs = await runSeeds(botWith(body, top), { scenario: CRASH, seeds: ["1", "2"] });
    expect(runs.map((run) => events(run, "output").length)).toEqual([2, 2]);
  });
});

describe("what ends a bot is a finding", () => {
  test.each([
    ["process.exit(3);", "it called process.exit(3)"],
    ["process.kill(process.pid, 'SIGTERM');", "it called process.kill(process.pid)"],
    ["Promise.reject(new Error('lost'));", "uncaught exception: lost"],
    ["setTimeout(() => { throw new Error('in a timer'); }, 10);", "uncaught exception: in a timer"],
    ["process.nextTick(() => { throw new Error('in a tick'); });", "uncaught exception: in a tick"],
    ["queueMicrotask(() => { throw new Error('in a microtask'); });", "uncaught exception: in a microtask"],
    ["https.get('https://elsewhere.invalid');", "uncaught exception: connect ECONNREFUSED elsewhere.invalid:443"],
  ])("%s", async (body, reason) => {
    const runs = await runSeeds(botWith(body, `import https from "node:https";`), { seeds: ["1", "2"] });
    expect(runs.map((run) => events(run, "died").map((died) => died.reason))).toEqual([[reason], [reason]]);
  });

  test("unless its own listener takes the error, as in Node", async () => {
    const top = `process.on("unhandledRejection", (error) => console.log("rejection", error.message));
      process.on("uncaughtException", (error) => console.log("exception", error.message));`;
    const body = `Promise.reject(new Error("a")); setTimeout(() => { throw new Error("b"); }, 10);`;
    const listeners = process.listenerCount("unhandledRejection");
    const run = await runBot(botWith(body, top));
    expect(events(run, "output").map(({ text }) => text)).toEqual(["rejection a", "exception b"]);
    expect(events(run, "died")).toEqual([]);
    expect(process.listenerCount("unhandledRejection")).toBe(listeners);
  });

  test("with a stack that points into its own source", async () => {
    const run = await runBot({
      "bot.ts": `import { send } from "./send.ts";\nexport default () => ({\n  onSignal() { send(); },\n});`,
      "send.ts": `interface Unused {\n  url: string;\n}\nexport function send(): never {\n  throw new Error(import.meta.url && "no");\n}`,
    });
    const [exception] = events(run, "exception");
    expect(exception.signal).toBe("s1");
    expect(exception.stack).toMatch(/^Error: no\n {4}at send \(.*send\.ts:5:9\)\n {4}at onSignal \(.*bot\.ts:3:16\)$/);
  });
});

test("output goes into the history", async () => {
  const body = `console.log("%d lots", 1, { a: 1 }); console.error("bad"); process.stdout.write("raw\\n"); process.exitCode = 9;`;
  const run = await runBot(botWith(body, `console.info("loading");`));
  expect(events(run, "output").map(({ stream, text }) => `${stream}: ${text}`)).toEqual([
    "stdout: loading",
    "stdout: 1 lots { a: 1 }",
    "stderr: bad",
    "stdout: raw",
  ]);
  expect(process.exitCode).toBeUndefined();
});

test("a queue's worker is not tied to the signal that started it, once that call has returned", async () => {
  const top = "const queue = [];";
  const body = `if (queue.push(order) === 1) setTimeout(async () => { for (const order of queue) await ${POST}; }, 100);`;
  const run = await runBot(botWith(body, top), { scenario: { signals: [BUY, BUY] } });
  expect(events(run, "request").map(({ origin }) => origin)).toEqual([undefined, undefined]);
});
