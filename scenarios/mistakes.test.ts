import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "./input-error.ts";
import { cellsOf } from "./load.ts";
import { BUY, load, mistakesOf, OPTIONS } from "./testing/files.ts";
import { scenarios } from "./testing/scenarios.ts";

it("lists every mistake of a file at once, in order, each with its place", async () => {
  const text = `name: broken
venue: { acount: netting }
signals:
  - { at: 5, action: buy, symbol: EURUDS, volume: 0,5 }
  - action: close
    target: s9
faults:
  - { kind: lost-reponse, nht: 2 }
thresholds: { ambiguityMs.p98: 1s }
tolerate: [duplicate-fills]
---
name: second
`;
  expect(await mistakesOf(load(text))).toEqual([
    'a.yaml:2:10: venue: Unknown key "acount". Did you mean "account"?',
    'a.yaml:4:11: signals[0].at: "5" has no unit. Write 5s or 5ms.',
    'a.yaml:4:35: signals[0].symbol: Unknown symbol "EURUDS". Did you mean "EURUSD"? Your own go under "symbols".',
    expect.stringMatching(/^a.yaml:4:51: signals\[0\].volume: "0,5" has a comma/),
    'a.yaml:6:13: signals[1].target: Unknown signal "s9". Did you mean "s1"?',
    'a.yaml:8:13: faults[0].kind: Unknown fault kind "lost-reponse". Did you mean "lost-response"?',
    'a.yaml:8:27: faults[0]: Unknown key "nht". Did you mean "nth"?',
    'a.yaml:9:15: thresholds: Unknown metric "ambiguityMs.p98". Did you mean "ambiguityMs.p95"?',
    'a.yaml:10:12: tolerate[0]: Unknown check "duplicate-fills". Did you mean "duplicate-fill"?',
    expect.stringMatching(/^a.yaml:12:1: A scenario needs "signals", or a "duration"/),
  ]);
});

it("checks what is under a misspelt key in the same pass", async () => {
  expect(await mistakesOf(load("name: a\nsignal:\n  - { side: buy, at: 5 }"))).toEqual([
    'a.yaml:2:1: Unknown key "signal". Did you mean "signals"?',
    'a.yaml:3:7: signal[0]: Unknown key "side". Did you mean "action"?',
    'a.yaml:3:22: signal[0].at: "5" has no unit. Write 5s or 5ms.',
  ]);
});

it.each([
  ["{ action: buy, symbol: EURUSD, volme: 1 }", 'Unknown key "volme". Did you mean "volume"?'],
  ["{ action: buy, symbol: EURUSD, volume:1 }", "Put a space after the colon."],
  ["{ action: buy, symbol: EURUSD, volume: 0 }", "0 must be more than 0."],
  ["{ action: buy, symbol: EURUSD, volume: .inf }", "is not a number"],
  ["{ action: buy, symbol: EURUSD, volume: 1, volume: 2 }", '"volume" is given twice'],
  ["{ action: buy, symbol: EURUSD, volume: 1, Volume: 2 }", '"volume" is given twice'],
  ["{ action: buy, symbol: EURUSD, volume: 1, at: 1,5s }", "has a comma"],
  ["{ action: buy, symbol: EURUSD, volume: 1, at: -1s }", "too short"],
  ["{ action: buy, symbol: EURUSD, volume: 1, at: 0.5ms }", "whole number of milliseconds"],
  ["{ action: buy, symbol: EURUSD, volume: 1, sl: bid-200 }", "has no unit"],
  ["{ action: buy, symbol: EURUSD, volume: 1, sl: bid-20pips }", "is not a price"],
  ["{ action: buy, symbol: EURUSD, volume: 1, price: 1.1 }", 'A market order takes no "price"'],
  ["{ action: buy, symbol: EURUSD, volume: 1, type: limit }", 'A limit order needs "price"'],
  ["{ action: buy, symbol: EURUSD, volume: 1, every: 1s }", '"every" needs "repeat"'],
  ["{ action: buy, symbol: EURUSD, volume: 1, id: s1 }", 'An earlier signal has the id "s1"'],
  ["{ action: buy, symbol: constructor, volume: 1 }", 'Unknown symbol "constructor"'],
  ["{ action: buy, symbol: EURUSD, lots: 1 }", 'Did you mean "volume"?'],
  ["{ action: buy, symbol: EURUSD, volume: 1, stop_loss: 1 }", 'Did you mean "sl"?'],
  ["{ action: long, symbol: EURUSD, volume: 1 }", 'Did you mean "buy"?'],
  ["{ action: close }", 'A close needs "target"'],
  ["{ action: close, target: s2 }", "does not come before this signal"],
  ["{ action: close, target: s1, symbol: GBPUSD }", '"s1" trades EURUSD'],
  ["{ action: close, target: s1 }, { action: close, target: s2 }", "opens nothing"],
  ["{ action: cancel, target: s1 }", "nothing to cancel"],
  ["{ action: modify, target: s1 }", 'A modify needs "price", "sl" or "tp"'],
  ["{ action: modify, target: s1, sl: 1, volume: 2 }", 'A modify takes no "volume"'],
  ["buy", "Expected a map"],
])("refuses the signal %s", async (signal, message) => {
  expect(await mistakesOf(load(`name: a\nsignals: [${BUY}, ${signal}]`))).toEqual([expect.stringContaining(message)]);
});

