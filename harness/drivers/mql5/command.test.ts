import { describe, expect, test } from "vitest";
import { loadProgram } from "../../../mql5/index.ts";
import { compile, folderWith } from "../../../mql5/testing/run.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import { withTrials } from "../../campaigns/trials/trials.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { project } from "../../testing/cli.ts";
import { chooseChart } from "./chart.ts";
import { openMql5Driver } from "./driver.ts";

const TRADES = `#include <Trade/Trade.mqh>
CTrade trade;
input double Lots = 0.1;
input string Note = "none";
void OnTick() { if (PositionsTotal() == 0) { Print(Note, " ", _Symbol, " ", EnumToString(_Period)); trade.Buy(Lots); } }`;
const CALM = ["--filter", "no-fault", "--workers", "1"];

test("validate compiles, and gives 2 with the file, line and column of an error", async () => {
  const folder = project({ "a.mq5": TRADES, "b.mq5": "void OnTick() {\n  Buy();\n}", "c.mq4": "", "d.ex5": "" });
  expect(await folder.run("validate", "a.mq5")).toMatchObject({ code: 0, stdout: "Valid: a.mq5 compiles.\n" });
  const errors = await Promise.all(["b.mq5", "c.mq4", "d.ex5"].map((name) => folder.run("validate", name)));
  expect(errors.map(({ code }) => code)).toEqual([2, 2, 2]);
  expect(errors.map(({ stderr }) => stderr).join("")).toMatch(
    /b\.mq5:2:3: 'Buy' is not declared.*is MQL4 source.*needs the \.mq5 source/s,
  );
});

test("the chart and the inputs come from the flags, and --input wins over a UTF-16 .set file", async () => {
  const folder = project({
    "a.mq5": TRADES,
    "a.set": Buffer.from("\ufeffLots=0.3||0||0||0||N\r\nNote=file\r\n", "utf16le"),
  });
  const flags = [
    "--bot",
    "a.mq5",
    "--symbol",
    "GBPUSD",
    "--timeframe",
    "h1",
    "--set",
    "a.set",
    "--input",
    "Note=secret",
  ];
  const { code, stdout } = await folder.run("run", ...flags, ...CALM);
  expect([code, stdout]).toEqual([0, expect.stringContaining("0.30 lots of GBPUSD")]);
  expect(folder.read("fillproof-out/report.json")).not.toContain("Note=secret");
  const replayed = await folder.run("replay", "scripts", ...flags, "--filter", "no-fault");
  expect(replayed.stdout).toContain("secret GBPUSD PERIOD_H1");
  expect((await folder.run("run", "--bot", "a.mq5", "--input", "Lot=1")).stderr).toContain("did you mean Lots?");
});

test("the summary names what is odd in a .set file: an input that is not there, and spaces around a text", async () => {
  const folder = project({ "a.mq5": TRADES, "a.set": "Note=EURUSD  \nGone=1\n" });
  const { stdout } = await folder.run("run", "--bot", "a.mq5", "--set", "a.set", ...CALM);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/does not have: Gone\..*kept as part of them: Note\./);
});

test("what we do not support is inconclusive by name, even after a trade, and a critical error fails", async () => {
  const after = (statement) => `${TRADES}\nvoid OnTrade() { int none[];\n${statement} }`;
  const folder = project({ "a.mq5": after('DatabaseOpen("a", 0);'), "b.mq5": after("none[0] = 1;") });
  await folder.run("run", "--bot", "a.mq5", ...CALM);
  expect(folder.report().cells[0]).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringContaining("does not support DatabaseOpen, at a.mq5:7"),
  });
  const failed = await folder.run("run", "--bot", "b.mq5", ...CALM);
  expect([failed.code, failed.stdout]).toEqual([1, expect.stringMatching(/array out of range.*b\.mq5:7/s)]);
});

test("an EA that names no symbol is put on one that it trades on, and a long run is not taken for a spin", async () => {
  const source = TRADES.replace(
    "PositionsTotal() == 0",
    "PositionsTotal() == 0 && MathAbs(iClose(NULL, 0, 1) - 150) < 50",
  );
  const folder = project({ "a.mq5": source, "week.yaml": "name: week\nduration: 96h\n" });
  const { code, stdout } = await folder.run("run", "week.yaml", "--bot", "a.mq5", "--watchdog", "2s", "--workers", "1");
  expect([code, stdout]).toEqual([0, expect.stringContaining("0.10 lots of USDJPY")]);
});

