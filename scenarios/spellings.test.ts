import { expect, it } from "vitest";
import { parse } from "yaml";
import { BUY, load } from "./testing/files.ts";

const CLEAN = `name: saved
signals:
  - { at: 1500ms, action: buy, symbol: EURUSD, volume: 0.5, sl: bid-200pt }
  - { at: 120s, action: sell, symbol: EURUSD, volume: 0.5 }
faults:
  - { kind: slow-response, delay: 500ms, chance: 0.25 }
  - { kind: timeout, executes: true }
expect: { position: { EURUSD: 0 } }
tolerate: [duplicate-fill]
matrix:
  venue.idempotency: [none, open-orders]
cases:
  - { when: { venue.idempotency: open-orders }, expect: { orders: 2 } }
`;

it.each([
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["bare carriage returns", CLEAN.replaceAll("\n", "\r")],
  ["lower-case symbols", CLEAN.replaceAll("EURUSD", "eurusd")],
  [
    "upper-case keywords",
    CLEAN.replace(/buy|sell|slow-response|open-orders|bid-200pt|duplicate-fill/g, (word) => word.toUpperCase()),
  ],
  ["capitalised keys", CLEAN.replace(/(?<![.\w])([a-z])(?=\w*:)/g, (letter) => letter.toUpperCase())],
  [
    "underscores in keywords",
    CLEAN.replace("slow-response", "slow_response").replace("duplicate-fill", "duplicate_fill"),
  ],
  ["other units", CLEAN.replace("1500ms", "1.5s").replace("120s", "2m").replace("500ms", "500 ms")],
  ["units in words", CLEAN.replace("120s", "1 min 60 seconds").replace("bid-200pt", "bid - 200 points")],
  ["quoted numbers and flags", CLEAN.replace(/: (0\.5|2|true)\b/g, ': "$1"')],
  ["a percentage and a yes", CLEAN.replace("0.25", "25%").replace("true", "yes")],
  ["anchors", CLEAN.replace("volume: 0.5,", "volume: &lots 0.5,").replace("volume: 0.5 }", "volume: *lots }")],
  [
    "merge keys",
    `x-euro: &euro { symbol: EURUSD, volume: 0.5, action: close }\n${CLEAN.replaceAll("symbol: EURUSD, volume: 0.5", "<<: *euro")}`,
  ],
  ["empty keys and documents", `---\n# nothing\n---\n${CLEAN}thresholds:\n---\n`],
  ["JSON with tabs", JSON.stringify({ $schema: "./scenario.schema.json", ...parse(CLEAN) }, null, "\t")],
])("reads a file with %s like a clean one", async (_, text) => {
  expect(text).not.toBe(CLEAN);
  expect(await load(text)).toStrictEqual(await load(CLEAN));
});

it("reads each of several documents", async () => {
  const cells = await load(`name: one\nsignals: [${BUY}]\n---\nname: two\nduration: 1h\n`);
  expect(cells.map(({ name }) => name)).toEqual(["one", "two"]);
});

it("keeps text that looks like a number as it was written", async () => {
  const [cell] = await load("name: 1.10\nseed: 007\nsignals: [{ id: 1e3, action: buy, symbol: EURUSD, volume: 1 }]");
  expect([cell.name, cell.seed, cell.signals[0].id]).toEqual(["1.10", "007", "1e3"]);
});
