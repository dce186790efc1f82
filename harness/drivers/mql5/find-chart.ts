import type { Cell } from "../../../scenarios/cell.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { History } from "../../../simulator/history.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { Progress } from "../../run/driver.ts";
import type { Chart } from "./chart.ts";
import { play } from "./play.ts";
import type { Prepared } from "./setup.ts";

/** Prices of about 1, 3,000, 150 and 40,000. An EA that names no symbol often has distances for one of them built in. */
const SYMBOLS = ["EURUSD", "XAUUSD", "USDJPY", "US30"];
const MOST_WORK = 5000;
/** A run cannot end inside a handler, so one probe of an EA with a dear `OnInit` may cost far more than its share. */
const MOST_WORK_IN_ALL = 25_000;

/** It depends on no scenario or seed, so that every cell, search and replay has the same chart. */
const PROBE: Cell = {
  name: "probe",
  scenario: "probe",
  axes: {},
  world: {
    startMs: DEFAULT_START_MS,
    venue: { ...DEFAULT_VENUE, balance: 100_000 },
    symbols: SHIPPED_SYMBOLS,
    faults: [],
  },
  signals: [],
  durationMs: 8 * DAY_MS,
  settleMs: 0,
  dozeMs: 15 * MINUTE_MS,
  engine: {},
  expect: {},
  expectEngine: {},
  thresholds: {},
  tolerate: [],
};

function hasTraded(history: History, from = 0): boolean {
  return history.slice(from).some((event) => event.type === "execution" && claimsSuccess(event.result.retcode));
}

function untilFirstOrder(): (progress: Progress) => boolean {
  let eventsSeen = 0;
  return ({ history, work }) => {
    const isOver = work > MOST_WORK || (history.length > eventsSeen && hasTraded(history, eventsSeen));
    eventsSeen = history.length;
    return isOver;
  };
}

function isRefused(history: History): boolean {
  return history.some((event) => event.type === "exit" && event.status !== 0);
}

/**
 * Settles what neither the user nor the program named. For each symbol it is the shortest timeframe on which `OnInit`
 * succeeds. Of those charts it is the first on which the program soon trades, or else the first.
 */
export async function findChart(prepared: Prepared): Promise<Chart> {
  const { chart: guess } = prepared;
  if (!guess.isSymbolGuessed && !guess.isTimeframeGuessed) return guess;
  let firstTaken: Chart | undefined;
  let work = 0;
  for (const symbol of guess.isSymbolGuessed ? SYMBOLS : [guess.symbol]) {
    for (const timeframe of guess.isTimeframeGuessed ? TIMEFRAMES.map(({ value }) => value) : [guess.timeframe]) {
      if (work > MOST_WORK_IN_ALL) return firstTaken ?? guess;
      const chart = { ...guess, symbol, timeframe };
      const { history, effort } = await play({ ...prepared, chart }, PROBE, "probe", { stopRule: untilFirstOrder });
      work += effort?.work ?? 0;
      if (hasTraded(history)) return chart;
      if (isRefused(history)) continue;
      firstTaken ??= chart;
      break;
    }
  }
  return firstTaken ?? guess;
}