test("an EA that trades after a quiet spell still meets the very next tick, on which a lagging list doubles it", async () => {
  const source = TRADES.replace("PositionsTotal() == 0", "PositionsTotal() == 0 && TimeCurrent() % 3600 > 900");
  const folder = project({ "a.mq5": source });
  await folder.run("run", "--bot", "a.mq5", "--filter", "fault=lag]", "--workers", "1");
  expect(folder.report().cells[0].violations).toMatchObject([{ check: "duplicate-fill" }]);
});

describe("scouting", () => {
  async function scouted(source) {
    const driver = await openMql5Driver({ bot: folderWith({ "a.mq5": source })("a.mq5"), driver: "mql5" });
    const [cell] = cellsOf({ name: "calm", scout: true }, { vocabulary: VOCABULARY });
    return withTrials(driver).run(cell, "1");
  }

  test("puts an EA on the shortest timeframe that its OnInit takes", async () => {
    const { scouting } = await scouted(`${TRADES}\nint OnInit() { return PeriodSeconds() < 3600; }`);
    expect([scouting.notes[0], scouting.heldMost[0].lots]).toEqual([expect.stringContaining("EURUSD, H1"), 0.1]);
  });

  test("ends at once if OnInit takes none", async () => {
    const { untried, scouting } = await scouted(`${TRADES}\nint OnInit() { return INIT_FAILED; }`);
    expect([untried.verdict, untried.reason]).toEqual(["inconclusive", expect.stringContaining("and ended after")]);
    expect(scouting.silence.lastLines).toEqual([expect.stringContaining("OnInit returned 1")]);
  });

  test("does not show an EA only the first tick of each bar", async () => {
    const late = "PositionsTotal() == 0 && TimeCurrent() % 60 == 37 && TimeCurrent() > D'2025.01.17'";
    const { scouting } = await scouted(TRADES.replace("PositionsTotal() == 0", late));
    expect(scouting.heldMost[0].lots).toBe(0.1);
  });

  test("gets an order from an EA that waits for a narrow spread", async () => {
    const narrow = 'PositionsTotal() == 0 && SymbolInfoInteger("EURUSD", SYMBOL_SPREAD) < 5';
    const { scouting } = await scouted(TRADES.replace("PositionsTotal() == 0", narrow));
    expect(scouting.heldMost[0].lots).toBe(0.1);
  });
});

describe("the chart that an EA shows", () => {
  const chartOf = (source, inputs = []) => {
    const { symbol, timeframe } = chooseChart(compile(source), {}, inputs);
    return `${symbol} ${TIMEFRAMES.find(({ value }) => value === timeframe).name}`;
  };
  test.each([
    ["void OnTick() {}", [], "EURUSD M1"],
    ["void OnTick() {}", ["a comment", "GBPJPY,USDJPY"], "GBPJPY M1"],
    ['int OnInit() { return _Symbol != "XAUUSDm" || Period() != PERIOD_M5; }', [], "XAUUSDm M5"],
    ['void OnTick() { Print(_Symbol == "USDJPY" || _Symbol == "XAUUSD"); }', [], "EURUSD M1"],
  ])("%s with %j is %s", (source, inputs, expected) => expect(chartOf(source, inputs)).toBe(expected));

  test.each([
    ["DAX_Scalper.mq5", "GER40"],
    ["btc_grid.mq5", "EURUSD"],
    ["BTC_grid.mq5", "BTCUSD"],
  ])("%s is on %s", (name, symbol) => {
    expect(chooseChart(loadProgram(name, { text: "void OnTick() {}" }), {}, []).symbol).toBe(symbol);
  });

  test("the file's name counts for more than an input, which may name a symbol that is only watched", () => {
    const program = loadProgram("GoldScalper.mq5", { text: "void OnTick() {}" });
    expect(chooseChart(program, {}, ["USDJPY"]).symbol).toBe("XAUUSD");
    expect(chooseChart(program, {}, ["USDJPY", "XAUUSDm"]).symbol).toBe("XAUUSDm");
  });
});
