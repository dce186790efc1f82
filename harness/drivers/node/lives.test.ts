import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { BUY, botWith, events, runBot, runSeeds, said, writeFiles } from "./testing/trial.ts";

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

  test.each([
    `import axios, { isAxiosError } from "axios";`,
    `const axios = require("axios").default, { isAxiosError } = require("axios");`,
  ])("resets the settings and interceptors of axios's default instance: %s", async (load) => {
    const top = `${load}
      axios.interceptors.request.use((config) => (console.log("hook"), config));
      axios.defaults.headers.common.lives = (axios.defaults.headers.common.lives ?? "") + "x";`;
    const body = `say([axios.create().defaults.headers.common.lives, axios.isAxiosError === isAxiosError]);
      await axios.post(api + "/trade", order, { headers });`;
    const runs = await runSeeds(botWith(body, top), { scenario: CRASH, seeds: ["1", "2"] });
    expect(runs.map((run) => events(run, "output").length)).toEqual([2, 2]);
    expect(runs.flatMap(said)).toEqual(Array(4).fill(["x", true]));
  });
});

describe("a new life", () => {
  const TWICE = { scenario: CRASH, seeds: ["1", "2"] };

  test.each([
    ["a CommonJS package", `import { next } from "common";`],
    ["a package that another requires", `import { next } from "outer";`],
    ["an ES package", `import { next } from "modern";`],
    ["globalThis", "const next = () => (globalThis.count = (globalThis.count ?? 0) + 1);"],
    ["process", "const next = () => (process[Symbol.for('count')] = (process[Symbol.for('count')] ?? 0) + 1);"],
    [
      "a wrapper of fetch",
      "const inner = fetch; globalThis.fetch = (...all) => (all.length ? inner(...all) : 1 + (inner.wraps ? inner() : 0)); fetch.wraps = true; const next = fetch;",
    ],
  ])("keeps nothing in %s", async (_, top) => {
    const files = {
      "app/bot.mjs": botWith(`say(next()); await ${POST};`, top),
      "app/node_modules/common/index.js": `const state = require("./state.json"); exports.next = () => ++state.count;`,
      "app/node_modules/common/state.json": `{ "count": 0 }`,
      "app/node_modules/outer/index.js": `exports.next = require("common").next; exports.never = () => require("absent");`,
      "app/node_modules/modern/package.json": `{ "type": "module", "exports": "./index.js" }`,
      "app/node_modules/modern/index.js": `let count = 0; export const next = () => ++count; export const never = () => import("absent");`,
    };
    expect((await runSeeds(files, TWICE)).flatMap(said)).toEqual([1, 1, 1, 1]);
  });

  test("finds the files of the last, but a new run does not, and the real ones never change", async () => {
    const folder = writeFiles({ "state.json": "0", "old.txt": "old", "kept/note.txt": "kept" });
    symlinkSync(folder, join(folder, "link"), "junction");
    const top = `import fs from "node:fs"; import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
      const at = (name) => process.env.FOLDER + "/" + name;`;
    const body = `
      const count = Number(await readFile(at("state.json"), "utf8")) + 1;
      await writeFile(at("link/state.tmp"), String(count));
      await rename(at("state.tmp"), fs.realpathSync(at("state.json")));
      await mkdir(at("logs/today"), { recursive: true });
      await new Promise((resolve) => fs.createWriteStream(at("logs/today/log"), { flags: "a" }).end("x", resolve));
      fs.mkdirSync(at("kept"), { recursive: true });
      fs.appendFileSync(at("kept/note.txt"), "!");
      say([count, fs.existsSync(at("old.txt")), ...["logs/today/log", "kept/note.txt"].map((name) => fs.readFileSync(at(name), "utf8"))]);
      fs.rmSync(at("old.txt"), { force: true });
      say(fs.readdirSync(at("")).sort().join());
      await ${POST};`;
    const runs = await runSeeds(botWith(body, top), { ...TWICE, spec: { env: { FOLDER: folder } } });
    const listing = "kept,link,logs,node_modules,state.json";
    expect(runs.map(said)).toEqual(
      Array(2).fill([[1, true, "x", "kept!"], listing, [2, false, "xx", "kept!!"], listing]),
    );
    expect(readdirSync(folder).sort()).toEqual(["kept", "link", "node_modules", "old.txt", "state.json"]);
    expect(["state.json", "kept/note.txt"].map((name) => readFileSync(join(folder, name), "utf8"))).toEqual([
      "0",
      "kept",
    ]);
  });
});

test("a watcher of files is closed with its life", async () => {
  const closed = vi.fn();
  vi.stubGlobal("watching", (watcher) => watcher.on("close", closed));
  onTestFinished(() => vi.unstubAllGlobals());
  await runBot(botWith("watching(watch(ctx.stateDir, () => {}));", `import { watch } from "node:fs";`));
  expect(closed).toHaveBeenCalledOnce();
});

describe("what ends a bot is a finding", () => {
  test.each([
    ["process.exit(3);", "it called process.exit(3)"],
    ["process.kill(process.pid, 'SIGTERM');", "it called process.kill(process.pid)"],
    ["Promise.reject(new Error('lost'));", "uncaught exception: lost"],
    ["setTimeout(() => { throw new Error('in a timer'); }, 10);", "uncaught exception: in a timer"],
    ["process.nextTick(() => { throw new Error('in a tick'); });", "uncaught exception: in a tick"],
    ["queueMicrotask(() => { throw new Error('in a microtask'); });", "uncaught exception: in a microtask"],
    ["net.connect(443, 'elsewhere.invalid');", "uncaught exception: connect ECONNREFUSED elsewhere.invalid:443"],
  ])("%s", async (body, reason) => {
    const runs = await runSeeds(botWith(body, `import net from "node:net";`), { seeds: ["1", "2"] });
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
  const body = `console.log("%d lots", 1, { a: 1 }); console.error("bad"); process.stdout.write("raw\\n"); process.exitCode = 9;
    fs.writeSync(2, "direct\\n"); await new Promise((resolve) => fs.write(1, Buffer.from("later"), resolve));
    new ThreadStream({}).write("transport\\n");`;
  const top = `import fs from "node:fs"; import ThreadStream from "logger"; console.info("loading");`;
  const logger = `module.exports = require("thread-stream");`;
  const run = await runBot({ "app/bot.mjs": botWith(body, top), "app/node_modules/logger/index.js": logger });
  expect(events(run, "output").map(({ stream, text }) => `${stream}: ${text}`)).toEqual([
    "stdout: loading",
    "stdout: 1 lots { a: 1 }",
    "stderr: bad",
    "stdout: raw",
    "stderr: direct",
    "stdout: later",
    "stdout: transport",
  ]);
  expect(process.exitCode).toBeUndefined();
});

test("a queue's worker is not tied to the signal that started it, once that call has returned", async () => {
  const top = "const queue = [];";
  const body = `if (queue.push(order) === 1) setTimeout(async () => { for (const order of queue) await ${POST}; }, 100);`;
  const run = await runBot(botWith(body, top), { scenario: { signals: [BUY, BUY] } });
  expect(events(run, "request").map(({ origin }) => origin)).toEqual([undefined, undefined]);
});
