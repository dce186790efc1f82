import type { Cell } from "../../../scenarios/cell.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { History } from "../../../simulator/history.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import type { PriceSettings } from "../../../simulator/world.ts";
import type { Progress } from "../../run/driver.ts";
import type { Chart } from "./chart.ts";
import { play } from "./play.ts";
import type { Prepared } from "./setup.ts";

/** Prices of about 1, 3,000, 150 and 40,000. An EA that names no symbol often has distances for one of them built in. */
const SYMBOLS = ["EURUSD", "XAUUSD", "USDJPY", "US30"];
/** Shipped prices hardly move. These are the typical moves of a minute, in points, that the bundled trials have. */
const LIVELY: Readonly<Record<string, number>> = { XAUUSD: 100, BTCUSD: 5000 };
const LIVELY_PAIR = 30;

interface Round {
  readonly prices?: PriceSettings;
  /** The shortest timeframe that is tried. */
  readonly from: string;
  readonly work: number;
}

/** Some EAs need weeks of bars behind them, which an hourly chart has. */
const ROUNDS: readonly Round[] = [
  { from: "M1", work: 5000 },
  { from: "M1", work: 8000, prices: { scale: 0.3, restless: 1 } },
  { from: "H1", work: 8000, prices: { scale: 0.3, restless: 1 } },
];
/** A run cannot end inside a handler, so one probe of an EA with a dear `OnInit` may cost far more than its share. */
const MOST_WORK_IN_ALL = 90_000;

/** It depends on no scenario or seed, so that every cell, search and replay has the same chart. */
const PROBE: Cell = {
  name: "probe",
  scenario: "probe",
  axes: {},
  world: {
    startMs: DEFAULT_START_MS,
    venue: { ...DEFAULT_VENUE, balance: 100_000 },
    symbols: Object.fromEntries(
      Object.entries(SHIPPED_SYMBOLS).map(([name, spec]) => [
        name,
        { ...spec, volatilityPoints: LIVELY[name] ?? LIVELY_PAIR },
      ]),
    ),
    faults: [],
  },
  signals: [],
  durationMs: 16 * DAY_MS,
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

function untilFirstOrder(mostWork: number): (progress: Progress) => boolean {
  let eventsSeen = 0;
  return ({ history, work }) => {
    const isOver = work > mostWork || (history.length > eventsSeen && hasTraded(history, eventsSeen));
    eventsSeen = history.length;
    return isOver;
  };
}

function isRefused(history: History): boolean {
  return history.some((event) => event.type === "exit" && event.status !== 0);
}

/** The shortest timeframes first. */
function timeframesFor({ isTimeframeGuessed, timeframe }: Chart, { from }: Round): number[] {
  if (!isTimeframeGuessed) return from === TIMEFRAMES[0]?.name ? [timeframe] : [];
  return TIMEFRAMES.slice(TIMEFRAMES.findIndex(({ name }) => name === from)).map(({ value }) => value);
}

/**
 * Settles what neither the user nor the program named. For each symbol it is the shortest timeframe on which `OnInit`
 * succeeds. Of those charts it is the first on which the program soon trades, or else the one on which
 * it takes the most branches of its code.
 */
export async function findChart(prepared: Prepared): Promise<Chart> {
  const { chart: guess } = prepared;
  if (!guess.isSymbolGuessed && !guess.isTimeframeGuessed) return guess;
  let best = { chart: guess, branches: -1 };
  let work = 0;
  for (const round of ROUNDS) {
    const probe = { ...PROBE, world: { ...PROBE.world, prices: round.prices } };
    const stopRule = () => untilFirstOrder(round.work);
    for (const symbol of guess.isSymbolGuessed ? SYMBOLS : [guess.symbol]) {
      for (const timeframe of timeframesFor(guess, round)) {
        if (work > MOST_WORK_IN_ALL) return best.chart;
        const chart = { ...guess, symbol, timeframe };
        const { history, effort, marks = [] } = await play({ ...prepared, chart }, probe, "probe", { stopRule });
        work += effort?.work ?? 0;
        if (hasTraded(history)) return chart;
        if (isRefused(history)) continue;
        const branches = new Set(marks.map(({ id }) => id)).size;
        if (branches > best.branches) best = { chart, branches };
        break;
      }
    }
  }
  return best.chart;
}
