import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../simulator/defaults.ts";
import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { VirtualClock } from "../../simulator/virtual-clock.ts";
import { loadProgram, runProgram, Storage } from "../index.ts";

/** A fault with its kind's defaults. */
export function fault(kind, parameters = {}, aim = {}) {
  const defaults = Object.entries(KIND_BY_NAME.get(kind).parameters).map(([name, { default: value }]) => [name, value]);
  return { kind, aim, parameters: { ...Object.fromEntries(defaults), ...parameters } };
}

/** A folder with these files, removed after the test. Gives the path of a name in it. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "fillproof-mql5-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name) => join(folder, name);
}

export function compile(text) {
  return loadProgram("test.mq5", { text });
}

/** Runs a program on EURUSD, M1, with 10 ms of latency each way. It is started again a second after a crash. */
export function run(source, { faults = [], venue = {}, forMs = 60_000, inputs = {} } = {}) {
  const program = typeof source === "string" ? compile(source) : source;
  const clock = new VirtualClock(DEFAULT_START_MS);
  const profile = { ...DEFAULT_VENUE, latency: { minMs: 10, maxMs: 10 }, ...venue };
  const world = { startMs: DEFAULT_START_MS, venue: profile, symbols: SHIPPED_SYMBOLS, faults };
  const simulation = createSimulation({ world, seed: "mql5", clock });
  const setup = { program, chart: { symbol: "EURUSD", timeframe: 1 }, inputs: new Map(Object.entries(inputs)) };
  const storage = new Storage();
  const printed = [];
  const blocked = [];
  let isOver = false;
  clock.after(forMs, () => {
    isOver = true;
  });
  for (;;) {
    const connection = simulation.connect(() => undefined);
    const outcome = runProgram(setup, {
      terminal: simulation.terminal(connection),
      storage,
      pace: {
        spend() {},
        startUp: (onInit) => onInit(),
        paused() {},
        readBars() {},
        mayDoze: () => false,
        afterDozing: (waitMs, wake) => clock.after(waitMs, wake),
      },
      now: () => simulation.now(),
      wallMs: () => simulation.botWallMs(),
      after: (delayMs, callback) => clock.after(delayMs, callback),
      step: () => clock.step(),
      isAlive: () => connection.open && !isOver,
      print: (text) => printed.push(text),
      note() {},
      blocked: (target) => blocked.push(target),
    });
    if (outcome.kind !== "killed" || isOver) return { printed, outcome, blocked, history: simulation.history };
    const backAt = simulation.now() + 1000;
    clock.after(1000, () => undefined);
    while (simulation.now() < backAt) clock.step();
  }
}

/** What a script with these statements prints. It must run to its end. */
export function prints(statements, declarations = "", options = {}) {
  const { printed, outcome } = run(`${declarations}\nvoid OnStart() {\n${statements}\n}`, options);
  if (outcome.kind !== "finished") throw new Error(`${JSON.stringify(outcome)} after ${printed.join("\n")}`);
  return printed;
}

/** How `Print` shows an expression. */
export function shows(expression, declarations = "") {
  return prints(`Print(${expression});`, declarations)[0];
}