it.each([
  ["faults: [{ kind: requote, op: read }]", "Use one of: open, close."],
  ["faults: [{ kind: refused, delay: 1s }]", 'Unknown key "delay"'],
  ["faults: [{ knid: refused }]", '"kind" is missing'],
  ["faults: [{ kind: refused, signal: s2 }]", 'Unknown signal "s2"'],
  ["faults: [{ kind: refused, after: lost }]", 'Unknown fault id "lost"'],
  ["faults: [{ kind: refused, id: a, after: a }]", "can never fire"],
  ["faults: [{ kind: refused, signal: s1, symbol: GBPUSD }]", "can never fire"],
  ["faults: [{ kind: refused, at: 1m }]\nduration: 1m", "can never fire"],
  ["faults: [{ kind: refused, chance: 0 }]", "must be more than 0"],
  ["faults: [{ kind: refused, chance: 20 }]", "For a percentage, write 20%"],
  ["faults: [{ kind: refused, id: a }, { kind: refused, id: a }]", 'An earlier fault has the id "a"'],
  ["faults: [{ kind: stale-read, signal: s1 }]", "A read has no signal"],
  ["faults: [{ kind: refused, op: read, signal: s1 }]", "A read has no signal"],
  ["faults: [{ kind: empty-read, symbol: EURUSD }]", "A list holds every symbol"],
  ["faults: [{ kind: refused, probability: 0.5 }]", 'Did you mean "chance"?'],
  ["matrix: { faults.0.delay: [1s] }", 'has no item "0"'],
  ["venue: { timeZone: UTC+2 }", "such as 2h or -5h"],
  ["symbols: { EURUSD: { sessions: [] } }", "never opens"],
  ["market: { EURUSD: { price: 0.000001 } }", "takes prices from 0.00001 to 10000000, not 0.000001"],
  ["market: { USDJPY: { path: [{ at: 0s, bid: 1e300 }] } }", "takes prices from 0.001 to 1000000000"],
  ["faults: { kind: refused }", "Expected a list"],
  ["expect: { signals: { s2: { filled: 1 } } }", 'Unknown signal "s2"'],
  ["expect: { orders: { min: 2, max: 1 } }", "nothing could meet it"],
  ["expect: { orders: {} }", "Give min, max or both"],
  ["expect: { position: { EURUS: 1 } }", 'Did you mean "EURUSD"?'],
  ["thresholds: { ambiguityMs.p99: 30000 }", "has no unit"],
  ["thresholds: { recoveryRate: 1s }", "is not a number"],
  ["thresholds: { recoveryRate: { min: 95 } }", "For a percentage, write 95%"],
  ["engine: { requestTimeoutMs: 5s }", 'Did you mean "requestTimeout"?'],
  ["engine: { retry: { attempts: 0 } }", "must be at least 1"],
  ["symbols: { EURUDS: { volumeMin: 1 } }", 'Did you mean "EURUSD"?'],
  ["symbols: { US500: { digits: 1, contractSize: 1 } }", "has no price"],
  ["symbols: { EURUSD: { sessions: [monday] } }", "is not a span of the week"],
  ["market: { EURUSD: { path: [{ at: 0s, bid: 1.2, ask: 1.1 }] } }", "below the bid"],
  ["market: { EURUSD: { ticks: gone.csv } }", "gone.csv: there is no such file"],
  ["start: 01/02/2025", "Write the year first"],
  ["start: 2025-02-30", "is not a date"],
  ["__proto__: { a: 1 }", 'Unknown key "__proto__"'],
  ["settle: *nowhere", 'No anchor "nowhere"'],
  ["x-loop: &loop [*loop]", 'No anchor "loop"'],
  ["expect: { orders: }", "This has no value"],
  ["thresholds: { recoveryRate: }", "This has no value"],
  ["description: what: why", 'put text that holds ": " in quotes'],
])("refuses %j", async (rest, message) => {
  const mistakes = await mistakesOf(load(`name: a\nsignals: [${BUY}]\n${rest}`));
  expect(mistakes).toEqual([expect.stringContaining(message)]);
  expect(mistakes[0]).toMatch(/^a\.yaml:[34]:\d+: /);
});

