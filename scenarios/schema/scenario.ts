import { LIMITS } from "../limits.ts";
import { instant } from "./calendar.ts";
import { duration } from "./duration.ts";
import { engine } from "./engine.ts";
import { expect, expectEngine, thresholds } from "./expectations.ts";
import { fault } from "./faults.ts";
import { described, type OutputOf, unread } from "./field.ts";
import { allPrices, prices, symbol } from "./market.ts";
import { flag, label, number, text } from "./scalars.ts";
import { dictionary, either, list, map, type ShapeInput } from "./shapes.ts";
import { name, outsideTrade, signal } from "./signals.ts";
import { accounts, venue } from "./venue.ts";

export const seed = label(200);
const exposure = number({ min: 0 });

/** What a variant or a case may change. */
export const PIECE = {
  description: described("What the scenario guards against.", text()),
  seed: described("Fixes the scenario's randomness, whatever the run's seed.", seed),
  start: described("The date and time at which the run begins, in UTC.", instant),
  duration: described("How long faults fire. Defaults to 60s past the last signal or fault window.", duration()),
  settle: described("How long the bot gets to finish once everything has healed.", duration()),
  venue: described("The kind of broker.", venue),
  accounts: described("By id or login, how each account differs from `venue`.", accounts),
  symbols: described("Changes to shipped symbols, and symbols of your own.", dictionary(symbol)),
  market: described("Prices, spreads and liquidity, by symbol.", dictionary(prices)),
  prices: described("What applies to the prices of every symbol.", allPrices),
  scout: described("For a bot that decides for itself: put the first fault on each moment at which it trades.", flag()),
  doze: described(
    "For such a bot: the longest that it oversleeps between polls while nothing happens.",
    duration({ min: 1 }),
  ),
  signals: described("What the strategy asks of the bot.", list(signal, LIMITS.signals)),
  outside: described("Trades by a person or another bot.", list(outsideTrade, LIMITS.signals)),
  copies: described(
    "How many copies of the bot run at once. Each gets every signal, and they share their files.",
    number({ whole: true, min: 1, max: LIMITS.copies }),
  ),
  faults: described("What goes wrong. Where two decide one thing, the first wins.", list(fault, LIMITS.faults)),
  engine: described("The bundled engine's configuration.", engine),
  expect: described("What must hold for any bot.", expect),
  expectEngine: described("What must hold for the bundled engine.", expectEngine),
  thresholds: described("Limits on metrics. A bare one is a maximum.", thresholds),
  tolerate: described("Checks that may fail, because this venue lies.", either(name, list(name))),
  maxExposure: described(
    "The most net lots at any moment: in each symbol, or by symbol.",
    either(exposure, dictionary(exposure)),
  ),
};

type Piece = ShapeInput<typeof PIECE>;
type AxisValue = string | number | boolean;
type Selector = Readonly<Record<string, AxisValue | readonly AxisValue[]>>;

const pieceJson = { $ref: "#/definitions/piece" };
const selectorJson = { type: "object", additionalProperties: { type: ["string", "number", "boolean", "array"] } };

export const MATRIX = {
  matrix: described(
    "Axes: a path and a list of its values, or a name and a map of variants.",
    unread<Readonly<Record<string, readonly AxisValue[] | Readonly<Record<string, Piece>>>>>({
      type: "object",
      additionalProperties: { anyOf: [{ type: "array" }, { type: "object", additionalProperties: pieceJson }] },
    }),
  ),
  exclude: described("Combinations to leave out.", unread<readonly Selector[]>({ type: "array", items: selectorJson })),
  cases: described(
    "Changes to the cells that `when` selects.",
    unread<readonly (Piece & { readonly when: Selector })[]>({ type: "array", items: { $ref: "#/definitions/case" } }),
  ),
};

export const when = described("Matrix values by axis. A list matches any of its items.", unread(selectorJson));

const SCENARIO = { name: described("Names the scenario in reports and filters.", label(400)), ...PIECE, ...MATRIX };

export const scenario = map(SCENARIO, ["name"]);

export type WrittenScenario = OutputOf<typeof scenario>;

/** A scenario as code writes it: the same keys and values as in a file. */
export type ScenarioInput = ShapeInput<typeof SCENARIO, "name">;
