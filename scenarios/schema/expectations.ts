import { CLAIM_STATUSES } from "../../simulator/signal.ts";
import type { Range } from "../cell.ts";
import type { Complain } from "../files/mistake.ts";
import { fold, nearest, quote, suggest } from "../files/near-miss.ts";
import { DURATION_JSON, type DurationInput, duration } from "./duration.ts";
import { described, type Field, type OutputOf, under, unread } from "./field.ts";
import { flag, fraction, keyword, number, readFraction, readNumber, scalar } from "./scalars.ts";
import { compact, dictionary, either, list, map, oneOrMore, present, refined } from "./shapes.ts";

/** The names that the judge knows. */
export interface Vocabulary {
  readonly metrics: readonly string[];
  readonly checks: readonly string[];
}

function range<Input>(amount: Field<number, Input>, bare: (amount: number) => Range) {
  const ends = refined(map({ min: amount, max: amount }), (read, complain): Range | undefined => {
    if (!("min" in read || "max" in read)) return void complain([], "Give min, max or both.");
    if ((read.min ?? -Infinity) > (read.max ?? Infinity)) complain([], "min is above max, so nothing could meet it.");
    return compact(read);
  });
  return either(refined(amount, bare), ends);
}

const exactly = (amount: number): Range => ({ min: amount, max: amount });
const count = range(number({ whole: true, min: 0 }), exactly);
const status = keyword("status", CLAIM_STATUSES);

/** The engine's `AlertKind`. */
const alert = keyword("alert", [
  "duplicate",
  "unresolved",
  "no-effect",
  "mismatch",
  "unprotected",
  "recovery",
  "journal",
  "journal-behind",
]);

const signal = map({
  filled: described("Lots truly filled.", range(number({ min: 0 }), exactly)),
  status: described("The bot's last claim: one status, or a list of those allowed.", oneOrMore(status)),
});

const OF_ACCOUNT = {
  orders: described("Orders that the broker accepted from the bot.", count),
  working: described("The bot's orders that are still working at the end.", count),
  attempts: described("Trade requests on the wire.", count),
  position: described("Net lots at the end, by symbol; short is negative.", dictionary(range(number(), exactly))),
  signals: described("By signal id.", dictionary(refined(signal, compact))),
};

const EXPECT = {
  ...OF_ACCOUNT,
  escalated: described("Whether any signal was ever claimed unknown, or its call threw.", flag()),
  unresolved: described("Signals whose last claim is unknown.", count),
  accounts: described("By account id, what must hold of that account.", dictionary(map(OF_ACCOUNT))),
};

export const expect = map(EXPECT);

export const expectEngine = map({
  ...EXPECT,
  alerts: described("Kinds of alert that the engine must raise.", oneOrMore(alert)),
  breaker: described(
    "The states that the breaker must go through, in order, after starting closed.",
    refined(list(keyword("breaker state", ["closed", "open", "half-open"])), present),
  ),
});

export type WrittenExpectations = OutputOf<typeof expectEngine>;

type Limit = number | DurationInput | `${number}%`;
const limitJson = { anyOf: [{ type: "number" }, DURATION_JSON, { type: "string", pattern: "%$" }] };

/** Which unit a limit takes depends on its metric, so `readThresholds` reads it. */
export const thresholds = dictionary(
  unread<Limit | { readonly min?: Limit; readonly max?: Limit }>({
    anyOf: [limitJson, map({ min: unread(limitJson), max: unread(limitJson) }).json],
  }),
);

export function isDurationMetric(metric: string): boolean {
  return /Ms(\.(?!count$)\w+)?$/.test(metric);
}

const ratio = scalar<number, never>({}, (value) =>
  (/%\s*$/.test(String(value)) ? readFraction : readNumber)(value, { min: 0 }),
);

function limitOf(metric: string): Field<number> {
  if (isDurationMetric(metric)) return duration();
  // Every rate but this one is a share of a whole.
  const isShare = metric.endsWith("Rate") && metric !== "duplicateOrderRate";
  return isShare ? fraction({ min: 0, max: 1 }) : metric.endsWith("Rate") ? ratio : number({ min: 0 });
}

export function readThresholds(
  written: ReadonlyMap<string, unknown> | undefined,
  metrics: readonly string[],
  complain: Complain,
): Record<string, Range> {
  const limits: Record<string, Range> = {};
  for (const [key, value] of written ?? []) {
    const metric = metrics.find((known) => fold(known) === fold(key));
    if (metric === undefined) complain([key], `Unknown metric ${quote(key)}. ${suggest(key, metrics)}`, true);
    else if (metric in limits) complain([key], `${quote(metric)} is given twice. Keep one.`, true);
    const meant = metric ?? nearest(key, metrics);
    const limit = meant && range(limitOf(meant), (max) => ({ max })).read(value, under(complain, key));
    if (metric && limit) limits[metric] = limit;
  }
  return limits;
}
