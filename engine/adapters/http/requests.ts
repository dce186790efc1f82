/** Trades and queries as a gateway takes them. A field that is undefined is left out by JSON. */
import type { HistoryQuery, PageQuery, TimeInForce, TradeRequest } from "../../ports/index.ts";

/** The last moment whose year has four digits. */
const LAST_TIME_MS = Date.UTC(9999, 11, 31);

function isoTime(epochMs: number): string {
  return new Date(Math.min(Math.max(Math.ceil(epochMs), 0), LAST_TIME_MS)).toISOString();
}

function constant(words: string): string {
  return words.toUpperCase().replaceAll("-", "_");
}

function expiration(timeInForce: TimeInForce | undefined, timeMs: number | undefined): object | undefined {
  if (!timeInForce && !timeMs) return undefined;
  return { type: constant(`order-time-${timeInForce ?? "specified"}`), time: timeMs ? isoTime(timeMs) : undefined };
}

function dealing(request: Extract<TradeRequest, { action: "open" | "close" }>): object {
  const { volume, price, deviationPoints, filling } = request;
  const fillingModes = filling && [constant(`order-filling-${filling}`)];
  return { volume, openPrice: price, slippage: deviationPoints, fillingModes };
}

function instruction(request: TradeRequest): object {
  switch (request.action) {
    case "open":
      return {
        actionType: constant(`order-type-${request.side}${request.type === "market" ? "" : `-${request.type}`}`),
        symbol: request.symbol,
        ...dealing(request),
        stopLimitPrice: request.stopLimit,
        stopLoss: request.sl,
        takeProfit: request.tp,
        expiration: expiration(request.timeInForce, request.expiryTimeMs),
      };
    case "close": {
      const actionType = request.volume === undefined ? "POSITION_CLOSE_ID" : "POSITION_PARTIAL";
      return { actionType, positionId: `${request.position}`, ...dealing(request) };
    }
    case "close-by":
      return { actionType: "POSITION_CLOSE_BY", positionId: `${request.position}`, closeByPositionId: `${request.by}` };
    case "close-symbol":
      return { actionType: "POSITIONS_CLOSE_SYMBOL", symbol: request.symbol };
    case "modify-position":
      return {
        actionType: "POSITION_MODIFY",
        positionId: `${request.position}`,
        stopLoss: request.sl,
        takeProfit: request.tp,
      };
    case "modify-order":
      return {
        actionType: "ORDER_MODIFY",
        orderId: `${request.order}`,
        openPrice: request.price,
        stopLimitPrice: request.stopLimit,
        stopLoss: request.sl,
        takeProfit: request.tp,
        expiration: expiration(undefined, request.expiryTimeMs),
      };
    case "cancel":
      return { actionType: "ORDER_CANCEL", orderId: `${request.order}` };
  }
}

export function tradeBody(request: TradeRequest): string {
  const { magic, comment, clientId } = request;
  return JSON.stringify({ ...instruction(request), magic, comment, clientId });
}

function search(parameters: Readonly<Record<string, number | undefined>>): string {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

export function pagePath(list: string, { offset, limit }: PageQuery): string {
  return list + search({ offset: offset || undefined, limit });
}

export function historyPath(list: string, query: HistoryQuery): string {
  const { fromTimeMs = 0, toTimeMs = LAST_TIME_MS, offset, limit, order, positionId } = query;
  const span = `${isoTime(fromTimeMs)}/${isoTime(toTimeMs)}`;
  return `${list}/time/${span}${search({ offset, limit, orderId: order, positionId })}`;
}
