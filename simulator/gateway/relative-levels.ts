/** Turns levels that a request gives as distances into prices, as they stand when it reaches the gateway. */
import type { OrderType, Side } from "../../engine/ports/index.ts";
import type { TrailingStop } from "../broker/trailing.ts";
import type { Simulation } from "../contract.ts";
import { Refusal } from "./responses.ts";
import type { Body, Units } from "./trade-schema.ts";
import { pipSizeOf } from "./wire.ts";

/** The order or position that a request makes or changes. */
export interface Subject {
  readonly symbol: string;
  readonly side: Side;
  readonly type: OrderType | "close-by";
  readonly volume: number;
  /** Its present levels, if it exists. */
  readonly price?: number;
  readonly stopLimit?: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly isPosition?: boolean;
}

export interface Levels {
  readonly price?: number;
  readonly stopLimit?: number;
  readonly sl?: number;
  readonly tp?: number;
  readonly trailing?: TrailingStop;
}

/** With no such subject the values are passed on as they are, for the broker to refuse. */
export function levelsOf(body: Body, subject: Subject | undefined, simulation: Simulation): Levels {
  const given = { price: body.openPrice, stopLimit: body.stopLimitPrice, sl: body.stopLoss, tp: body.takeProfit };
  const info = subject && simulation.brokerTruth.symbol(subject.symbol);
  const allUnits = [body.openPriceUnits, body.stopLimitPriceUnits, body.stopLossUnits, body.takeProfitUnits];
  if (!subject || !info || !(body.trailingStopLoss || allUnits.some(isRelative))) return given;
  const { symbol, side, type, volume } = subject;
  const { bid, ask } = simulation.quote(symbol);
  const [gain, entry, exit] = side === "buy" ? [1, ask, bid] : [-1, bid, ask];
  const point = 10 ** -info.digits;

  const distance = (value: number, units: Units): number => {
    if (units === "RELATIVE_POINTS") return value * point;
    if (units === "RELATIVE_PIPS") return value * pipSizeOf(info);
    if (units === "RELATIVE_PRICE" || units === "ABSOLUTE_PRICE") return value;
    const money = units === "RELATIVE_CURRENCY" ? value : (value / 100) * simulation.brokerTruth.account().balance;
    const perUnitOfPrice = simulation.brokerTruth.profit(symbol, "buy", volume, bid, bid + 1);
    return perUnitOfPrice ? money / perUnitOfPrice : 0;
  };
  const level = (
    value: number | undefined,
    units: Units | undefined,
    from: number | undefined,
    direction: number,
  ): number | undefined => {
    if (value === undefined || !units || !isRelative(units)) return value;
    if (from === undefined)
      throw new Refusal(400, "A level is given relative to one that the order or position does not have.");
    return Number((from + direction * distance(value, units)).toFixed(info.digits));
  };

  const oldPrice = body.openPriceBase === "CURRENT_PRICE" ? undefined : subject.price;
  const price = level(given.price, body.openPriceUnits, oldPrice ?? entry, type === "limit" ? -gain : gain);
  const limitBase = { CURRENT_PRICE: entry, STOP_LIMIT_PRICE: subject.stopLimit, OPEN_PRICE: price }[
    body.stopLimitPriceBase ?? "CURRENT_PRICE"
  ];
  const stopLimit = level(given.stopLimit, body.stopLimitPriceUnits, limitBase, -gain);
  const opensAt = subject.isPosition
    ? subject.price
    : type === "market"
      ? entry
      : (stopLimit ?? subject.stopLimit ?? price);
  const stopBase = (old: number | undefined): number | undefined =>
    ({ OPEN_PRICE: opensAt, CURRENT_PRICE: subject.isPosition ? exit : entry, STOP_PRICE: old })[
      body.stopPriceBase ?? "OPEN_PRICE"
    ];

  const { distance: following, threshold } = body.trailingStopLoss ?? {};
  const stepBase = threshold?.stopPriceBase === "CURRENT_PRICE" ? exit : opensAt;
  const trailing = body.trailingStopLoss && {
    distance: following && distance(following.distance, following.units ?? "RELATIVE_PRICE"),
    steps: (threshold?.thresholds ?? []).map((step) => ({
      at: level(step.threshold, threshold?.units, stepBase, gain) ?? 0,
      sl: level(step.stopLoss, threshold?.units, stepBase, -gain) ?? 0,
    })),
  };
  // On a new order, bots write 0 for no stop whatever its units. In a modify it can mean the open price.
  const stop = (value: number | undefined) =>
    value === 0 && body.actionType?.startsWith("ORDER_TYPE") ? undefined : value;
  return {
    price,
    stopLimit,
    sl: level(stop(given.sl), body.stopLossUnits, stopBase(subject.sl), -gain),
    tp: level(stop(given.tp), body.takeProfitUnits, stopBase(subject.tp), gain),
    trailing,
  };
}

function isRelative(units: Units | undefined): boolean {
  return units !== undefined && units !== "ABSOLUTE_PRICE";
}
