/** Reads the body of POST /trade into a trade request. */

import type { Filling, Tags, TradeRequest } from "../../engine/ports/index.ts";
import type { Simulation } from "../contract.ts";
import { specOf } from "../market/market.ts";
import type { World } from "../world.ts";
import type { Dialect } from "./dialect.ts";
import { levelsOf, type Subject } from "./relative-levels.ts";
import { Refusal } from "./responses.ts";
import { type Body, ENTRIES, parseJson, tradeSchema } from "./trade-schema.ts";

/** MetaApi keeps both in the broker's comment. */
const METAAPI_TAG_LENGTH = 26;

/** The modes are in order of preference. With no symbol to hold several against, the venue picks. */
function chooseFilling({ fillingModes = [], symbol = "" }: Body, world: World): Filling | undefined {
  if (fillingModes.length < 2) return fillingModes[0];
  const spec = specOf(world, symbol);
  if (!spec) return undefined;
  const takesReturn = (spec.execution ?? world.venue.execution) !== "market";
  const allowed = fillingModes.find((mode) => (mode === "return" ? takesReturn : spec.fillings.includes(mode)));
  return allowed ?? fillingModes[0];
}

function subjectOf(
  { actionType = "ORDER_CANCEL", symbol, volume, positionId, orderId }: Body,
  { brokerTruth }: Simulation,
): Subject | undefined {
  if (actionType === "ORDER_MODIFY") return brokerTruth.order(orderId ?? 0);
  if (actionType === "POSITION_MODIFY") {
    const position = brokerTruth.position(positionId ?? 0);
    return position && { ...position, type: "market", price: position.openPrice, isPosition: true };
  }
  return actionType in ENTRIES && symbol && volume
    ? { ...ENTRIES[actionType as keyof typeof ENTRIES], symbol, volume }
    : undefined;
}

function translate(body: Body, simulation: Simulation): TradeRequest {
  const { world } = simulation;
  const need = <Key extends keyof Body>(key: Key): NonNullable<Body[Key]> => {
    const value = body[key];
    if (value === undefined) throw new Refusal(400, `${body.actionType ?? "A trade"} needs the field ${key}.`);
    return value;
  };
  const actionType = need("actionType");
  const tags: Tags = { magic: body.magic, comment: body.comment, clientId: body.clientId };
  const { price, stopLimit, sl, tp, trailing } = levelsOf(body, subjectOf(body, simulation), simulation);
  const stops = { sl, tp, trailing };
  const dealing = { price, deviationPoints: body.slippage, filling: chooseFilling(body, world) };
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
        price: price ?? need("openPrice"),
        stopLimit,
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
        stopLimit: entry.type === "stop-limit" ? (stopLimit ?? need("stopLimitPrice")) : undefined,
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
  trailingStopLoss: "trailing",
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

function checkMetaApiTags({ clientId, comment = "" }: Body): void {
  if (clientId !== undefined && !/^[^_]+_[^_]+_[^_]+$/.test(clientId)) {
    throw new Refusal(400, "clientId must be three parts joined by _, such as TE_EURUSD_s1.");
  }
  if ((clientId ?? "").length + comment.length > METAAPI_TAG_LENGTH) {
    throw new Refusal(400, `clientId and comment may have ${METAAPI_TAG_LENGTH} characters together.`);
  }
}

/** Histories are plain data: what the client did not send has no key. */
export function withoutUndefined<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}

/** Throws a `Refusal` that names what is wrong. Whether the values can be traded is for the broker to say. */
export function parseTrade(text: string, simulation: Simulation, dialect: Dialect): TradeRequest {
  const body = parseJson(text, tradeSchema);
  if (dialect === "metaapi") checkMetaApiTags(body);
  const request = withoutUndefined(translate(body, simulation));
  checkNothingDropped(body, request);
  return request;
}
