import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { botWith, runBot, runSeeds, said, writeFiles } from "./testing/trial.ts";

const POST = `await fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify(order) });`;
const CRASH = { faults: [{ kind: "crash", op: "open", point: "after-send", downtime: "1s" }] };
const TOP = `import fs from "node:fs"; import Database from "libsql"; const at = (name) => process.env.FOLDER + "/" + name;`;

function contents(folder: string) {
  const names = readdirSync(folder).filter((name) => name !== "node_modules");
  return names.map((name) => [name, hash("sha1", readFileSync(join(folder, name)))]);
}

/** What each of two runs said. The folder must be left as it was. */
async function saidTwice(folder: string, body: string, scenario = {}, top = "") {
  const before = contents(folder);
  const trial = { scenario, seeds: ["1", "1"], spec: { env: { FOLDER: folder } } };
  const [first, second] = await runSeeds(botWith(body, TOP + top), trial);
  expect([said(second), contents(folder)]).toEqual([said(first), before]);
  return said(first);
}

function linkOf(path: string) {
  return lstatSync(path, { throwIfNoEntry: false }) ? readlinkSync(path) : "";
}

function liveDatabase() {
  const folder = writeFiles({});
  // Killed, so that its rows are still in the log.
  const live = `new (require("libsql"))("bot.db").exec("PRAGMA journal_mode=WAL; CREATE TABLE held (id); INSERT INTO held VALUES (1)");
    process.kill(process.pid, "SIGKILL");`;
  spawnSync(process.execPath, ["-e", live], { cwd: folder });
  return folder;
}

test("a SQLite file is a copy, which outlives a crash but not the run, less what was not committed", async () => {
  const body = `const db = new Database(at("bot.db"));
    say(db.prepare("SELECT id FROM held").raw().all().flat());
    db.exec("UPDATE held SET id = id + 1; BEGIN; DELETE FROM held"); ${POST}`;
  expect(await saidTwice(liveDatabase(), body, CRASH)).toEqual([[1], [2]]);
});

test("a crash lets go of a database that was locked for good, and of open files", async () => {
  const body = `const db = new Database(at("bot.db"));
    db.exec("PRAGMA locking_mode = EXCLUSIVE");
    say(db.prepare("UPDATE held SET id = id + 1").run().changes);
    fs.openSync(at("log"), "a"); fs.createWriteStream(at("stream")); ${POST}`;
  const open = () =>
    process.platform === "linux" ? readdirSync("/proc/self/fd").map((fd) => linkOf(`/proc/self/fd/${fd}`)) : [];
  expect(await saidTwice(liveDatabase(), body, CRASH)).toEqual([1, 1]);
  expect(open().filter((path) => /\/(log|stream)\b/.test(path))).toEqual([]);
});

test("a SQLite file that is new, opened by a URL, attached or backed up is a copy too", async () => {
  const body = `const db = new Database("file:" + at("new.db"));
    db.exec("CREATE TABLE mine (id); ATTACH '" + at("bot.db") + "' AS live; DELETE FROM live.held");
    db.prepare("VACUUM INTO '" + at("backup.db") + "'").run();
    say([fs.existsSync(at("backup.db")), new Database(at("bot.db")).prepare("SELECT * FROM held").all()]);`;
  expect(await saidTwice(liveDatabase(), body)).toEqual([[true, []]]);
});

test("a file behind a link is a copy, whoever made the link", async () => {
  const folder = writeFiles({ "a.json": "live", "b.json": "live" });
  symlinkSync(join(folder, "a.json"), join(folder, "link.json"));
  const body = `fs.symlinkSync(at("b.json"), at("current.json"));
    for (const name of ["current.json", "link.json"]) fs.appendFileSync(at(name), "!");
    fs.unlinkSync(at("link.json"));
    fs.writeFileSync(fs.mkdtempSync(at("scratch-")) + "/note", "");
    say([...["a.json", "b.json"].map((name) => fs.readFileSync(at(name), "utf8")), fs.existsSync(at("link.json"))]);`;
  expect(await saidTwice(folder, body)).toEqual([["live!", "live!", false]]);
});

test("state that is imported as JSON is what the last life wrote", async () => {
  const top = `import fs from "node:fs"; import state from "./state.json" with { type: "json" };`;
  const body = `say(state.lives); fs.writeFileSync(import.meta.dirname + "/state.json", '{"lives": 1}'); ${POST}`;
  const run = await runBot({ "bot.mjs": botWith(body, top), "state.json": '{"lives": 0}' }, { scenario: CRASH });
  expect(said(run)).toEqual([0, 1]);
});

test("a run begins after any date in the state that the bot keeps, on the same day of the week", async () => {
  const body = `const path = import.meta.dirname + "/state.json", { last } = JSON.parse(fs.readFileSync(path));
    say([Date.now() > Date.parse(last), new Date().toUTCString()]);
    fs.writeFileSync(path, "{}");`;
  const run = await runBot({
    "bot.mjs": botWith(body, `import fs from "node:fs";`),
    "state.json": '{"last": "2026-09-21"}',
  });
  expect(said(run)).toEqual([[true, "Wed, 15 Jan 2053 10:00:00 GMT"]]);
  expect(run.caveats).toEqual([expect.stringContaining("state.json")]);
});

test("a run begins after the time of a file that the bot goes by, and the bot's own changes bear its own time", async () => {
  const body = `const path = import.meta.dirname + "/retried", age = () => Date.now() - fs.statSync(path).mtimeMs;
    say(age() > 0);
    fs.writeFileSync(path, "");
    await new Promise((resolve) => setTimeout(resolve, 30_000));
    say([age(), Date.now() - (await fs.promises.stat(path)).mtime]);
    fs.utimesSync(path, 5, 7);
    say(fs.statSync(path).mtimeMs);`;
  const run = await runBot({ "bot.mjs": botWith(body, `import fs from "node:fs";`), retried: "" });
  expect(said(run)).toEqual([true, [30_000, 30_000], 7000]);
  expect(run.caveats).toEqual([expect.stringContaining("retried")]);
});
