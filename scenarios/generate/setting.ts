/** Where a generated run takes place: its venue, its market and the engine's settings. */
import fc from "fast-check";
import { DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../simulator/defaults.ts";
import type { RateLimit, VenueProfile, World } from "../../simulator/world.ts";
import type { Cell } from "../cell.ts";
import { mapValues } from "../format-world.ts";
import { planVenue } from "../plan/venue.ts";
import type { VenueSettings } from "../schema/venue.ts";
import { type Dice, sometimes } from "./dice.ts";

const NO_LAG = DEFAULT_VENUE.lagMs;

const RATE_LIMITS: readonly RateLimit[] = [
  { max: 1, perMs: 1000, scope: "account", excess: "refuse" },
  { max: 2, perMs: 5000, scope: "symbol", excess: "refuse" },
  { max: 2, perMs: 1000, scope: "account", excess: "refuse", banMs: 10_000 },
  { max: 1, perMs: 1000, scope: "account", excess: "delay" },
  { max: 1, perMs: 1000, scope: "account", excess: "ignore" },
];

const VENUES = fc.record(
  {
    account: fc.constantFrom("hedging", "netting"),
    execution: sometimes("market" as const, 45, ["instant", "request", "exchange"] as const),
    idempotency: fc.constantFrom("none", "none", "open-orders", "keyed"),
    settleWithinMs: sometimes(null, 60, [3000, 5000, 10_000, 10_000, 30_000]),
    keyTtlMs: sometimes(DEFAULT_VENUE.keyTtlMs, 30, [4000, 12_000, 60_000]),
    latency: sometimes(DEFAULT_VENUE.latency, 25, [
      { minMs: 0, maxMs: 0 },
      { minMs: 50, maxMs: 50 },
      { minMs: 1, maxMs: 400 },
    ]),
    lagMs: sometimes(NO_LAG, 25, [
      { ...NO_LAG, positions: 2000 },
      { ...NO_LAG, deals: 8000 },
      { ...NO_LAG, orders: 1000 },
      { ...NO_LAG, "history-orders": 1000 },
      { positions: 500, orders: 500, "history-orders": 500, deals: 500 },
    ]),
    transitMs: sometimes(0, 15, [100, 1500]),
    rateLimit: sometimes(undefined, 8, RATE_LIMITS),
    timeZoneMs: sometimes(DEFAULT_VENUE.timeZoneMs, 10, [0, -5 * 3_600_000]),
    commentLength: sometimes(DEFAULT_VENUE.commentLength, 8, [0, 8]),
  },
  { noNullPrototype: true },
);

/** What `profile` states of the user's broker stays as it is. */
export function drawVenue(dice: Dice, profile: VenueSettings | undefined): VenueProfile {
  const keys = profile?.gateway === "metaapi" ? ({ idempotency: "none" } as const) : undefined;
  return planVenue({ ...dice.draw(VENUES), ...keys, ...profile });
}

/** Lively prices reach pending orders and stops; a thin book fills in several deals. */
export const MARKETS: fc.Arbitrary<World["symbols"]> = sometimes(SHIPPED_SYMBOLS, 25, [
  mapValues(SHIPPED_SYMBOLS, (spec, name) => (name === "EURUSD" ? { ...spec, volatilityPoints: 50 } : spec)),
  mapValues(SHIPPED_SYMBOLS, (spec, name) => (name === "EURUSD" ? { ...spec, liquidity: [0.3, 0.3, 0.2] } : spec)),
]);

export const ENGINE_SETTINGS: fc.Arbitrary<Cell["engine"]> = sometimes({}, 35, [
  { partialFill: "top-up" },
  { partialFill: "top-up" },
  { partialFill: "close" },
  { refusedStop: "close" },
  { onePosition: true },
  { requestTimeoutMs: 1000 },
  { retry: { attempts: 2, jitter: 0.5 } },
  { reconcile: { escalateAfterMs: 2000, pause: "strategy" } },
  { breaker: { failures: 1, cooldownMs: 5000 } },
  { throttle: { capacity: 1, perSecond: 0.5, ttlMs: 10_000 } },
]);
