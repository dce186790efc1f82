/** The shape of the body of POST /trade. */
import { z } from "zod";
import type { Filling, OpenRequest, TimeInForce } from "../../engine/ports/index.ts";
import { Refusal } from "./responses.ts";
import { parseIsoTime } from "./times.ts";
import { FILLING_NAMES, TIME_IN_FORCE_NAMES } from "./wire.ts";

export const ENTRIES = {
  ORDER_TYPE_BUY: { side: "buy", type: "market" },
  ORDER_TYPE_SELL: { side: "sell", type: "market" },
  ORDER_TYPE_BUY_LIMIT: { side: "buy", type: "limit" },
  ORDER_TYPE_SELL_LIMIT: { side: "sell", type: "limit" },
  ORDER_TYPE_BUY_STOP: { side: "buy", type: "stop" },
  ORDER_TYPE_SELL_STOP: { side: "sell", type: "stop" },
  ORDER_TYPE_BUY_STOP_LIMIT: { side: "buy", type: "stop-limit" },
  ORDER_TYPE_SELL_STOP_LIMIT: { side: "sell", type: "stop-limit" },
} as const satisfies Record<string, Pick<OpenRequest, "side" | "type">>;

const ACTION_TYPES = [
  ...(Object.keys(ENTRIES) as (keyof typeof ENTRIES)[]),
  "POSITION_MODIFY",
  "POSITION_PARTIAL",
  "POSITION_CLOSE_ID",
  "POSITION_CLOSE_BY",
  "POSITIONS_CLOSE_SYMBOL",
  "ORDER_MODIFY",
  "ORDER_CANCEL",
] as const;

/** One of the wire's names, read as our word for it. */
function named<Word extends string>(names: Readonly<Record<Word, string>>): z.ZodType<Word, string> {
  const words = new Map(Object.entries<string>(names).map(([word, name]) => [name, word as Word]));
  return z.enum([...words.keys()]).transform((name) => words.get(name) as Word);
}

const NOT_A_TICKET = "expected a ticket, as a string of digits or a whole number";
const ticket = z
  .union([z.int().nonnegative(), z.string().regex(/^\d{1,15}$/, NOT_A_TICKET)], NOT_A_TICKET)
  .transform(Number);
const time = z.string().transform(parseIsoTime).pipe(z.number("expected an ISO time"));
const units = z.enum([
  "ABSOLUTE_PRICE",
  "RELATIVE_PRICE",
  "RELATIVE_POINTS",
  "RELATIVE_PIPS",
  "RELATIVE_CURRENCY",
  "RELATIVE_BALANCE_PERCENTAGE",
]);
export type Units = z.output<typeof units>;

const trailingStopLoss = z.strictObject({
  distance: z
    .strictObject({ distance: z.number().positive(), units: units.exclude(["ABSOLUTE_PRICE"]).optional() })
    .optional(),
  threshold: z
    .strictObject({
      thresholds: z.array(z.strictObject({ threshold: z.number(), stopLoss: z.number() })).max(1000),
      units: units.optional(),
      stopPriceBase: z.enum(["CURRENT_PRICE", "OPEN_PRICE"]).optional(),
    })
    .optional(),
});

export const tradeSchema = z
  .strictObject({
    actionType: z.enum(ACTION_TYPES),
    symbol: z.string(),
    volume: z.number(),
    openPrice: z.number(),
    stopLimitPrice: z.number(),
    stopLoss: z.number(),
    takeProfit: z.number(),
    openPriceUnits: units,
    stopLimitPriceUnits: units,
    stopLossUnits: units,
    takeProfitUnits: units,
    openPriceBase: z.enum(["CURRENT_PRICE", "OPEN_PRICE"]),
    stopLimitPriceBase: z.enum(["CURRENT_PRICE", "OPEN_PRICE", "STOP_LIMIT_PRICE"]),
    stopPriceBase: z.enum(["CURRENT_PRICE", "OPEN_PRICE", "STOP_PRICE"]),
    trailingStopLoss,
    orderId: ticket,
    positionId: ticket,
    closeByPositionId: ticket,
    comment: z.string(),
    clientId: z.string(),
    magic: z.int().nonnegative(),
    slippage: z.number().nonnegative(),
    fillingModes: z.array(named<Filling>(FILLING_NAMES)),
    expiration: z.strictObject({ type: named<TimeInForce>(TIME_IN_FORCE_NAMES), time: time.optional() }),
  })
  .partial();

export type Body = z.output<typeof tradeSchema>;

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code !== "unrecognized_keys") return `${issue.path.join(".") || "The body"}: ${issue.message}.`;
  return issue.keys.map((key) => `The field ${[...issue.path, key].join(".")} is not simulated.`).join(" ");
}

export function parseJson<Value>(text: string, schema: z.ZodType<Value>): Value {
  let json: unknown;
  try {
    // Many clients write null for a field they have no value for.
    json = JSON.parse(text, (key, value: unknown) => (key && value === null ? undefined : value));
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new Refusal(400, parsed.error.issues.map(describe).join(" "));
  return parsed.data;
}
