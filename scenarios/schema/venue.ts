import { DAY_MS } from "../../simulator/market/calendar.ts";
import type { RateLimit, VenueProfile, View } from "../../simulator/world.ts";
import { quote } from "../files/near-miss.ts";
import { duration, durationOrNone } from "./duration.ts";
import { described, type InputOf, type OutputOf } from "./field.ts";
import { keyword, label, measure, number } from "./scalars.ts";
import { compact, dictionary, either, map, refined } from "./shapes.ts";

export const execution = keyword("execution mode", ["market", "instant", "request", "exchange"]);
export const currency = refined(label(8), (code) => code.toUpperCase());

const latency = either(
  refined(duration(), (ms) => ({ minMs: ms, maxMs: ms })),
  refined(map({ min: duration(), max: duration() }, ["min", "max"]), ({ min, max }, complain) => {
    if (min === undefined || max === undefined) return undefined;
    return min > max ? void complain([], "min is above max. Swap them.") : { minMs: min, maxMs: max };
  }),
);

const offset = duration({ min: -DAY_MS, max: DAY_MS });
const timeZone: typeof offset = {
  ...offset,
  read: (value, complain) =>
    /utc|gmt|[:/]/i.test(String(value))
      ? void complain([], `${quote(value)} is not a duration. Write broker time minus UTC, such as 2h or -5h.`)
      : offset.read(value, complain),
};

const lag = either(
  refined(
    duration(),
    (ms): Partial<Record<View, number>> => ({
      positions: ms,
      orders: ms,
      "history-orders": ms,
      deals: ms,
    }),
  ),
  refined(map({ positions: duration(), orders: duration(), "history-orders": duration(), deals: duration() }), compact),
);

const rateLimit = refined(
  map(
    {
      max: described("Trade requests allowed in each period.", number({ whole: true, min: 1 })),
      per: described("The period.", duration({ min: 1 })),
      scope: described("What the limit counts over.", keyword("scope", ["account", "symbol"])),
      // biome-ignore lint/suspicious/noThenProperty: the file's key; this is never awaited
      then: described("What happens to a request over the limit.", keyword("reaction", ["refuse", "delay", "ignore"])),
      ban: described("How long a client that keeps sending over the limit is shut out.", duration({ min: 1 })),
    },
    ["max", "per"],
  ),
  ({ max, per, scope = "account", then = "refuse", ban }): RateLimit | undefined =>
    max === undefined || per === undefined ? undefined : compact({ max, perMs: per, scope, excess: then, banMs: ban }),
);

/** What a file says of the venue. A `settleWithinMs` of null says that there is no such promise. */
export const venue = refined(
  map({
    gateway: described(
      "What HTTP speaks: MetaApi's API exactly, or that with fillproof's additions.",
      keyword("gateway", ["fillproof", "metaapi"]),
    ),
    account: described("How fills make positions.", keyword("account type", ["hedging", "netting"])),
    execution: described("The execution mode of symbols that set none.", execution),
    idempotency: described("What a repeated key does.", keyword("idempotency", ["none", "open-orders", "keyed"])),
    settleWithin: described("By then a request shows in the order lists, or will never execute.", durationOrNone()),
    keyTtl: described("How long a keyed venue keeps a key.", duration({ min: 1 })),
    latency: described("One way: a duration, or { min, max }.", latency),
    lag: described("How far the lists trail the truth: one duration, or one for each view.", lag),
    transit: described("How long a filled market order stays listed before its position shows.", duration()),
    rateLimit: described("The broker's limit on trade requests.", rateLimit),
    accountId: described("The account's number.", label(64)),
    currency: described("The account's currency.", currency),
    balance: described("The balance at the start.", number({ min: 0 })),
    leverage: described("100, or 1:100.", measure<`1:${number}`>(/^1\s*:/, { above: 0 })),
    stopOut: described("The margin level, in percent, that forces closes.", measure<`${number}%`>(/%$/, { min: 0 })),
    timeZone: described("Broker time minus UTC.", timeZone),
    commentLength: described("How many characters of a comment the broker keeps.", number({ whole: true, min: 0 })),
  }),
  ({ settleWithin, keyTtl, lag: lagMs, transit, stopOut, timeZone, ...sameNames }, complain) => {
    if (sameNames.gateway === "metaapi" && (sameNames.idempotency ?? "none") !== "none") {
      complain(["idempotency"], "MetaApi has no idempotency keys. Leave this out, or use gateway: fillproof.");
    }
    return compact({
      ...(sameNames satisfies Partial<VenueProfile>),
      settleWithinMs: settleWithin,
      keyTtlMs: keyTtl,
      lagMs,
      transitMs: transit,
      stopOutPercent: stopOut,
      timeZoneMs: timeZone,
    });
  },
);

/** An id with nothing under it is an account like `venue`, and not one that is left out. */
export const accounts = dictionary<OutputOf<typeof venue>, InputOf<typeof venue> | null>({
  json: { anyOf: [venue.json, { type: "null" }] },
  read: (value, complain) => venue.read(value ?? {}, complain),
});

export type VenueSettings = Partial<OutputOf<typeof venue>>;

const FUNDS = { currency: "currency", balance: "balance", leverage: "leverage", stopOutPercent: "stopOut" };

/** The user's kind of broker. Bundled scenarios need funds for their own volumes, so a profile sets none. */
export const profile = refined(venue, (settings, complain) => {
  for (const [setting, key] of Object.entries(FUNDS)) {
    if (setting in settings)
      complain([key], `"${key}" is no part of a profile. Set it in a scenario of your own.`, true);
  }
  return settings;
});
