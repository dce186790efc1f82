import { expect, it } from "vitest";
import { packagePath } from "../../../scenarios/package-path.ts";
import { BUY, botWith, events, runBot, said } from "./testing/trial.ts";

const POST = 'fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify(order) })';
const DEPLOY = { kind: "deploy", at: "1s", overlap: "1s", grace: "10s" };
const states = (run) => events(run, "copy").map(({ at, copy = 1, state }) => `${at} ${copy} ${state}`);

it("gives each account id in a URL its own positions", async () => {
  const run = await runBot(
    botWith(`const at = (id) => api.replace(ctx.http.accountId, id);
      await fetch(at("a") + "/trade", { method: "POST", headers, body: JSON.stringify(order) });
      for (const id of ["a", "b"]) say((await (await fetch(at(id) + "/positions", { headers })).json()).length);`),
  );
  expect(said(run)).toEqual([1, 0]);
});

it("lets two copies share their files, and see each other's process", async () => {
  const bot = botWith(
    `try { fs.writeFileSync("claim", String(process.pid), { flag: "wx" }); await ${POST}; }
     catch { const pid = Number(fs.readFileSync("claim", "utf8")); say([pid === process.pid, process.kill(pid, 0)]); }`,
    'import fs from "node:fs";',
  );
  const run = await runBot(bot, { scenario: { copies: 2 } });
  expect([events(run, "deal").length, said(run)]).toEqual([1, [[false, true]]]);
});

it.each([
  ["", "2000 1 stopped"],
  ['process.on("SIGTERM", () => setTimeout(() => process.exit(0), 3000));', "5000 1 stopped"],
  ['process.on("SIGTERM", () => {});', "12000 1 killed"],
])("ends an old copy with the listener %j as %s", async (top, ending) => {
  const run = await runBot(botWith("", top), { scenario: { faults: [DEPLOY] } });
  expect(states(run)).toEqual(["1000 2 started", "2000 1 told-to-stop", ending]);
  expect(events(run, "died")).toEqual([]);
});

it("fires a frozen copy's interval once as it wakes", async () => {
  const bot = botWith(
    "const timer = setInterval(() => { say(performance.now()); if (performance.now() > 6500) clearInterval(timer); }, 1000);",
  );
  const run = await runBot(bot, { scenario: { faults: [{ kind: "pause", at: "1500ms", for: "5s" }] } });
  expect(said(run)).toEqual([1000, 6500, 7000]);
});

it("takes the engine through a deploy on one SQLite journal, with an order under way", async () => {
  const bot = `import { HttpVenue, OrderEngine, SqliteJournal } from "fillproof/engine";
export default async ({ http, clock }) => {
  const journal = await SqliteJournal.open("orders.db", { waitMs: 60_000 });
  const engine = await OrderEngine.start({ venue: new HttpVenue({ ...http, clock }), journal, clock });
  return { onSignal: async ({ id, symbol, side, volume }) => void (await engine.submit({ action: "open", id, symbol, side, volume })) };
};`;
  const scenario = {
    signals: [BUY, { ...BUY, at: "1500ms" }],
    faults: [DEPLOY, { kind: "late-execution", nth: 2, delay: "4s" }],
  };
  const run = await runBot(bot.replace("fillproof/engine", packagePath("engine/index.ts")), { scenario });
  expect(events(run, "request").map(({ copy }) => copy)).toEqual([undefined, undefined]);
  expect(events(run, "return").map(({ signal, copy }) => [signal, copy])).toEqual([
    ["s1", undefined],
    ["s2", 2],
  ]);
});
