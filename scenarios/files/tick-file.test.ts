import { expect, it } from "vitest";
import { load, mistakesOf } from "../testing/files.ts";

const EXPORT = `<DATE>\t<TIME>\t<BID>\t<ASK>\t<LAST>\t<VOLUME>\t<FLAGS>
2025.01.14\t23:59:59.750\t1.03010\t1.03020\t\t\t6
2025.01.15\t00:00:00.000\t1.03012\t\t\t\t2
2025.01.15\t00:00:02.125\t\t1.03025\t\t\t4
`;

const loadTicks = (file: string | Buffer) =>
  load("name: a\nduration: 1m\nmarket: { EURUSD: { ticks: données/my ticks.csv } }", { "données/my ticks.csv": file });

it.each([
  ["as MT5 exports it", EXPORT],
  ["with a byte-order mark and CRLF", `\uFEFF${EXPORT.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\uFEFF${EXPORT.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["with no end to its last line", EXPORT.trimEnd()],
  ["with commas", EXPORT.replaceAll("\t", ",")],
  ["with semicolons and quotes", EXPORT.replaceAll("\t", ";").replace(/1\.03\d+/g, '"$&"')],
  ["with a title and empty rows", `EURUSD ticks\n\n${EXPORT}\t\t\t\n\n`],
  ["with plain names and one time column", EXPORT.replace("<DATE>\t<TIME>", "Time").replace(/\t(?=\d\d:)/g, " ")],
])("reads a tick file %s, carrying unchanged prices forward", async (_, file) => {
  const [{ world }] = await loadTicks(file);
  expect(world.symbols.EURUSD.price).toBe(1.0301);
  expect(world.symbols.EURUSD.path).toEqual([
    { atMs: 0, bid: 1.0301, ask: 1.0302 },
    { atMs: 250, bid: 1.03012, ask: 1.0302 },
    { atMs: 2375, bid: 1.03012, ask: 1.03025 },
  ]);
});

it.each([
  ["decimal commas", EXPORT.replace("1.03012", "1,03012"), /ticks.csv:3:3: .*comma/],
  ["a day-first date", EXPORT.replace("2025.01.14", "14/01/2025"), /ticks.csv:2:1: .* is not a date and time/],
  ["ticks out of order", EXPORT.replace("01.14", "01.16"), /ticks.csv:3:1: .*earlier/],
  ["a price that is no number", EXPORT.replace("1.03025", "n/a"), /ticks.csv:4:4: "n\/a" is not a number/],
  ["bars in place of ticks", "<DATE>\t<TIME>\t<OPEN>\n2025.01.15\t00:00:00\t1.03\n", /No header names/],
  ["no rows", EXPORT.split("\n")[0], /no tick with a bid/],
  ["its last price cut short", `${EXPORT}2025.01.15\t00:00:03.000\t1`, /ticks.csv:5:3: The file ends in the middle/],
  [
    "its last ask cut short, in UTF-16",
    Buffer.from(`\uFEFF${EXPORT}2025.01.15\t00:00:03.000\t\t1.0`, "utf16le"),
    /:5:4: The file ends/,
  ],
  ["times that a spreadsheet has cut to minutes", "<DATE>,<TIME>,<BID>\n2025.01.15,00:02.0,1.1\n", /:2:2: .*no hour/],
  ["its last column cut short", "<TIME>,<BID>\n2025.01.15 10:00,1.0295\n2025.01.15 10:01,1", /:3:2: The file ends/],
  ["times cut to minutes, and no date", "<TIME>,<BID>\n59:02.0,1.1\n", /:2:1: .*no hour/],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${EXPORT}`, "utf16le").swap16(), /big-endian UTF-16/],
  ["an open quote", `${EXPORT}"2025`, /Check its quotes/],
])("refuses a tick file with %s", async (_, file, message) => {
  expect(await mistakesOf(loadTicks(file))).toEqual([expect.stringMatching(message)]);
});
