/** A request as a program writes it, checked as the terminal checks it, and put into the broker's terms. */
import { RETCODE, type TradeRequest } from "../../engine/ports/index.ts";
import type { Broker } from "../broker/contract.ts";
import type { VenueProfile } from "../world.ts";
import { FILLINGS, ORDER_TYPES, SIDES, TIMES_IN_FORCE, TRADE_ACTION } from "./constants.ts";

/** `MqlTradeRequest`. A field that a program leaves out is zero. */
export interface RequestRecord {
  readonly action: number;
  readonly magic: number;
  readonly order: number;
  readonly symbol: string;
  readonly volume: number;
  readonly price: number;
  readonly stoplimit: number;
  readonly sl: number;
  readonly tp: number;
  readonly deviation: number;
  readonly type: number;
  readonly type_filling: number;
  readonly type_time: number;
  /** In the broker's seconds. */
  readonly expiration: number;
  readonly comment: string;
  readonly position: number;
  readonly position_by: number;
}

/** What the terminal knows of the account. */
export interface Known {
  readonly broker: Pick<Broker, "position" | "openPositions">;
  readonly venue: VenueProfile;
}

/** Zero and the empty text mean "none". */
function given<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value)) as Partial<Fields>;
}

function malformed(request: RequestRecord): number | undefined {
  if (!Number.isFinite(request.volume)) return RETCODE.INVALID_VOLUME;
  if (!Number.isFinite(request.price + request.stoplimit)) return RETCODE.INVALID_PRICE;
  if (!Number.isFinite(request.sl + request.tp)) return RETCODE.INVALID_STOPS;
  if (!FILLINGS[request.type_filling]) return RETCODE.INVALID_FILL;
  return TIMES_IN_FORCE[request.type_time] ? undefined : RETCODE.INVALID_EXPIRATION;
}

function orderOf(request: RequestRecord, { broker }: Known): TradeRequest | undefined {
  const { symbol, volume, price, sl, tp, position } = request;
  const side = SIDES[request.type % 2];
  const type = ORDER_TYPES[Math.floor(request.type / 2)];
  if (!side || !type || type === "close-by") return undefined;
  if (request.action !== (type === "market" ? TRADE_ACTION.DEAL : TRADE_ACTION.PENDING)) return undefined;
  const terms = { volume, filling: FILLINGS[request.type_filling], ...given({ price }) };
  if (type !== "market") {
    const levels = given({ sl, tp, stopLimit: request.stoplimit, expiryTimeMs: request.expiration * 1000 });
    return { action: "open", symbol, side, type, timeInForce: TIMES_IN_FORCE[request.type_time], ...terms, ...levels };
  }
  const deviationPoints = request.deviation;
  if (!position) return { action: "open", symbol, side, type, deviationPoints, ...terms, ...given({ sl, tp }) };
  const held = broker.position(position);
  if (held && (held.side === side || held.symbol !== symbol)) return undefined;
  return { action: "close", position, deviationPoints, ...terms };
}

function bodyOf(request: RequestRecord, known: Known): TradeRequest | undefined {
  const { order, price, position, symbol } = request;
  const stops = given({ sl: request.sl, tp: request.tp });
  switch (request.action) {
    case TRADE_ACTION.SLTP: {
      // A netting account has one position in a symbol, so the symbol is enough.
      const isBySymbol = !position && symbol !== "" && known.venue.account === "netting";
      const named = isBySymbol ? (known.broker.openPositions(symbol)[0] ?? 0) : position;
      return { action: "modify-position", position: named, ...stops };
    }
    case TRADE_ACTION.MODIFY:
      return { action: "modify-order", order, price, ...stops, ...given({ expiryTimeMs: request.expiration * 1000 }) };
    case TRADE_ACTION.REMOVE:
      return { action: "cancel", order };
    case TRADE_ACTION.CLOSE_BY:
      return { action: "close-by", position, by: request.position_by };
    default:
      return orderOf(request, known);
  }
}

/** What to send, or the code with which the terminal refuses it unsent. `symbol` is the broker's name by now. */
export function translateRequest(request: RequestRecord, known: Known): TradeRequest | number {
  const refusal = malformed(request);
  if (refusal) return refusal;
  const body = bodyOf(request, known);
  return body ? { ...body, ...given({ magic: request.magic, comment: request.comment }) } : RETCODE.INVALID;
}
