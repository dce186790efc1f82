import type { Cell } from "../../../scenarios/cell.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { History } from "../../../simulator/history.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { Progress } from "../../run/driver.ts";
import { play } from "./play.ts";
import type { Prepared } from "./setup.ts";

/** Prices of about 1, 3,000, 150 and 40,000. An EA that names no symbol often has distances for one of them built in. */
const CANDIDATES = ["EURUSD", "XAUUSD", "USDJPY", "US30"];
const MOST_WORK = 5000;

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

/** The first of a few unlike symbols on which the program soon trades. */
export async function findSymbol(prepared: Prepared): Promise<string | undefined> {
  for (const symbol of CANDIDATES) {
    const onSymbol = { ...prepared, chart: { ...prepared.chart, symbol } };
    const { history } = await play(onSymbol, PROBE, "probe", { stopRule: untilFirstOrder });
    if (hasTraded(history)) return symbol;
  }
  return undefined;
}
