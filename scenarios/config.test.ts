import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { CAPABILITIES } from "../harness/run/bot.ts";
import { DRIVER_NAMES } from "./bot-terms.ts";
import { loadConfig } from "./config.ts";
import { folderWith, mistakesOf, OPTIONS } from "./testing/files.ts";

const read = (text: string) => loadConfig(join(folderWith({ "c.yaml": text }), "c.yaml"), OPTIONS);

function workIn(folder: string): void {
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
}

it("reads every key, and resolves paths against the file", async () => {
  const folder = folderWith({
    "ci/.venv/pyvenv.cfg": "",
    "ci/c.yaml": `\uFEFFbot: ../bot.ts\r
driver: Fake-Timers
python: .venv
baseUrl: https://broker.example/api
env: { TOKEN: 007, DEBUG: true }
allowPorts: 5432
handlers: stubs.ts
supports: [market, Close]
packs: [core, incidents/false-cancel, ./core, mine/*.yaml]
seed: 7
filter: lost
workers: "2"
out: out
strict: yes
dishonest: false
venue: { account: netting, settleWithin: none }
thresholds: { ambiguityMs.p99: 30s }
baseline: main.json
tolerance: 7%
accept: [{ name: requote, reason: Not handled yet. }]`,
  });
  expect(await loadConfig(join(folder, "ci/c.yaml"), OPTIONS)).toStrictEqual({
    file: join(folder, "ci/c.yaml"),
    bot: join(folder, "bot.ts"),
    driver: "fake-timers",
    python: join(folder, "ci/.venv"),
    baseUrl: "https://broker.example/api",
    env: { TOKEN: "007", DEBUG: "true" },
    allowPorts: [5432],
    handlers: join(folder, "ci/stubs.ts"),
    supports: ["market", "close"],
    packs: ["core", "incidents/false-cancel", join(folder, "ci/core"), join(folder, "ci/mine/*.yaml")],
    seed: "7",
    filter: "lost",
    workers: 2,
    out: join(folder, "ci/out"),
    strict: true,
    dishonest: false,
    venue: { account: "netting", settleWithinMs: null },
    thresholds: { "ambiguityMs.p99": { max: 30_000 } },
    baseline: join(folder, "ci/main.json"),
    tolerance: 0.07,
    accept: [{ name: "requote", reason: "Not handled yet." }],
  });
});

it("leaves bundled bots and commands as they are", async () => {
  const names = { bot: "flawed/blind-retry", python: "python3.12" };
  expect(await read(JSON.stringify(names))).toMatchObject(names);
});

it("does not take an empty bot for the default one", async () => {
  expect(await mistakesOf(read("bot:\nseed: 1"))).toEqual([
    "c.yaml:1:1: bot: This has no value. Give it one, or remove it.",
  ]);
});

it("knows every driver and capability", async () => {
  for (const driver of DRIVER_NAMES) expect(await read(`driver: ${driver}`)).toMatchObject({ driver });
  expect(await read(`supports: [${CAPABILITIES}]`)).toMatchObject({ supports: CAPABILITIES });
});

it("is empty without the default file, but a named file must exist", async () => {
  workIn(folderWith({}));
  expect(await loadConfig(undefined, OPTIONS)).toEqual({});
  expect(await mistakesOf(loadConfig("c.yaml", OPTIONS))).toEqual(["c.yaml: there is no such file. Check the path."]);
});

it("finds the default file in the working folder", async () => {
  workIn(folderWith({ "fillproof.config.yaml": "seed: here" }));
  expect(await loadConfig(undefined, OPTIONS)).toMatchObject({ seed: "here" });
});

it("takes several documents as one config, in which no key may come twice", async () => {
  expect(await read("seed: a\n---\nstrict: true")).toMatchObject({ seed: "a", strict: true });
  expect(await mistakesOf(read("seed: a\n---\nseed: b"))).toEqual(['c.yaml:3:1: "seed" is given twice. Keep one.']);
});

it("lists every mistake at once", async () => {
  const text = `bot: a.ts
exec: ./a
pakcs: [core]
thresholds: { duplicateFils: 0 }
tolerance: 5
accept: [{ name: requote }]
baseUrl: broker.example
venue: { balance: 500 }`;
  expect(await mistakesOf(read(text))).toEqual([
    'c.yaml:2:1: Give "bot" or "exec", not both.',
    'c.yaml:3:1: Unknown key "pakcs". Did you mean "packs"?',
    'c.yaml:4:15: thresholds: Unknown metric "duplicateFils". Did you mean "duplicateFills"?',
    "c.yaml:5:12: tolerance: 5 is more than 1. For a percentage, write 5%.",
    'c.yaml:6:10: accept[0]: "reason" is missing. Add it.',
    'c.yaml:7:10: baseUrl: "broker.example" is not a URL. Write one like https://broker.example.',
    'c.yaml:8:10: venue: "balance" is no part of a profile. Set it in a scenario of your own.',
  ]);
});