it.each([
  ["an empty file", "# to do\n", "There is no scenario here"],
  ["a list", "- name: a", "Expected a map"],
  ["UTF-16", Buffer.from("\uFEFFname: a", "utf16le"), "not UTF-8"],
  ["Latin-1", Buffer.from("name: café", "latin1"), "not UTF-8"],
])("refuses %s", async (_, text, message) => {
  expect(await mistakesOf(load(text))).toEqual([expect.stringContaining(message)]);
});

it.each([
  ["venue:\n\taccount: netting", "a.yaml:3:1: This line is indented with a tab"],
  ["seed:\u00a01\nsettle: 1s", "a.yaml:2:6: This is a no-break space"],
  ["```", "a.yaml:2:1: This is a Markdown fence"],
  ["// why\nseed: 1", 'a.yaml:2:1: A comment starts with "#"'],
])("names the cause of the broken YAML %j first", async (rest, message) => {
  expect((await mistakesOf(load(`name: a\n${rest}`)))[0]).toContain(message);
});

it("lets no control character through to a message", async () => {
  const text = `name: a\nsignals: [${BUY}]\n"\\e[2J\\x9b": 1\nsymbols: { "\\e[2J": { digits: "\\n::error::" } }`;
  const mistakes = await mistakesOf(load(text));
  expect(mistakes.every((line) => line.startsWith("a.yaml:") && !/\p{Cc}/u.test(line))).toBe(true);
});

it("answers any damage to a scenario with cells or an InputError", () => {
  const slotsOf = (data): [object, string][] =>
    Object.entries(data).flatMap(([key, value]) => [
      [data, key],
      ...(value && typeof value === "object" ? slotsOf(value) : []),
    ]);
  const property = fc.property(scenarios, fc.nat(), fc.jsonValue({ maxDepth: 2 }), (sound, place, junk) => {
    const matrix = { "venue.account": ["netting"], v: { a: { settle: "1s" }, b: {} } };
    const scenario = structuredClone({ ...sound, matrix, exclude: [{ v: "b" }], cases: [{ when: { v: ["a"] } }] });
    const slots = slotsOf(scenario);
    const [parent, key] = slots[place % slots.length];
    parent[key] = junk;
    try {
      expect(cellsOf(scenario, OPTIONS).length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).not.toBe("");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("names a misspelt alert, which the engine could never raise", async () => {
  expect(await mistakesOf(load("name: a\nduration: 1m\nexpectEngine: { alerts: [duplicat] }"))).toEqual([
    'a.yaml:3:26: expectEngine.alerts[0]: Unknown alert "duplicat". Did you mean "duplicate"?',
  ]);
});
