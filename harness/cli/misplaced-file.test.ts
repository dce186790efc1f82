import { join } from "node:path";
import { expect, it } from "vitest";
import { project } from "../testing/cli.ts";
import { chooseBot } from "./bot-spec.ts";
import { readCells, readConfig } from "./settings.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

it.each([
  ["20260105.log", /a log, such as the terminal writes.*--bot MyEA\.mq5.*list faults/],
  ["ReportTester-1001.html", /the Strategy Tester's.*--bot MyEA\.mq5/],
  ["ReportTester-1001.XLSX", /the Strategy Tester's/],
  ["gold.set", /inputs.*--bot MyEA\.mq5 --set \S*gold\.set/],
  ["Grid.ex5", /compiled.*--bot \S*Grid\.mq5/],
  ["tester.ini", /--symbol and --timeframe/],
  ["ticks.csv", /ticks: FILE/],
])("says what to do with %s, given as a scenario or a config", async (name, advice) => {
  const path = join(project({ [name]: utf16("Lots=0.1\r\n") }).dir, name);
  await expect(async () => readCells([path], {})).rejects.toThrow(advice);
  await expect(readConfig({ config: path })).rejects.toThrow(advice);
});

it("says what to do with inputs that are given as the bot", async () => {
  const path = join(project({ "gold.set": "Lots=0.1" }).dir, "gold.set");
  await expect(chooseBot({ bot: path }, {})).rejects.toThrow(/not a bot.*--set/);
});

it("takes a folder of scenarios whatever its name ends in", async () => {
  const { dir } = project({ "my.set/a.yaml": "name: a\nsignals: [{ action: buy, symbol: EURUSD, volume: 1 }]" });
  expect(await readCells([join(dir, "my.set")], {})).toHaveLength(1);
});
