/** The markets on which a bot is run, one after another, until it trades. */
import type { Cell } from "../../../scenarios/cell.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { PriceSettings, SymbolSpec, World } from "../../../simulator/world.ts";

const HOUR_MS = 60 * MINUTE_MS;

/** It ends when the bot trades, or the time or the work runs out. */
export interface Look {
  readonly forMs: number;
  readonly work: number;
  readonly dozeMs: number;
  /** In place of the scenario's own. */
  readonly prices?: PriceSettings;
  /** It starts this much later in the day. */
  readonly lateMs?: number;
  /** Many bots do not trade while the spread is wider than their own broker's. */
  readonly widestSpreadPoints?: number;
  /** Some read a symbol's "no limit" on volume as a limit of 0. */
  readonly hasVolumeLimit?: boolean;
  /** Some have their own account's size written in, and take any other for a target reached. */
  readonly balance?: number;
  /** Too short to show whether the bot would ever look at the terminal. */
  readonly isGlance?: boolean;
}

/** It wakes a bot at all points of a bar. */
const ODD_DOZE_MS = 433_000;

/** Later ones let it doze longer, and so reach further, on other prices: wilder, calmer, then eventful. */
const USUAL: readonly Look[] = [
  { forMs: DAY_MS, work: 25_000, dozeMs: MINUTE_MS },
  { forMs: 21 * DAY_MS, work: 50_000, dozeMs: 15 * MINUTE_MS },
  { forMs: 14 * DAY_MS, work: 35_000, dozeMs: ODD_DOZE_MS, prices: { skipMs: 28 * DAY_MS, scale: 2 } },
  { forMs: 14 * DAY_MS, work: 20_000, dozeMs: ODD_DOZE_MS, prices: { skipMs: 56 * DAY_MS, scale: 0.2 } },
  { forMs: 10 * DAY_MS, work: 20_000, dozeMs: ODD_DOZE_MS, prices: { eventful: true }, widestSpreadPoints: 2 },
];

/** A bot that is quick to run goes round these, each time on a later stretch of the prices. */
const RESTLESS: readonly Partial<Look>[] = [
  { prices: { scale: 0.2, restless: 0.5 }, widestSpreadPoints: 2, hasVolumeLimit: true },
  { prices: { scale: 0.05, restless: 0.15 }, widestSpreadPoints: 2, balance: 10_000 },
  { prices: { scale: 0.1, restless: 1.5 } },
  { prices: { scale: 0.7, restless: 0.7 }, widestSpreadPoints: 2, balance: 1000 },
  // With every tick, for a bot that measures their speed.
  { prices: { scale: 1, restless: 1 }, widestSpreadPoints: 2, dozeMs: 1, work: 10_000 },
];
const FURTHER = { rounds: 4, mostWork: 300_000, look: { forMs: 10 * DAY_MS, work: 20_000, dozeMs: ODD_DOZE_MS } };
/** A bot that computes a lot gets through an hour or two of each look, and may trade only at other hours. */
const HOURS_APART = 7;

/**
 * A bot that computes a lot uses up the looks in a few dozen polls, which show it much the same bars. If they come to less
 * than a day, it is also started for one poll on each of many far-apart stretches of prices.
 */
const GLANCE: Look = { forMs: 30_000, work: 12_000, dozeMs: MINUTE_MS, isGlance: true };
const GLANCES = { most: 150, mostWork: 300_000, apartMs: 31 * HOUR_MS };

/** What the looks so far have come to. The scout adds to it. */
export interface Spent {
  lookedMs: number;
  work: number;
}

function* furtherLooks(spent: Readonly<Spent>): Generator<Look> {
  const mostWork = spent.work + FURTHER.mostWork;
  for (let place = 0; place < FURTHER.rounds * RESTLESS.length && spent.work <= mostWork; place++) {
    const kind = RESTLESS[place % RESTLESS.length];
    const prices = { ...kind?.prices, skipMs: (place + 1) * FURTHER.look.forMs };
    yield { ...FURTHER.look, ...kind, prices, lateMs: (place * HOURS_APART * HOUR_MS) % DAY_MS };
  }
}

function* glances(spent: Readonly<Spent>): Generator<Look> {
  const mostWork = spent.work + GLANCES.mostWork;
  for (let place = 0; place < GLANCES.most && spent.lookedMs < DAY_MS && spent.work <= mostWork; place++) {
    yield { ...GLANCE, prices: { skipMs: (USUAL.length + place) * GLANCES.apartMs } };
  }
}

export function* looksFor(isQuick: boolean, spent: Readonly<Spent>): Generator<Look> {
  yield* USUAL;
  yield* isQuick ? furtherLooks(spent) : glances(spent);
}

/** Too many of the largest orders to hide a duplicate. */
const ORDERS_IN_LIMIT = 1000;

function symbolsFor(
  symbols: World["symbols"],
  { widestSpreadPoints = Infinity, hasVolumeLimit }: Look,
): World["symbols"] {
  const change = (spec: SymbolSpec) => ({
    ...spec,
    spreadPoints: Math.min(spec.spreadPoints, widestSpreadPoints),
    volumeLimit: spec.volumeLimit || (hasVolumeLimit ? ORDERS_IN_LIMIT * spec.volumeMax : 0),
  });
  return Object.fromEntries(Object.entries(symbols).map(([name, spec]) => [name, change(spec)]));
}

/** The scenario with no fault, on that look's market. */
export function cellFor(scenario: Cell, look: Look): Cell {
  const { dozeMs, prices, balance, lateMs = 0 } = look;
  const { world } = scenario;
  const skipMs = (world.prices?.skipMs ?? 0) + (prices?.skipMs ?? 0);
  return {
    ...scenario,
    scout: undefined,
    copies: undefined,
    dozeMs,
    settleMs: 0,
    world: {
      ...world,
      startMs: world.startMs + lateMs,
      venue: { ...world.venue, balance: balance ?? world.venue.balance },
      prices: prices ? { ...prices, skipMs } : world.prices,
      symbols: symbolsFor(world.symbols, look),
      faults: [],
    },
  };
}
