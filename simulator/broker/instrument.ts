/** The broker's working state. Volumes are units and prices are points; `record` is what was last published. */
import {
  type Deal,
  type Execution,
  type Order,
  type Position,
  type Side,
  type SymbolInfo,
  toUnits,
} from "../../engine/ports/index.ts";
import type { Feed, Touch } from "../market/feed.ts";
import type { SymbolSpec } from "../world.ts";
import type { Handling } from "./contract.ts";
import type { Booking } from "./schedule.ts";
import { Triggers } from "./triggers.ts";

/** In prices. A gateway adds it to a request as `trailing`. */
export interface TrailingStop {
  /** How far the stop-loss follows behind the price. */
  readonly distance?: number;
  /** Once the price reaches `at`, the stop-loss moves to `sl`. */
  readonly steps: readonly { readonly at: number; readonly sl: number }[];
}

export interface BookOrder {
  /** For the position that it makes. */
  trailing?: TrailingStop;
  record: Order;
  readonly instrument: Instrument;
  readonly request: number | undefined;
  /** The id of the outside trade that made it. */
  readonly outside: string | undefined;
  /** The position it is to close, if it names one. */
  readonly closes: BookPosition | undefined;
  active: boolean;
  remainingUnits: number;
  /** The position that its last deal changed. */
  position: BookPosition | undefined;
  lastDeal: Deal | undefined;
  /** The sum of its deals' units times points. */
  cost: number;
  /** The price or the moment at which it next acts. */
  waiting: Booking<unknown> | undefined;
  expiry: Booking<unknown> | undefined;
  /** How its first meeting with the market is to depart from the usual. */
  handling: Handling | undefined;
}

export interface BookPosition {
  record: Position;
  readonly instrument: Instrument;
  /** 0 once it is closed. */
  units: number;
  /** The mean over its entries, so not always whole. */
  openPoints: number;
  /** In account currency, at the rates when it was opened. */
  margin: number;
  /** The active orders that name it. */
  closing: BookOrder[];
  sl: Booking<unknown> | undefined;
  tp: Booking<unknown> | undefined;
  trailing?: TrailingStop;
  nextTrail?: Booking<unknown>;
}

export type Trigger =
  | { readonly kind: "order"; readonly order: BookOrder }
  | { readonly kind: "sl" | "tp" | "trail"; readonly position: BookPosition };

/** Running totals for one direction of a symbol, so that no request has to walk the positions or orders. */
interface SideTotals {
  units: number;
  /** The sum of units times opening points. */
  cost: number;
  margin: number;
  workingUnits: number;
}

/** One symbol's side of the books. */
export class Instrument {
  readonly spec: SymbolSpec;
  readonly execution: Execution;
  readonly stepUnits: number;
  readonly buy: SideTotals = { units: 0, cost: 0, margin: 0, workingUnits: 0 };
  readonly sell: SideTotals = { units: 0, cost: 0, margin: 0, workingUnits: 0 };
  readonly positions = new Set<BookPosition>();
  readonly triggers = new Triggers<Trigger>();

  constructor(
    readonly feed: Feed,
    venueExecution: Execution,
  ) {
    this.spec = feed.spec;
    this.execution = feed.spec.execution ?? venueExecution;
    this.stepUnits = toUnits(feed.spec.volumeStep);
  }

  /** A share of a volume in whole steps: rounded down, but at least one. */
  share(units: number, fraction: number): number {
    const steps = Math.floor(Math.round(units * fraction) / this.stepUnits);
    return Math.min(units, Math.max(1, steps) * this.stepUnits);
  }

  /** A price on the symbol's grid. MT5 writes "none" as 0. */
  level(price: number | undefined): number | undefined {
    return price ? this.feed.toPrice(this.feed.toPoints(price)) : undefined;
  }
}

export function opposite(side: Side): Side {
  return side === "buy" ? "sell" : "buy";
}

export function signOf(side: Side): 1 | -1 {
  return side === "buy" ? 1 : -1;
}

/** The price at which a trade of that side is made. */
export function priceFor(side: Side, touch: Touch): number {
  return side === "buy" ? touch.ask : touch.bid;
}

export function symbolInfo(spec: SymbolSpec, venueExecution: Execution): SymbolInfo {
  const { price, spreadPoints, volatilityPoints, path, liquidity, sessions, execution, ...info } = spec;
  return Object.assign(info, { execution: execution ?? venueExecution });
}
