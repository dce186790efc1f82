import { DAY_MS } from "../simulator/market/calendar.ts";

/** What input may ask for. Each lies above real use, and below what would exhaust an ordinary machine. */
export const LIMITS = {
  fileBytes: 16 * 2 ** 20,
  /** Keys, values, punctuation marks and line ends in a file. The parser's memory grows with these, not with bytes. */
  fileTokens: 2_000_000,
  tickFileBytes: 64 * 2 ** 20,
  /** Values that a document gains by expanding its aliases. */
  aliasedValues: 1_000_000,
  /** Maps and lists inside one another. */
  depth: 32,
  /** Combinations of one scenario's matrix, before `exclude`. */
  cells: 10_000,
  /** In one cell, with `repeat` expanded. */
  signals: 200_000,
  /** Signals, faults and scripted ticks over all the cells of one scenario. */
  itemsInScenario: 2_000_000,
  /** Over all the scenarios of a run, which are held in memory together. */
  cellsInRun: 100_000,
  signalsInRun: 2_000_000,
  faults: 1_000,
  /** That a scenario names. */
  accounts: 1_000,
  /** Of the bot, from the start. */
  copies: 8,
  /** A price, counted in points. */
  pricePoints: 1_000_000_000_000,
  /** For any duration, and for the time of any signal. */
  durationMs: 366 * DAY_MS,
  /** Mistakes listed for one file; the rest are counted. */
  mistakesShown: 100,
} as const;
