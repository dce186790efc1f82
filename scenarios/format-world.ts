/** A venue and its symbols as a scenario file writes them: only what differs from the defaults. */
import { isDeepStrictEqual } from "node:util";
import { DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../simulator/defaults.ts";
import { ordinarySymbol } from "../simulator/market/ordinary-symbols.ts";
import type { SymbolSpec, VenueProfile } from "../simulator/world.ts";
import { isPlainMap } from "./files/yaml-tree.ts";
import { blankSymbol } from "./plan/symbols.ts";
import { formatSession } from "./schema/calendar.ts";
import { formatDuration } from "./schema/duration.ts";
import { fileKey } from "./schema/faults.ts";
import { compact } from "./schema/shapes.ts";

export function unless<Value>(value: Value, implied: unknown): Value | undefined {
  return isDeepStrictEqual(value, implied) ? undefined : value;
}

export function mapValues<From, To>(
  map: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value, key)]));
}

/** Turns `cooldownMs: 30000` into `cooldown: 30s`, at any depth, and drops what is undefined. */
export function withDurations(data: object): Record<string, unknown> {
  const entries = Object.entries(compact(data)).map(([key, value]) => {
    if (typeof value === "number" && key !== fileKey(key)) return [fileKey(key), formatDuration(value)];
    return [key, isPlainMap(value) ? withDurations(value) : value];
  });
  return Object.fromEntries(entries);
}

function changes<T extends object>(value: T, defaults: T): Partial<T> {
  const entries = Object.entries(value).map(([key, item]) => [key, unless(item, Reflect.get(defaults, key))]);
  return compact(Object.fromEntries(entries));
}

export function formatVenue(venue: VenueProfile): object {
  const { latency, lagMs, rateLimit, stopOutPercent, ...sameNames } = changes(venue, DEFAULT_VENUE);
  const { excess, scope, ...limit } = rateLimit ?? {};
  return {
    ...sameNames,
    latency: latency && (latency.minMs === latency.maxMs ? formatDuration(latency.minMs) : latency),
    lag: lagMs && mapValues(changes(lagMs, DEFAULT_VENUE.lagMs), formatDuration),
    // biome-ignore lint/suspicious/noThenProperty: the file's key; this is never awaited
    rateLimit: rateLimit && { ...limit, scope: unless(scope, "account"), then: unless(excess, "refuse") },
    stopOut: stopOutPercent,
  };
}

function formatSymbol(spec: SymbolSpec, base: SymbolSpec) {
  const { price: _, spreadPoints, volatilityPoints, liquidity, path, ...rules } = changes(spec, base);
  const { stopsLevelPoints: stopsLevel, freezeLevelPoints: freezeLevel, sessions, ...sameNames } = rules;
  const hours = base.sessions && !spec.sessions ? "always" : sessions?.map(formatSession);
  const price = unless(spec.price, path?.[0]?.bid ?? base.price);
  return {
    symbol: compact({ ...sameNames, stopsLevel, freezeLevel, sessions: hours }),
    market: compact({
      price,
      spread: spreadPoints,
      volatility: volatilityPoints,
      liquidity,
      path: path?.map(withDurations),
    }),
  };
}

export function formatSymbols(specs: Readonly<Record<string, SymbolSpec>>, currency: string) {
  const parts = Object.entries(specs).map(([name, spec]) => {
    const shipped = Object.hasOwn(SHIPPED_SYMBOLS, name) ? SHIPPED_SYMBOLS[name] : undefined;
    // One that is only named comes back by itself, and any other is written out in full.
    const named = isDeepStrictEqual(spec, ordinarySymbol(name)) ? spec : undefined;
    return [name, formatSymbol(spec, shipped ?? named ?? blankSymbol(name, currency))] as const;
  });
  const section = (key: "symbol" | "market"): object =>
    Object.fromEntries(
      parts.filter(([, part]) => Object.keys(part[key]).length > 0).map(([name, part]) => [name, part[key]]),
    );
  return { symbols: section("symbol"), market: section("market") };
}
