import type { Tick } from "../../simulator/world.ts";
import { session } from "./calendar.ts";
import { duration } from "./duration.ts";
import { described, type OutputOf } from "./field.ts";
import { flag, keyword, number, points, text } from "./scalars.ts";
import { compact, either, list, map, oneOrMore, present, refined } from "./shapes.ts";
import { lots, name } from "./signals.ts";
import { currency, execution } from "./venue.ts";

const sessions = either(
  refined(keyword("sessions", ["always"]), () => null),
  refined(list(session), (spans, complain) => {
    if (spans.length === 0) complain([], "With no span the market never opens. Add one, or write always.");
    return present(spans)
      .flat()
      .sort(([a], [b]) => a - b);
  }),
);

const tradeMode = keyword("trade mode", ["full", "long-only", "short-only", "close-only", "disabled"]);

export const symbol = map({
  like: described("An ordinary symbol from which to take whatever is left out.", name),
  digits: described("Decimal places of a price.", number({ whole: true, min: 0, max: 8 })),
  contractSize: described("Units in a lot.", number({ above: 0 })),
  baseCurrency: described("What is bought or sold.", currency),
  profitCurrency: described("What prices are in.", currency),
  marginCurrency: described("What margin is counted in.", currency),
  volumeMin: described("The fewest lots in an order.", lots),
  volumeMax: described("The most lots in an order.", lots),
  volumeStep: described("Volumes are multiples of this.", lots),
  volumeLimit: described("The most lots in one direction; 0 for no limit.", number({ min: 0 })),
  stopsLevel: described("The least distance of stops and pending orders from the price, in points.", points()),
  freezeLevel: described("No modify or cancel this near the price, in points.", points()),
  execution: described("Overrides the venue's execution mode.", execution),
  fillings: described("The filling modes allowed.", oneOrMore(keyword("filling mode", ["fok", "ioc", "boc"]))),
  tradeMode: described("Which trades are allowed.", tradeMode),
  sessions: described("`always`, or a list of open spans in broker time, such as mon 00:00 - fri 24:00.", sessions),
});

const price = number({ above: 0 });

const tick = refined(
  map({ at: duration(), bid: price, ask: price }, ["at", "bid"]),
  ({ at, bid, ask }, complain): Tick | undefined => {
    if (at === undefined || bid === undefined) return undefined;
    if (ask !== undefined && ask < bid) complain(["ask"], `${ask} is below the bid. Swap them.`);
    return compact({ atMs: at, bid, ask });
  },
);

const path = refined(list(tick), (ticks, complain) =>
  ticks.length === 0 ? void complain([], "A path needs a tick.") : present(ticks).sort((a, b) => a.atMs - b.atMs),
);

export const prices = map({
  price: described("The bid at the start.", price),
  spread: described("In points.", points()),
  volatility: described("The typical move of the seeded price in a minute, in points.", points({ min: 0 })),
  liquidity: described("Lots on offer at successive prices a point apart.", oneOrMore(number({ min: 0 }))),
  path: described("Scripted ticks, in place of the seeded price. Each holds until the next.", path),
  ticks: described("A tick file exported from MT5, in place of the seeded price.", text()),
});

export const allPrices = map({
  skip: described("The run begins this far into them.", duration()),
  scale: described("Multiplies the volatility of each seeded price.", number({ min: 0, max: 100 })),
  eventful: described("Lays trends, ranges and gaps over each seeded price.", flag()),
  restless: described(
    "Lays lulls, trends and shocks over each, of this many times its typical move.",
    number({ min: 0, max: 100 }),
  ),
  swingsFrom: described("From this time on, each only swings around where it stood, wider each time.", duration()),
  swing: described("How long one swing takes.", duration({ min: 1000 })),
});

export type WrittenSymbol = OutputOf<typeof symbol>;
export type WrittenPrices = OutputOf<typeof prices>;
