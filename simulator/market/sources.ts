/** Which kind of price source a symbol has. */
import { hashText } from "../random.ts";
import type { SymbolSpec, World } from "../world.ts";
import { type CrossLeg, CrossWalk } from "./cross-walk.ts";
import { eventful } from "./eventful-prices.ts";
import { type DollarPair, legsOf } from "./ordinary-symbols.ts";
import type { PriceSource } from "./price-source.ts";
import { restless } from "./restless-prices.ts";
import { ScriptedPath } from "./scripted-path.ts";
import { SeededWalk } from "./seeded-walk.ts";
import { swinging, USUAL_SWING_MS } from "./swinging-prices.ts";

function walkOf({ name, digits, price, path, spreadPoints, volatilityPoints }: SymbolSpec, world: World, key: number) {
  const first = path?.[0];
  return new SeededWalk({
    key: key ^ hashText(name),
    startPoints: Math.round((first && first.atMs <= 0 ? first.bid : price) * 10 ** digits),
    spreadPoints,
    volatilityPoints: volatilityPoints * (world.prices?.scale ?? 1),
  });
}

/** The same prices, as seen from a run that begins later. */
function joinedLate(source: PriceSource, skipMs: number): PriceSource {
  return {
    bidAt: (at) => source.bidAt(at + skipMs),
    spreadAt: (at) => source.spreadAt(at + skipMs),
    tickAt: (at) => source.tickAt(at + skipMs) - skipMs,
    tickAfter: (at) => source.tickAfter(at + skipMs) - skipMs,
    countTicks: (from, to) => source.countTicks(from + skipMs, to + skipMs),
    stretch: (extremes, from, to) => source.stretch(extremes, from + skipMs, to + skipMs),
    nextExit: (at, band, minSpread) => source.nextExit(at + skipMs, band, minSpread) - skipMs,
  };
}

function wholeSource(spec: SymbolSpec, world: World, key: number): PriceSource {
  const pointsPerUnit = 10 ** spec.digits;
  if (spec.path) return new ScriptedPath(spec.path, pointsPerUnit, walkOf(spec, world, key));
  const legs = legsOf(spec);
  if (!legs) return walkOf(spec, world, key);
  const legOf = ({ symbol, inverse }: DollarPair): CrossLeg => {
    const pair = world.symbols[symbol] as SymbolSpec;
    const unit = 10 ** pair.digits;
    return { walk: walkOf(pair, world, key), inDollars: (points) => (inverse ? unit / points : points / unit) };
  };
  return new CrossWalk(legOf(legs[0]), legOf(legs[1]), { pointsPerUnit, spreadPoints: spec.spreadPoints });
}

/** `key` seeds the run's market. */
export function priceSource(spec: SymbolSpec, world: World, key: number): PriceSource {
  const { prices = {} } = world;
  const { skipMs, swingsFromMs: fromAt, swingMs = USUAL_SWING_MS } = prices;
  const movePoints = spec.volatilityPoints;
  let source = wholeSource(spec, world, key);
  if (prices.eventful && !spec.path) source = eventful(source, movePoints);
  if (prices.restless && !spec.path) source = restless(source, movePoints * prices.restless);
  if (skipMs) source = joinedLate(source, skipMs);
  if (fromAt === undefined || spec.path) return source;
  const scale = Math.max(prices.scale ?? 1, prices.restless ?? 0);
  return swinging(source, { fromAt, swingMs, movePoints: movePoints * scale });
}
