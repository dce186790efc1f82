/** Reads the body of POST /trade into a trade request. */
import { z } from "zod";
import type { Filling, OpenRequest, Tags, TimeInForce, TradeRequest } from "../../engine/ports/index.ts";
import { specOf } from "../market/market.ts";
import type { World } from "../world.ts";
import { Refusal } from "./responses.ts";
import { parseIsoTime } from "./times.ts";
import { FILLING_NAMES, TIME_IN_FORCE_NAMES } from "./wire.ts";

const ENTRIES = {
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
const absolute = z.literal("ABSOLUTE_PRICE", "only ABSOLUTE_PRICE is simulated");

const bodySchema = z
  .strictObject({
    actionType: z.enum(ACTION_TYPES),
    symbol: z.string(),
    volume: z.number(),
    openPrice: z.number(),
    stopLimitPrice: z.number(),
    stopLoss: z.number(),
    takeProfit: z.number(),
    openPriceUnits: absolute,
    stopLossUnits: absolute,
    takeProfitUnits: absolute,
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

type Body = z.output<typeof bodySchema>;

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code !== "unrecognized_keys") return `${issue.path.join(".") || "The body"}: ${issue.message}.`;
  return issue.keys.map((key) => `The field ${[...issue.path, key].join(".")} is not simulated.`).join(" ");
}

function parseBody(text: string): Body {
  let json: unknown;
  try {
    // Many clients write null for a field they have no value for.
    json = JSON.parse(text, (key, value: unknown) => (key && value === null ? undefined : value));
  } catch {
    throw new Refusal(400, "The body is not JSON.");
  }
  const parsed = bodySchema.safeParse(json);
  if (!parsed.success) throw new Refusal(400, parsed.error.issues.map(describe).join(" "));
  return parsed.data;
}

/** The modes are in order of preference. With no symbol to hold several against, the venue picks. */
function chooseFilling({ fillingModes = [], symbol = "" }: Body, world: World): Filling | undefined {
  if (fillingModes.length < 2) return fillingModes[0];
  const spec = specOf(world, symbol);
  if (!spec) return undefined;
  const takesReturn = (spec.execution ?? world.venue.execution) !== "market";
  const allowed = fillingModes.find((mode) => (mode === "return" ? takesReturn : spec.fillings.includes(mode)));
  return allowed ?? fillingModes[0];
}

function translate(body: Body, world: World): TradeRequest {
  const need = <Key extends keyof Body>(key: Key): NonNullable<Body[Key]> => {
    const value = body[key];
    if (value === undefined) throw new Refusal(400, `${body.actionType ?? "A trade"} needs the field ${key}.`);
    return value;
  };
  const actionType = need("actionType");
  const tags: Tags = { magic: body.magic, comment: body.comment, clientId: body.clientId };
  const stops = { sl: body.stopLoss, tp: body.takeProfit };
  const dealing = { price: body.openPrice, deviationPoints: body.slippage, filling: chooseFilling(body, world) };
  const expiresMs = body.expiration?.time;
  const expiryTimeMs = expiresMs === undefined ? undefined : expiresMs + world.venue.timeZoneMs;
  switch (actionType) {
    case "POSITION_MODIFY":
      return { action: "modify-position", position: need("positionId"), ...stops, ...tags };
    case "POSITION_PARTIAL":
      return { action: "close", position: need("positionId"), volume: need("volume"), ...dealing, ...tags };
    case "POSITION_CLOSE_ID":
      return { action: "close", position: need("positionId"), ...dealing, ...tags };
    case "POSITION_CLOSE_BY":
      return { action: "close-by", position: need("positionId"), by: need("closeByPositionId"), ...tags };
    case "POSITIONS_CLOSE_SYMBOL":
      return { action: "close-symbol", symbol: need("symbol"), ...tags };
    case "ORDER_MODIFY":
      return {
        action: "modify-order",
        order: need("orderId"),
        price: need("openPrice"),
        ...stops,
        expiryTimeMs,
        ...tags,
      };
    case "ORDER_CANCEL":
      return { action: "cancel", order: need("orderId"), ...tags };
    default: {
      const entry = ENTRIES[actionType];
      if (entry.type !== "market") need("openPrice");
      return {
        action: "open",
        symbol: need("symbol"),
        ...entry,
        volume: need("volume"),
        ...dealing,
        stopLimit: entry.type === "stop-limit" ? need("stopLimitPrice") : undefined,
        ...stops,
        timeInForce: body.expiration?.type,
        expiryTimeMs,
        ...tags,
      };
    }
  }
}

/**
 * The fields that say what is traded, and where each ends up in a request. Were one dropped unsaid, a sell with a
 * `positionId` would open a position in place of closing one, and a close with a `volume` would close it all.
 */
const BINDING_FIELDS = {
  volume: "volume",
  openPrice: "price",
  stopLimitPrice: "stopLimit",
  stopLoss: "sl",
  takeProfit: "tp",
  orderId: "order",
  positionId: "position",
  closeByPositionId: "by",
} as const satisfies Partial<Record<keyof Body, string>>;

/** A 0 is let through: clients in typed languages write it for a field they have no value for. */
function checkNothingDropped(body: Body, request: TradeRequest): void {
  for (const [field, place] of Object.entries(BINDING_FIELDS)) {
    if (body[field as keyof Body] && !(place in request)) {
      throw new Refusal(400, `The field ${field} is not simulated with ${body.actionType}.`);
    }
  }
}

/** Histories are plain data: what the client did not send has no key. */
export function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}

/** Throws a `Refusal` that names what is wrong. Whether the values can be traded is for the broker to say. */
export function parseTrade(text: string, world: World): TradeRequest {
  const body = parseBody(text);
  const request = withoutUndefined(translate(body, world));
  checkNothingDropped(body, request);
  return request;
}
