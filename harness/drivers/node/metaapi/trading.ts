/** What both kinds of connection can do. */
import type { Link, Row } from "./link.ts";

type Level = number | { readonly value: number; readonly units: string } | null | undefined;
type Id = string | number;

function level(name: string, given: Level): Row {
  return typeof given === "object" && given !== null
    ? { [name]: given.value, [`${name}Units`]: given.units }
    : { [name]: given };
}

function stops(stopLoss: Level, takeProfit: Level): Row {
  return { ...level("stopLoss", stopLoss), ...level("takeProfit", takeProfit) };
}

type Send = (body: Row) => Promise<Row>;

function entries(send: Send) {
  const market = (actionType: string) => (symbol: string, volume: number, sl?: Level, tp?: Level, options?: Row) =>
    send({ actionType, symbol, volume, ...stops(sl, tp), ...options });
  const pending =
    (actionType: string) =>
    (symbol: string, volume: number, openPrice: number, sl?: Level, tp?: Level, options?: Row) =>
      market(actionType)(symbol, volume, sl, tp, { openPrice, ...options });
  const stopLimit =
    (actionType: string) =>
    (
      symbol: string,
      volume: number,
      openPrice: number,
      stopLimitPrice: number,
      sl?: Level,
      tp?: Level,
      options?: Row,
    ) =>
      pending(actionType)(symbol, volume, openPrice, sl, tp, { stopLimitPrice, ...options });
  return {
    createMarketBuyOrder: market("ORDER_TYPE_BUY"),
    createMarketSellOrder: market("ORDER_TYPE_SELL"),
    createLimitBuyOrder: pending("ORDER_TYPE_BUY_LIMIT"),
    createLimitSellOrder: pending("ORDER_TYPE_SELL_LIMIT"),
    createStopBuyOrder: pending("ORDER_TYPE_BUY_STOP"),
    createStopSellOrder: pending("ORDER_TYPE_SELL_STOP"),
    createStopLimitBuyOrder: stopLimit("ORDER_TYPE_BUY_STOP_LIMIT"),
    createStopLimitSellOrder: stopLimit("ORDER_TYPE_SELL_STOP_LIMIT"),
  };
}

export function tradingMethods(link: Link, send: Send) {
  return {
    ...entries(send),
    modifyPosition: (positionId: Id, sl?: Level, tp?: Level, trailingStopLoss?: Row, stopPriceBase?: string) =>
      send({ actionType: "POSITION_MODIFY", positionId, ...stops(sl, tp), trailingStopLoss, stopPriceBase }),
    closePositionPartially: (positionId: Id, volume: number, options?: Row) =>
      send({ actionType: "POSITION_PARTIAL", positionId, volume, ...options }),
    closePosition: (positionId: Id, options?: Row) => send({ actionType: "POSITION_CLOSE_ID", positionId, ...options }),
    closeBy: (positionId: Id, closeByPositionId: Id, options?: Row) =>
      send({ actionType: "POSITION_CLOSE_BY", positionId, closeByPositionId, ...options }),
    closePositionsBySymbol: (symbol: string, options?: Row) =>
      send({ actionType: "POSITIONS_CLOSE_SYMBOL", symbol, ...options }),
    modifyOrder: (orderId: Id, openPrice: number, sl?: Level, tp?: Level, options?: Row) =>
      send({ actionType: "ORDER_MODIFY", orderId, openPrice, ...stops(sl, tp), ...options }),
    cancelOrder: (orderId: Id) => send({ actionType: "ORDER_CANCEL", orderId }),
    calculateMargin: (order: Row) => link.read("/calculate-margin", order),
  };
}
