/** What a symbol allows, checked before anything is sent. */
import { type Filling, type OpenRequest, type Quote, type SymbolInfo, toUnits } from "../../ports/index.ts";

/** FOK if the symbol allows it, else IOC, else RETURN. */
export function pickFilling({ execution, fillings }: SymbolInfo): Filling {
  if (execution === "instant" || execution === "request" || fillings.includes("fok")) return "fok";
  return fillings.includes("ioc") ? "ioc" : "return";
}

/** Why the symbol would refuse this volume, if it would. */
export function volumeDefect(info: SymbolInfo, lots: number): string | undefined {
  const units = toUnits(lots);
  if (units < toUnits(info.volumeMin)) return `${lots} lots is below ${info.name}'s minimum of ${info.volumeMin}`;
  if (units > toUnits(info.volumeMax)) return `${lots} lots is above ${info.name}'s maximum of ${info.volumeMax}`;
  if (units % toUnits(info.volumeStep) === 0) return undefined;
  return `${lots} lots is not a multiple of ${info.name}'s step of ${info.volumeStep}`;
}

/** The most of this volume that one order can carry; 0 if that is below the minimum lot. */
export function tradableUnits(info: SymbolInfo, units: number): number {
  const capped = Math.min(units, toUnits(info.volumeMax));
  const stepped = capped - (capped % toUnits(info.volumeStep));
  return stepped < toUnits(info.volumeMin) ? 0 : stepped;
}

export function pointsBetween({ digits }: SymbolInfo, from: number, to: number): number {
  return Math.round((to - from) * 10 ** digits);
}

const PRICES = ["price", "stopLimit", "sl", "tp"] as const;

/** A level worked out from an indicator has more digits than the symbol. Brokers refuse it, or show it rounded. */
export function onGrid<Terms extends Partial<Record<(typeof PRICES)[number], number>>>(
  terms: Terms,
  digits: number | undefined,
): Terms {
  if (digits === undefined) return terms;
  let rounded = terms;
  for (const name of PRICES) {
    const level = terms[name];
    // A stop of 0 is removed, so no other level may become 0.
    const nearest = level && (Math.round(level * 10 ** digits) / 10 ** digits || level);
    if (nearest !== level) rounded = { ...rounded, [name]: nearest };
  }
  return rounded;
}

type Levels = Pick<OpenRequest, "side" | "type" | "price" | "stopLimit" | "sl" | "tp">;

/** Which of an order's levels is nearer than the symbol's stops level allows, if any is. */
export function distanceDefect(info: SymbolInfo, quote: Pick<Quote, "bid" | "ask">, order: Levels): string | undefined {
  const { side, type, price = 0, sl, tp } = order;
  const up = side === "buy" ? 1 : -1;
  const check = (name: string, level: number | undefined, from: number, direction: number): string | undefined => {
    if (!level) return undefined;
    const points = direction * pointsBetween(info, from, level);
    if (points >= info.stopsLevelPoints) return undefined;
    if (points < 0) return `${name} ${level} is on the wrong side of ${from}`;
    return `${name} ${level} is ${points} points from ${from}, and ${info.name} needs ${info.stopsLevelPoints}`;
  };
  const [entry, exit] = side === "buy" ? [quote.ask, quote.bid] : [quote.bid, quote.ask];
  const base = type === "market" ? exit : (order.stopLimit ?? price);
  // An exchange takes a limit order at any price, and fills what crosses.
  const free = type === "market" || (type === "limit" && info.execution === "exchange");
  return (
    (free ? undefined : check("price", price, entry, type === "limit" ? -up : up)) ??
    check("stop-loss", sl, base, -up) ??
    check("take-profit", tp, base, up)
  );
}
